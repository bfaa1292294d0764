"""The referee alone, on a fake clock."""

from asyncio import sleep

import pytest

from bot.table.double_taps import SAME_BUTTON, DoubleTap, DoubleTaps
from bot.table.referee import Referee
from bot.table.taps import Beaten, CutOff, Source, Tap
from games.errors import IllegalMove
from games.log import Move, Race
from games.rules.ratscrew import Ratscrew
from tests.support.virtual import Bench, dealt, now, on_fake_clock

WINDOW = 0.25


class Heard(list):
    def entered_race(self):
        self.append("racing")

    def made(self):
        self.append("made")

    def refused(self, reason):
        self.append(reason)


class Refereed(Bench):
    def __init__(self):
        super().__init__(dealt("ratscrew", {"hands": ["7C 2C 4C", "7D 3D 9D"]}))
        self.referee = Referee(
            self.table, self.cog, self.deliveries, self.scheduler, WINDOW, DoubleTaps(SAME_BUTTON)
        )
        self.show()

    async def with_a_double(self):
        for seat in (0, 1):
            await self.play(Move(seat, "flip"))
            self.show()
        await sleep(2)
        return self

    async def won_by_seat_0(self, stamp):
        """A double that was slapped alone. Taps are then made on the picture that showed it."""
        await self.with_a_double()
        await self.tap(0, "slap", stamp)
        await sleep(WINDOW + 0.01)
        return self

    @property
    def race(self):
        """The latest slap's, as the table shows it."""
        return self.table.snapshot.log.races["slap"]

    async def tap(self, seat, action, stamp, source=Source.BUTTON, version=None):
        heard, version = Heard(), version or self.table.snapshot.version
        await self.referee.tap(Tap(seat, action, source, stamp, now(), heard, version))
        return heard


@pytest.mark.parametrize("source", [Source.BUTTON, Source.REACTION])
@on_fake_clock
async def test_the_earlier_stamp_wins_though_it_arrives_later(source):
    at = await Refereed().with_a_double()
    slower = await at.tap(0, "slap", stamp=5.084)
    await sleep(0.2)
    faster = await at.tap(1, "slap", stamp=5.0, source=source)
    assert (slower, faster, at.referee.is_racing) == (["racing"], ["racing"], True)
    await sleep(0.06)
    estimated = source is Source.REACTION
    assert (faster[1:], slower[1:]) == (["made"], [Beaten(1, 84, estimated)])
    assert at.table.snapshot.log.entries[-1] == Move(1, "slap", Race("slap", 84, estimated, 0))


@on_fake_clock
async def test_equal_stamps_go_by_arrival():
    at = await Refereed().with_a_double()
    for seat in (1, 0):
        await at.tap(seat, "slap", stamp=5)
    await sleep(WINDOW + 0.01)
    assert at.moves[2:] == [(1, "slap")]


@on_fake_clock
async def test_a_stray_tap_does_not_open_the_window():
    at = await Refereed().with_a_double()
    (reason,) = await at.tap(1, "flip", stamp=5)
    assert isinstance(reason, Exception)
    assert not at.referee.is_racing


@on_fake_clock
async def test_a_cancelled_race_changes_nothing():
    at = await Refereed().with_a_double()
    heard = await at.tap(0, "slap", stamp=5)
    at.referee.cancel_race()
    await sleep(1)
    assert isinstance(heard[-1], CutOff)
    assert len(at.moves) == 2


@on_fake_clock
async def test_once_closed_it_still_judges_the_race_that_has_begun():
    at = await Refereed().with_a_double()
    await at.tap(0, "slap", stamp=5.1)
    at.referee.close()
    await at.tap(1, "slap", stamp=5)
    await sleep(1)
    at.show()
    (reason,) = await at.tap(1, "flip", stamp=6)
    assert (at.moves[2:], type(reason)) == ([(1, "slap")], CutOff)


@pytest.mark.parametrize("action", ["slap", "flip"])
@on_fake_clock
async def test_a_tap_goes_through_the_rules_once(action, monkeypatch):
    at = await Refereed().with_a_double() if action == "slap" else Refereed()
    asked, play = [], Ratscrew.play
    monkeypatch.setattr(Ratscrew, "play", lambda *given: asked.append(given[-1]) or play(*given))
    heard = await at.tap(0, action, stamp=5)
    await sleep(1)
    assert (heard[-1], asked) == ("made", [action])


@pytest.mark.parametrize("is_redrawn", [False, True])
@pytest.mark.parametrize("margin_ms", [300, 2000])
@on_fake_clock
async def test_a_slap_up_to_two_seconds_late_hears_who_won_and_by_how_much(margin_ms, is_redrawn):
    at = await Refereed().won_by_seat_0(stamp=5)
    if is_redrawn:
        at.show()
    await sleep(margin_ms / 1000 - WINDOW)
    heard = await at.tap(1, "slap", stamp=5 + margin_ms / 1000, version=3)
    assert heard == [Beaten(0, margin_ms, False)]
    assert (at.race, at.moves[2:]) == (Race("slap", margin_ms, False, 1), [(0, "slap")])


@pytest.mark.parametrize(("seat", "stamp"), [(1, 7.001), (0, 5.3)], ids=["later", "the winner's"])
@on_fake_clock
async def test_any_other_slap_is_only_refused(seat, stamp):
    at = await Refereed().won_by_seat_0(stamp=5)
    (reason,) = await at.tap(seat, "slap", stamp, version=3)
    assert isinstance(reason, DoubleTap if seat == 0 else IllegalMove)
    assert at.race == Race("slap")


@pytest.mark.parametrize("is_in_the_race", [False, True])
@on_fake_clock
async def test_tapping_again_does_not_widen_the_margin(is_in_the_race):
    at = await Refereed().with_a_double()
    await at.tap(0, "slap", stamp=5)
    await sleep(0.1 if is_in_the_race else 0.3)
    first = await at.tap(1, "slap", stamp=5.1, version=3)
    await sleep(0.5)
    again = await at.tap(1, "slap", stamp=5.8, version=3)
    assert first[-1] == again[-1] == Beaten(0, 100, False)
    assert at.race.margin_ms == 100


@on_fake_clock
async def test_an_earlier_slap_that_missed_the_race_is_never_shown_as_the_slower():
    at = await Refereed().won_by_seat_0(stamp=5)
    for stamp in (4.95, 5.4):
        assert await at.tap(1, "slap", stamp, version=3) == [Beaten(0, -50, False)]
    assert at.race == Race("slap")
