"""The buttons of a hand. The row that comes and goes is above the cards, so that those stay put."""

from bot.cogs.games.piquet.scene import PiquetScene, is_choosing, picked, sorted_cards
from bot.draw.screen import BLUE, GREEN, RED, Button, Row, in_rows
from bot.draw.tricks import card_buttons
from games.cards import spell
from games.rules.piquet.deal import Phase
from games.rules.piquet.holdings import holdings
from games.words import say

WIDTH = 4
WIDEST = 5


def hand_rows(scene: PiquetScene) -> list[Row]:
    if is_choosing(scene):
        return [[_exchange_button(scene)], *in_rows(_toggles(scene), WIDTH)]
    cards = card_buttons(scene, sorted_cards(scene.view.hand))
    return [_other_moves(scene), *in_rows(cards, WIDTH if len(cards) > WIDEST else WIDEST)]


def _toggles(scene: PiquetScene) -> list[Button]:
    discards = picked(scene)
    return [
        # The two marks are of one width, so that a tick moves no neighbour.
        scene.faces.button(scene.pick(card.code), card, "☒", RED)
        if card in discards
        else scene.faces.button(scene.pick(card.code), card, "☐")
        for card in sorted_cards(scene.view.hand)
    ]


def _exchange_button(scene: PiquetScene) -> Button:
    discards, most = picked(scene), scene.view.most_to_take[scene.view.turn]
    if not scene.legal:
        label: str = say("Wait for your turn")
    elif len(discards) > most:
        label = say("{n} cards at most", n=most)
    elif discards:
        move = scene.move(f"exchange {spell(discards)}")
        return Button(move, say("Discard {n}, draw {n}", n=len(discards)), GREEN)
    elif "stand" in scene.legal:
        return Button(scene.move("stand"), say("Keep my hand"), BLUE)
    else:
        label = say("Tap cards to discard")
    return Button(scene.move("exchange"), label, enabled=False)


def _other_moves(scene: PiquetScene) -> list[Button]:
    view = scene.view
    if "show" in scene.legal:
        return [Button(scene.move("show"), say("Show the talon"))]
    if view.phase is not Phase.DECLARE or not scene.legal:
        return []
    assert view.category
    call, hide = (scene.move(f"{verb} {view.category}") for verb in ("declare", "sink"))
    if not holdings(view.hand, view.category):
        return [Button(call, say("Call nothing"), GREEN)]
    return [Button(call, say("Call it"), GREEN), Button(hide, say("Hide it"))]
