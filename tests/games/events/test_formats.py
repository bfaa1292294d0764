"""Each format, played out at random with draws, withdrawals and latecomers."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import chain, combinations, product, repeat
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.events.knockout import Knockout
from games.events.round_robin import RoundRobin
from games.events.standings import champions, standings
from games.events.swiss import Swiss
from games.events.tournament import Pairing, Tournament, Verdict

sizes, seeds = st.integers(2, 128), st.integers(0, 2**32)
VERDICTS = [Verdict.FIRST] * 5 + [Verdict.SECOND] * 5 + [Verdict.DRAW] * 2 + [Verdict.NEITHER]


def rounds_of(format, size, rng, rounds=0, *, upsets=True, judge=None):
    """The tournament before each round with that round's pairings, and last of all with none."""
    tournament = Tournament(format, size, format.rounds_for(size, rounds))
    while True:
        yield tournament, (pairings := tournament.next_round())
        if not pairings:
            return
        while pairings:
            judged = [
                replace(p, verdict=p.verdict or (judge(p) if judge else rng.choice(VERDICTS)))
                for p in pairings
            ]
            tournament = replace(tournament, pairings=(*tournament.pairings, *judged))
            pairings = tournament.format.replays(tournament)
        if upsets:
            leavers = {player for player in tournament.active if rng.random() < 0.03}
            tournament = replace(tournament, withdrawn=tournament.withdrawn | leavers)
            if tournament.takes_latecomers:
                tournament = replace(tournament, size=tournament.size + rng.randrange(3))


def played_out(*arguments, **options):
    return list(rounds_of(*arguments, **options))[-1][0]


def better_seed_wins(pairing):
    return Verdict.FIRST if pairing.first < pairing.second else Verdict.SECOND


def players_in(pairings):
    return sorted(player for pairing in pairings for player in pairing.players)


@given(size=sizes, seed=seeds)
@example(size=128, seed=0)
@example(size=9, seed=0)
def test_in_a_round_robin_everyone_meets_once_and_shares_seat_0(size, seed):
    tournament = played_out(RoundRobin(), size, Random(seed))
    meetings = sorted(tuple(sorted(p.players)) for p in tournament.pairings if not p.is_bye)
    assert meetings == list(combinations(range(size), 2))
    for number in range(1, tournament.rounds + 1):
        assert players_in(tournament.in_round(number)) == list(range(size))
    assert max(map(abs, tournament.first_seats().values())) == 1 - size % 2


@pytest.mark.slow
@given(size=sizes, seed=seeds, rounds=st.integers(0, 11))
@example(size=128, seed=0, rounds=0)
@example(size=5, seed=0, rounds=5)
@example(size=2, seed=0, rounds=11)
def test_a_swiss_repeats_no_pairing_and_no_bye(size, seed, rounds):
    for before, pairings in rounds_of(Swiss(), size, Random(seed), rounds):
        if not pairings:
            # By Dirac's theorem, a pairing exists while each has yet to meet half the field.
            assert before.round == before.rounds or 2 * before.round >= len(before.active) - 2
            continue
        assert players_in(pairings) == before.active
        met = {frozenset(p.players) for p in before.pairings if not p.is_bye}
        assert met.isdisjoint(frozenset(p.players) for p in pairings)
        byes = Counter(p.first for p in before.pairings if p.is_bye)
        for pairing in (p for p in pairings if p.is_bye):
            assert byes[pairing.first] == min(byes[player] for player in before.active)
        if len(before.active) > 2 * before.rounds + 2:
            assert max(map(abs, before.first_seats().values()), default=0) <= 2


def test_a_swiss_pairs_top_half_with_bottom_half_and_then_by_score():
    rounds = rounds_of(Swiss(), 32, None, upsets=False, judge=better_seed_wins)
    (_, first), *later, (end, _) = rounds
    assert [sorted(p.players) for p in first] == [[n, n + 16] for n in range(16)]
    for before, pairings in later:
        assert all(before.points()[p.first] == before.points()[p.second] for p in pairings)
    assert (champions(end), end.round) == ([0], 5)


@pytest.mark.parametrize(("rounds", "open_until"), [(2, 0), (3, 1), (4, 1), (5, 2)])
def test_latecomers_may_join_until_half_the_rounds_have_begun(rounds, open_until):
    played = rounds_of(Swiss(), 16, Random(1), rounds, upsets=False)
    assert max(each.round for each, _ in played if each.takes_latecomers) == open_until


@given(size=sizes, seed=seeds)
@example(size=128, seed=0)
def test_in_a_knockout_only_winners_go_on_and_no_draw_stands(size, seed):
    for before, pairings in rounds_of(Knockout(), size, Random(seed)):
        last = {p.board: p for p in before.in_round(before.round)}.values()
        assert all(p.verdict is not Verdict.DRAW for p in last)
        left = {p.winner for p in last} if last else set(range(size))
        if before.round < before.rounds:
            assert players_in(pairings) == [player for player in before.active if player in left]
    assert len(champions(before)) <= 1
    assert champions(before) in ([], [standings(before)[0].player])


@given(size=sizes)
def test_a_knockouts_seeds_meet_as_late_as_they_can(size):
    end = played_out(Knockout(), size, None, upsets=False, judge=better_seed_wins)
    byes = sorted(p.first for p in end.pairings if p.is_bye)
    assert byes == list(range(2**end.rounds - size))
    for number in range(2, end.rounds + 1):
        assert players_in(end.in_round(number)) == list(range(2 ** (end.rounds - number + 1)))
    assert [each.rank for each in standings(end)][:5] == [1, 2, 3, 3, 5][:size]
    assert abs(end.first_seats()[0]) <= 2


def test_a_replay_swaps_the_seats():
    drawn = Tournament(Knockout(), 2, 1, (Pairing(1, 0, 0, 1, Verdict.DRAW),))
    assert drawn.format.replays(drawn) == [Pairing(1, 0, 1, 0)]


@pytest.mark.slow
def test_a_swiss_of_six_plays_four_rounds_however_the_first_three_go():
    for course in product([Verdict.FIRST, Verdict.SECOND], repeat=9):
        verdicts = chain(course, repeat(Verdict.DRAW))
        ended = played_out(Swiss(), 6, None, 4, upsets=False, judge=partial(first, verdicts))
        assert ended.round == 4


def first(verdicts, _):
    return next(verdicts)


@pytest.mark.parametrize("size", range(3, 13))
def test_a_swiss_as_long_as_a_round_robin_plays_every_round(size):
    ended = played_out(Swiss(), size, Random(size), 12, upsets=False)
    assert ended.round == size - 1 + size % 2


def test_a_latecomer_to_a_swiss_plays_at_once():
    _, (after_one, _), *_ = rounds_of(Swiss(), 4, Random(1), 3, upsets=False)
    (idle,) = (each for each in replace(after_one, size=5).next_round() if each.is_bye)
    assert idle.first != 4
