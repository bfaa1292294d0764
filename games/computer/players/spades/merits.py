"""Reasons for a move, for hints and reviews, from what its seat can see."""

from games.computer.bits import Cards, above, highest, lowest
from games.computer.player import Merits
from games.computer.players.spades.bidding import POSSIBLE_NIL, expected_tricks, nil_chance
from games.computer.players.spades.table import LEFT, PARTNER, SpadesTable
from games.computer.players.whist.cardsets import SPADES, SUIT_AT, card_at
from games.computer.players.whist.merits import holding_merits, losing_merits
from games.computer.values import in_ten
from games.rules.spades.scoring import NIL, SIDES
from games.words import joined, say, say_n


def bid_merits(hand: Cards, bid: int) -> Merits:
    tricks = max(1, round(expected_tricks(hand)))
    if bid == NIL:
        if (chance := nil_chance(hand)) >= POSSIBLE_NIL:
            yield (
                "nil",
                say(
                    "Cards this low take no trick about {n} times in 10, for 100 points.",
                    n=in_ten(chance),
                ),
            )
        return
    worth = say_n(
        "Your hand is worth about {n} trick.", "Your hand is worth about {n} tricks.", tricks
    )
    if bid < tricks:
        worth = joined(" ", [worth, say("Falling short costs far more than an extra trick.")])
    elif bid > tricks:
        worth = joined(
            " ", [worth, say("A trick that you bid scores 10, and an extra one only 1.")]
        )
    if abs(bid - tricks) <= 2:
        yield f"bid {bid}", worth


def play_merits(table: SpadesTable, card: Cards) -> Merits:
    """For the seat on turn."""
    seat, suit = table.turn, SUIT_AT[card.bit_length()]
    held = table.hands[seat] & suit
    yield from _nil_merits(table, card)
    wants_tricks = table.wants_tricks(seat) and not table.is_nil[seat]
    if not wants_tricks:
        yield from _ducking_merits(table, card)
    elif table.trick:
        yield from _reply_merits(table, card)
    else:
        yield from _lead_merits(table, card)
    if card == held and suit != SPADES and table.hands[seat] & SPADES and wants_tricks:
        yield (
            f"void {suit}",
            say(
                "Leaves you no {suit}, so you can trump that suit with a spade.",
                suit=card_at(card).suit,
            ),
        )
    yield from holding_merits(table, card)


def _nil_merits(table: SpadesTable, card: Cards) -> Merits:
    seat, is_nil, is_winning = table.turn, table.is_nil, table.is_winning(card)
    partner, held = PARTNER[seat], table.hands[seat] & SUIT_AT[card.bit_length()]
    if is_nil[partner] and is_winning and table.trick and table.winner == partner:
        yield "cover", say("Beats your partner's card, to save their bid of no tricks.")
    elif is_nil[partner] and is_winning and table.to_come > 1 and card == highest(held):
        yield "cover", say("Gives your partner, who bid no tricks, a card to play under.")
    if table.trick and is_nil[table.winner] and table.winner != partner and not is_winning:
        yield "catch", say("Leaves an opponent who bid no tricks winning this one.")
    elif is_nil[LEFT[seat]] and not table.trick and card == lowest(held):
        words = say("Your lowest card of that suit, to catch the opponent who bid no tricks.")
        yield "press", words


def _ducking_merits(table: SpadesTable, card: Cards) -> Merits:
    if not table.is_winning(card):
        if table.is_nil[table.turn]:
            yield "duck", say("Loses this trick, as your bid of no tricks needs.")
        else:
            yield "duck", say("Your bid is made, and another trick would only be a bag.")
    yield from losing_merits(table, card)


def _lead_merits(table: SpadesTable, card: Cards) -> Merits:
    seat, suit = table.turn, SUIT_AT[card.bit_length()]
    rivals = table.unplayed & suit & ~table.hands[seat]
    if card > rivals:
        yield f"top {suit}", say("No higher card of that suit is left in another hand.")
    elif suit & table.lacks[PARTNER[seat]] and suit != SPADES:
        yield "ruff", say("Your partner has no {suit}, and may trump it.", suit=card_at(card).suit)
    elif above(rivals, card).bit_count() == 1:
        yield (
            f"force {suit}",
            say("Only {card} is higher, and this may force it out.", card=card_at(highest(rivals))),
        )


def _reply_merits(table: SpadesTable, card: Cards) -> Merits:
    seat = table.turn
    cards = table.hands[seat] & table.suit or table.hands[seat]
    winners = table.winners_among(cards)
    if not card & winners:
        if table.winner == PARTNER[seat] and table.counts(table.winner):
            yield "partner", say("Your partner is winning this trick, so save your good cards.")
        elif not winners and card == lowest(cards & SUIT_AT[card.bit_length()]):
            yield "cheap", say("You cannot win this trick, so give up a low card.")
        return
    if table.is_sure_to_win(card):
        if table.needs[seat % SIDES] > 0 and table.winner != PARTNER[seat]:
            yield "win", say("Wins a trick that your side needs for its bid.")
        elif table.needs[1 - seat % SIDES] > 0 and table.winner != PARTNER[seat]:
            yield "win", say("Wins a trick that the other side needs for its bid.")
    elif not card & table.suit:
        yield "trump", say("A spade beats every card of the suit that was led.")
    elif table.is_top(card):
        yield "top", say("No higher card of that suit is left in another hand.")
    elif table.winner != PARTNER[seat]:
        yield (
            "push",
            say(
                "Beats {card}, so an opponent must spend a higher card to win.",
                card=card_at(table.best),
            ),
        )
    if card == lowest(winners) and card != winners:
        yield "cheapest", say("Your lowest card that beats {card}.", card=card_at(table.best))
