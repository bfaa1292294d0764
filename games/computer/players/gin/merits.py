"""Reasons for a move, for hints and reviews, from what its seat can see."""

from games.cards import CARDS, Hand
from games.computer.player import Merits
from games.computer.players.gin.appraisal import Appraisal
from games.computer.players.gin.masks import (
    BIT,
    CARD,
    PAIRS_FOR,
    VALUE,
    Mask,
    each_of,
    fitting,
    mask_of,
    total,
    unmatched,
    unmatched_after_discard,
)
from games.computer.players.gin.memory import Memory
from games.computer.values import in_ten
from games.rules.gin.game import View
from games.rules.gin.melds import best_arrangement
from games.rules.gin.scoring import GIN_BONUS
from games.rules.gin.table import LAST_STOCK
from games.words import say, say_n

RISKY, SAFE = 0.3, 0.12
"""Chances that the opponent can meld a card."""


def merits(view: View, move: str, appraisal: Appraisal) -> Merits:
    memory = appraisal.memory
    match move.split():
        case ["take"]:
            yield from _of_taking(view, memory)
        case ["draw" | "pass"]:
            yield from _of_leaving(view, memory)
        case ["knock", code]:
            yield from _of_knocking(memory.hand ^ BIT[CARDS[code]], appraisal)
        case ["discard", code]:
            yield from _of_playing_on(memory.hand ^ BIT[CARDS[code]], appraisal)
            yield from _of_discarding(BIT[CARDS[code]], memory)


def _of_taking(view: View, memory: Memory) -> Merits:
    card = view.discards[0]
    before = total(unmatched(memory.hand))
    after = total(unmatched_after_discard(memory.hand | BIT[card]))
    for meld in best_arrangement((*view.hand, card)).melds:
        if card in meld and after < before:
            yield "meld", say("Makes the meld {cards}.", cards=meld)
    if after <= memory.limit < before:
        yield "allows", say("Brings your deadwood down to {n}, so you could knock.", n=after)
    if after < before:
        yield "lower", say("Cuts your deadwood from {old} to {new}.", old=before, new=after)
    if partners := _partners(BIT[card], unmatched(memory.hand), memory):
        yield "joins", say("With your {cards}, it is one card short of a meld.", cards=partners)


def _of_leaving(view: View, memory: Memory) -> Merits:
    card = view.discards[0]
    if unmatched(memory.hand | BIT[card]) & BIT[card]:
        yield "useless", say("{card} would be in none of your melds.", card=card)
    if outs := _outs(memory.hand, memory).bit_count():
        yield (
            "outs",
            say_n(
                "{n} card that you have not seen would fit a meld.",
                "{n} cards that you have not seen would fit a meld.",
                outs,
            ),
        )
    left = total(unmatched_after_discard(memory.hand | BIT[card]))
    yield "little", say("Taking {card} would still leave you {n} deadwood.", card=card, n=left)


def _of_knocking(kept: Mask, appraisal: Appraisal) -> Merits:
    if not (left := total(unmatched(kept))):
        yield "gin", say("That is gin: {n} points, and all their deadwood.", n=GIN_BONUS)
        return
    if appraisal.memory.stock == LAST_STOCK:
        yield "last", say("It is the deal's last turn: knock now, or nobody scores.")
    n = in_ten(appraisal.knocking(kept).chance)
    words = say("A knock with {left} should win about {n} times in 10.", left=left, n=n)
    yield f"knock {left}", words


def _of_playing_on(kept: Mask, appraisal: Appraisal) -> Merits:
    """Why not to knock, where that is allowed."""
    memory, left = appraisal.memory, total(unmatched(kept))
    if not 0 < left <= memory.limit:
        return
    # The opponent draws first, so with one card to spare there is no next draw.
    draws = each_of(memory.unseen if memory.stock > LAST_STOCK + 1 else 0)
    then = {card: total(unmatched_after_discard(kept | card)) for card in draws}
    if gins := sum(card for card in then if not then[card]):
        words = say("Plays on for gin, which you get with: {cards}", cards=_hand(gins))
        yield f"chase {gins}", words
    if (risk := 1 - appraisal.knocking(kept).chance) >= RISKY:
        n = in_ten(risk)
        yield "undercut", say("A knock now would be undercut about {n} times in 10.", n=n)
    if better := sum(points < left for points in then.values()):
        words = say_n(
            "Plays on: {n} unseen card would cut your deadwood.",
            "Plays on: {n} unseen cards would cut your deadwood.",
            better,
        )
        yield f"wait {better}", words


def _of_discarding(card: Mask, memory: Memory) -> Merits:
    # Of two arrangements that are equally good, a reason must fit the one on the player's screen.
    kept, loose = memory.hand ^ card, mask_of(best_arrangement(_hand(memory.hand)).unmatched)
    left = mask_of(best_arrangement(_hand(kept)).unmatched)
    melded = memory.hand ^ loose
    if melded and card & loose and not left & melded:
        yield "melds", say("Keeps your melds whole.")
    for other in each_of(left):
        if memory.danger(other) >= RISKY and (theirs := _partners(other, memory.known, memory)):
            words = say(
                "Holds back {card}, since they took {cards}.", card=CARD[other], cards=theirs
            )
            yield f"hold {other}", words
    if total(left) == total(unmatched_after_discard(memory.hand)):
        yield "least", say("Leaves you the least deadwood: {n}.", n=total(left))
    for other in reversed(list(each_of(left))):
        if partners := _partners(other, left, memory):
            pair = _hand(other | BIT[partners[-1]])
            yield f"pair {other}", say("Keeps {cards}, one card short of a meld.", cards=pair)
    if card & loose and not _partners(card, loose, memory):
        yield "stray", say("{card} is not close to any meld.", card=CARD[card])
    if memory.danger(card) <= SAFE:
        yield "safe", say("Your opponent is unlikely to have a use for {card}.", card=CARD[card])
    if card & loose:
        yield f"shed {VALUE[card]}", say("Sheds {n} deadwood.", n=VALUE[card])


def _outs(hand: Mask, memory: Memory) -> Mask:
    """The unseen cards that would go into a meld."""
    cards = each_of(fitting(hand) & memory.unseen)
    return sum(card for card in cards if not unmatched(hand | card) & card)


def _partners(card: Mask, among: Mask, memory: Memory) -> Hand:
    """Those that make a meld with `card` and a third, which is among them too or is unseen."""
    pairs = (one | other for one, other in PAIRS_FOR[card])
    found = 0
    for pair in pairs:
        if not pair & ~(among | memory.unseen):
            found |= pair & among
    return _hand(found)


def _hand(cards: Mask) -> Hand:
    return tuple(CARD[card] for card in each_of(cards))
