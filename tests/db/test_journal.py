"""Saving matches: whole or not at all, and each with its own outcome."""

import asyncio
from dataclasses import replace

import pytest

from db.connection.errors import Stale, Unavailable
from db.matches.export import every_match
from db.matches.journal import Journal
from db.matches.rows import load_log, load_matches
from db.standings.store import Standings
from db.values.matches import Change, Dm, Pace, Status, Wait
from db.values.ratings import ALL, Board, Place, Placing, Result
from games.cards import read_cards
from games.computer.player import Level
from games.log import Deal, Move, Race
from tests.support.results import NEW_YEAR, match_of, store_result

DEAL = Deal({"hands": ["AC", "AD"]}, cut=read_cards("KS 7H"))
SLAP = Move(1, "slap", Race("slap", 84, estimated=True))


async def stored(database, match):
    async with database.read() as connection:
        found = await load_matches(connection, [match.id])
        return found.get(match.id), await load_log(connection, match.id)


async def test_a_match_comes_back_as_it_was_saved(database):
    match = replace(match_of(2**62, [2**62 + 1, 5]), id=2**62 + 2, message_id=2**62 + 3)
    match = replace(match, pace=Pace.DAILY)
    match = match.with_seat(0, name="'); DROP TABLE seats; --", picks=("7C", "8D"), dm=Dm.FOUND)
    match = match.with_seat(1, level=Level.HARD, hand_id=2**62 + 4)
    journal = Journal(database)
    await journal.save(Change(match, [DEAL]))
    later = replace(match, wait=Wait.starting(NEW_YEAR + 0.123, 60))
    await journal.save(Change(later, [SLAP], 1, only_moves=True))
    assert await stored(database, match) == (later, [DEAL, SLAP])


async def test_a_failed_shared_commit_fails_only_the_match_at_fault(database):
    journal, matches = Journal(database), [match_of(1, [1, 2]) for _ in range(5)]
    await asyncio.gather(*(journal.save(Change(match, [DEAL])) for match in matches))
    # The middle match tries to write its first entry again.
    saves = [journal.save(Change(m, [SLAP], int(m is not matches[2]), True)) for m in matches]
    outcomes = await asyncio.gather(*saves, return_exceptions=True)
    assert [isinstance(outcome, Unavailable) for outcome in outcomes] == [0, 0, 1, 0, 0]
    assert [len((await stored(database, match))[1]) for match in matches] == [2, 2, 1, 2, 2]


async def test_a_result_is_counted_once_and_only_with_its_last_move(database):
    journal, match = Journal(database), match_of(1, [1, 2])
    placings = Placing(1, Place.WON), Placing(2, Place.LOST)
    ending = Change(match, [SLAP], 0, result=Result(match.id, 1, "ratscrew", NEW_YEAR, placings))
    board = Board(1, 1, ALL, ALL)
    await journal.save(Change(match, [DEAL]))
    with pytest.raises(Unavailable):
        await journal.save(ending)
    assert await Standings(database).size(board) == 0
    await journal.save(replace(ending, first_number=1))
    with pytest.raises(Unavailable):
        await journal.save(replace(ending, first_number=2))
    assert (await Standings(database).line_of(board, 1)).standing.wins == 1


async def test_export_leaves_out_live_matches_unless_asked(database):
    await Journal(database).save(Change(match_of(1, [1, 2]), [DEAL]))
    await Journal(database).save(Change(match_of(1, [1, 2], status=Status.WAITING)))
    await store_result(database, 1, [1, 2])
    for unfinished, statuses in [(False, ["over"]), (True, ["playing", "over"])]:
        assert [
            each.match.status async for each in every_match(database, unfinished=unfinished)
        ] == statuses


async def test_stale_memory_cannot_overwrite_a_match_that_has_moved_on(database):
    journal, match = Journal(database), match_of(1, [1, 2])
    await journal.save(Change(match, [DEAL, SLAP]))
    with pytest.raises(Stale):
        await journal.save(Change(replace(match, paused=True), first_number=1))
    ended = replace(match, status=Status.OVER)
    await journal.save(Change(ended, first_number=2))
    with pytest.raises(Stale):
        await journal.save(Change(match, first_number=2))
    assert (await stored(database, match))[0] == ended
