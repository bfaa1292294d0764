"""The table alone: what it keeps and announces when a save fails."""

import pytest

from db.connection.errors import Unavailable
from games.errors import IllegalMove
from games.log import Move
from tests.support.virtual import Bench, dealt, on_fake_clock


async def after_a_failed_flip(*, lands):
    bench = Bench(dealt("ratscrew", {"hands": ["2C 3C", "5D 6D"]}))
    save, announced = bench.storage.save, []
    bench.on_change = lambda: announced.append(bench.table.snapshot.version)

    async def failing(change):
        bench.storage.save = save
        if lands:
            await save(change)
        raise Unavailable

    bench.storage.save = failing
    with pytest.raises(Unavailable):
        await bench.play(Move(0, "flip"))
    assert (bench.table.snapshot.version, announced) == (1, [])
    return bench, announced


@on_fake_clock
async def test_a_commit_that_lands_but_reports_failure_is_found_and_not_made_twice():
    bench, announced = await after_a_failed_flip(lands=True)
    with pytest.raises(IllegalMove):
        await bench.play(Move(0, "flip"))
    assert announced == [2]
    await bench.play(Move(1, "flip"))
    assert bench.moves == [(0, "flip"), (1, "flip")]


@on_fake_clock
async def test_a_commit_that_did_not_land_can_be_made_again():
    bench, _ = await after_a_failed_flip(lands=False)
    await bench.play(Move(0, "flip"))
    assert bench.moves == [(0, "flip")]


@on_fake_clock
async def test_a_table_cannot_be_changed_once_it_is_let_go():
    bench = Bench(dealt("ratscrew", {"hands": ["2C 3C", "5D 6D"]}))
    async with bench.table.held() as held:
        pass
    with pytest.raises(AttributeError):
        await held.play(Move(0, "flip"))
    assert bench.moves == []
