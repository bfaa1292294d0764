"""How one result changes the standings. This is arithmetic only; it runs no query."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from openskill.models import PlackettLuce

MODEL = PlackettLuce()
PROVISIONAL_MATCHES = 5
ALL = ""
"""As a board's game or month: every one together."""


class Place(StrEnum):
    WON = "won"
    DREW = "drew"
    LOST = "lost"


class Unrated(StrEnum):
    COMPUTER = "computer"
    LUCK = "luck"
    FRIENDLY = "friendly"
    OWN_RULES = "own_rules"
    LEFT_EARLY = "left_early"
    """Only one player was ever there. Up to 1.1.0, also a match left before all had moved."""
    REPEATED = "repeated"
    NO_SERVER = "no_server"
    HANDICAP = "handicap"


class Ending(StrEnum):
    PLAYED = "played"
    RESIGN = "resign"
    TIMEOUT = "timeout"


@dataclass(frozen=True, slots=True)
class Placing:
    """One seat's part in a result."""

    user_id: int
    place: Place
    races_won: int = 0
    best_margin_ms: int = 0
    rating_before: int | None = None
    rating_after: int | None = None
    score: int | None = None
    """In the game's own points. Results stored before schema 0005 have none."""
    against: str | None = None
    """The level of the computer, if that was the opponent."""
    rank: int | None = None
    """From 1, among three or more. Results stored before schema 0007 have none."""
    was_absent: bool = False
    """True for a player who was kept at a rematch, and never pressed anything."""
    has_left: bool = False
    """True for one who resigned or ran out of time. Results before schema 0009 do not say."""

    @property
    def order(self) -> int:
        """The lower finished ahead. With no rank, all who lost share the last place."""
        return self.rank or 1 + (self.place is Place.LOST)


@dataclass(frozen=True, slots=True)
class Result:
    match_id: int
    guild_id: int
    game: str
    ended_at: float
    placings: tuple[Placing, ...]
    unrated: Unrated | None = None
    voided: bool = False
    season: int = 1
    number: int = 0
    ending: Ending = Ending.PLAYED

    @property
    def counts(self) -> bool:
        """Whether it goes into anyone's record. Wins over the computer could be farmed."""
        return not self.voided and self.unrated is not Unrated.COMPUTER

    @property
    def boards(self) -> list[Board]:
        return [
            Board(self.guild_id, self.season, month, game)
            for month in (ALL, month_of(self.ended_at))
            for game in (self.game, ALL)
        ]


class Board(NamedTuple):
    """One leaderboard. Each has its own ratings, so a new month starts level."""

    guild_id: int
    season: int
    month: str
    game: str


def month_of(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m")


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    losses: int = 0
    draws: int = 0


@dataclass(frozen=True, slots=True)
class Standing(Tally):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    rated: int = 0
    streak: int = 0
    """Wins in a row, up to now."""
    best_streak: int = 0
    races_won: int = 0
    best_margin_ms: int = 0

    @property
    def rating(self) -> int:
        """The skill estimate, on the scale that chess players know."""
        return round(1500 + 40 * (self.mu - MODEL.mu))

    @property
    def is_provisional(self) -> bool:
        return self.rated < PROVISIONAL_MATCHES

    @property
    def merit(self) -> int:
        """The leaderboard's order as one number: settled ratings first, then rating, then wins."""
        tier = (self.rated > 0) + (not self.is_provisional)
        return (tier * 10**6 + self.rating) * 10**9 + self.wins

    def after(self, placing: Placing) -> Standing:
        streak = self.streak + 1 if placing.place is Place.WON else 0
        return replace(
            self,
            **_counted(self, placing.place),
            streak=streak,
            best_streak=max(self.best_streak, streak),
            races_won=self.races_won + placing.races_won,
            best_margin_ms=max(self.best_margin_ms, placing.best_margin_ms),
        )


@dataclass(slots=True)
class StandingsUpdate:
    """Standings and head-to-head tallies of one server's season, or as many as a result needs."""

    standings: dict[tuple[Board, int], Standing] = field(default_factory=dict)
    rivalries: dict[tuple[int, int], Tally] = field(default_factory=dict)

    def enter(self, result: Result) -> Result:
        """Count a result. It comes back with each player's rating in its game, before and after."""
        changes: dict[int, tuple[int, int]] = {}
        present = tuple(placing for placing in result.placings if not placing.was_absent)
        if result.counts and len(present) > 1:
            contest = replace(result, placings=present)
            by_board = [self._enter_on(board, contest) for board in result.boards]
            if result.unrated is None:
                changes = dict(zip((each.user_id for each in present), by_board[0], strict=True))
            self._enter_rivalries(contest)
        placings = tuple(
            replace(placing, rating_before=before, rating_after=after)
            for placing in result.placings
            for before, after in [changes.get(placing.user_id, (None, None))]
        )
        return replace(result, placings=placings)

    def _enter_on(self, board: Board, result: Result) -> list[tuple[int, int]]:
        keys = [(board, placing.user_id) for placing in result.placings]
        before = [self.standings.get(key, Standing()) for key in keys]
        after = [old.after(placing) for old, placing in zip(before, result.placings, strict=True)]
        if result.unrated is None:
            skills = MODEL.rate(
                [[MODEL.rating(old.mu, old.sigma)] for old in before],
                ranks=[float(placing.order) for placing in result.placings],
            )
            after = [
                replace(
                    new,
                    # Leaving after others have left is still no way to gain.
                    mu=min(skill.mu, new.mu) if placing.has_left else skill.mu,
                    sigma=skill.sigma,
                    rated=new.rated + 1,
                )
                for new, (skill,), placing in zip(after, skills, result.placings, strict=True)
            ]
        self.standings.update(zip(keys, after, strict=True))
        return [(old.rating, new.rating) for old, new in zip(before, after, strict=True)]

    def _enter_rivalries(self, result: Result) -> None:
        for mine, theirs in permutations(result.placings, 2):
            place = Place.WON if mine.order < theirs.order else Place.LOST
            if mine.order == theirs.order:
                if mine.place is Place.LOST:
                    continue
                place = mine.place
            key = mine.user_id, theirs.user_id
            self.rivalries[key] = Tally(**_counted(self.rivalries.get(key, Tally()), place))


def _counted(tally: Tally, place: Place) -> dict[str, int]:
    return {
        "wins": tally.wins + (place is Place.WON),
        "losses": tally.losses + (place is Place.LOST),
        "draws": tally.draws + (place is Place.DREW),
    }
