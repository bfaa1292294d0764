"""Deals of Hearts and Spades, and their screens with no bot."""

from bot.draw.screen import Menu
from games.catalogue import game_named
from games.log import Deal, Move
from tests.support.drawn import NAMES, Drawn

MIXED = [
    "AS KS 4S AH 9H 2H 2C 5C 9C KC 3D 7D JD",
    "QS 9S 5S KH 8H 3H 3C 6C TC AC 4D 8D QD",
    "JS 8S 3S 2S QH 7H 4H 4C 7C JC 5D 9D KD",
    "TS 7S 6S JH TH 6H 5H 8C QC 2D 6D TD AD",
]
ONE_SUIT_EACH = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDHS"]


def dealt(game, layout, *moves, **options):
    """Each move is a seat's number and its move, as in "0 play 2C"."""
    table = Drawn(game_named(game)(options), names=NAMES)
    table.advance(Deal(layout))
    return after(table, *moves)


def after(table, *moves):
    for move in moves:
        table.advance(Move(int(move[0]), move[2:]))
    return table


def played_out(table):
    """To the end of the deal, with each seat's first legal card."""
    while table.position.view(None).in_play:
        (seat,) = table.position.awaited
        table.advance(Move(seat, table.position.legal(seat)[0]))
    return table


def plain(lines):
    """With no markup, and each card as in "10♥"."""
    return "\n".join(lines).translate(dict.fromkeys(map(ord, "*`\N{VARIATION SELECTOR-15}")))


def caption(screen):
    return plain(screen.illustration.caption)


def picture(screen):
    return screen.illustration.job.picture


def card_places(screen):
    """The row and column of each button that plays a card which is still held."""
    return {
        button.id[-2:]: (row, column)
        for row, buttons in enumerate(screen.rows)
        if not isinstance(buttons, Menu)
        for column, button in enumerate(buttons)
        if ":play " in button.id and button.label != "– –"
    }


async def play_out(table, players):
    """Play a simulated table's cards to the end of the match, each by its button in a DM."""
    while not (position := await table.position()).outcome:
        (seat,) = position.awaited
        await table.sim.wait(1)
        if (await table.position()).version == position.version:
            await table.make(players[seat], position.legal(seat)[0])
