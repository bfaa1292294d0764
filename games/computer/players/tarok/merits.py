"""Reasons for a move, for hints and reviews, from what its seat can see."""

from collections.abc import Iterator

from games.cards import CARDS, Card, Suit, of_suit, without
from games.rules.tarok.game import View
from games.rules.tarok.pack import PACK, PAGAT, strength, value
from games.tricks import beats
from games.words import say


def merits(view: View, seat: int, move: str) -> Iterator[tuple[str, str]]:
    card = CARDS.get(move.partition(" ")[2])
    if card is None:
        return
    side = view.sides[seat]
    playable = view.hand + side.face_up
    wins = beats(card, view.lead, Suit.TRUMPS, strength) if view.lead else _is_top(view, seat, card)
    if wins and card is PAGAT:
        yield "pagat", say("Wins with trump 1, which is worth 5 but easily caught.")
    elif wins and value(card) > 1 and card.suit is not Suit.TRUMPS:
        yield (
            "home",
            say("Wins the trick with {card}, which is worth {n}.", card=card, n=value(card)),
        )
    if wins and view.lead and value(view.lead) > 1:
        yield "win", say("Captures {card}, which is worth {n}.", card=view.lead, n=value(view.lead))
    elif wins:
        yield (
            "win",
            say("Wins the trick.") if view.lead else say("They can hold no card that beats it."),
        )
    for kept in sorted(without(playable, card), key=value, reverse=True):
        if value(kept) > value(card):
            yield (
                f"keep {kept.code}",
                say("Keeps {card}, which is worth {n}.", card=kept, n=value(kept)),
            )
    if any(pile.up is card and pile.down for pile in side.piles):
        yield "pile", say("Turns up the next card of that pile.")
    if card.suit is not Suit.TRUMPS and of_suit(playable, Suit.TRUMPS):
        yield "trumps", say("Saves your trumps for later.")


def _is_top(view: View, seat: int, card: Card) -> bool:
    """Whether a lead is sure to win: nothing unplayed is higher, and it cannot be trumped."""
    played = (each for trick in view.tricks for each in trick.cards)
    theirs = view.sides[1 - seat]
    elsewhere = without(PACK, *played, *view.hand, *view.sides[seat].face_up)
    must_follow = of_suit(theirs.shown + theirs.face_up, card.suit)
    threats = of_suit(elsewhere, card.suit) if must_follow else elsewhere
    return not any(beats(each, card, Suit.TRUMPS, strength) for each in threats)
