"""What each release stored must open, whole, in every later one. Never edit a fixture."""

import json
import shutil
from pathlib import Path

import pytest

from db.clubs.store import Club, Clubs, Preferences
from db.clubs.subscriptions import Subscriptions
from db.connection.database import Database
from db.events.store import EventStore
from db.learning.lessons import Bookmark, LessonStore
from db.learning.puzzles import PuzzleStore
from db.learning.reviews import Reviews
from db.matches.export import every_match, outcome_of, record_of
from db.matches.store import MatchStore
from db.standings.store import Standings
from db.values.ratings import ALL, Board
from games.record import read_record, replay, summary
from tests.support.crowd import query
from tests.support.sim import simulated
from tests.support.standings import is_consistent

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=sorted(folder.name for folder in FIXTURES.iterdir()))
def release(request):
    return FIXTURES / request.param


def only(release):
    return pytest.mark.parametrize("release", [FIXTURES / release], ids=[release])


@pytest.fixture
def records(release):
    return [json.loads(line) for line in (release / "records.jsonl").read_text().splitlines()]


@pytest.fixture
def old_url(release, tmp_path):
    return f"sqlite:///{shutil.copy(release / 'parlour.sqlite', tmp_path)}"


def test_its_records_replay_to_the_same_end(records):
    assert len({record["game"] for record in records}) >= 8
    for record in records:
        *_, last = replay(*read_record(record))
        assert summary(last.after) == record["expect"]


async def test_its_results_are_exported_with_their_winners_and_scores(old_url, records):
    async with Database.owned(old_url) as database:
        stored = [found async for found in every_match(database, unfinished=True)]
    for found, record in zip(stored, records, strict=True):
        outcome, expected = outcome_of(found.result), record["expect"]
        stayed = [seat for seat in expected["winners"] if not found.match.seats[seat].has_left]
        assert outcome["winners"] == stayed
        assert outcome["scores"] == (expected["scores"] if expected["over"] else None)
        assert (outcome["date"] or "").endswith("Z") == expected["over"]


async def test_its_database_holds_all_that_it_held(old_url, records):
    async with Database.owned(old_url) as database:
        stored = [
            record_of(found.match, found.log)
            async for found in every_match(database, unfinished=True)
        ]
        for found, record in zip(stored, records, strict=True):
            assert (found["log"], found["players"]) == (record["log"], record["players"])
            assert found["options"].items() >= record["options"].items()


async def leaderboard(database, server):
    """Its lines, after checking that rating every result again would change nothing."""
    assert await is_consistent(database, server)
    lines = await Standings(database).lines(Board(server, 1, ALL, ALL), 0, 10)
    return [(line.name, line.standing.rating, line.standing.wins) for line in lines]


@only("1.0.0")
async def test_its_club_is_as_it_was(old_url):
    server, bob = 1456074443980800102, 1456074443980800107
    async with Database.owned(old_url) as database:
        assert await leaderboard(database, server) == [("Bob", 1571, 4), ("Alice", 1509, 6)]
        assert (await Clubs(database).get(server)).house_rules == {"ratscrew": {"burn": 2}}
        assert not (await Clubs(database).preferences(bob)).pings


@only("1.1.0")
async def test_its_club_event_review_and_puzzle_are_as_they_were(old_url):
    server, bob = 1586972401898356862, 1587334805148663932
    async with Database.owned(old_url) as database:
        assert (await leaderboard(database, server))[:2] == [("Bob", 1696, 7), ("Ann", 1304, 3)]
        club = Club(server, channels=[], house_rules={"ratscrew": {"burn": 2}}, language="fr")
        assert await Clubs(database).get(server) == club
        assert await Clubs(database).preferences(bob) == Preferences(pings=False, language="de")

        event = await EventStore(database).get(1587335043108307707)
        assert (event.name, event.round, event.rounds) == ("Winter", 1, 3)
        assert [entrant.name for entrant in event.entrants] == ["Bob", "Cy", "Ann"]
        assert [fixture.match_id for fixture in event.fixtures] == [1587335043993901544, None]

        first, *others = await Reviews(database).get(1587335010153661112)
        assert (first.best, first.value.worth, len(others)) == ("marry KD", 2.9375, 3)
        assert (await PuzzleStore(database).progress(bob, 20816, "schnapsen")).has_given_up


@only("1.2.0")
async def test_its_club_night_lesson_and_leaver_are_as_they_were(old_url):
    server, bob, cy = 1587818389139619982, 1588180801063747724, 1588180801063747725
    async with Database.owned(old_url) as database:
        assert (await leaderboard(database, server))[:2] == [("Bob", 1650, 9), ("Ann", 1419, 6)]
        assert (await Clubs(database).get(server)).time_zone == "Europe/Vienna"
        assert (await Subscriptions(database).get(server, cy)).games == {"hearts"}
        assert await LessonStore(database).bookmarks(bob) == {"ratscrew": Bookmark(step=1)}
        assert (await PuzzleStore(database).progress(bob, 20818, "schnapsen")).has_given_up

        night = await EventStore(database).get(1588181128307542635)
        points = night.tournament.points()
        assert max((points[n], each.name) for n, each in enumerate(night.entrants)) == (10, "Bob")
        following = await EventStore(database).get(night.next_id)
        assert (following.name, following.stage) == ("Fridays", "open")

        spades = (await MatchStore(database).load(1588181139267259038)).match
        assert [seat.left_at for seat in spades.seats] == [8, None, None, None]
        assert (await MatchStore(database).load(1588181358054739024)).match.has_coach


@pytest.mark.slow
@pytest.mark.usefixtures("prompt_commits")
async def test_its_daily_matches_are_taken_up(old_url, records, no_errors_logged):
    unfinished = {int(each["match"]): each for each in records if not each["expect"]["over"]}
    daily = query(old_url.removeprefix("sqlite:///"), "SELECT id FROM matches WHERE pace = 'daily'")
    waiting = [match_id for (match_id,) in daily if match_id in unfinished]
    assert waiting
    async with simulated(old_url) as sim:
        for match_id in waiting:
            table = await sim.core.tables.get(match_id)
            assert summary(table.snapshot.position) == unfinished[match_id]["expect"]
