"""Naming shards, and moving clocks between the processes that hold them."""

from dataclasses import replace

import pytest

from db.connection.database import Database
from db.connection.lease import leased
from db.connection.shards import Shards
from db.matches.journal import Journal
from db.matches.store import MatchStore
from db.matches.unfinished import UnfinishedMatches
from db.values.matches import Change, Pace, Wait
from tests.db.conftest import POSTGRES
from tests.support.results import match_of


@pytest.mark.parametrize(("text", "numbers"), [("0/2", [0]), (" 1 – 3 / 8", [1, 2, 3])])
def test_shards_are_read_as_people_write_them(text, numbers):
    assert list(Shards.parse(text).numbers) == numbers


@pytest.mark.parametrize("text", ["2", "2/2", "3-1/8", "0/0", "-1/2", "0,1/2", "0/99999"])
def test_any_other_spelling_is_refused(text):
    with pytest.raises(ValueError, match="should"):
        Shards.parse(text)


@pytest.mark.skipif(not POSTGRES, reason="Set TEST_POSTGRES_URL.")
@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_daily_clocks_keep_their_time_however_the_shards_are_cut(url):
    matches = []
    for shard, uptime in enumerate((1000, 50)):
        async with leased(url, Shards(shard, shard, 2)) as database:
            match = match_of((2**40 + shard) << 22, [1, 2], "piquet")
            matches.append(replace(match, pace=Pace.DAILY, wait=Wait.starting(0, 900, uptime - 30)))
            await Journal(database).save(Change(matches[-1]))
            await database.set_uptime(uptime)
            alarms = await UnfinishedMatches(database).next_alarms(5, [])
            assert [match_id for _, match_id in alarms] == [match.id]
    for opening in (
        leased(url, Shards(0, 1, 2)),
        leased(url, Shards(0, 2, 3)),
        Database.owned(url),
    ):
        async with opening as database:
            uptime = await database.uptime()
            stored = [await MatchStore(database).load(match.id) for match in matches]
            assert [uptime - each.match.wait.counted_at for each in stored] == [30, 30]
