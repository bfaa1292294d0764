"""A request for a pause, at a table alone and on a fake clock."""

from asyncio import sleep
from dataclasses import replace

import pytest

from bot.table import pausing
from db.values.matches import PauseNews, Seat
from games.log import RESIGN, TIMEOUT, Move
from tests.support.virtual import Bench, dealt, on_fake_clock


class ThreeSeats(Bench):
    def __init__(self):
        stored = dealt("ratscrew", {"hands": ["2C 5C", "3D 6D", "9H 9S"]})
        match = replace(stored.match, seats=(*stored.match.seats, Seat(3, "Cy")))
        super().__init__(replace(stored, match=match))

    @property
    def state(self):
        """As it is stored: whether it is paused, who is asking, and the news."""
        match = self.storage.matches[7].match
        asking = [number for number, seat in enumerate(match.seats) if seat.wants_pause]
        return match.paused, asking, match.pause_news

    async def ask(self, *seats):
        for seat in seats:
            async with self.table.held() as held:
                position, date = held.snapshot.position, self.scheduler.date()
                await held.save(pausing.asked(held.match, position, seat, date))
        return self

    async def play_on(self, seat):
        async with self.table.held() as held:
            await held.save(pausing.played_on(held.match, seat))


@on_fake_clock
async def test_it_begins_when_everyone_has_asked_and_anyone_ends_it():
    at = await ThreeSeats().ask(0, 1)
    assert at.state == (False, [0, 1], None)
    await at.ask(2)
    assert at.state == (True, [], None)
    await at.play_on(1)
    assert at.state == (False, [], PauseNews.RESUMED)


@pytest.mark.parametrize("leaving", [RESIGN, TIMEOUT])
@pytest.mark.parametrize("seconds", [1, pausing.LAPSES_AFTER + 1])
@on_fake_clock
async def test_it_begins_when_the_last_holdout_leaves(leaving, seconds):
    at = await ThreeSeats().ask(1, 2)
    await sleep(seconds)
    await at.play(Move(0, leaving))
    assert at.state == (True, [], None)
    assert at.table.snapshot.match.wait.allowance == 30 * 60


@on_fake_clock
async def test_a_request_leaves_with_the_only_player_who_made_it():
    at = await ThreeSeats().ask(2)
    await at.play(Move(2, RESIGN))
    assert at.state == (False, [], None)


@on_fake_clock
async def test_one_refusal_ends_a_request_and_is_news_until_the_next_move():
    at = await ThreeSeats().ask(0, 1)
    await at.play_on(2)
    assert at.state == (False, [], PauseNews.REFUSED)
    await at.play(Move(0, "flip"))
    assert at.state == (False, [], None)


@on_fake_clock
async def test_taking_a_request_back_is_no_refusal():
    at = await ThreeSeats().ask(0, 1)
    await at.play_on(0)
    assert at.state == (False, [1], None)
    await at.play_on(1)
    assert at.state == (False, [], None)


@on_fake_clock
async def test_an_old_request_lapses_when_a_holdout_plays_on():
    at = await ThreeSeats().ask(1)
    await sleep(pausing.LAPSES_AFTER - 1)
    await at.play(Move(0, "flip"))
    await sleep(2)
    await at.play(Move(1, "flip"))
    assert at.state == (False, [1], None)
    await at.play(Move(2, "flip"))
    assert at.state == (False, [], PauseNews.LAPSED)


@on_fake_clock
async def test_a_new_request_does_not_inherit_the_age_of_the_last():
    at = await ThreeSeats().ask(1)
    await sleep(pausing.LAPSES_AFTER)
    await at.play_on(1)
    await at.ask(1)
    await at.play(Move(0, "flip"))
    assert at.state == (False, [1], None)
