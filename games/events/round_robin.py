"""Everyone meets everyone, by the circle method."""

from games.events.by_points import SCORING, ByPoints
from games.events.tournament import Pairing, Tournament, Verdict
from games.words import say


class RoundRobin(ByPoints):
    name = "round-robin"
    title = say("round robin")
    rules = (say("Everyone plays everyone."), SCORING)
    chart = "opponents"
    most_entrants = 32

    def rounds_for(self, size: int, wanted: int = 0) -> int:
        return size - 1 + size % 2

    def pair(self, tournament: Tournament) -> list[Pairing]:
        """The schedule is fixed from the start, so those who have withdrawn are still paired."""
        number, circle = tournament.round + 1, self.rounds_for(tournament.size)
        centre = number - 1
        pairings = []
        for board in range(1, circle // 2 + 1):
            # Each player is at each distance once on either side, so seat 0 is shared out exactly.
            ahead, behind = (centre + board) % circle, (centre - board) % circle
            first, second = (ahead, behind) if board % 2 else (behind, ahead)
            pairings.append(Pairing(number, board, first, second))
        if tournament.size % 2:
            verdict = Verdict.NEITHER if centre in tournament.withdrawn else Verdict.FIRST
            return [*pairings, Pairing(number, 0, centre, None, verdict)]
        first, second = (centre, circle) if number % 2 else (circle, centre)
        return [Pairing(number, 0, first, second), *pairings]
