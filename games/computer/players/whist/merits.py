"""Reasons for a card that hold in both games."""

from games.computer.bits import Cards, highest, lowest
from games.computer.player import Merits
from games.computer.players.whist.cardsets import SUIT_AT, card_at
from games.computer.players.whist.decision import run_of
from games.computer.players.whist.table import Table
from games.words import say


def void_merit(card: Cards) -> tuple[str, str]:
    """For a seat that wants no tricks, and gives up the last of this card's suit."""
    suit = card_at(card).suit
    words = say(
        "Leaves you no {suit}, so you can throw away a bad card when that suit is led.", suit=suit
    )
    return f"void {suit}", words


def losing_merits(table: Table, card: Cards) -> Merits:
    """For a seat that does not want this trick."""
    held = table.hands[table.turn] & SUIT_AT[card.bit_length()]
    if not table.is_winning(card):
        if card & table.suit and card == highest(held ^ table.winners_among(held)):
            yield "highest loser", say("Your highest card that still loses this trick.")
    elif card == lowest(held) and not table.is_sure_to_win(card):
        yield "low", say("Your lowest card of that suit, so someone else may take the trick.")
    if card == held:
        yield void_merit(card)


def holding_merits(table: Table, card: Cards, special: Cards = 0) -> Merits:
    """What a card leaves of its suit. They are the least weighty, but nearly every card has one."""
    held = table.hands[table.turn] & SUIT_AT[card.bit_length()]
    low, high = lowest(held), highest(held)
    if low == high:
        return
    is_following = table.trick and card & table.suit
    if is_following and not held & special and run_of(table, low) == run_of(table, high):
        words = say("Your cards of that suit are equal: no card in play comes between them.")
        yield f"holding {card}", words
    elif card == high:
        words = say("Gets rid of {card}, your highest card of that suit.", card=card_at(card))
        yield "holding high", words
    elif card == low:
        yield "holding low", say("Keeps {card} for a later trick.", card=card_at(high))
    else:
        words = say(
            "Keeps both {high} and {low}, so you can still play high or low in that suit.",
            high=card_at(high),
            low=card_at(low),
        )
        yield "holding both", words
