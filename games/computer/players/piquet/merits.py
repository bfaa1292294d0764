"""Reasons for a move, for hints and reviews, from what its seat can see."""

from collections.abc import Iterator

from games.cards import CARDS, Card, Hand, Rank, of_suit, read_cards, without
from games.rules.piquet.deal import HAND_SIZE
from games.rules.piquet.holdings import PACK, Category, holdings, strength
from games.rules.piquet.view import View
from games.tricks import beats
from games.words import say


def merits(view: View, seat: int, move: str) -> Iterator[tuple[str, str]]:
    verb, _, rest = move.partition(" ")
    if verb in ("exchange", "stand"):
        yield from _of_exchange(view.hand, read_cards(rest), view.most_to_take[seat])
    elif verb == "declare" and holdings(view.hand, Category(rest)):
        yield "declare", say("What you hide cannot score.")
    elif verb == "play":
        yield from _of_card(view, seat, CARDS[rest])


def _of_exchange(hand: Hand, discards: Hand, most: int) -> Iterator[tuple[str, str]]:
    point, run, alike = (
        next((each.cards for each in holdings(hand, category)), ()) for category in Category
    )
    aces = tuple(card for card in hand if card.rank is Rank.ACE)
    for kind, cards, words in (
        ("run", run, say("Keeps your best run: {cards}", cards=run)),
        ("set", alike, say("Keeps your best set: {cards}", cards=alike)),
        ("point", point, say("Keeps all of your longest suit, {suit}.", suit=point[0].suit)),
        ("aces", aces, say("Keeps every ace that you hold.")),
    ):
        if cards and set(cards).isdisjoint(discards):
            yield kind, words
    if len(discards) == most:
        yield "most", say("Draws as many new cards as you may.")


def _of_card(view: View, seat: int, card: Card) -> Iterator[tuple[str, str]]:
    seen = view.hand + view.discards + view.talon_shown + view.played_by(0) + view.played_by(1)
    unseen = without(PACK, *seen)

    def above(mine: Card) -> int:
        return sum(beats(theirs, mine, None, strength) for theirs in unseen)

    wins = beats(card, view.lead, None, strength) if view.lead else not above(card)
    if wins and view.tricks_won[seat] == HAND_SIZE // 2:
        yield "cards", say("Wins your seventh trick, for 10 more points.")
    if wins:
        yield (
            "win",
            say("Wins the trick.") if view.lead else say("They can hold no card that beats it."),
        )
    kept = without(view.hand, card)
    for mine in sorted(view.hand, key=strength, reverse=True):
        guards = sum(strength(each) < strength(mine) for each in of_suit(kept, mine.suit))
        if mine in kept and 0 < above(mine) <= guards:
            yield f"guard {mine.code}", say("Keeps enough low cards to guard {card}.", card=mine)
        elif mine in kept and view.lead and not above(mine):
            yield f"top {mine.code}", say("Keeps {card}, the best of its suit.", card=mine)
    longest = holdings(view.hand, Category.POINT)[0].cards
    if not view.lead and len(of_suit(view.hand, card.suit)) == len(longest) > 2:
        yield "long", say("Leads from your longest suit.")
