"""How one result changes the standings. This is arithmetic only; it runs no query."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from itertools import chain, permutations
from typing import NamedTuple

from openskill.models import PlackettLuce
from openskill.models import PlackettLuceRating as Skill

from games.game import with_item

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
    """One person played, against the computer."""
    HELPED = "helped"
    """As `COMPUTER`, with the coach on."""
    WITH_COMPUTER = "with_computer"
    """Several people played, and a computer was dealt in too."""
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
    """The level of the weakest opponent, if all the other seats were the computer's."""
    rank: int | None = None
    """From 1, among three or more. Results stored before schema 0007 have none."""
    was_absent: bool = False
    """True for a player who was kept at a rematch, and never pressed anything."""
    has_left: bool = False
    """True for one who resigned or ran out of time. Results before schema 0009 do not say."""
    is_computer: bool = False
    side: int | None = None
    """Shared by partners, in a game that has them."""

    def is_with(self, other: Placing) -> bool:
        """Whether the other is this one, or its partner."""
        return other is self or (self.side is not None and self.side == other.side)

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
        return not self.voided and self.unrated not in (Unrated.COMPUTER, Unrated.HELPED)

    @property
    def boards(self) -> list[Board]:
        """The first is its game's for the whole season, whose ratings a history shows."""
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

    def enter(self, result: Result, only_on: Container[Board] | None = None) -> Result:
        """Count a result on its leaderboards, or on those of them that are in `only_on`.

        It comes back with each player's rating before and after, if its first board was counted.
        """
        changes: dict[int, tuple[int, int]] = {}
        present = [each for each in result.placings if not (each.was_absent or each.is_computer)]
        if result.counts and len(present) > 1:
            boards = result.boards
            by_board = {
                board: self._enter_on(board, result, present)
                for board in boards
                if only_on is None or board in only_on
            }
            if result.unrated is None:
                changes = by_board.get(boards[0], {})
            self._enter_rivalries(present)
        placings = tuple(
            replace(placing, rating_before=before, rating_after=after)
            for placing in result.placings
            for before, after in [changes.get(placing.user_id, (None, None))]
        )
        return replace(result, placings=placings)

    def _enter_on(
        self, board: Board, result: Result, present: Sequence[Placing]
    ) -> dict[int, tuple[int, int]]:
        """Returns each player's rating, before and after."""
        before = {
            each.user_id: self.standings.get((board, each.user_id), Standing())
            for each in result.placings
        }
        skills = _skills_after(result, before) if result.unrated is None else {}
        changes = {}
        for placing in present:
            old = before[placing.user_id]
            new = old.after(placing)
            if skill := skills.get(placing.user_id):
                new = replace(new, mu=skill.mu, sigma=skill.sigma, rated=old.rated + 1)
            self.standings[board, placing.user_id] = new
            changes[placing.user_id] = old.rating, new.rating
        return changes

    def _enter_rivalries(self, present: Sequence[Placing]) -> None:
        for mine, theirs in permutations(present, 2):
            is_level = mine.order == theirs.order
            if mine.is_with(theirs) or (is_level and mine.place is Place.LOST):
                continue
            place = Place.WON if mine.order < theirs.order else Place.LOST
            key = mine.user_id, theirs.user_id
            tally = self.rivalries.get(key, Tally())
            self.rivalries[key] = Tally(**_counted(tally, Place.DREW if is_level else place))


def _skills_after(result: Result, before: Mapping[int, Standing]) -> dict[int, Skill]:
    """Rates each side as one team, by its best placed member.

    Whoever left is rated as if their side had finished where they did, and cannot gain. They also
    take any loss of their partner's, so that a losing pair saves nothing if one of them resigns.
    """
    sides: list[list[Placing]] = []
    for placing in result.placings:
        side = [each for each in result.placings if placing.is_with(each)]
        if side[0] is placing and not all(each.was_absent for each in side):
            sides.append(side)

    def rated(orders: Sequence[int]) -> dict[Placing, Skill]:
        teams = [
            [MODEL.rating(before[each.user_id].mu, before[each.user_id].sigma) for each in side]
            for side in sides
        ]
        new_teams = MODEL.rate(teams, ranks=list(map(float, orders)))
        return dict(zip(chain(*sides), chain(*new_teams), strict=True))

    orders = tuple(min(each.order for each in side) for side in sides)
    as_played = rated(orders)
    skills = {}
    for number, side in enumerate(sides):
        changes = {each: as_played[each].mu - before[each.user_id].mu for each in side}
        stayed = (each for each in side if not (each.has_left or each.was_absent))
        spared = sum(min(0, changes[each]) for each in stayed)
        for placing in side:
            skill, old = as_played[placing], before[placing.user_id].mu
            if placing.has_left:
                skill = rated(with_item(orders, number, placing.order))[placing]
                skill.mu = min(skill.mu, old) + spared
            elif any(each.was_absent for each in side):
                # Nobody is there to take this player's loss, so they can win nothing either.
                skill.mu = old
            elif any(each.has_left for each in side):
                skill.mu = max(skill.mu, old)
            skills[placing.user_id] = skill
    return skills


def _counted(tally: Tally, place: Place) -> dict[str, int]:
    return {
        "wins": tally.wins + (place is Place.WON),
        "losses": tally.losses + (place is Place.LOST),
        "draws": tally.draws + (place is Place.DREW),
    }
