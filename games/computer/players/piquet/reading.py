"""Which hands the opponent may hold, from all that has been called, shown and played."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import comb, prod
from random import Random

from games.cards import Hand, of_suit, without
from games.computer.players.piquet.masks import BIT, NOTHING, Claim, Mask, claims, mask_of
from games.rules.piquet.deal import HAND_SIZE
from games.rules.piquet.declarations import Answer, Declaration
from games.rules.piquet.holdings import PACK, Category, strength
from games.rules.piquet.view import View

MOST_HANDS = 2500
DISCARD_ODDS = (2.2, 2.0, 1.6, 0.9, 0.7, 0.5, 0.25, 0.05)
"""From the seven up to the ace, against an average card's."""


def likely_hands(view: View, seat: int, rng: Random, most: int) -> dict[Mask, float]:
    """Up to `most` hands that the opponent may have had after the exchange, with their odds."""
    held, unplaced = placed(view, seat)
    surplus = len(held) + len(unplaced) - HAND_SIZE
    # The surplus cards were either discarded, and so are probably low, or left in the talon.
    share = min(1, (view.taken[1 - seat] or 0) / max(1, surplus))
    odds = {BIT[card]: 1 - share + share * DISCARD_ODDS[strength(card)] for card in unplaced}
    everything = mask_of(held + unplaced)
    hands = {
        everything - sum(missing): prod(odds[card] for card in missing)
        for missing in _choices(list(odds), surplus, rng, most)
    }
    # An opponent who sinks a holding fits no hand perfectly, so the nearest fits are kept.
    mine = claims(mask_of(view.hand + view.played_by(seat)))
    misfits = {hand: _misfits(view, seat, mine, hand) for hand in hands}
    fewest = min(misfits.values())
    return {hand: hands[hand] for hand in hands if misfits[hand] == fewest}


def certain_hand(view: View, seat: int, *, may_sink: bool) -> Mask | None:
    """The opponent's hand after the exchange, if all that has been said and played leaves one."""
    held, unplaced = placed(view, seat)
    surplus = len(held) + len(unplaced) - HAND_SIZE
    everything = mask_of(held + unplaced)
    if surplus in (0, len(unplaced)):
        return mask_of(held) if surplus else everything
    if may_sink or comb(len(unplaced), surplus) > MOST_HANDS:
        return None
    mine = claims(mask_of(view.hand + view.played_by(seat)))
    hands = (everything - mask_of(missing) for missing in combinations(unplaced, surplus))
    fitting = list(islice((hand for hand in hands if not _misfits(view, seat, mine, hand)), 2))
    return fitting[0] if len(fitting) == 1 else None


def _choices(cards: list[Mask], size: int, rng: Random, most: int) -> Iterator[tuple[Mask, ...]]:
    if comb(len(cards), size) <= most:
        return combinations(cards, size)
    return (tuple(rng.sample(cards, size)) for _ in range(most))


def placed(view: View, seat: int) -> tuple[Hand, Hand]:
    """The cards that the opponent surely had, and those that they may have had."""
    held = view.played_by(1 - seat)
    elsewhere = view.hand + view.discards + view.played_by(seat) + view.talon_shown
    # Younger draws from the top, and so takes the first of the cards that elder looked at.
    drawn = (view.taken[1 - seat] or 0) if seat == view.elder else 0
    elsewhere += view.looked_at[drawn:]
    shown = [card for declaration in view.declarations for card in declaration.cards]
    held += without((*view.looked_at[:drawn], *shown), *elsewhere)
    for trick in view.tricks:
        if trick.leader == seat and trick.reply.suit is not trick.lead.suit:
            elsewhere += of_suit(PACK, trick.lead.suit)
    return tuple(dict.fromkeys(held)), without(PACK, *held, *elsewhere)


def _misfits(view: View, seat: int, mine: tuple[Claim, ...], hand: Mask) -> int:
    """How many of the things that were announced would be untrue of this hand."""
    misfits = 0
    for declaration, my_claim, claim in zip(view.declarations, mine, claims(hand), strict=False):
        if seat == view.elder:
            misfits += not _fits_younger(declaration, claim, my_claim, view.is_blind)
        else:
            misfits += not _fits_elder(declaration, claim)
    if view.blanche and view.blanche.seat != seat:
        kept = (hand & mask_of(view.blanche.cards)).bit_count()
        misfits += kept != HAND_SIZE - (view.taken[1 - seat] or 0)
    return misfits


def _fits_elder(declaration: Declaration, claim: Claim) -> bool:
    call, ((size, height), points) = declaration.call, claim
    if call is None:
        return claim == NOTHING
    if declaration.answer is Answer.GOOD and points != declaration.points:
        return False
    return size == call.size and call.height in (None, height)


def _fits_younger(declaration: Declaration, claim: Claim, elders: Claim, is_blind: bool) -> bool:
    call, shown, (merit, points) = declaration.call, declaration.younger_shows, claim
    if declaration.answer is Answer.EQUAL:
        return merit == elders[0]
    if shown:
        return merit == shown[0].merit and points == declaration.points
    if call is None:
        return is_blind or claim == NOTHING
    if call.category is Category.POINT and (merit[0] == call.size) != (call.height is not None):
        return False
    return merit < elders[0] if declaration.answer is Answer.GOOD else merit > elders[0]
