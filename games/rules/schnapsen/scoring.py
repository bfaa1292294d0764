"""How a deal ends, and the game points for it, a line for each reason."""

from dataclasses import dataclass, replace
from typing import Self

from games.rules.schnapsen.presets import GOAL, HALFWAY, marriage_points
from games.rules.schnapsen.table import Closing, Table
from games.tricks import ScoreLine
from games.words import say

AT_THE_END = (
    say("loser won no trick"),
    say("loser under 33"),
    say("The loser reached 33, so there is no bonus."),
)
AT_CLOSING = (
    say("loser had no trick at closing"),
    say("loser under 33 at closing"),
    say("The loser had 33 at the closing, so there is no bonus."),
)


@dataclass(frozen=True, slots=True)
class Ending:
    table: Table
    """With any points that the ending itself added."""
    lines: tuple[ScoreLine, ...]

    @property
    def winner(self) -> int | None:
        return next((line.seat for line in self.lines if line.seat is not None), None)

    def explained(self, reason: str) -> Self:
        return replace(self, lines=(ScoreLine(reason), *self.lines))


def reaching_the_goal(table: Table) -> Ending:
    """With automatic claims: the seat on lead has just won a trick, or married."""
    ending, lead = _going_out(table, table.play.leader), table.play.lead
    return (
        ending.explained(say("A marriage in {suit} made 66.", suit=lead.suit)) if lead else ending
    )


def claiming(table: Table, seat: int) -> Ending:
    """A claim first counts the best marriage that the seat could announce."""
    if (suit := table.best_marriage()) is None:
        return _judged_claim(table, seat)
    table = table.after_marriage(suit)
    counted = say(
        "The claim counted a marriage, for {n} points.", n=marriage_points(suit, table.trumps)
    )
    return _judged_claim(table, seat).explained(counted)


def playing_out(table: Table) -> Ending:
    """The hands are empty."""
    seat, closing, bonus = table.play.leader, table.closing, table.preset.last_trick_bonus
    if closing and closing.seat == seat and table.can_go_out(seat):
        return _going_out(table, seat)
    if closing:
        points = table.points[closing.seat]
        fault = (
            say("The closer needed 66 points, but made only {n}.", n=points)
            if points < GOAL
            else say("The closer had 66, but never claimed it.")
        )
        return _failed_close(table, closing, fault)
    if bonus:
        return _on_points(table.plus(seat, bonus))
    why = say("Nobody finished on 66 before the last trick, so it decides.")
    return Ending(table, (ScoreLine(why), ScoreLine(say("won the last trick"), seat, 1)))


def _going_out(table: Table, seat: int) -> Ending:
    closing, points = table.closing, table.points[seat]
    if closing and closing.seat != seat:
        return _failed_close(table, closing, say("The other player reached 66 before the closer."))
    if closing and table.preset.closer_paid_as_at_closing:
        margin = _margin(seat, closing.other_points, closing.other_has_trick, AT_CLOSING)
    else:
        margin = _margin(seat, table.points[1 - seat], table.has_trick(1 - seat))
    return Ending(table, (ScoreLine(say("reached {n} points", n=points), seat, 1), margin))


def _judged_claim(table: Table, seat: int) -> Ending:
    if table.can_go_out(seat):
        return _going_out(table, seat)
    why, other = say("The claim was false: it had only {n} points.", n=table.points[seat]), 1 - seat
    if table.closing and table.closing.seat == seat:
        return _failed_close(table, table.closing, why)
    extra = () if table.has_trick(other) else (ScoreLine(say("had no trick yet"), other, 1),)
    return Ending(table, (ScoreLine(why), ScoreLine(say("for the false claim"), other, 2), *extra))


def _failed_close(table: Table, closing: Closing, why: str) -> Ending:
    other = 1 - closing.seat
    extra = (
        () if closing.other_has_trick else (ScoreLine(say("had no trick at closing"), other, 1),)
    )
    return Ending(table, (ScoreLine(why), ScoreLine(say("for the failed close"), other, 2), *extra))


def _on_points(table: Table) -> Ending:
    bonus = ScoreLine(say("The last trick added {n} points.", n=table.preset.last_trick_bonus))
    if table.points[0] == table.points[1]:
        return Ending(table, (bonus, ScoreLine(say("Equal points, so nobody scores."))))
    seat = table.points.index(max(table.points))
    margin = _margin(seat, table.points[1 - seat], table.has_trick(1 - seat))
    return Ending(table, (bonus, ScoreLine(say("had more points"), seat, 1), margin))


def _margin(
    winner: int, loser_points: int, loser_has_trick: bool, reasons: tuple[str, ...] = AT_THE_END
) -> ScoreLine:
    no_trick, under_halfway, no_extra = reasons
    if not loser_has_trick:
        return ScoreLine(no_trick, winner, 2)
    if loser_points < HALFWAY:
        return ScoreLine(under_halfway, winner, 1)
    return ScoreLine(no_extra)
