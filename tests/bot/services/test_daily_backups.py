"""The running bot's backups, through a week in which they fail."""

import pytest

from bot.services.daily_backups import DailyBackups
from bot.timing import Scheduler
from db.connection.backups import DAY, HOUR, Backups
from db.connection.database import Database
from db.standings.amendments import Amendments
from tests.support.damage import run_sql
from tests.support.results import NEW_YEAR, store_result


@pytest.mark.parametrize("is_erased", [False, True])
async def test_with_backups_failing_the_last_goes_only_for_an_erasure(
    migrated_url, caplog, is_erased
):
    async with Database.owned(migrated_url) as database:
        now, backups = NEW_YEAR, Backups(database.file)
        daily = DailyBackups(backups, database, Scheduler(lambda: now))
        await store_result(database, 1, [1, 2, 3])
        await Amendments(database).erase(3, [daily.note_erasure])
        await daily.catch_up()
        if is_erased:
            await Amendments(database).erase(1, [daily.note_erasure])
        for table in ("alembic_version", "notes"):
            run_sql(database.file, f"DROP TABLE {table}")
        now += 7 * DAY - HOUR
        assert await daily.catch_up() == HOUR
    assert len(backups.all()) == (not is_erased)
    assert "Cannot back up" in caplog.text
