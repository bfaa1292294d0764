"""Reasons for a move, for hints and reviews, from what its seat can see."""

from games.cards import CARDS, Card, Hand, of_suit, read_cards, without
from games.computer.player import Merits
from games.computer.players.piquet import discards
from games.computer.players.piquet.reading import placed
from games.rules.piquet.deal import HAND_SIZE
from games.rules.piquet.holdings import Category, holdings, strength
from games.rules.piquet.view import View
from games.tricks import beats
from games.words import say


def merits(view: View, seat: int, move: str) -> Merits:
    verb, _, rest = move.partition(" ")
    if verb in ("exchange", "stand"):
        yield from discards.merits(view.hand, read_cards(rest), view.most_to_take[seat])
    elif verb == "declare" and holdings(view.hand, Category(rest)):
        yield "declare", say("What you hide cannot score.")
    elif verb == "play":
        held, unplaced = placed(view, seat)
        theirs, card = without(held + unplaced, *view.played_by(1 - seat)), CARDS[rest]
        wins = beats(card, view.lead, None, strength) if view.lead else not _above(card, theirs)
        if wins and view.tricks_won[seat] == HAND_SIZE // 2:
            yield "seventh", say("Wins your seventh trick, for 10 more points.")
        if view.lead:
            yield from _of_reply(view.hand, card, wins=wins)
        else:
            yield from _of_lead(view.hand, card, theirs)
        yield from _of_keeping(view, card, theirs)


def _of_reply(hand: Hand, card: Card, *, wins: bool) -> Merits:
    if wins:
        yield "win", say("Wins the trick.")
    if wins and (higher := _above(card, hand)):
        yield (
            f"enough {card.code}",
            say("It is high enough to win, so you keep {cards}.", cards=higher),
        )


def _of_lead(hand: Hand, card: Card, theirs: Hand) -> Merits:
    suit, higher = _in_order(of_suit(hand, card.suit)), _above(card, theirs)
    winners = tuple(each for each in suit if not _above(each, theirs))
    if not higher and len(winners) > 1:
        words = say("They cannot beat {cards}: {n} sure tricks.", cards=winners, n=len(winners))
        yield f"run {card.suit}", words
    if not higher:
        yield "top", say("They can play no card that beats it.")
    heirs = tuple(each for each in without(suit, card) if _above(each, theirs) == higher)
    if len(higher) == 1 and heirs:
        words = say("With {card} driven out, nothing beats {cards}.", card=higher, cards=heirs)
        yield f"drive {card.suit}", words
    if len(suit) == len(holdings(hand, Category.POINT)[0].cards) > 2:
        yield "long", say("Leads from your longest suit.")
    if higher and len(suit) > len(of_suit(theirs, card.suit)):
        words = say("They will run out of {suit} before you do.", suit=card.suit)
        yield f"outlast {card.suit}", words


def _of_keeping(view: View, card: Card, theirs: Hand) -> Merits:
    kept = _in_order(without(view.hand, card))
    is_lost = bool(_above(card, theirs)) if view.lead is None else card.suit is not view.lead.suit
    if is_lost and view.lead and not of_suit(theirs, card.suit):
        yield "idle", say("They have no {suit} to lead, so you need not keep it.", suit=card.suit)
    for mine in kept:
        guards = sum(strength(each) < strength(mine) for each in of_suit(kept, mine.suit))
        if 0 < len(_above(mine, theirs)) <= guards:
            yield (
                f"guard {mine.code}",
                say("Keeps {card}, with enough low cards to guard it.", card=mine),
            )
        elif not _above(mine, theirs) and (view.lead or is_lost):
            words = say("Keeps {card}: they hold nothing higher in its suit.", card=mine)
            yield f"master {mine.code}", words
    suit = of_suit(view.hand, card.suit)
    if len(suit) > 1 and card is min(suit, key=strength):
        yield "lowest-of-suit", say("Keeps your higher {suit}.", suit=card.suit)
    if not view.lead and len(suit) > 1 and card is max(suit, key=strength):
        yield "highest", say("Your best card in {suit}: the hardest to beat.", suit=card.suit)
    longest = holdings(view.hand, Category.POINT)[0].cards
    if len(suit) < len(longest) > 1:
        yield "length", say("Keeps all of your longest suit, {suit}.", suit=longest[0].suit)
    if strength(card) == min(map(strength, view.hand)):
        yield "low", say("Gives up only your lowest card.")


def _above(card: Card, cards: Hand) -> Hand:
    return _in_order(tuple(each for each in cards if beats(each, card, None, strength)))


def _in_order(cards: Hand) -> Hand:
    return tuple(sorted(cards, key=strength, reverse=True))
