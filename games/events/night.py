"""A games night: people come and go, play whom and what they like, and share one board."""

from games.events import night_scoring as scoring
from games.events.tournament import Format, Pairing, Tournament
from games.words import say


class Night(Format):
    name = "night"
    title = say("Games night")
    rules = (
        say("Drop in and play any game. Every live match between people in this channel counts."),
    )
    chart = "podium"
    fewest_entrants = 0
    most_entrants = 250
    is_drop_in = True

    def rounds_for(self, size: int, wanted: int = 0) -> int:
        return 0

    def pair(self, tournament: Tournament) -> list[Pairing]:
        return []

    def points(self, tournament: Tournament) -> dict[int, float]:
        scored = scoring.points(tournament.night_matches)
        return {player: scored.get(player, 0) for player in range(tournament.size)}

    def merits(self, tournament: Tournament) -> dict[int, tuple[float, ...]]:
        return {player: (total,) for player, total in self.points(tournament).items()}

    def scorers(self, tournament: Tournament) -> set[int]:
        """Luck alone earns no title."""
        by_skill = [each for each in tournament.night_matches if not each.is_luck]
        return {player for player, total in scoring.points(by_skill).items() if total}
