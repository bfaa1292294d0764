"""The coach, in a match against the computer."""

import pytest

from db.matches.export import record_of
from db.values.ratings import Unrated
from games.log import Move
from games.puzzles import GAMES
from tests.support.groups import newest_table
from tests.support.practice import PUZZLE, RIGHT, WRONG
from tests.support.sim import labels_of, press, reply_to, text_of, whisper_to

pytestmark = pytest.mark.usefixtures("quick_thought")


async def at_the_puzzle(sim, **options):
    """Alice, against the computer, at a turn that has one right move."""
    options |= GAMES[PUZZLE.game]
    deal, *moves = PUZZLE.log
    turned = PUZZLE.seat == 1
    layout = {
        **deal.layout,
        "hands": deal.layout["hands"][:: -1 if turned else 1],
        "leader": deal.layout["leader"] ^ turned,
    }
    sim.stack(PUZZLE.game, layout)
    table = await sim.challenge(PUZZLE.game, level="easy", **options)
    async with sim.held(table.id) as held:
        for move in moves:
            await held.play(Move(move.seat ^ turned, move.move))
    await sim.env.settle()
    return table


async def log_of(table):
    return (await table.stored()).log[len(PUZZLE.log) :]


async def test_a_mistake_is_explained_and_can_be_taken_back(sim):
    table = await at_the_puzzle(sim, coach=True)
    before = text_of(table.hand(sim.alice)), labels_of(table.hand(sim.alice))
    await table.make(sim.alice, WRONG)
    warning = text_of(table.hand(sim.alice))
    assert f"You chose: **play [{WRONG[-2:]}]**. That costs" in warning
    better, why, *_ = warning.partition("Better: ")[2].splitlines()
    assert RIGHT[-2:] in better
    assert why.endswith(".")
    await sim.wait(5)
    assert not await log_of(table)
    await press(sim.alice.user, table.hand(sim.alice), "Take it back")
    assert (text_of(table.hand(sim.alice)), labels_of(table.hand(sim.alice))) == before
    await table.make(sim.alice, RIGHT)
    assert await log_of(table) == [Move(0, RIGHT)]


async def test_a_mistake_can_be_played_anyway_even_after_a_restart(sim):
    table = await at_the_puzzle(sim, coach=True)
    await table.make(sim.alice, WRONG)
    await sim.wait(3)
    await sim.restart()
    await press(sim.alice.user, table.hand(sim.alice), "Play it anyway")
    assert await log_of(table) == [Move(0, WRONG)]


@pytest.mark.parametrize("double_tap", [0.7])
async def test_a_double_tap_does_not_answer_the_coach(sim):
    table = await at_the_puzzle(sim, coach=True)
    await table.make(sim.alice, WRONG)
    for label in ("Play it anyway", "Take it back"):
        await press(sim.alice.user, table.hand(sim.alice), label)
        assert "You chose" in text_of(table.hand(sim.alice))
    assert not await log_of(table)


async def test_a_match_that_has_had_the_coach_is_marked_as_helped(sim):
    table = await at_the_puzzle(sim)
    menu = reply_to(await table.more(sim.alice, "coach on"))
    assert "coach on" in table.text
    await press(sim.alice, menu, "coach off")
    await table.make(sim.alice, WRONG)
    assert await log_of(table) == [Move(0, WRONG)]
    await table.resign(sim.alice)
    stored = await table.stored()
    assert stored.result.unrated is Unrated.HELPED
    assert record_of(stored.match, stored.log)["helped"] is True
    assert "helped by the coach" in table.text
    assert "helped by the coach" in whisper_to(await sim.alice.slash(sim.channel, "history"))
    assert "Against" not in text_of((await sim.alice.slash(sim.channel, "profile")).response)
    await table.press(sim.alice, "Rematch")
    assert not (await newest_table(sim).stored()).match.is_helped


async def test_there_is_no_coach_against_a_person(sim):
    refused = await sim.alice.slash(sim.channel, "schnapsen", opponent=sim.bob, coach=True)
    assert "for playing the computer alone" in whisper_to(refused)
    table = await sim.start("schnapsen", rated=False)
    assert not any(
        "coach" in label for label in labels_of(reply_to(await table.press(sim.bob, "More")))
    )
