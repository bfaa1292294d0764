"""The buttons of a hand: the cards, and under them one row that is always there."""

from bot.cogs.games.eights.scene import EightsScene, chosen_eight, playable, sorted_hand
from bot.draw.screen import BLUE, GREY, Button, Menu, Row, in_rows
from bot.draw.tricks import SUIT_ORDER
from games.cards import SUITS, Card, Rank
from games.words import say, say_in

MOST_CARD_BUTTONS = 15


def is_too_large_for_buttons(scene: EightsScene) -> bool:
    """If so only the cards that can be played have buttons, and the text lists the hand."""
    return len(scene.view.hand) > MOST_CARD_BUTTONS


def hand_rows(scene: EightsScene) -> list[Row]:
    eight = chosen_eight(scene)
    return [*_card_rows(scene, eight), _suits(scene, eight) if eight else _draw_and_pass(scene)]


def _card_rows(scene: EightsScene, eight: Card | None) -> list[Row]:
    fitting = playable(scene)

    def button(card: Card) -> Button:
        return _card_button(scene, card, eight, fits=card in fitting)

    cards = sorted_hand(fitting if is_too_large_for_buttons(scene) else scene.view.hand)
    if len(cards) <= MOST_CARD_BUTTONS:
        return in_rows(list(map(button, cards)))
    eights = [button(card) for card in cards if card.rank is Rank.EIGHT]
    others = [scene.faces.choice(f"play {c.code}", c) for c in cards if c.rank is not Rank.EIGHT]
    return [Menu(scene.move("rest"), say("Play a card"), others), eights]


def _card_button(scene: EightsScene, card: Card, eight: Card | None, *, fits: bool) -> Button:
    """While the viewer waits none is disabled, since a faded hand is hard to read."""
    play = scene.move(f"play {card.code}")
    if not fits or card.rank is not Rank.EIGHT:
        return scene.faces.button(play, card, enabled=fits or not scene.legal)
    if eight:
        return scene.faces.button(play, card, style=BLUE if card is eight else GREY, enabled=False)
    return scene.faces.button(scene.pick(card.code), card)


def _draw_and_pass(scene: EightsScene) -> list[Button]:
    """Each has its own place, so that a double tap on Draw cannot pass."""
    owed = scene.view.debt if scene.legal else 0
    labels = {
        "draw": say("Draw {n}", n=owed) if owed else say_in("take a card from the stock", "Draw"),
        "pass": say_in("end a turn without playing", "Pass"),
    }
    return [
        Button(
            scene.move(move),
            label,
            BLUE if list(scene.legal) == [move] else GREY,
            enabled=move in scene.legal,
        )
        for move, label in labels.items()
    ]


def _suits(scene: EightsScene, eight: Card) -> list[Button]:
    """Words would wrap the row, and so move a suit under the thumb that has tapped the eight."""
    suits = [
        scene.faces.suit_button(scene.move(f"play {eight.code} {suit}"), suit, BLUE)
        for suit in SUIT_ORDER
        if suit in SUITS
    ]
    id, words = scene.pick(eight.code), say("Back")
    back = Button(id, emoji="↩️", emoji_as_text=words) if suits[0].emoji else Button(id, words)
    return [*suits, back]
