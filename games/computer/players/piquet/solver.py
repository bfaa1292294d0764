"""The last tricks exactly, with both hands open. `Endgame` is faster, but cuts corners.

It knows nothing of pique or the goal, and never throws a high card to be rid of the lead.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from games.computer.players.piquet.endgame import distinct
from games.computer.players.piquet.masks import Mask, suit_around
from games.rules.piquet.deal import HAND_SIZE
from games.rules.piquet.scoring import BONUS_AT, PIQUE, Kind, Tally, by_seat, for_the_cards

FAR = 999
"""More points than a deal can bring."""


class Count(NamedTuple):
    """How the scoring stands for the seat that leads."""

    tricks: int
    their_tricks: int
    needs: int
    """For the goal. The deal ends when that is reached."""
    they_need: int
    to_pique: int

    @classmethod
    def of(cls, tally: Tally, tricks: tuple[int, ...], leader: int) -> Count:
        other, points = 1 - leader, tally.points
        may_pique = not points[other] and not any(by_seat(tally.scores, Kind.BONUS))
        in_reach = HAND_SIZE - sum(tricks) + 1 + PIQUE * may_pique
        needs = [(tally.goal or FAR) - total for total in tally.totals]
        # Positions that differ only in a goal that is out of reach are the same.
        needs = [need if need <= in_reach else FAR for need in needs]
        to_pique = BONUS_AT - points[leader] if may_pique else FAR
        return cls(tricks[leader], tricks[other], needs[leader], needs[other], to_pique)

    @property
    def is_over(self) -> bool:
        return self.needs <= 0 or self.tricks + self.their_tricks == HAND_SIZE


@cache
def after_point(count: Count) -> tuple[int, Count]:
    """The leader scores one, and pique if that is the thirtieth. Returns what it gained, too."""
    gain = 1 + PIQUE * (count.to_pique <= 1)
    to_pique = FAR if gain > 1 else _less(count.to_pique, 1)
    return gain, count._replace(needs=_less(count.needs, gain), to_pique=to_pique)


@cache
def after_trick(count: Count, is_captured: bool) -> tuple[int, Count]:
    """What the trick's winner gains on the other seat, and the count with the winner to lead."""
    if is_captured:
        count = Count(count.their_tricks, count.tricks, count.they_need, count.needs, FAR)
    count = count._replace(tricks=count.tricks + 1)
    gain = 0
    # The points for a capture and for the last trick are booked together.
    for _ in range(is_captured + (count.tricks + count.their_tricks == HAND_SIZE)):
        point, count = after_point(count)
        gain += point
    if count.is_over and count.needs > 0:
        mine, theirs = by_seat(for_the_cards((count.tricks, count.their_tricks)))
        gain += mine - theirs
    return gain, count


def margin_of(count: Count, captures: Iterable[bool]) -> int:
    """The leader's further margin, once it has led, if these tricks are captured and those not."""
    margin, side = 0, 1
    for is_captured in captures:
        if count.is_over:
            break
        side *= -1 if is_captured else 1
        gain, count = after_trick(count, is_captured)
        if not count.is_over:
            point, count = after_point(count)
            gain += point
        margin += side * gain
    return margin


class Solver:
    """Every margin is the leader's, over the rest of the deal. Solved positions are kept."""

    def __init__(self) -> None:
        self._solved: dict[tuple[Mask, Mask, Count], int] = {}

    def after_lead(
        self, hand: Mask, other: Mask, count: Count, lead: Mask, to_beat: int = -FAR
    ) -> int:
        """`count` has the lead's point. It stops once a reply holds the leader to `to_beat`."""
        if count.is_over:
            return 0
        worst = FAR
        for reply in reversed(list(distinct(other & suit_around(lead) or other, hand))):
            worst = min(worst, self.after_reply(hand, other, count, lead, reply))
            if worst <= to_beat:
                break
        return worst

    def after_reply(self, hand: Mask, other: Mask, count: Count, lead: Mask, reply: Mask) -> int:
        if reply > lead and reply & suit_around(lead):
            gain, count = after_trick(count, True)
            return -gain - self._on_lead(other - reply, hand - lead, count)
        gain, count = after_trick(count, False)
        return gain + self._on_lead(hand - lead, other - reply, count)

    def _on_lead(self, hand: Mask, other: Mask, count: Count) -> int:
        if count.is_over:
            return 0
        position = hand, other, count
        if position not in self._solved:
            gain, count = after_point(count)
            best = -FAR
            for lead in distinct(hand, other):
                best = max(best, self.after_lead(hand, other, count, lead, to_beat=best))
            self._solved[position] = gain + best
        return self._solved[position]


def _less(needed: int, gain: int) -> int:
    return FAR if needed == FAR else needed - gain
