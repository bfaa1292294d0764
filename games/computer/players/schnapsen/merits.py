"""Reasons for a move, for hints and reviews, from what its seat can see."""

from games.cards import CARDS, SUITS, Card, Hand, Rank, of_suit, without
from games.computer.player import Merits
from games.computer.players.schnapsen.memory import Memory
from games.computer.players.schnapsen.sure_line import SureLine, sure_line
from games.rules.schnapsen.presets import CARD_POINTS, GOAL, HALFWAY, couple, marriage_points
from games.words import all_of, say


def merits(memory: Memory, seat: int, move: str, *, may_claim: bool) -> Merits:
    pack, view = memory.pack, memory.view
    verb, _, code = move.partition(" ")
    card = CARDS.get(code)
    if may_claim and not view.lead and any(trick.winner == seat for trick in view.tricks):
        yield from _of_claiming(memory, seat, verb)
    if line := sure_line(memory, seat, verb, card):
        yield f"out {len(line.leads)}", _told(memory, verb, card, line)
    if verb == "exchange":
        yield "swap", say("Gets you {card} for the lowest trump.", card=view.turn_up)
    if verb == "marry" and card:
        n = pack.marriage(view.hand, card)
        words = say("Scores {n} points for your marriage in {suit}.", n=n, suit=card.suit)
        yield f"marry {n}", words
    if not view.lead and not view.is_strict:
        yield from _of_closing(memory, seat, closes=verb == "close")
    if card and view.lead:
        yield from _of_reply(memory, seat, card, view.lead)
    elif card:
        yield from _of_lead(memory, card)
    if card:
        yield from _of_keeping(memory, card)


def _of_claiming(memory: Memory, seat: int, verb: str) -> Merits:
    n = memory.view.points[seat] + _marriage_in_hand(memory, is_strict=memory.view.is_strict)
    if verb == "claim" and n >= GOAL:
        yield "claim", say("You have {n} points, which is enough to claim.", n=n)
    if verb != "claim" and n < GOAL:
        yield "short-of-claim", say("You have only {n} points, so a claim is false.", n=n)


def _told(memory: Memory, verb: str, card: Card | None, line: SureLine) -> str:
    lead, n = memory.view.lead, line.points
    later = line.leads[1:] if card and not lead else line.leads
    steps = [say("lead {cards}", cards=later)] if later else []
    steps += [say("marry in {suit}", suit=line.marriage)] if line.marriage else []
    if not steps and line.is_exact:
        return say("Takes you to {n} points.", n=n)
    if not steps:
        return say("Nothing can beat it, and it takes you to at least {n} points.", n=n)
    if card is None:
        first = say("Close the stock")
    elif verb == "marry":
        first = say("Marry with {card}", card=card)
    elif lead is None:
        first = say("Lead {card}", card=card)
    elif card.suit is lead.suit:
        first = say("Win with {card}", card=card)
    else:
        first = say("Trump with {card}", card=card)
    if line.is_exact:
        return say("{first}, then {rest}: that makes {n}.", first=first, rest=all_of(steps), n=n)
    return say(
        "{first}, then {rest}: that makes {n} or more.", first=first, rest=all_of(steps), n=n
    )


def _of_closing(memory: Memory, seat: int, *, closes: bool) -> Merits:
    pack, view = memory.pack, memory.view
    tops = pack.in_order(tuple(card for card in view.hand if not _higher(memory, card)))
    n = view.points[seat] + sum(map(pack.points.__getitem__, tops))
    n += _marriage_in_hand(memory, is_strict=True)
    if closes and tops:
        yield (
            "close",
            say(
                "They must then follow suit, and have nothing above {cards}. "
                "With those, you can count {n} points.",
                cards=tops,
                n=n,
            ),
        )
    elif closes:
        yield "strict", say("They can then draw no more cards, and must follow suit.")
    elif n < GOAL:
        words = say("Too soon to close: with your top cards, you can count just {n} points.", n=n)
        yield "open", words


def _of_reply(memory: Memory, seat: int, card: Card, lead: Card) -> Merits:
    pack, view = memory.pack, memory.view
    trick, wins = pack.points[lead] + pack.points[card], card in pack.beaters[lead]
    if view.points[1 - seat] + trick * (not wins) < GOAL:
        yield "short", say("Keeps your opponent short of 66 points.")
    if wins:
        yield from _of_winning(memory, seat, card, lead)
        return
    if view.stock == 1 and not view.is_strict:
        yield "last-draw", say("The loser of this trick draws the trump {card}.", card=view.turn_up)
    losers = (each for each in view.hand if each not in pack.beaters[lead])
    if pack.points[card] == min(map(pack.points.__getitem__, losers)):
        yield "cheap", say("Loses the trick as cheaply as it can.")


