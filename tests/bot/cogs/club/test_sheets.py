"""Results for a spreadsheet, and the end of a season."""

import pytest

from tests.support.events import rows_in
from tests.support.sim import press, reply_to, text_of

FORMULA = '=HYPERLINK("x")'


@pytest.fixture
async def winner(sim):
    """Zoë has beaten someone whose name is a formula, by two cards to none."""
    zoe, other = sim.member("Zoë, Ö"), sim.member(FORMULA)
    table = await sim.start("biddingwar", {"hands": ["KC", "5D"]}, players=(zoe, other))
    await table.make(zoe, "guess 15")
    await table.make(other, "guess 12")
    return zoe


async def test_a_leaderboard_downloads(sim, winner):
    board = (await sim.bob.slash(sim.channel, "leaderboard")).response
    heading, *rows = await rows_in(reply_to(await press(sim.carol, board, "CSV")))
    assert heading == ["Rank", "Player", "Rating", "Rated matches", "Wins", "Draws", "Losses"]
    assert rows == [
        ["1", "Zoë, Ö", "1605", "1", "1", "0", "0"],
        ["2", f"'{FORMULA}", "1395", "1", "0", "0", "1"],
    ]


async def test_a_history_downloads_and_the_staff_get_the_whole_server(sim, winner):
    other = await sim.start("war")
    await other.resign(sim.bob)
    page = reply_to(await winner.slash(sim.channel, "history"))
    _, mine = await rows_in(reply_to(await press(winner, page, "CSV")))
    assert mine[1:4] == ["The Bidding War", "Zoë, Ö", "rated"]
    assert mine[4:] == ["Zoë, Ö", "2", "1605", f"'{FORMULA}", "0", "1395", "played out", ""]
    staff = sim.member("Staff", manage_guild=True)
    _, newer, older = await rows_in(reply_to(await staff.slash(sim.channel, "moderate export")))
    assert (newer[1:4], older) == (["War", "Alice", "not rated"], mine)


async def test_where_a_comma_marks_decimals_semicolons_part_the_cells(sim, winner):
    await winner.slash(sim.channel, "preferences", language="de")
    page = reply_to(await winner.slash(sim.channel, "history"))
    heading, row = await rows_in(reply_to(await press(winner, page, "CSV")), delimiter=";")
    assert (heading[1], row[2]) == ("Spiel", "Zoë, Ö")


async def test_the_end_of_a_season_announces_its_champions_once(sim, winner):
    staff = sim.member("Staff", manage_guild=True)
    questions = [reply_to(await staff.slash(sim.channel, "moderate season")) for _ in range(2)]
    for question in questions:
        await press(staff, question, "Start season 2")
    (news,) = (m for m in sim.channel.history(viewer=sim.bob) if "champions" in text_of(m))
    assert "🏆 All games: **Zoë, Ö**\n🏆 The Bidding War: **Zoë, Ö**\n" in text_of(news)
