"""Players meet others on the same score, and never twice. A round is one least-cost matching."""

from collections import Counter
from collections.abc import Iterable, Mapping
from heapq import nsmallest
from itertools import combinations
from random import Random
from typing import TypeAlias

from games.events.by_points import SCORING, ByPoints
from games.events.round_robin import RoundRobin
from games.events.tournament import Pairing, Tournament, bye, seated
from games.words import say

Pair: TypeAlias = tuple[int, int]
NOBODY = -1
"""Whoever is matched with this gets the bye."""

# What each fault of a pairing costs. Any one outweighs all of the kinds below it.
LATECOMERS_BYE, THIRD_SEAT_ALIKE, SCORE_GAP, SECOND_SEAT_ALIKE = 10**14, 10**11, 10**7, 10**5
LIKELY_OPPONENTS = 12
QUICK_TRIES, THOROUGH_TRIES = 5, 60


class Swiss(ByPoints):
    name = "swiss"
    title = say("Swiss")
    rules = (say("Each round, you meet someone new who has about your score."), SCORING)
    chart = "rounds"
    is_flexible = True
    is_slow_to_pair = True

    def rounds_for(self, size: int, wanted: int = 0) -> int:
        """As wanted, up to a round robin's. Otherwise enough to leave at most one unbeaten."""
        return min(wanted, RoundRobin().rounds_for(size)) or (size - 1).bit_length()

    def pair(self, tournament: Tournament) -> list[Pairing]:
        return _next_round(tournament)

    def opponent_counted(self, tournament: Tournament, pairing: Pairing, player: int) -> int | None:
        """A bye or a forfeit counts against a dummy with the player's own points, as FIDE's do."""
        is_unplayed = pairing.is_bye or pairing in tournament.forfeits
        has_dummy = is_unplayed and not tournament.has_old_scoring
        return player if has_dummy else pairing.opponent_of(player)


def _next_round(tournament: Tournament) -> list[Pairing]:
    """Nothing, if the players cannot all be paired without a repeat or an early second bye."""
    scores, first_seats = tournament.points(), tournament.first_seats()
    ranked = sorted(tournament.active, key=lambda player: -scores[player])
    if len(ranked) < 2:
        return []
    costs = _meeting_costs(tournament, ranked, scores) | _bye_costs(tournament, ranked, scores)
    # The few cheapest opponents nearly always do, and take a tenth of the time.
    for allowed in (_likeliest(costs, ranked), costs):
        pairs = _cheapest_matching(allowed)
        if 2 * len(pairs) >= len(ranked) and (allowed is costs or _is_fair(pairs, costs)):
            break
    else:
        return []
    number = tournament.round + 1
    pairs = _leaving_room(pairs, costs, tournament.rounds - number)
    pairs.sort(key=lambda pair: (NOBODY in pair, ranked.index(pair[0])))
    return [
        bye(number, board, pair[0]) if NOBODY in pair else seated(number, board, pair, first_seats)
        for board, pair in enumerate(pairs)
    ]


def _leaving_room(cheapest: list[Pair], costs: dict[Pair, int], rounds_left: int) -> list[Pair]:
    """A cheap round after which the rest can still be paired, or `cheapest` if there is none."""
    boards = len(cheapest)
    fewest_opponents = min(Counter(player for pair in costs for player in pair).values())
    rounds_left = min(rounds_left, fewest_opponents - 1)
    # By Dirac's theorem, players who may each meet half the field can all be paired.
    if not rounds_left or fewest_opponents - rounds_left >= boards:
        return cheapest

    def cost_of(pairs: list[Pair]) -> int:
        return sum(costs[pair] for pair in pairs)

    others = [_cheapest_matching(_without(costs, [pair])) for pair in cheapest]
    for pairs in (cheapest, *sorted(others, key=cost_of)):
        rest = _without(costs, pairs)
        if len(pairs) == boards and _any_schedule(rest, boards, rounds_left, QUICK_TRIES):
            return pairs
    schedule = _any_schedule(costs, boards, rounds_left + 1, THOROUGH_TRIES)
    rounds = [[pair if pair in costs else pair[::-1] for pair in pairs] for pairs in schedule]
    return min(rounds, key=cost_of, default=cheapest)


