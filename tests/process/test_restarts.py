"""Messages that only a click's token reaches, through a crash."""

from tests.support.crowd import query, version_of
from tests.support.hasty import hasty_bot


async def test_a_group_keeps_its_one_table_and_its_hands(discord, crowd, tmp_path):
    discord.options.user_install = True
    bot = await hasty_bot(discord, tmp_path, {}).start()
    players = [discord.user("Ann", guilds=[]), discord.user("Bob", guilds=[])]
    group = discord.group(*players)
    party = await crowd.start("biddingwar", group, players=players)
    for player in players:
        await discord.click(player, party.table, "My hand").answered()
    saved = "SELECT user_id FROM tokens WHERE kind = 'hand'"
    await discord.until(lambda: len(query(tmp_path / "parlour.db", saved)) == 2)
    before = [party.table, *party.hands.values()]
    await bot.restart()
    await party.move()
    await discord.until(lambda: [version_of(each) for each in before] == [2, 2, 2], 10)
    assert group.messages == before[:1]
