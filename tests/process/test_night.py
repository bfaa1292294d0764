"""A weekly games night on a bot that is killed while each of its requests is under way."""

import asyncio

from discord import Permissions

from tests.support.crowd import match_id_of, query
from tests.support.hasty import hasty_bot


async def test_a_night_is_neither_lost_nor_posted_twice(discord, file):
    discord.options.limits = False
    channel, staff = discord.channel(), discord.user("Staff", "manage_guild")
    bob, carol, guild = discord.user("Bob"), discord.user("Carol"), channel.home
    guild.granted |= Permissions.create_events.flag
    bot = await hasty_bot(discord, file.parent, {}).start()

    def showing(label):
        return [message for message in channel.messages if message.button(label)]

    async def kill_when(has_happened, *, is_long_outage=True):
        """After a long outage, Discord has forgotten the nonces."""
        await discord.until(has_happened, 30)
        await bot.kill()
        discord.faults.clear()
        if is_long_outage:
            channel.by_nonce.clear()
        await bot.start()

    async def only(label):
        await asyncio.sleep(1.5)
        await discord.until(lambda: len(showing(label)) == 1, 30)
        return showing(label)[0]

    await discord.slash(staff, channel, "settings timezone", zone="Europe/Vienna").answered()
    await discord.until(lambda: any("Vienna" in each.text for each in staff.ephemerals), 30)
    discord.faults.fail("POST", "/guilds/*/scheduled-events", hang=True, applied=True)
    discord.slash(staff, channel, "event create", format="night", starts="in 1h", repeat="weekly")
    await kill_when(lambda: guild.scheduled_events)
    await discord.click(staff, await only("Start"), "Start").answered()
    assert len(guild.scheduled_events) == 1

    discord.faults.fail("POST", "/channels/*/messages", hang=True, applied=True)
    discord.click(staff, staff.ephemerals[-1], "Start now")
    await kill_when(lambda: showing("Seat me"))
    board = await only("Seat me")
    for user in (bob, carol):
        await discord.click(user, board, "Seat me").answered()
        await discord.select(user, user.ephemerals[-1], "any-two").answered()
    await kill_when(lambda: query(file, "SELECT id FROM matches"), is_long_outage=False)
    table = await only("Accept")
    for user in (bob, carol):
        await discord.click(user, table, "Accept").answered()
    await discord.click(carol, table, custom_id=f"table:{match_id_of(table)}:resign").answered()
    await kill_when(lambda: showing("Rematch"), is_long_outage=False)

    await only("Seat me")
    await discord.slash(staff, channel, "event end").answered()
    discord.faults.fail("POST", "/channels/*/messages", hang=True, applied=True)
    discord.click(staff, staff.ephemerals[-1], "End the night")
    await kill_when(lambda: showing("CSV"))
    await discord.until(lambda: not showing("Seat me"), 30)
    assert "🥇 Bob · **10** points" in (await only("CSV")).text
    assert "Every week" in (await only("Start")).text
    assert query(file, "SELECT stage FROM events ORDER BY id") == [("over",), ("open",)]
    assert len(query(file, "SELECT id FROM matches")) == 1
    await discord.until(
        lambda: [each["status"] for each in guild.scheduled_events.values()] == [1], 30
    )
