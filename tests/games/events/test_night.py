"""A night's points, and who is seated with whom."""

from itertools import count

import pytest

from games.events.night import Night
from games.events.night_scoring import Finish, NightMatch, Record, points, records, worth_of
from games.events.seating import IN_A_GROUP, IN_TWOS, Sitting, Waiter, next_sitting
from games.events.standings import champions
from games.events.tournament import Tournament

IDS = count()
GAMES = {"duel": range(2, 3), "other": range(2, 3), "party": range(2, 7), "four": range(4, 5)}


def match(*players, worth=10, is_luck=False):
    """They finish in this order."""
    return of(*(Finish(each, n, n) for n, each in enumerate(players)), worth=worth, is_luck=is_luck)


def of(*finishes, worth=10, is_luck=False):
    return NightMatch(next(IDS), "game", worth, is_luck, is_in_play=False, finishes=finishes)


@pytest.mark.parametrize("size", [2, 3, 6])
def test_a_win_and_an_average_finish_are_worth_the_same_at_any_table(size):
    scored = points([match(*range(size))])
    assert (scored[0], scored[size - 1], sum(scored.values()) / size) == (10, 0, 5)


def test_a_long_game_counts_double_unless_it_is_luck():
    worths = [worth_of(minutes, is_luck=False) for minutes in (None, 14, 15)]
    assert [*worths, worth_of(60, is_luck=True)] == [10, 10, 20, 10]


def test_partners_score_alike_and_not_against_each_other():
    partners = Finish(0, 1, 0), Finish(2, 1, 0)
    assert points([of(*partners, Finish(1, 2, 1), Finish(3, 2, 1))]) == {0: 10, 2: 10, 1: 0, 3: 0}
    assert points([of(*partners)]) == records([of(*partners)]) == {}


def test_a_draw_scores_half_and_whoever_leaves_scores_nothing():
    assert points([of(Finish(0, 1, 0), Finish(1, 1, 1))]) == {0: 5, 1: 5}
    left = of(Finish(0, 1, 0), Finish(1, 2, 1, has_left=True), Finish(2, 3, 2, has_left=True))
    assert points([left]) == {0: 10, 1: 0, 2: 0}
    assert records([left]) == {0: Record(1, 1), 1: Record(1, 0), 2: Record(1, 0)}


def test_two_friends_cannot_pile_up_points():
    assert points([match(0, 1)] * 30) == {0: 40, 1: 0}
    assert points([match(0, 1), match(1, 0)] * 30) == {0: 20, 1: 20}
    assert points([*[match(0, 1)] * 30, match(0, 2)])[0] == 50


def test_only_the_first_match_of_luck_scores_and_it_earns_no_title():
    lucky = [match(0, 1, is_luck=True), *[match(1, 0, is_luck=True)] * 5]
    assert points(lucky) == {0: 10, 1: 0}
    assert champions(Tournament(Night(), 2, 0, night_matches=tuple(lucky))) == []
    assert champions(Tournament(Night(), 2, 0, night_matches=(*lucky, match(0, 1)))) == [0]


def seated(*wishes, waited=0, computers=False):
    waiters = [Waiter(n, wish, waited - n / 100, computers) for n, wish in enumerate(wishes)]
    return next_sitting(waiters, GAMES)


def test_people_get_only_a_game_that_they_asked_for():
    assert seated("duel", "other", IN_A_GROUP) is None
    assert seated(IN_TWOS, IN_TWOS, IN_TWOS) == Sitting("duel", (0, 1))
    assert seated(IN_TWOS, "party", "other") == Sitting("other", (0, 2))


def test_a_group_begins_with_four_or_after_a_minute_or_with_computers():
    assert seated(*[IN_A_GROUP] * 3) is None
    assert seated(*[IN_A_GROUP] * 3, "four") == Sitting("four", (0, 1, 2, 3))
    assert seated(*[IN_A_GROUP] * 3, waited=60) == Sitting("party", (0, 1, 2))
    assert seated("four", "four", waited=600) is None
    assert seated("four", "four", computers=True) == Sitting("four", (0, 1))
