"""What a deal scores, once it is played out."""

from collections.abc import Iterator

from games.rules.tarok.pack import HALF, KINGS, PAGAT, TRICKS, TRULL, points
from games.tricks import ScoreLine, TrickPlay

VALAT, DECLARED, DEFEATED, UNDECLARED = 12, 3, 4, 2
DRAWN = ScoreLine(f"{HALF} points each: the game is drawn")


def score_piles(play: TrickPlay) -> tuple[ScoreLine, ...]:
    for seat in (0, 1):
        if (won := points(play.won_by(seat))) > HALF:
            return (ScoreLine(f"{won} points, less {HALF}", seat, won - HALF),)
    return (DRAWN,)


def score_strohmandeln(play: TrickPlay, declarer: int | None) -> tuple[ScoreLine, ...]:
    return _game(play, declarer), *_bonuses(play)


def _game(play: TrickPlay, declarer: int | None) -> ScoreLine:
    won = [points(play.won_by(seat)) for seat in (0, 1)]
    ahead = won.index(max(won))
    if len(play.won_by(ahead)) == TRICKS:
        return ScoreLine("a Valat, every trick", ahead, VALAT)
    if declarer is not None and won[declarer] > HALF:
        return ScoreLine(f"{won[declarer]} points as declarer", declarer, DECLARED)
    if declarer is not None:
        return ScoreLine(f"held the declarer to {won[declarer]}", 1 - declarer, DEFEATED)
    if won[ahead] > HALF:
        return ScoreLine(f"{won[ahead]} points, no declarer", ahead, UNDECLARED)
    return DRAWN


def _bonuses(play: TrickPlay) -> Iterator[ScoreLine]:
    for seat in (0, 1):
        won = {card for trick in play.won_by(seat) for card in trick.cards}
        if won.issuperset(TRULL):
            yield ScoreLine("the Trull", seat, 1)
        if won.issuperset(KINGS):
            yield ScoreLine("all four kings", seat, 1)
    last = play.tricks[-1]
    if PAGAT in last.cards:
        how = "won with" if last.card_of(last.winner) is PAGAT else "caught"
        yield ScoreLine(f"{how} the Pagat in the last trick", last.winner, 1)