def _of_winning(memory: Memory, seat: int, card: Card, lead: Card) -> Merits:
    pack, view = memory.pack, memory.view
    trick, kept = pack.points[lead] + pack.points[card], without(view.hand, card)
    if pack.preset.marriage_when_strict or (not view.is_strict and view.stock > 1):
        for suit in SUITS:
            if set(couple(suit)) <= set(kept):
                n = marriage_points(suit, pack.trumps)
                words = say("Wins the lead, so you can marry in {suit} for {n}.", suit=suit, n=n)
                yield f"to-marry {suit}", words
    if view.points[seat] < HALFWAY <= (n := view.points[seat] + trick) and not view.closing:
        yield (
            "halfway",
            say("Takes you to {n}. From 33, a loss costs 1 game point, unless you close.", n=n),
        )
    yield "win", say("Wins the trick, and its {n} points.", n=trick)
    winners = [each for each in of_suit(kept, card.suit) if each in pack.beaters[lead]]
    if winners and all(pack.points[each] < pack.points[card] for each in winners):
        words = say("Wins, and banks the {n} points of {card}.", n=pack.points[card], card=card)
        yield "bank", words
    if higher := tuple(each for each in winners if each in pack.above[card]):
        words = say("It is high enough to win, so you keep {cards}.", cards=pack.in_order(higher))
        yield f"enough {card.code}", words


def _of_lead(memory: Memory, card: Card) -> Merits:
    pack, view, theirs = memory.pack, memory.view, memory.held + memory.possible
    is_trump, their_trumps = card in pack.all_trumps, of_suit(memory.held, pack.trumps)
    if (certain := memory.certain_hand) is not None:
        theirs, their_trumps = certain, of_suit(certain, pack.trumps)
    replies = pack.allowed(theirs, card) if certain else theirs
    if view.is_strict and is_trump and their_trumps:
        yield "draw", say("They must follow, so it draws one of their trumps.")
    if pack.beaters[card].isdisjoint(replies):
        yield "top", say("They can play no card that beats it.")
    elif view.is_strict and their_trumps and not of_suit(theirs, card.suit):
        yield "force", say("They have no {suit}, so they must spend a trump.", suit=card.suit)
    elif certain and pack.beaters[card].issuperset(replies):
        yield "exit", say("They must win it, and then lead to your hand.")
    elif pack.above[card].isdisjoint(theirs):
        yield "best", say("Only a trump can beat it.")
    plain = [pack.points[each] for each in view.hand if each not in pack.all_trumps]
    if not is_trump and pack.points[card] == min(plain) < CARD_POINTS[Rank.TEN]:
        n = pack.points[card]
        yield "low", say("Your cheapest card outside trumps: it risks only {n} points.", n=n)


def _of_keeping(memory: Memory, card: Card) -> Merits:
    pack, view = memory.pack, memory.view
    kept, is_open = pack.in_order(without(view.hand, card)), not view.is_strict
    for suit in SUITS:
        if set(couple(suit)) <= set(kept) and (is_open or pack.preset.marriage_when_strict):
            yield f"couple {suit}", say("Keeps your marriage in {suit}.", suit=suit)
    if card not in pack.all_trumps and not pack.all_trumps.isdisjoint(kept):
        yield "trumps", say("Saves your trumps for later.")
    for each in kept:
        for use, words in _uses(memory, each, kept):
            yield f"{use} {each.code}", words
    partner = pack.partner.get(card)
    if is_open and partner and any(partner in trick.cards for trick in view.tricks):
        yield "single", say("It can make no marriage, since {card} has gone.", card=partner)
    for each in kept:
        if (n := pack.points[each]) > pack.points[card]:
            yield f"keep {each.code}", say("Keeps {card}, which is worth {n}.", card=each, n=n)


def _uses(memory: Memory, card: Card, kept: Hand) -> Merits:
    """What a card is worth keeping for."""
    pack, view = memory.pack, memory.view
    ace, ten = (CARDS[rank + card.suit] for rank in (Rank.ACE, Rank.TEN))
    theirs, may_draw = memory.held + memory.possible, not view.is_strict and view.stock > 1
    if card is pack.lowest_trump and may_draw:
        yield "to-swap", say("Keeps {card}, to swap for {other}.", card=card, other=view.turn_up)
    if may_draw and (partner := pack.partner.get(card)) and partner in memory.possible:
        words = say(
            "Keeps {card}: drawing {other} would make a marriage.", card=card, other=partner
        )
        yield "half", words
    if card is ace and ten in theirs:
        yield "catch", say("Keeps {card}, which may yet catch {other}.", card=card, other=ten)
    if set(of_suit(kept, card.suit)) == {card, ten} != {ten} and ace in theirs:
        yield "guard", say("Keeps {card}, to guard {other} from the ace.", card=card, other=ten)
    if not _higher(memory, card):
        yield "master", say("Keeps {card}: they hold nothing higher in its suit.", card=card)


def _higher(memory: Memory, card: Card) -> frozenset[Card]:
    """The cards of its suit above this one that the opponent may hold."""
    return memory.pack.above[card].intersection(memory.held + memory.possible)


def _marriage_in_hand(memory: Memory, *, is_strict: bool) -> int:
    may_marry = memory.pack.preset.marriage_when_strict or not is_strict
    return memory.pack.best_marriage(memory.view.hand) * may_marry
