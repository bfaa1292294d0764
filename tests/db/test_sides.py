"""Ratings and head-to-head records, where there are partners or a shared win."""

import pytest

from db.values.ratings import Place, Placing, Result, Standing, StandingsUpdate, Tally

WON, LOST = Place.WON, Place.LOST


def entered(*placings, update=None):
    """The standings after one result, and each seat's change of rating."""
    update = update or StandingsUpdate()
    result = update.enter(Result(1, 1, "spades", 0, placings))
    return update, [
        each.rating_after and each.rating_after - each.rating_before for each in result.placings
    ]


def at_seat(seat, place, rank, **more):
    return Placing(10 + seat, place, rank=rank, side=seat % 2, **more)


def test_partners_gain_together_and_never_beat_each_other():
    placings = [at_seat(seat, (WON, LOST)[seat % 2], 1 + seat % 2) for seat in range(4)]
    update, changes = entered(*placings)
    assert changes[0] == changes[2] == -changes[1] == -changes[3] > 0
    assert {rival: tally for (me, rival), tally in update.rivalries.items() if me == 10} == {
        11: Tally(wins=1),
        13: Tally(wins=1),
    }


def test_a_strong_partner_makes_a_win_worth_less():
    placings = [at_seat(seat, (WON, LOST)[seat % 2], 1 + seat % 2) for seat in range(4)]
    boards = Result(1, 1, "spades", 0, ()).boards
    strong = StandingsUpdate({(board, 12): Standing(mu=40) for board in boards})
    assert 0 < entered(*placings, update=strong)[1][0] < entered(*placings)[1][0]


def test_a_leaver_takes_their_partners_loss_as_well_as_their_own():
    leaver = at_seat(0, LOST, 3, has_left=True)
    _, changes = entered(leaver, at_seat(1, WON, 1), at_seat(2, LOST, 2), at_seat(3, WON, 1))
    assert changes[2] == 0 < changes[1]
    assert changes[0] == pytest.approx(-2 * changes[1], abs=1)


def test_a_leaver_loses_even_if_their_side_wins():
    leaver = at_seat(0, LOST, 3, has_left=True)
    _, changes = entered(leaver, at_seat(1, LOST, 2), at_seat(2, WON, 1), at_seat(3, LOST, 2))
    assert changes[0] < 0 < changes[2]


def test_someone_who_never_came_is_not_rated_and_nor_is_their_partner():
    absent = at_seat(0, LOST, 3, was_absent=True, has_left=True)
    _, changes = entered(absent, at_seat(1, WON, 1), at_seat(2, LOST, 2), at_seat(3, WON, 1))
    assert (changes[0], changes[2]) == (None, 0)
    _, changes = entered(absent, at_seat(1, LOST, 2), at_seat(2, WON, 1), at_seat(3, LOST, 2))
    assert (changes[0], changes[2]) == (None, 0)


def test_those_who_share_a_win_draw_with_each_other():
    update, _ = entered(Placing(1, WON, rank=1), Placing(2, WON, rank=1), Placing(3, LOST, rank=3))
    assert update.rivalries[1, 2] == update.rivalries[2, 1] == Tally(draws=1)
    assert update.rivalries[1, 3] == Tally(wins=1)
