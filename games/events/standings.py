"""Who is ahead, and who has the title."""

from collections import defaultdict
from dataclasses import dataclass

from games.events.tournament import Tournament


@dataclass(frozen=True, slots=True)
class Placed:
    rank: int
    """From 1, and shared by those whom nothing separates."""
    player: int
    points: float
    tie_break: float


def standings(tournament: Tournament) -> list[Placed]:
    """Best first, and whoever withdrew after all who stayed. Equals are in order of seed."""
    totals, merits = tournament.points(), tournament.format.merits(tournament)
    tie_break = defaultdict(float, tournament.format.tie_breaks(tournament))
    # In a knockout, whoever withdraws is out in that round, as if beaten.
    if not (tournament.has_old_scoring or tournament.format.is_elimination):
        merits = {p: (p not in tournament.withdrawn, *merit) for p, merit in merits.items()}
    order = sorted(totals, key=merits.__getitem__, reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    return [
        Placed(ranks.setdefault(merits[player], place), player, totals[player], tie_break[player])
        for place, player in enumerate(order, start=1)
    ]


def champions(tournament: Tournament) -> list[int]:
    """Those who come first in a finished tournament, if they stayed and have scored by play."""
    if tournament.format.is_elimination:
        final = tournament.in_round(tournament.rounds)
        first = [pairing.winner for pairing in final if pairing.winner is not None]
        if tournament.has_old_scoring:
            return first
    else:
        first = [each.player for each in standings(tournament) if each.rank == 1]
    if not tournament.has_old_scoring:
        first = [player for player in first if player not in tournament.withdrawn]
    scorers = tournament.format.scorers(tournament)
    return [player for player in first if player in scorers]
