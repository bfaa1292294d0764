"""The buttons of a hand. Rows that come and go are above the cards, so that those stay put."""

from bot.cogs.games.schnapsen.lines import SchnapsenScene, asked_about
from bot.draw.screen import BLUE, GREEN, RED, Button, Row, in_rows
from bot.draw.tricks import card_buttons, in_order
from games.cards import Hand
from games.rules.schnapsen.presets import marriage_points, points_of
from games.words import say


def hand_rows(scene: SchnapsenScene) -> list[Row]:
    held = in_order(scene.view.hand, points_of, scene.view.turn_up.suit)
    cards = in_rows(card_buttons(scene, held), 5 if len(held) <= 5 else 3)
    if move := asked_about(scene):
        # The way back takes the place of the button that asked, so a double tap does nothing.
        yes, no = (
            (say("Close it now"), say("Keep it open"))
            if move == "close"
            else (say("Claim now"), say("No, play on"))
        )
        return [[Button(scene.move(move), yes, RED)], _stock_row(scene, move, no), *cards]
    return [_marriages(scene, held), _stock_row(scene), *cards]


def _marriages(scene: SchnapsenScene, held: Hand) -> list[Button]:
    """Either card of a marriage may be led. With three marriages, only the kings fit."""
    trumps = scene.view.turn_up.suit
    cards = [card for card in held if f"marry {card.code}" in scene.legal]
    return [
        scene.faces.button(
            scene.move(f"marry {card.code}"),
            card,
            say("Marry +{n}", n=marriage_points(card.suit, trumps)),
            GREEN,
        )
        for card in (cards if len(cards) <= 5 else cards[::2])
    ]


def _stock_row(scene: SchnapsenScene, asked: str = "", way_back: str = "") -> list[Button]:
    """Close while the stock is open, Claim at a table with claims, and Swap when it is allowed."""
    labels = {} if scene.view.is_strict else {"close": say("Close the stock…")}
    labels |= {"claim": say("Claim 66…")} if scene.options.claim == "manual" else {}
    buttons = [
        Button(
            scene.pick(move),
            way_back if move == asked else label,
            enabled=move in scene.legal and asked in ("", move),
        )
        for move, label in labels.items()
    ]
    if "exchange" in scene.legal and not asked:
        swap = scene.faces.button(scene.move("exchange"), scene.view.turn_up, say("Swap"), BLUE)
        buttons.append(swap)
    return buttons
