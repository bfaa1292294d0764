"""The controls of a hand. Rows that come and go are above its cards."""

from dataclasses import replace

from bot.cogs.games.tarok.cards import TarokScene, pile_tops, sorted_hand
from bot.draw.screen import BLUE, GREEN, Button, Menu, Row, in_rows
from bot.draw.tricks import card_buttons
from games.cards import Hand
from games.rules.tarok.game import PASS, TAKE
from games.words import say, say_n

# Of Discord's five rows, one is left for the host.
ROWS, ROW_WIDTH = 4, 5
MOST_BUTTONS = ROWS * ROW_WIDTH
BUTTONS_UNDER_A_ROW = MOST_BUTTONS - ROW_WIDTH


def hand_rows(scene: TarokScene) -> list[Row]:
    hand, tops = sorted_hand(scene.view.hand), pile_tops(scene)
    if scene.view.is_bidding:
        return [_bids(scene), *_rows(scene, hand)]
    if scene.legal and len(tops + hand) > MOST_BUTTONS:
        hand, tops = _playable(scene, hand), _playable(scene, tops)
    if len(hand) <= BUTTONS_UNDER_A_ROW:
        return [*_rows(scene, tops), *_rows(scene, hand)]
    cards = tops + hand
    if len(cards) <= MOST_BUTTONS:
        return _rows(scene, cards)
    return [_menu(scene, cards[BUTTONS_UNDER_A_ROW:]), *_rows(scene, cards[:BUTTONS_UNDER_A_ROW])]


def _bids(scene: TarokScene) -> list[Button]:
    if not scene.legal:
        return []
    return [Button(scene.move(TAKE), say("Take"), GREEN), Button(scene.move(PASS), say("Pass"))]


def _playable(scene: TarokScene, cards: Hand) -> Hand:
    return tuple(card for card in cards if f"play {card.code}" in scene.legal)


def _rows(scene: TarokScene, cards: Hand) -> list[Row]:
    """A card on a pile is blue. The picture and the text say the same without colour."""
    buttons = [
        button if card in scene.view.hand else replace(button, style=BLUE)
        for card, button in zip(cards, card_buttons(scene, cards), strict=True)
    ]
    return in_rows(buttons, ROW_WIDTH)


def _menu(scene: TarokScene, cards: Hand) -> Menu:
    choices = [scene.faces.choice(f"play {card.code}", card) for card in cards]
    heading = say_n("{n} more card…", "{n} more cards…", len(cards))
    return Menu(scene.move("rest"), heading, choices)
