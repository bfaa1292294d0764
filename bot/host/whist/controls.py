"""A hand of 13 as buttons, in which each card keeps its place for the whole deal."""

from collections.abc import Iterable

from bot.draw.screen import Button, Row
from bot.draw.tricks import card_buttons, in_order
from bot.host.whist.lines import WhistScene
from games.cards import Card, Hand
from games.whist import strength

WIDTH = 5


def sorted_cards(cards: Iterable[Card]) -> Hand:
    return in_order(cards, strength)


def card_rows(scene: WhistScene, passed: Hand = ()) -> list[Row]:
    """A card that has been played or `passed` leaves a gap, unless none is to the right of it."""
    places = sorted_cards((*scene.view.hand, *passed, *own_cards_played(scene)))
    return [_row(scene, places[start : start + WIDTH]) for start in range(0, len(places), WIDTH)]


def own_cards_played(scene: WhistScene) -> Hand:
    view, seat = scene.view, scene.seat
    if seat is None:
        return ()
    cards = [*(trick.card_of(seat) for trick in view.tricks), view.laid_by(seat)]
    return tuple(filter(None, cards))


def _row(scene: WhistScene, places: Hand) -> list[Button]:
    held = scene.view.hand
    while places and places[-1] not in held:
        places = places[:-1]
    return [
        button if card in held else scene.faces.gap_button(button.id)
        for card, button in zip(places, card_buttons(scene, places), strict=True)
    ]