def _any_schedule(
    allowed: Iterable[Pair], boards: int, rounds: int, tries: int
) -> list[list[Pair]]:
    """That many full rounds with no pair twice, or nothing if random tries find none.

    The same pairs always give the same answer, so a schedule found once is found again.
    """
    rng, pairs = Random(0), sorted((min(pair), max(pair)) for pair in allowed)
    for _ in range(tries):
        left = {pair: rng.randrange(1000) for pair in pairs}
        schedule = []
        while len(matching := _cheapest_matching(left)) == boards:
            schedule.append(matching)
            left = _without(left, matching)
            if len(schedule) == rounds:
                return schedule
        if not schedule:
            break
    return []


def _without(costs: dict[Pair, int], pairs: list[Pair]) -> dict[Pair, int]:
    return {pair: cost for pair, cost in costs.items() if pair not in pairs}


def _meeting_costs(
    tournament: Tournament, ranked: list[int], scores: Mapping[int, float]
) -> dict[Pair, int]:
    """For each two who have not met, with the better placed first."""
    met = {frozenset(pairing.players) for pairing in tournament.pairings}
    first_seats, on_score = tournament.first_seats(), Counter(scores[p] for p in ranked)
    costs = {}
    for (place, one), (other_place, other) in combinations(enumerate(ranked), 2):
        if frozenset((one, other)) not in met:
            gap = int(2 * (scores[one] - scores[other]))
            # On one score, the top half meets the bottom half in order.
            best_distance = 1 if gap else on_score[scores[one]] // 2
            costs[one, other] = (
                _seat_cost(first_seats[one], first_seats[other])
                + SCORE_GAP * gap**2
                + (other_place - place - best_distance) ** 2
            )
    return costs


def _seat_cost(one: int, other: int) -> int:
    """If both are due the same seat, one of them must go without."""
    shared = min(abs(one), abs(other)) if one * other > 0 else 0
    return THIRD_SEAT_ALIKE if shared > 1 else SECOND_SEAT_ALIKE * shared


def _bye_costs(
    tournament: Tournament, ranked: list[int], scores: Mapping[int, float]
) -> dict[Pair, int]:
    """The bye goes to the lowest placed of those who have had fewest, but for latecomers."""
    if len(ranked) % 2 == 0:
        return {}
    byes = Counter(pairing.first for pairing in tournament.pairings if pairing.is_bye)
    fewest, lowest = min(byes[player] for player in ranked), scores[ranked[-1]]
    began = {player for pairing in tournament.in_round(1) for player in pairing.players}
    return {
        (player, NOBODY): SCORE_GAP * int(2 * (scores[player] - lowest) + 1) ** 2
        + SECOND_SEAT_ALIKE * from_last
        + LATECOMERS_BYE * (tournament.round > 0 and player not in began)
        for from_last, player in enumerate(reversed(ranked))
        if byes[player] == fewest
    }


def _likeliest(costs: dict[Pair, int], ranked: list[int]) -> dict[Pair, int]:
    """Each player's cheapest pairings, and those with their neighbours on other scores."""
    theirs: dict[int, list[Pair]] = {player: [] for player in (*ranked, NOBODY)}
    for pair in costs:
        for player in pair:
            theirs[player].append(pair)
    cheapest = {
        p
        for each in theirs.values()
        for p in nsmallest(LIKELY_OPPONENTS, each, key=costs.__getitem__)
    }
    near = {(one, other) for n, one in enumerate(ranked) for other in ranked[n + 1 :][:4]}
    return {pair: cost for pair, cost in costs.items() if pair in cheapest or pair in near}


def _is_fair(pairs: list[Pair], costs: dict[Pair, int]) -> bool:
    return all(costs[pair] < THIRD_SEAT_ALIKE for pair in pairs)


def _cheapest_matching(costs: dict[Pair, int]) -> list[Pair]:
    """As many pairs as can be made, at the least cost."""
    # Only an event needs networkx, and it takes 15 MB.
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    return [
        (one, other) if (one, other) in costs else (other, one)
        for one, other in networkx.min_weight_matching(graph)
    ]
