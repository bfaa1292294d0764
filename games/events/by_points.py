"""Ranking by points, then Sonneborn–Berger, then head-to-head."""

from collections import defaultdict
from itertools import combinations

from games.events.tournament import Format, Pairing, Tournament
from games.words import say

SCORING = say("A win scores 1 point, and a draw ½. A round with no opponent counts as a win.")


class ByPoints(Format):
    def tie_breaks(self, tournament: Tournament) -> dict[int, float]:
        """Sonneborn–Berger: the points of each opponent beaten, and half those of each drawn."""
        totals = tournament.points()
        scores = dict.fromkeys(totals, 0.0)
        for pairing in tournament.pairings:
            for player in pairing.players:
                if (opponent := self.opponent_counted(tournament, pairing, player)) is not None:
                    scores[player] += pairing.points_of(player) * totals[opponent]
        return scores

    def opponent_counted(self, tournament: Tournament, pairing: Pairing, player: int) -> int | None:
        """Whose points a pairing adds to a player's tie-break."""
        return pairing.opponent_of(player)

    def merits(self, tournament: Tournament) -> dict[int, tuple[float, ...]]:
        totals, tie_breaks = tournament.points(), self.tie_breaks(tournament)
        return _with_head_to_head(tournament, {p: (totals[p], tie_breaks[p]) for p in totals})


def _with_head_to_head(
    tournament: Tournament, merits: dict[int, tuple[float, ...]]
) -> dict[int, tuple[float, ...]]:
    """Add each player's points against those level with them, if those have all met."""
    meetings = {frozenset(pairing.players): pairing for pairing in tournament.pairings}
    level: defaultdict[tuple[float, ...], list[int]] = defaultdict(list)
    for player, merit in merits.items():
        level[merit].append(player)
    among = dict.fromkeys(merits, 0.0)
    for players in level.values():
        pairs = [frozenset(pair) for pair in combinations(players, 2)]
        if all(pair in meetings for pair in pairs):
            for pair in pairs:
                for player in pair:
                    among[player] += meetings[pair].points_of(player)
    return {player: (*merit, among[player]) for player, merit in merits.items()}
