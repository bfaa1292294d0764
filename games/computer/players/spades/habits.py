"""Rules of thumb for the seat on turn. They read no hand but its own."""

from games.computer.bits import Cards, above, below, highest, lowest
from games.computer.players.spades.table import LEFT, PARTNER, RIGHT, SpadesTable
from games.computer.players.whist.cardsets import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    greatest,
    least,
)
from games.rules.spades.scoring import SIDES

SIDE_SUITS = (CLUBS, DIAMONDS, HEARTS)


def play_out(table: SpadesTable, card: Cards) -> None:
    """Play `card`, and then the rest of the deal by habit."""
    play = table.play
    play(card)
    while table.unplayed:
        play(usual_card(table))


def usual_card(table: SpadesTable) -> Cards:
    hand = table.hands[table.turn]
    if not table.trick:
        return _lead(table, hand if SPADES & ~table.unplayed else hand & ~SPADES or hand)
    cards = hand & table.suit or hand
    return _reply(table, cards) if cards & cards - 1 else cards


def _lead(table: SpadesTable, leads: Cards) -> Cards:
    seat, is_nil = table.turn, table.is_nil
    others = table.unplayed ^ table.hands[seat]
    if is_nil[seat]:
        return _losing_lead(leads, others)
    if is_nil[PARTNER[seat]]:
        return _top_lead(leads, others, 0) or greatest(leads)
    is_hunting = (is_nil[LEFT[seat]] or is_nil[RIGHT[seat]]) and _can_spare_tricks(table)
    if is_hunting or not table.wants_tricks(seat):
        return _losing_lead(leads, others)
    trumped = table.lacks[LEFT[seat]] | table.lacks[RIGHT[seat]] if others & SPADES else 0
    return _top_lead(leads, others, trumped) or _quiet_lead(table, leads, others, trumped)


def _top_lead(leads: Cards, others: Cards, trumped: Cards) -> Cards:
    """The highest card left in a suit that is unlikely to be trumped, if one is held."""
    for suit in SIDE_SUITS:
        rivals = others & suit
        if leads & suit > rivals and not suit & trumped and (rivals or not others & SPADES):
            return highest(leads & suit)
    spades = leads & SPADES
    is_long = 3 * spades.bit_count() > (others & SPADES).bit_count()
    return highest(spades) if is_long and spades > others & SPADES else 0


def _quiet_lead(table: SpadesTable, leads: Cards, others: Cards, trumped: Cards) -> Cards:
    """A low card, for the partner to trump or from a short suit, but not from under a king."""
    choice, least_cost = 0, 100
    for suit in SIDE_SUITS:
        if cards := leads & suit:
            cost, rivals = cards.bit_count(), others & suit
            if suit & trumped:
                cost += 4
            elif suit & table.lacks[PARTNER[table.turn]]:
                cost -= 6
            elif cost > 1 and above(rivals, highest(cards)).bit_count() == 1:
                cost += 3
            if cost < least_cost:
                choice, least_cost = cards, cost
    return lowest(choice or leads)


def _losing_lead(leads: Cards, others: Cards) -> Cards:
    beatable = (suit for suit in (*SIDE_SUITS, SPADES) if others & suit > lowest(leads & suit))
    return least(leads & sum(beatable) or leads)


def _reply(table: SpadesTable, cards: Cards) -> Cards:
    """With two or more cards that may be played."""
    seat, is_nil = table.turn, table.is_nil
    partner, winners = PARTNER[seat], table.winners_among(cards)
    if is_nil[seat]:
        return _duck(table, cards, winners)
    if is_nil[partner] and winners:
        if table.winner == partner:
            return lowest(winners)
        if table.to_come > 1:
            return highest(winners) if winners & table.suit else lowest(winners)
    if is_nil[partner] and not winners:
        return _cheapest(cards)
    if is_nil[table.winner] and table.winner != partner:
        return _duck(table, cards, winners)
    if is_nil[LEFT[seat]] and table.to_come and cards & table.suit and _can_spare_tricks(table):
        return lowest(cards) if cards == winners else highest(cards ^ winners)
    if not table.wants_tricks(seat):
        return _cheapest(cards) if is_nil[partner] else _duck(table, cards, winners)
    if not winners or table.is_partners_trick():
        return _cheapest(cards)
    if not table.to_come or not winners & table.suit:
        return lowest(winners)
    # Second hand plays low and third hand high, unless a card is sure to be the highest.
    card = highest(winners)
    if table.is_top(card):
        return card
    if table.to_come > 1 or (table.winner == partner and not _has_rival_between(table, card)):
        return lowest(cards)
    return card


def _can_spare_tricks(table: SpadesTable) -> bool:
    """Whether the contract is safe enough to lose tricks on purpose, to catch a rival's nil."""
    return 2 * table.needs[table.turn % SIDES] <= table.tricks_left


def _has_rival_between(table: SpadesTable, card: Cards) -> bool:
    """Whether another hand may hold a card that beats the trick's best, but not this one."""
    return bool(below(above(table.unplayed ^ table.hands[table.turn], table.best), card))


def _duck(table: SpadesTable, cards: Cards, winners: Cards) -> Cards:
    """The highest card that loses. If all win so far, the lowest while another may yet beat it."""
    if losers := cards ^ winners:
        return highest(losers) if losers & (table.suit | SPADES) else greatest(losers)
    return lowest(cards) if table.to_come else highest(cards)


def _cheapest(cards: Cards) -> Cards:
    return least(cards & ~SPADES or cards)
