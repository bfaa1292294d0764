"""The running standings always equal those worked out afresh from the stored results."""

from collections import Counter
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select

from db.clubs.store import Clubs
from db.matches.visibility import EVERYTHING
from db.models import Base, StandingRow
from db.standings.amendments import Amendments
from db.standings.store import NEWEST, Standings
from db.values.ratings import ALL, Board, Tally, Unrated
from tests.support.results import NEW_YEAR, store_result
from tests.support.standings import is_consistent, running_books

people = st.integers(1, 5)
results = st.fixed_dictionaries(
    {
        "people": st.lists(people, min_size=2, max_size=3, unique=True),
        "winner": st.sampled_from([0, 1, None]),
        "game": st.sampled_from(["ratscrew", "biddingwar"]),
        "unrated": st.sampled_from([None, None, None, Unrated.FRIENDLY, Unrated.COMPUTER]),
    }
)
events = st.one_of(
    st.tuples(st.just("result"), results),
    st.tuples(st.just("result"), results.filter(bool)),
    st.tuples(st.just("void"), st.integers(0, 30)),
    st.tuples(st.sampled_from(["erase", "erase", "season", "month"]), people),
)
servers = count(1)


@pytest.mark.slow
@given(history=st.lists(events, min_size=10, max_size=25))
async def test_after_any_mix_of_results_voids_and_deletions(database, history):
    guild_id, amendments, clubs = next(servers), Amendments(database), Clubs(database)
    time, counted = NEW_YEAR, []
    for kind, detail in history:
        time += 1
        if kind == "result":
            counted.append(await store_result(database, guild_id, at=time, **detail))
        elif kind == "void" and counted:
            assert await amendments.void(guild_id, counted.pop(detail % len(counted)).match_id)
        elif kind == "erase":
            await amendments.erase(detail)
        elif kind == "season":
            await clubs.change(guild_id, lambda club: replace(club, season=club.season + 1))
        elif kind == "month":
            time += 31 * 86400

    wins = Counter(r.season for r in counted if r.counts for p in r.placings if p.place == "won")
    for season in range(1, (await clubs.get(guild_id)).season + 1):
        assert await is_consistent(database, guild_id, season)
        running = await running_books(database, guild_id, season)
        overall = Board(guild_id, season, ALL, ALL)
        listed = [
            standing for (board, _), standing in running.standings.items() if board == overall
        ]
        assert sum(standing.wins for standing in listed) == wins[season]


async def test_ranks_agree_with_the_listing_even_among_equals(database):
    for pair in range(6):
        await store_result(database, 1, [2 * pair + 1, 2 * pair + 2])
    standings, board = Standings(database), Board(1, 1, ALL, "ratscrew")
    lines = await standings.lines(board, 0, 5) + await standings.lines(board, 5, 10)
    assert [line.standing.wins for line in lines] == [1] * 6 + [0] * 6
    assert [await standings.line_of(board, line.user_id) for line in lines] == lines


async def test_a_profile_and_a_history(database):
    for winner in (0, 0, 1, None, 0):
        await store_result(database, 1, [7, 8], winner)
    standings = Standings(database)
    mine = (await standings.by_game(1, 1, 7))["ratscrew"]
    assert (mine.wins, mine.losses, mine.draws, mine.streak, mine.best_streak) == (3, 1, 1, 1, 2)
    assert await standings.head_to_head(1, 1, 8, 7) == Tally(wins=1, losses=3, draws=1)
    assert (await standings.ratings_over_time(1, 1, 7, 2))[-1][3] == mine.rating
    page = await standings.history(1, 7, NEWEST, 3, EVERYTHING)
    assert [result.placings[0].place for _, result in page.matches] == ["won", "drew", "lost"]
    assert (page.newer, page.older) == (None, page.matches[-1][1].number - 1)


async def test_another_servers_result_cannot_be_voided(database):
    result = await store_result(database, 1, [7, 8])
    assert not await Amendments(database).void(2, result.match_id)


async def test_an_erased_id_is_in_no_table(database):
    leaver = 987654321987654321
    for guild_id in (1, 2):
        await store_result(database, guild_id, [leaver, 8])
    await Clubs(database).bar(3, leaver, f"Player {leaver}")
    amendments = Amendments(database)
    await amendments.erase(leaver)
    await amendments.scrub()
    async with database.read() as connection:
        for table in Base.metadata.tables.values():
            assert str(leaver) not in str((await connection.execute(select(table))).all())
        aliases = select(StandingRow.user_id).where(StandingRow.user_id < 0).distinct()
        assert len(list(await connection.scalars(aliases))) == 2, "one for each server"


async def test_those_who_are_level_share_a_rank_even_across_a_page(database):
    for pair in ([1, 2], [3, 4], [5, 6]):
        await store_result(database, 1, pair)
    standings, board = Standings(database), Board(1, 1, ALL, ALL)
    lines = [line for skip in (0, 2, 4) for line in await standings.lines(board, skip, 2)]
    assert [(line.rank, line.place) for line in lines] == list(zip([1, 1, 1, 4, 4, 4], count()))
    assert [await standings.line_of(board, line.user_id) for line in lines] == lines
