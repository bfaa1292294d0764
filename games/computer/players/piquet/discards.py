"""Reasons for an exchange: which cards it keeps that another would not, and what they make."""

from collections.abc import Iterator

from games.cards import Card, Hand, Rank, of_suit, without
from games.computer.player import Merits
from games.rules.piquet.holdings import PACK, Category, Holding, holdings, strength
from games.words import joined, say, say_n

DRAW_ODDS = 0.25
"""Roughly the chance that an exchange brings one given card."""
ACE_WORTH, GUARD_WORTH, LENGTH_WORTH, HEIGHT_WORTH = 3.5, 1.0, 0.5, 0.1
"""In points, to weigh a card's use in the tricks against a call."""


def merits(hand: Hand, discards: Hand, most: int) -> Merits:
    # Of equal cards, those that were chosen count as the lowest.
    lowest = tuple(sorted(hand, key=lambda card: (strength(card), card not in discards))[:most])
    kept = without(hand, *discards)
    best = sorted(_scoring(kept), key=lambda holding: -holding.points)[0]
    if set(discards) == set(lowest):
        words = say("Throws only your lowest cards, and keeps {holding}.", holding=_named(best))
        yield "lowest", words
    elif why := contrast(hand, discards, lowest):
        yield f"odd {sorted(map(repr, discards))}", why
    for holding in _scoring(hand):
        if set(holding.cards) <= set(kept):
            words = say("Keeps {holding}.", holding=_named(holding))
            yield f"whole {holding.cards}", words


def contrast(hand: Hand, discards: Hand, rival: Hand) -> str:
    """Why to throw `discards` and not `rival`, or nothing if the cards alone do not show it."""
    saved, thrown = _in_order(without(rival, *discards)), _in_order(without(discards, *rival))
    gains = _gains(hand, without(hand, *discards), without(hand, *rival))
    _, why = max(gains, key=lambda gain: gain[0], default=(0, ""))
    if not why:
        return ""
    if saved and thrown:
        what = say("Keep {saved} rather than {thrown}.", saved=saved, thrown=thrown)
    elif saved:
        what = say("Keep {cards} as well.", cards=saved)
    else:
        what = say("Throw {cards} as well.", cards=thrown)
    return joined(" ", [what, why])


def _gains(hand: Hand, kept: Hand, other: Hand) -> Iterator[tuple[float, str]]:
    """What `kept` has over `other`, each with its rough worth in points."""
    for holding, gain in _better_holdings(kept, other):
        yield gain, say("That leaves you {holding}.", holding=_named(holding))
    for card in without(PACK, *hand) if len(kept) < len(hand) else ():
        for holding, gain in _better_holdings((*kept, card), (*other, card)):
            if card in holding.cards and holding.category is not Category.POINT:
                words = say(
                    "Drawing {card} would make {holding}.", card=card, holding=_named(holding)
                )
                yield DRAW_ODDS * gain, words
    saved, thrown = without(kept, *other), without(other, *kept)
    for card in saved:
        suit = of_suit(kept, card.suit)
        if card.rank is Rank.ACE:
            yield ACE_WORTH, say("{card} is the best of its suit.", card=card)
        if len(suit) > max(2, *(len(of_suit(other, each.suit)) for each in (card, *thrown))):
            words = say(
                "It leaves you {n} {suit}: long suits win tricks.", n=len(suit), suit=card.suit
            )
            yield LENGTH_WORTH, words
        for top in suit:
            if top not in other or _is_guarded(top, other) or not _is_guarded(top, kept):
                continue
            yield GUARD_WORTH, say("{card} guards {other} in the tricks.", card=card, other=top)
    if saved and thrown and min(map(strength, saved)) > max(map(strength, thrown)):
        yield HEIGHT_WORTH, say("Higher cards win more tricks.")
    if (more := len(other) - len(kept)) > 0:
        words = say_n("You then draw {n} more card.", "You then draw {n} more cards.", more)
        yield more, words


def _better_holdings(kept: Hand, other: Hand) -> Iterator[tuple[Holding, float]]:
    """Each holding that `other` would break, where it has nothing that scores as much instead."""
    for category in Category:
        mine, theirs = holdings(kept, category), holdings(other, category)
        gain = sum(each.points for each in mine) - sum(each.points for each in theirs)
        broken = [each for each in mine if not set(each.cards) <= set(other)]
        if broken and gain > 0:
            # A longer suit also wins the call more often, which is worth more than its one point.
            yield broken[0], broken[0].points - 2 if category is Category.POINT else gain


def _is_guarded(card: Card, hand: Hand) -> bool:
    """Whether a king or queen has a lower card to give to each higher one that is not held."""
    suit = of_suit(hand, card.suit)
    lower = sum(strength(each) < strength(card) for each in suit)
    higher = [each for each in of_suit(PACK, card.suit) if strength(each) > strength(card)]
    return card.rank in (Rank.KING, Rank.QUEEN) and len(without(tuple(higher), *suit)) <= lower


def _scoring(hand: Hand) -> Iterator[Holding]:
    for category in reversed(Category):
        yield from holdings(hand, category)


def _named(holding: Holding) -> str:
    """As in "a run of 5 (A♥ K♥ Q♥ J♥ 10♥), which can score 15"."""
    return say(
        "{what} ({cards}), which can score {n}",
        what=holding.short_words,
        cards=holding.cards,
        n=holding.points,
    )


def _in_order(cards: Hand) -> Hand:
    return tuple(sorted(cards, key=PACK.index, reverse=True))
