"""A finished deal's score, explained line by line."""

from dataclasses import dataclass

from games.cards import Hand
from games.rules.piquet.deal import DealState
from games.rules.piquet.declarations import Answer
from games.rules.piquet.holdings import Category
from games.rules.piquet.scoring import Kind, Score, by_seat
from games.tricks import Reckoning, ScoreLine
from games.words import joined, say, say_n

EQUAL = {
    Category.POINT: say("The longest suits tie: no score"),
    Category.SEQUENCE: say("The best runs tie: no score"),
    Category.SET: say("The best sets tie: no score"),
}


@dataclass(frozen=True, slots=True)
class Account(Reckoning):
    number: int = 1
    """Which deal of the partie it was, or would have been."""
    points: tuple[int, ...] = (0, 0)
    thrown_in: tuple[Hand, ...] = ()
    """Both hands, if the deal was thrown in."""


def account_of(deal: DealState, number: int) -> Account:
    scores = deal.tally.scores
    led = next((n for n, score in enumerate(scores) if score.kind is Kind.LEAD), len(scores))
    lines = [
        *map(_line, scores[:led]),
        *(
            ScoreLine(EQUAL[declaration.category])
            for declaration in deal.declarations
            if declaration.answer is Answer.EQUAL
        ),
        *_play_lines(scores, deal.elder),
        *_play_lines(scores, deal.younger),
        *(_line(score) for score in scores[led:] if score.kind not in (Kind.LEAD, Kind.CAPTURE)),
    ]
    if deal.is_played_out and len(set(deal.tricks_won)) == 1:
        lines.append(ScoreLine(say("6 tricks each: no bonus")))
    hands = deal.play.hands if deal.is_thrown_in else ()
    return Account(tuple(lines), deal.play.last_trick, number, deal.tally.points, hands)


def _line(score: Score) -> ScoreLine:
    return ScoreLine(score.reason, score.seat, score.points)


def _play_lines(scores: tuple[Score, ...], seat: int) -> list[ScoreLine]:
    """A seat's single points for leads and tricks, folded into one line."""
    leads, captures = (by_seat(scores, kind)[seat] for kind in (Kind.LEAD, Kind.CAPTURE))
    parts = [
        say_n("{n} lead", "{n} leads", leads) if leads else "",
        say_n("{n} winning reply", "{n} winning replies", captures) if captures else "",
    ]
    return [ScoreLine(joined(", ", parts), seat, leads + captures)] if any(parts) else []
