"""Rules of thumb for the seat on turn. They read no hand but its own."""

from games.computer.bits import Cards, above, below, highest, lowest
from games.computer.players.hearts.table import PENALTIES, QUEEN, HeartsTable
from games.computer.players.whist.cardsets import (
    CLUBS,
    DIAMONDS,
    EVERY_SUIT,
    HEARTS,
    HEIGHT_AT,
    SPADES,
    SUIT_AT,
    least,
)
from games.whist import PACK, SEATS

QUEEN_CATCHERS = above(SPADES, QUEEN) ^ QUEEN
AFTER_FIRST_TRICK = len(PACK) - SEATS
"""How many cards are then unplayed."""
FRESH_SUIT = 9
"""With this many of a suit in other hands, everyone is likely to follow."""

# What counts against a lead, in cards: the shortest suit is led, if none of these says otherwise.
SURE_TO_WIN, NOBODY_FOLLOWS, MAY_BE_DUMPED_ON = 20, 30, 3
TAKES_THE_QUEEN, SPENDS_A_GUARD, FISHES_FOR_QUEEN, SHEDS_SAFELY = 60, 13, -7, -2


def play_out(table: HeartsTable, card: Cards) -> None:
    """Play `card`, and then on by habit until every card that scores has been taken."""
    scoring, play = PENALTIES | table.jack, table.play
    play(card)
    while table.trick or table.unplayed & scoring:
        play(usual_card(table))


def usual_card(table: HeartsTable) -> Cards:
    hand = table.hands[table.turn]
    if not table.trick:
        return usual_lead(table, hand if HEARTS & ~table.unplayed else hand & ~HEARTS or hand)
    if cards := hand & table.suit:
        return _follow(table, cards) if cards & cards - 1 else cards
    if table.unplayed.bit_count() > AFTER_FIRST_TRICK:
        hand = hand & ~PENALTIES or hand
    return _discard(table, hand)


def usual_lead(table: HeartsTable, leads: Cards) -> Cards:
    """The card of `leads` that is least likely to take points, now or later."""
    others = table.unplayed ^ table.hands[table.turn]
    if table.shooter == table.turn:
        return _lead_for_the_moon(leads, others)
    if leads & table.jack and table.jack > others & DIAMONDS:
        return table.jack
    lacks, kept = table.lacks, QUEEN | table.jack
    lacked = lacks[0] | lacks[1] | lacks[2] | lacks[3]
    choice, least_risk = 0, 1000
    for suit in EVERY_SUIT:
        if not (cards := leads & suit):
            continue
        card, rivals, risk = lowest(cards & ~kept or cards), others & suit, cards.bit_count()
        if card > rivals:
            risk += SURE_TO_WIN if rivals else SURE_TO_WIN + NOBODY_FOLLOWS
        if suit == SPADES:
            risk += _spade_risk(card, cards, rivals)
        if suit & lacked:
            risk += MAY_BE_DUMPED_ON if rivals & card - 1 else 0
        elif suit < HEARTS and rivals.bit_count() >= FRESH_SUIT:
            card, risk = highest(cards & ~kept or cards), cards.bit_count() + SHEDS_SAFELY
        if risk < least_risk:
            choice, least_risk = card, risk
    return choice


def _spade_risk(card: Cards, held: Cards, rivals: Cards) -> int:
    if not (held | rivals) & QUEEN:
        return 0
    if card >= QUEEN:
        return TAKES_THE_QUEEN
    return SPENDS_A_GUARD if held >= QUEEN else FISHES_FOR_QUEEN


def _follow(table: HeartsTable, cards: Cards) -> Cards:
    """With two or more cards of the suit led."""
    if (table.threat is not None or table.shooter is not None) and (card := _moon(table, cards)):
        return card
    if table.jack & table.suit:
        if card := _catch_jack(table, cards):
            return card
        cards &= ~table.jack
    if cards & QUEEN:
        if table.best > QUEEN:
            return QUEEN
        cards ^= QUEEN
    rivals = table.unplayed & table.suit & ~table.hands[table.turn]
    if not table.trick & PENALTIES:
        if not table.to_come:
            return highest(cards)
        if _is_safe_to_win(table, rivals):
            return highest(cards & ~QUEEN_CATCHERS or cards) if rivals & QUEEN else highest(cards)
    if losers := below(cards, table.best):
        return highest(losers)
    return lowest(cards) if table.to_come and rivals > lowest(cards) else highest(cards)


def _moon(table: HeartsTable, cards: Cards) -> Cards:
    """The card that follows suit to make or to stop a moon, or none if any will do."""
    winners = above(cards, table.best)
    if table.shooter == table.turn:
        if not winners:
            return lowest(cards & ~QUEEN)
        return highest(winners) if table.to_come else lowest(winners)
    if table.threat in (None, table.turn) or not table.trick & PENALTIES:
        return 0
    is_threat_to_come = (table.threat - table.turn) % SEATS <= table.to_come
    if winners & ~QUEEN and (table.threat == table.winner or is_threat_to_come):
        return highest(winners & ~QUEEN)
    return lowest(cards) if table.suit == HEARTS else 0


def _catch_jack(table: HeartsTable, diamonds: Cards) -> Cards:
    """The card that is likely to take the jack in this trick, if there is one."""
    winners, rivals = above(diamonds, table.best), table.unplayed & DIAMONDS & ~diamonds
    if winners & table.jack and (not table.to_come or table.jack > rivals):
        return table.jack
    return highest(winners) if winners and table.trick & table.jack else 0


def _is_safe_to_win(table: HeartsTable, rivals: Cards) -> bool:
    """Whether those still to play are likely to follow suit."""
    next_seat = (table.turn + 1) % SEATS
    return rivals.bit_count() >= 2 * table.to_come + 2 and not table.suit & table.lacks[next_seat]


def _discard(table: HeartsTable, cards: Cards) -> Cards:
    """The queen, or what may catch her, or else the top of the suit that is hardest to duck in."""
    cards = cards & ~table.jack or cards
    if table.shooter == table.turn or table.threat == table.winner:
        return least(cards & ~PENALTIES or cards)
    if cards & QUEEN:
        return QUEEN
    if table.threat not in (None, table.turn) and not table.to_come and cards & HEARTS:
        return highest(cards & HEARTS)
    others = table.unplayed ^ table.hands[table.turn]
    if others & QUEEN and cards & QUEEN_CATCHERS:
        return highest(cards)
    choice, most = 0, -1000.0
    for suit in EVERY_SUIT:
        if held := cards & suit:
            card, rivals = highest(held), others & suit
            beaten = (rivals & card - 1).bit_count() + (rivals & lowest(held) - 1).bit_count() / 2
            danger = beaten - held.bit_count() + 2 * (suit == HEARTS) if rivals else -100
            if danger > most:
                choice, most = card, danger
    return choice


def _lead_for_the_moon(leads: Cards, others: Cards) -> Cards:
    """A sure winner, with hearts last since they give the plan away. Or else the highest card."""
    tops = [highest(cards) for suit in (CLUBS, DIAMONDS, SPADES, HEARTS) if (cards := leads & suit)]
    for card in tops:
        if card > others & SUIT_AT[card.bit_length()]:
            return card
    return max(tops, key=lambda card: (not card & PENALTIES, HEIGHT_AT[card.bit_length()]))
