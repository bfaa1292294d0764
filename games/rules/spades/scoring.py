"""What a side scores for its contract, its nils and its bags."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.tricks import Reckoning, ScoreLine, Trick
from games.whist import count_tricks
from games.words import say, say_n

SIDES = 2
NIL = 0
TRICK_POINTS, NIL_POINTS = 10, 100
BAG_LIMIT, BAG_PENALTY = 10, 100
LOSING_SCORE = -200


@dataclass(frozen=True, slots=True)
class SideResult:
    """One side's deal, as it would be scored if no more tricks came."""

    bids: tuple[int, ...]
    tricks: tuple[int, ...]
    """Like `bids`, one for each partner."""
    old_bags: int
    """Those carried into the deal."""
    nil_helps: bool

    @property
    def contract(self) -> int:
        return sum(self.bids)

    @property
    def nil_tricks(self) -> tuple[int, ...]:
        """The tricks of each partner that bid nil."""
        return tuple(won for bid, won in zip(self.bids, self.tricks, strict=True) if bid == NIL)

    @property
    def counted(self) -> int:
        """The tricks that count towards the contract."""
        return sum(self.tricks) - (0 if self.nil_helps else sum(self.nil_tricks))

    @property
    def is_made(self) -> bool:
        return self.counted >= self.contract

    @property
    def contract_points(self) -> int:
        return TRICK_POINTS * (self.contract if self.is_made else -self.contract)

    @property
    def nil_points(self) -> int:
        return sum(-NIL_POINTS if won else NIL_POINTS for won in self.nil_tricks)

    @property
    def new_bags(self) -> int:
        """Each scores a point."""
        return sum(self.tricks) - min(self.counted, self.contract)

    @property
    def bag_penalty(self) -> int:
        return BAG_PENALTY * ((self.old_bags + self.new_bags) // BAG_LIMIT)

    @property
    def bags_left(self) -> int:
        """Those carried out of the deal."""
        return (self.old_bags + self.new_bags) % BAG_LIMIT

    @property
    def points(self) -> int:
        return self.contract_points + self.nil_points + self.new_bags - self.bag_penalty


@dataclass(frozen=True, slots=True, kw_only=True)
class Account(Reckoning):
    """A finished deal. Its lines name sides, not seats."""

    results: tuple[SideResult, ...]
    """By side."""


def side_results(
    bids: Sequence[int], tricks: Sequence[int], bags: Sequence[int], *, nil_helps: bool
) -> tuple[SideResult, ...]:
    """`bids` and `tricks` are by seat, and `bags` by side."""
    return tuple(
        SideResult(tuple(bids[side::SIDES]), tuple(tricks[side::SIDES]), bags[side], nil_helps)
        for side in range(SIDES)
    )


def account_of(
    bids: Sequence[int], tricks: Sequence[Trick], bags: Sequence[int], *, nil_helps: bool
) -> Account:
    results = side_results(bids, count_tricks(tricks), bags, nil_helps=nil_helps)
    lines = (line for side, result in enumerate(results) for line in _lines(result, side))
    return Account(tuple(lines), tricks[-1], results=results)


def _lines(result: SideResult, side: int) -> Iterator[ScoreLine]:
    if result.contract:
        reason = say_n(
            "bid {n} trick, took {won}",
            "bid {n} tricks, took {won}",
            result.contract,
            won=result.counted,
        )
        yield ScoreLine(reason, side, result.contract_points)
    for won in result.nil_tricks:
        if won:
            reason = say_n("bid nil, but took {n} trick", "bid nil, but took {n} tricks", won)
            yield ScoreLine(reason, side, -NIL_POINTS)
        else:
            yield ScoreLine(say("bid nil, and took no trick"), side, NIL_POINTS)
    if bags := result.new_bags:
        yield ScoreLine(say_n("{n} bag (extra trick)", "{n} bags (extra tricks)", bags), side, bags)
    if result.bag_penalty:
        yield ScoreLine(say("100 off for every ten bags"), side, -result.bag_penalty)
