"""What a deal scores, once it is played out."""

from collections.abc import Iterator

from games.rules.tarok.pack import HALF, KINGS, PAGAT, TRICKS, TRULL, points
from games.tricks import ScoreLine, TrickPlay
from games.words import say

VALAT, DECLARED, DEFEATED, UNDECLARED = 12, 3, 4, 2
DRAWN = ScoreLine(say("35 points each: the deal is drawn"))


def score_piles(play: TrickPlay) -> tuple[ScoreLine, ...]:
    for seat in (0, 1):
        if (won := points(play.won_by(seat))) > HALF:
            return (
                ScoreLine(
                    say("{n} points, {over} over 35", n=won, over=won - HALF), seat, won - HALF
                ),
            )
    return (DRAWN,)


def score_strohmandeln(play: TrickPlay, declarer: int | None) -> tuple[ScoreLine, ...]:
    return _game(play, declarer), *_bonuses(play)


def _game(play: TrickPlay, declarer: int | None) -> ScoreLine:
    won = [points(play.won_by(seat)) for seat in (0, 1)]
    ahead = won.index(max(won))
    if len(play.won_by(ahead)) == TRICKS:
        return ScoreLine(say("won every trick"), ahead, VALAT)
    if declarer is not None and won[declarer] > HALF:
        return ScoreLine(say("kept the promise of 36 points"), declarer, DECLARED)
    if declarer is not None:
        return ScoreLine(say("the promise of 36 points failed"), 1 - declarer, DEFEATED)
    if won[ahead] > HALF:
        return ScoreLine(say("most points, after both passed"), ahead, UNDECLARED)
    return DRAWN


def _bonuses(play: TrickPlay) -> Iterator[ScoreLine]:
    for seat in (0, 1):
        won = {card for trick in play.won_by(seat) for card in trick.cards}
        if won.issuperset(TRULL):
            yield ScoreLine(say("the Fool, trumps 1 and 21"), seat, 1)
        if won.issuperset(KINGS):
            yield ScoreLine(say("all four kings"), seat, 1)
    last = play.tricks[-1]
    if PAGAT in last.cards:
        how = say("caught trump 1 in the last trick")
        if last.card_of(last.winner) is PAGAT:
            how = say("won the last trick with trump 1")
        yield ScoreLine(how, last.winner, 1)
