"""The buttons of a hand: twelve cards in three rows of four, and what else may be done."""

from bot.cogs.games.piquet.lines import PiquetScene, is_choosing, picked
from bot.draw.art import GAP
from bot.draw.screen import BLUE, GREEN, GREY, RED, Button, Row, in_rows
from bot.draw.tricks import card_buttons, in_order
from games.cards import spell
from games.rules.piquet.deal import Phase
from games.rules.piquet.holdings import strength

WIDTH = 4


def hand_rows(scene: PiquetScene) -> list[Row]:
    if is_choosing(scene):
        return [*in_rows(_toggles(scene), WIDTH), [_exchange_button(scene)]]
    return [*in_rows(_cards(scene), WIDTH), _other_moves(scene)]


def _toggles(scene: PiquetScene) -> list[Button]:
    discards = picked(scene)
    return [
        scene.faces.button(scene.pick(card.code), card, style=RED if card in discards else GREY)
        for card in in_order(scene.view.hand, strength)
    ]


def _exchange_button(scene: PiquetScene) -> Button:
    discards, most = picked(scene), scene.view.most_to_take[scene.view.turn]
    if not scene.legal:
        label = "Wait for elder"
    elif len(discards) > most:
        label = f"{most} at most"
    elif discards:
        move = scene.move(f"exchange {spell(discards)}")
        return Button(move, f"Discard {len(discards)}, draw {len(discards)}", GREEN)
    elif "stand" in scene.legal:
        return Button(scene.move("stand"), "Stand, draw none", BLUE)
    else:
        label = f"Pick 1 to {most} cards"
    return Button(scene.move("exchange"), label, enabled=False)


def _cards(scene: PiquetScene) -> list[Button]:
    """A card that has been played leaves a gap, so that the others stay under the same thumb."""
    view = scene.view
    assert scene.seat is not None
    played, gap = view.played_by(scene.seat), scene.faces.emoji.get(GAP)
    cards = in_order([*view.hand, *played], strength)
    return [
        Button(button.id, "" if gap else "··", emoji=gap, enabled=False)
        if card in played
        else button
        for card, button in zip(cards, card_buttons(scene, cards), strict=True)
    ]


def _other_moves(scene: PiquetScene) -> list[Button]:
    if scene.view.phase is Phase.DECLARE:
        return [
            Button(scene.move(move), move.capitalize(), style, enabled=move in scene.legal)
            for verb, style in (("declare", GREEN), ("sink", GREY))
            for move in [f"{verb} {scene.view.category}"]
        ]
    return [Button(scene.move("show"), "Show the talon", BLUE)] if "show" in scene.legal else []
