"""Deals of Crazy Eights that are written out only as far as a test cares."""

from dataclasses import replace

from games.cards import FULL_PACK, read_cards, spell, without
from games.log import Move
from tests.support.play import played


def layout(*hands, starter="9H", stock="", leader=0):
    """The stock starts with the cards given, and goes on with the rest of the pack."""
    rest = without(FULL_PACK, *read_cards(" ".join([*hands, starter, stock])))
    stock = f"{stock} {spell(rest)}".strip()
    return {"hands": list(hands), "starter": starter, "stock": stock, "leader": leader}


def table_of(*hands, pile="9H", stock=None, **options):
    """A position with hands of any size, and seat 0 to play.

    The cards that are not named lie in the stock, or under the pile if `stock` is given.
    """
    size = 7 if len(hands) == 2 else 5
    filler = without(FULL_PACK, *read_cards("9H"))
    dealt = (spell(filler[seat * size : (seat + 1) * size]) for seat in range(len(hands)))
    position = played("eights", layout(*dealt), **options)
    rest = without(FULL_PACK, *read_cards(" ".join([*hands, pile, stock or ""])))
    table = replace(
        position.state.table,
        hands=tuple(map(read_cards, hands)),
        pile=read_cards(pile) + (() if stock is None else rest),
        stock=rest if stock is None else read_cards(stock),
    )
    return replace(position, state=replace(position.state, table=table))


def all_but(cards):
    return spell(without(FULL_PACK, *read_cards(cards)))


def after(position, *moves):
    """Each move is made by whoever is on turn."""
    for move in moves:
        position = position.after(Move(position.state.table.turn, move))
    return position
