"""Reasons for a move, for hints and reviews, from what its seat can see."""

from games.computer.bits import Cards, above, below, each, lowest
from games.computer.player import Merits
from games.computer.players.hearts.habits import QUEEN_CATCHERS
from games.computer.players.hearts.passing import moon_pass
from games.computer.players.hearts.table import PENALTIES, QUEEN, HeartsTable, penalty
from games.computer.players.whist.cardsets import (
    EVERY_SUIT,
    HEARTS,
    SPADES,
    SUIT_AT,
    card_at,
    cards_in,
    heights,
)
from games.computer.players.whist.merits import holding_merits, losing_merits, void_merit
from games.words import say

HIGH = 7
"""The height of a nine."""
MOON_LOSERS = 3
"""With no more cards than this that may lose, the moon is in sight."""


def pass_merits(hand: Cards, passed: Cards) -> Merits:
    kept = hand ^ passed
    if passed == moon_pass(hand) and max(heights(passed)) < HIGH:
        yield "moon", say("Keeps your high cards, to try to take every point and shoot the moon.")
    if passed & QUEEN:
        yield "queen", say("Gets rid of the queen of spades, which costs 13 points.")
    if passed & QUEEN_CATCHERS:
        yield "catcher", _rid_of_catcher()
    for suit in EVERY_SUIT:
        if passed & suit and not kept & suit:
            yield void_merit(lowest(suit))
    if high := sum(card for card in each(passed) if heights(card)[0] >= HIGH):
        words = say("Gets rid of {cards}: high cards take tricks.", cards=cards_in(high))
        yield f"high {high}", words


def play_merits(table: HeartsTable, card: Cards) -> Merits:
    """For the seat on turn."""
    yield from _moon_merits(table, card)
    if table.is_sure_to_win(card) and (table.trick | card) & table.jack:
        yield "jack", say("Takes the jack of diamonds, for 10 points off.")
    if not table.trick:
        yield from _lead_merits(table, card)
    else:
        yield from _reply_merits(table, card)
    yield from losing_merits(table, card)
    yield from holding_merits(table, card, QUEEN | table.jack)


def _moon_merits(table: HeartsTable, card: Cards) -> Merits:
    seat, suspect = table.turn, table.suspect(table.turn)
    is_mine, has_points = table.is_sure_to_win(card), (table.trick | card) & PENALTIES
    is_lost = not table.is_winning(card) and not table.to_come and table.winner != suspect
    if suspect is not None and has_points and (table.is_winning(card) or is_lost):
        yield "stop", say("Helps to stop one player from taking every point and shooting the moon.")
    elif suspect is not None and not card & PENALTIES and not card & table.suit and table.trick:
        yield "starve", say("Gives no point away while one player may be shooting the moon.")
    is_in_sight = table.shooter == seat or _losers(table) <= MOON_LOSERS
    if is_mine and is_in_sight and table.can_shoot(seat):
        yield "moon", say("Wins the trick, on the way to taking every point and shooting the moon.")


def _lead_merits(table: HeartsTable, card: Cards) -> Merits:
    rivals = table.unplayed & SUIT_AT[card.bit_length()] & ~table.hands[table.turn]
    if card & SPADES and card < QUEEN and rivals & QUEEN:
        yield "fish", say("Helps to force out the queen of spades, and is too low to catch it.")
    if rivals and not below(rivals, card):
        yield "exit", say("Every card left in that suit is higher, so you lose the lead.")


def _reply_merits(table: HeartsTable, card: Cards) -> Merits:
    is_winning = table.is_winning(card)
    if card == QUEEN and not is_winning:
        yield "queen", say("Gives the queen of spades, and its 13 points, to another player.")
    is_free = not is_winning or not (table.to_come or table.trick & PENALTIES)
    if card & QUEEN_CATCHERS and table.unplayed & QUEEN and is_free:
        yield "catcher", _rid_of_catcher()
    if not card & table.suit:
        if card & HEARTS:
            yield "heart", say("Gives a point to whoever takes this trick.")
    elif not is_winning:
        yield (
            "duck",
            say("Stays under {card}, so you cannot take this trick.", card=card_at(table.best)),
        )
    elif not table.to_come and not penalty(table.trick | card):
        yield "free", say("This trick has no points in it, so it costs nothing to take.")


def _losers(table: HeartsTable) -> int:
    """How many of the hand's cards would be beaten, if each suit were led from the top."""
    hand, count = table.hands[table.turn], 0
    for suit in EVERY_SUIT:
        held, rivals = hand & suit, table.unplayed & suit & ~hand
        count += min(held.bit_count(), above(rivals, lowest(held)).bit_count(), 3)
    return count


def _rid_of_catcher() -> str:
    return say("Gets rid of a high spade, which could catch the queen and its 13 points.")
