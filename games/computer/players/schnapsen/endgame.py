"""Exact play once the stock is closed or gone, with both hands on view."""

from games.cards import Card, Hand
from games.computer.players.schnapsen.pack import Pack
from games.rules.schnapsen.presets import GOAL, HALFWAY
from games.rules.schnapsen.table import Closing


def by_margin(loser_points: int, loser_has_trick: bool) -> int:
    if not loser_has_trick:
        return 3
    return 2 if loser_points < HALFWAY else 1


class Endgame:
    """An alpha-beta search. A value is the game points that `seat` wins, or below 0 that it loses.

    A value beyond `low` or `high` may be given as that bound. A seat claims as soon as it can.
    """

    __slots__ = ("_closing", "_pack")

    def __init__(self, pack: Pack, closing: Closing | None) -> None:
        self._pack, self._closing = pack, closing

    def going_out(self, seat: int, their_points: int, they_have_trick: bool) -> int:
        closing = self._closing
        if closing and closing.seat != seat:
            return 2 if closing.other_has_trick else 3
        if closing and self._pack.preset.closer_paid_as_at_closing:
            return by_margin(closing.other_points, closing.other_has_trick)
        return by_margin(their_points, they_have_trick)

    def last_trick(self, seat: int, points: int, their_points: int, they_have_trick: bool) -> int:
        if closing := self._closing:
            if closing.seat == seat and points < GOAL:
                return -self.going_out(1 - seat, points, True)
            return self.going_out(seat, their_points, they_have_trick)
        if not (bonus := self._pack.preset.last_trick_bonus):
            return 1
        if points + bonus > their_points:
            return by_margin(their_points, they_have_trick)
        return 0 if points + bonus == their_points else -by_margin(points + bonus, True)

    def on_lead(
        self,
        seat: int,
        hand: Hand,
        theirs: Hand,
        points: int,
        their_points: int,
        has_trick: bool,
        they_have_trick: bool,
        low: int,
        high: int,
    ) -> int:
        if not hand:
            return self.last_trick(seat, points, their_points, they_have_trick)
        leads = self._pack.strict_leads(hand)
        if has_trick and points + leads[0][2] >= GOAL:
            return self.going_out(seat, their_points, they_have_trick)
        for lead, rest, marriage in leads:
            value = self.having_led(
                seat, lead, rest, theirs, points + marriage, their_points,
                has_trick, they_have_trick, low, high,
            )  # fmt: skip
            if value >= high:
                return high
            if value > low:
                low = value
        return low

    def having_led(
        self,
        seat: int,
        lead: Card,
        hand: Hand,
        theirs: Hand,
        points: int,
        their_points: int,
        has_trick: bool,
        they_have_trick: bool,
        low: int,
        high: int,
    ) -> int:
        for rest, trick, wins in self._pack.strict_replies(theirs, lead):
            if wins:
                value = -self.on_lead(
                    1 - seat, rest, hand, their_points + trick, points, True, has_trick, -high, -low
                )
            else:
                value = self.on_lead(
                    seat, hand, rest, points + trick, their_points, True, they_have_trick, low, high
                )
            if value <= low:
                return low
            if value < high:
                high = value
        return high


class ClaimedEndgame(Endgame):
    """Where players claim for themselves. A false claim can cost less than playing on."""

    __slots__ = ()

    def claiming(self, seat: int, points: int, their_points: int, they_have_trick: bool) -> int:
        """`points` include any marriage that the claim counts."""
        if points >= GOAL:
            return self.going_out(seat, their_points, they_have_trick)
        if self._closing and self._closing.seat == seat:
            they_have_trick = self._closing.other_has_trick
        return -2 if they_have_trick else -3

    def on_lead(
        self,
        seat: int,
        hand: Hand,
        theirs: Hand,
        points: int,
        their_points: int,
        has_trick: bool,
        they_have_trick: bool,
        low: int,
        high: int,
    ) -> int:
        if hand and has_trick:
            low = max(low, self.claiming(seat, points, their_points, they_have_trick))
        if low >= high:
            return high
        return super().on_lead(
            seat, hand, theirs, points, their_points, has_trick, they_have_trick, low, high
        )
