"""Each server that the bot joins gets one welcome, whatever happens to the bot."""

import asyncio

from bot.demo.standin.entities import BOT_PERMISSIONS, permission_bits
from tests.support.fleet import Fleet

MUTE = BOT_PERMISSIONS & ~permission_bits("send_messages")


def new_server(discord, **system_channel):
    """Its first channel, and its system channel."""
    guild = discord.guild(has_bot=False)
    first = discord.channel(guild, "first")
    guild.system_channel = discord.channel(guild, "system", **system_channel)
    return first, guild.system_channel


async def test_one_welcome_for_each_new_server_across_a_kill(discord, bot):
    old = discord.channel()
    (first, system), (open_, mute) = new_server(discord), new_server(discord, app_permissions=MUTE)
    open_.guild.locale = "de"
    for channel in (system, mute):
        discord.add_bot(channel.guild)
    await discord.until(lambda: system.messages and open_.messages, 30)
    (welcome,) = system.messages
    assert [each.label for each in welcome.controls] == [
        "Play",
        "Learn",
        "Open tables",
        "Notify me",
    ]
    assert welcome.current.files
    assert "Willkommen" in open_.messages[0].text

    (_, unanswered), (_, missed) = new_server(discord), new_server(discord)
    path = f"/channels/{unanswered.id}/messages"
    discord.faults.fail("POST", path, applied=True, hang=True)
    discord.add_bot(unanswered.guild)
    await discord.until(lambda: unanswered.messages, 30)
    await bot.kill()
    # Discord honours a nonce for only a few minutes.
    for channel in (system, open_, unanswered):
        channel.by_nonce.clear()
    discord.add_bot(missed.guild)
    await bot.start()
    await discord.until(lambda: missed.messages, 30)

    discord.faults.remove_bot(system.guild)
    discord.add_bot(system.guild)
    _, last = new_server(discord)
    discord.add_bot(last.guild)
    await discord.until(lambda: last.messages, 30)
    assert [len(each.messages) for each in (system, open_, unanswered, missed)] == [1] * 4
    assert old.messages == first.messages == mute.messages == []


async def test_a_mention_and_the_context_menu_reach_the_bot(discord, bot):
    ann, bob, channel = discord.user("Ann"), discord.user("Bob"), discord.channel()
    page = await discord.context_menu(ann, channel, "Challenge to cards", bob).private_reply(20)
    discord.click(ann, page, "Gin Rummy")
    await discord.until(lambda: channel.messages and bob in channel.messages[0].notified, 20)
    discord.say(bob, channel, f"{discord.bot.mention} hello")
    await discord.until(lambda: channel.messages[-1].button("Notify me"), 20)


async def test_a_process_that_syncs_no_commands_welcomes_links_and_notifies(
    discord, cluster, tmp_path
):
    discord.options.limits = False
    fleet = Fleet(discord, tmp_path, cluster.url)
    for shards in ("1/2", "0/2"):
        await fleet.start(shards)
    ann, bob = discord.user("Ann"), discord.user("Bob")
    channel = discord.channel(discord.guild(shard=(1, 2), has_bot=False))
    discord.add_bot(channel.guild)
    (welcome,) = await discord.until(lambda: channel.messages, 30)
    page = await discord.click(bob, welcome, "Notify me").private_reply(20)
    discord.click(bob, page, "All games")
    await discord.until(lambda: "On for" in page.text, 20)
    # It started first, and finds the commands' ids at its next look.
    async with asyncio.timeout(20):
        while "</learn:" not in page.text:
            await discord.click(bob, page, custom_id="door:commands").answered()
            await asyncio.sleep(0.2)
    discord.slash(ann, channel, "gin")
    (notice,) = await discord.until(lambda: bob.dms, 20)
    discord.click(bob, notice, "Turn off")
    await discord.until(lambda: not notice.controls, 20)
    assert "🔕" in (await discord.click(bob, welcome, "Notify me").private_reply(20)).text
