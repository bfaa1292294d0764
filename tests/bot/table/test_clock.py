"""The clock alone, on a fake clock: it charges only for time in which a player could move."""

from asyncio import sleep

import pytest

from bot.table.clock import Clock
from bot.table.deliveries import Delivery
from bot.table.uptime import HEARTBEAT
from db.connection.errors import Unavailable
from db.values.matches import Pace, StopReason
from games.log import Move
from tests.support.virtual import EPOCH, Bench, dealt, now, on_fake_clock

CARDS = {"hands": ["2C 3C 4C", "5D 6D 7D"]}
HOUR, DAY = 3600, 24 * 3600


class Timed(Bench):
    def __init__(self, game="ratscrew", pace=Pace.LIVE, seconds=60):
        super().__init__(dealt(game, CARDS, pace, seconds))
        self.reminded, self.is_racing, self.is_open = [], False, True
        self.clock = Clock(
            self.table,
            self.cog,
            self.deliveries,
            self.uptime,
            self.scheduler,
            is_racing=lambda: self.is_racing,
            is_place_open=self._is_open,
            on_half_time=lambda seats: self.reminded.append((*seats, round(now()))),
        )
        self.on_change, self.on_report = self.clock.table_changed, self.clock.update
        self.on_failed_save = self.clock.save_failed
        self.show()

    async def _is_open(self):
        return self.is_open

    async def ending(self, step=0.25):
        """When the match ends, if nobody does anything more."""
        while self.table.snapshot.match.is_unfinished:  # noqa: ASYNC110 (on a fake clock)
            await sleep(step)
        return now()


@on_fake_clock
async def test_a_reminder_at_half_time_and_a_loss_at_the_end():
    timed = Timed()
    assert await timed.ending() == pytest.approx(60, abs=2.5)
    assert (timed.reminded, timed.moves) == ([(0, 30)], [(0, "timeout")])


@on_fake_clock
async def test_a_slow_save_leaves_the_next_player_their_whole_minute():
    timed = Timed()
    save = timed.storage.save

    async def slow_save(change):
        timed.storage.save = save
        await sleep(65)
        return await save(change)

    await sleep(10)
    timed.storage.save = slow_save
    await timed.play(Move(0, "flip"))
    timed.show()
    await sleep(1)
    assert timed.table.snapshot.match.wait.deadline == pytest.approx(EPOCH + 135, abs=0.5)
    assert 135 <= await timed.ending() <= 138
    assert timed.moves == [(0, "flip"), (1, "timeout")]


@on_fake_clock
async def test_it_stands_still_until_the_players_own_hand_shows_the_turn():
    timed = Timed("biddingwar", seconds=300)
    await timed.play(Move(0, "guess 12"))
    timed.show([None, 0])
    await sleep(500)
    assert timed.reminded == []
    timed.show([1])
    assert 800 <= await timed.ending() <= 803


@on_fake_clock
async def test_a_redraw_of_only_the_deadline_does_not_stop_it():
    timed = Timed()
    timed.deliveries.report(None, Delivery.DELAYED, timed.table.snapshot)
    assert await timed.ending() <= 63


@pytest.mark.slow
@pytest.mark.parametrize("outage", [11, 600, 25 * HOUR])
@on_fake_clock
async def test_an_outage_is_given_back_and_at_most_a_heartbeat_more(outage):
    timed = Timed("biddingwar", Pace.DAILY, seconds=1000)
    await sleep(999)
    timed.is_up = False
    await sleep(outage)
    timed.is_up = True
    assert 1000 + outage <= await timed.ending() <= 1000 + outage + HEARTBEAT + 10


@on_fake_clock
async def test_a_move_that_could_not_be_saved_can_be_made_again():
    timed = Timed()
    await sleep(59)
    save = timed.storage.save

    async def locked(change):
        timed.storage.save = save
        await sleep(2)
        raise Unavailable

    timed.storage.save = locked
    with pytest.raises(Unavailable):
        await timed.play(Move(0, "flip"))
    await sleep(5)
    assert timed.moves == []
    assert await timed.ending() <= 70


@on_fake_clock
async def test_nobody_is_timed_out_in_a_race():
    timed = Timed()
    timed.is_racing = True
    await sleep(100)
    timed.is_racing = False
    assert 100 < await timed.ending() <= 106


@pytest.mark.parametrize(("shut_until", "ending"), [(80, 100), (600, 660)])
@on_fake_clock
async def test_the_time_that_a_place_is_found_shut_is_given_back(shut_until, ending):
    timed = Timed()
    timed.is_open = False
    await sleep(shut_until)
    timed.is_open = True
    assert ending - 2 <= await timed.ending() <= ending + 12


@on_fake_clock
async def test_what_a_daily_clock_owes_is_saved_even_while_the_uptime_stands_still():
    timed = Timed("biddingwar", Pace.DAILY, DAY)
    await sleep(1)
    await timed.play(Move(0, "guess 12"))
    await sleep(HOUR)
    timed.is_up = False
    await sleep(60)
    timed.show()
    assert not timed.clock.is_saved
    await sleep(1)
    wait = timed.storage.matches[7].match.wait
    assert (timed.clock.is_saved, round(wait.counted_at, -2), wait.seconds_left) == (
        True,
        HOUR,
        DAY,
    )


@pytest.mark.parametrize(("delivery", "seconds"), [("BLOCKED", 660), ("DELAYED", 6600)])
@on_fake_clock
async def test_a_turn_that_can_never_be_shown_ends_with_no_result(delivery, seconds):
    timed = Timed()
    await timed.play(Move(0, "flip"))
    timed.deliveries.report(None, Delivery[delivery], timed.table.snapshot)
    assert seconds <= await timed.ending(step=1) <= seconds + 10
    assert timed.table.snapshot.match.stop.reason is StopReason.OUT_OF_REACH
