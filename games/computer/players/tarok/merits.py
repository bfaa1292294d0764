"""Reasons for a move, for hints and reviews, from what its seat can see."""

from games.cards import CARDS, TRUMPS, Card, Hand, Suit, of_suit, without
from games.computer.player import Merits
from games.computer.players.tarok.cardsets import BIT
from games.computer.players.tarok.guessing import ruled_out
from games.rules.tarok.game import TAKE, View
from games.rules.tarok.pack import PACK, PAGAT, strength, value
from games.rules.tarok.scoring import DECLARED, DEFEATED
from games.tricks import beats
from games.words import say


def merits(view: View, seat: int, move: str) -> Merits:
    if view.is_bidding:
        yield from _of_bid(view.hand, takes=move == TAKE)
        return
    card, mine = CARDS[move.split()[1]], view.hand + view.sides[seat].face_up
    seen, possible = _their_cards(view, seat)
    # They must follow suit if they can, so one card of it on view rules out a trump.
    replies = of_suit(possible, card.suit) if of_suit(seen, card.suit) else possible
    wins = _beats(card, view.lead) if view.lead else not any(_beats(each, card) for each in replies)
    if wins:
        yield from _of_winning(card, view.lead, replies, mine)
    if not view.lead:
        yield from _of_lead(card, mine, seen, possible)
    if any(pile.up is card and pile.down for pile in view.sides[seat].piles):
        yield "pile", say("Frees the next card of that pile.")
    yield from _of_keeping(card, mine, wins=wins)
    for each in sorted(possible, key=strength, reverse=True) if not view.lead else ():
        if each.suit is card.suit and _beats(card, each):
            yield f"over {each.code}", say("It is too high for them to win with {card}.", card=each)


def _of_bid(hand: Hand, *, takes: bool) -> Merits:
    n, usual = len(of_suit(hand, Suit.TRUMPS)), round(len(hand) * len(TRUMPS) / len(PACK))
    dearest = tuple(card for card in hand if value(card) == value(PAGAT))
    if (n > usual) if takes else (n < usual):
        words = say("Trumps in your hand: {n}. An average hand has {usual}.", n=n, usual=usual)
        yield f"count {takes}", words
    if takes and len(dearest) > 1:
        yield "strong", say("You hold {cards}, each worth 5.", cards=dearest)
    if not takes:
        words = say(
            "Taking promises 36 points: it wins {won} if you make them, and loses {lost} if not.",
            won=DECLARED,
            lost=DEFEATED,
        )
        yield "promise", words


def _of_winning(card: Card, lead: Card | None, replies: Hand, mine: Hand) -> Merits:
    if card is PAGAT:
        yield "pagat", say("Wins with trump 1, which is worth 5 but easily caught.")
    elif value(card) > 1 and card.suit is not Suit.TRUMPS:
        words = say("Wins the trick with {card}, which is worth {n}.", card=card, n=value(card))
        yield f"home {value(card)}", words
    caught = lead or (replies[0] if len(replies) == 1 else None)
    if caught and value(caught) > 1:
        yield "capture", say("Captures {card}, which is worth {n}.", card=caught, n=value(caught))
    yield "win", say("Wins the trick.") if lead else say("They can play no card that beats it.")
    winners = [each for each in of_suit(mine, card.suit) if lead and _beats(each, lead)]
    if len(winners) > 1 and card is min(winners, key=strength):
        yield "enough", say("Wins with the lowest card that can.")


def _of_lead(card: Card, mine: Hand, seen: Hand, possible: Hand) -> Merits:
    suit, theirs = of_suit(mine, card.suit), of_suit(possible, card.suit)
    if card.suit is Suit.TRUMPS:
        if of_suit(seen, Suit.TRUMPS):
            yield "draw", say("They must follow, so it draws one of their trumps.")
        if PAGAT in possible:
            yield "hunt", say("Leading trumps hunts trump 1, which they may hold.")
    elif not theirs and of_suit(possible, Suit.TRUMPS):
        words = say("They have no {suit}, so they must spend a trump if they can.", suit=card.suit)
        yield "force", words
    elif not any(_beats(each, card) for each in theirs):
        yield "best", say("They hold nothing higher in {suit}.", suit=card.suit)
    plain = [len(of_suit(mine, each.suit)) for each in mine if each.suit is not Suit.TRUMPS]
    if card.suit is not Suit.TRUMPS and len(suit) == max(plain) > 2:
        yield "long", say("Leads your longest plain suit, to make them trump it sooner.")


def _of_keeping(card: Card, mine: Hand, *, wins: bool) -> Merits:
    kept = sorted(without(mine, card), key=lambda each: (value(each), strength(each)), reverse=True)
    suit, has_trumps = of_suit(mine, card.suit), bool(of_suit(tuple(kept), Suit.TRUMPS))
    if not wins and value(card) == 1:
        yield "cheap", say("Risks only a card worth 1.")
    for each in kept:
        if value(each) > value(card):
            words = say("Keeps {card}, which is worth {n}.", card=each, n=value(each))
            yield f"keep {each.code}", words
    if card.suit is not Suit.TRUMPS and has_trumps:
        yield "trumps", say("Saves your trumps for later.")
        if len(suit) == 1:
            words = say("Empties your {suit}, so you may soon trump them.", suit=card.suit)
            yield "void", words
    if len(suit) > 1 and card is min(suit, key=strength):
        yield "lowest", say("Keeps your higher {suit}.", suit=card.suit)
    for each in kept:
        if each.suit is card.suit and _beats(each, card):
            yield f"higher {each.code}", say("Keeps {card}, which is higher.", card=each)


def _their_cards(view: View, seat: int) -> tuple[Hand, Hand]:
    """Those that the opponent can be seen to have ready to play, and all that they may have."""
    theirs, barred = view.sides[1 - seat], ruled_out(view, 1 - seat)
    seen = theirs.shown + theirs.face_up
    played = [card for trick in view.tricks for card in trick.cards]
    unseen = without(PACK, *played, *view.hand, *view.sides[seat].face_up, *seen)
    held = (card for card in unseen if any(not BIT[card] & each for each in barred))
    return seen, (*seen, *held)


def _beats(card: Card, lead: Card) -> bool:
    return beats(card, lead, Suit.TRUMPS, strength)
