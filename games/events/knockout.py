"""A seeded bracket. The best seeds get any byes, and a draw is played again."""

from games.events.tournament import Format, Pairing, Tournament, Verdict, bye, seated
from games.words import say


class Knockout(Format):
    name = "knockout"
    title = say("knockout")
    rules = (say("Lose, and you are out. A draw is played again."),)
    chart = "bracket"
    is_elimination = True

    def rounds_for(self, size: int, wanted: int = 0) -> int:
        return (size - 1).bit_length()

    def matches_for(self, size: int, rounds: int) -> int:
        return size - 1

    def replays(self, tournament: Tournament) -> list[Pairing]:
        """For each draw that has yet to be played again, the same players in each other's seats."""
        return [
            Pairing(drawn.round, drawn.board, drawn.second, drawn.first)
            for drawn in tournament.deciders(tournament.round).values()
            if drawn.verdict is Verdict.DRAW and drawn.second is not None
        ]

    def pair(self, tournament: Tournament) -> list[Pairing]:
        """Someone whose opponent has withdrawn, or who has none left, gets a bye."""
        number, first_seats, active = (
            tournament.round + 1,
            tournament.first_seats(),
            tournament.active,
        )
        slots = _slots(tournament)
        pairings = []
        for board in range(len(slots) // 2):
            match sorted(p for p in slots[2 * board :][:2] if p is not None and p in active):
                case [alone]:
                    pairings.append(bye(number, board, alone))
                case [better, worse]:
                    pairings.append(seated(number, board, (better, worse), first_seats))
        return pairings

    def merits(self, tournament: Tournament) -> dict[int, tuple[float, ...]]:
        """The last round that each player won, and whether they are still playing the next."""
        merits: dict[int, tuple[float, ...]] = dict.fromkeys(range(tournament.size), (0, False))
        for pairing in tournament.pairings:
            for player in pairing.players:
                has_won = pairing.winner == player
                goes_on = (
                    has_won and player not in tournament.withdrawn
                ) or pairing.verdict is None
                merits[player] = pairing.round - 1 + has_won, goes_on
        return merits


def _slots(tournament: Tournament) -> list[int | None]:
    """Who comes into the next round, from the top of the bracket down."""
    if not tournament.round:
        return [*_seeding(tournament.rounds)]
    played = tournament.deciders(tournament.round)
    boards = range(2 ** (tournament.rounds - tournament.round))
    return [played[board].winner if board in played else None for board in boards]


def _seeding(rounds: int) -> list[int]:
    """An order in which the best two can meet only in the final, the best four only before it."""
    order = [0]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order
