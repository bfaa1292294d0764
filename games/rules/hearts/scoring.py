"""What the cards taken cost. Points are penalties."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.cards import CARDS, Card, Hand, Suit, of_suit
from games.tricks import Reckoning, ScoreLine, Trick
from games.whist import SEATS
from games.words import say, say_n

QUEEN, JACK = CARDS["QS"], CARDS["JD"]
QUEEN_POINTS, JACK_POINTS, MOON_POINTS = 13, -10, 26
LIMIT = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Account(Reckoning):
    """A finished deal."""

    taken: tuple[Hand, ...]
    """By seat, the cards that scored."""
    shooter: int | None
    """Who shot the moon."""


def penalty(card: Card) -> int:
    return QUEEN_POINTS if card is QUEEN else int(card.suit is Suit.HEARTS)


def points_of(taken: Hand) -> int:
    """What `cards_taken` gave a seat, before any moon."""
    return sum(JACK_POINTS if card is JACK else penalty(card) for card in taken)


def cards_taken(tricks: Sequence[Trick], *, jack: bool) -> tuple[Hand, ...]:
    """By seat, the cards in its tricks that score."""
    return tuple(
        tuple(
            card
            for trick in tricks
            if trick.winner == seat
            for card in trick.cards
            if penalty(card) or (jack and card is JACK)
        )
        for seat in range(SEATS)
    )


def account_of(tricks: Sequence[Trick], *, jack: bool) -> Account:
    taken = cards_taken(tricks, jack=jack)
    penalties = [sum(map(penalty, cards)) for cards in taken]
    shooter = penalties.index(MOON_POINTS) if MOON_POINTS in penalties else None
    lines = [*(_penalty_lines(taken) if shooter is None else _moon_lines(shooter))]
    lines += [
        ScoreLine(say("the jack of diamonds"), seat, JACK_POINTS)
        for seat in range(SEATS)
        if JACK in taken[seat]
    ]
    return Account(tuple(lines), tricks[-1], sides=SEATS, taken=taken, shooter=shooter)


def _penalty_lines(taken: Sequence[Hand]) -> Iterator[ScoreLine]:
    for seat, cards in enumerate(taken):
        if hearts := len(of_suit(cards, Suit.HEARTS)):
            yield ScoreLine(say_n("{n} heart", "{n} hearts", hearts), seat, hearts)
        if QUEEN in cards:
            yield ScoreLine(say("the queen of spades"), seat, QUEEN_POINTS)


def _moon_lines(shooter: int) -> Iterator[ScoreLine]:
    yield ScoreLine(say("shot the moon, by taking every heart and the queen of spades"), shooter)
    for seat in range(SEATS):
        if seat != shooter:
            yield ScoreLine(say("another player shot the moon"), seat, MOON_POINTS)
