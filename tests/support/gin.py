"""Deals of Gin Rummy, written by the cards that matter."""

from games.cards import FULL_PACK, read_cards, spell, without
from games.log import Move
from tests.support.play import played

RUBBISH = "KC QD JH 9S 8C 7D 6H 4S 2D KH"
"""No melds, and 76 deadwood."""


def deal(mine, theirs=RUBBISH, upcard="", draws="", leader=0):
    """The stock begins with `draws`. The cards not named follow, from the kings down."""
    named = read_cards(" ".join([mine, theirs, upcard, draws]))
    rest = sorted(without(FULL_PACK, *named), key=lambda card: -card.number)
    upcard = upcard or rest.pop(0).code
    stock = f"{draws} {spell(rest)}".strip()
    return {"hands": [mine, theirs], "upcard": upcard, "stock": stock, "leader": leader}


def after_drawing(layout, *moves, **options):
    """The position once both have passed, seat 0 has drawn, and `moves` have been made."""
    return played("gin", layout, "0 pass", "1 pass", "0 draw", *moves, **options)


def run_down(position):
    """Each draws and discards the same card, until a draw leaves two in the stock."""
    while True:
        seat = position.awaited[0]
        if position.view(seat).stock == 2:
            return position
        position = position.after(Move(seat, f"discard {position.view(seat).hand[-1].code}"))
        position = position.after(Move(1 - seat, "draw"))
