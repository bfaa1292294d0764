"""The buttons of a hand: one row to pick up and to knock, and under it three rows of cards."""

from dataclasses import replace
from itertools import chain

from bot.cogs.games.gin.scene import (
    KNOCK,
    GinScene,
    arranged,
    best_knock,
    is_choosing_knock,
    knock_cards,
    move_with,
    new_card,
)
from bot.draw.screen import BLUE, GREEN, GREY, Button, Row, in_rows
from games.cards import Card
from games.rules.gin.table import Phase
from games.words import say, say_in

WIDTH = 4
"""Ten cards and eleven both take three such rows, and leave room for one more button."""


def hand_rows(scene: GinScene) -> list[Row]:
    held = arranged(scene.view.hand)
    cards = [_card_button(scene, card) for card in chain(*held.melds, held.unmatched)]
    return [[*_pick_ups(scene), *_knock(scene)], *in_rows([*cards, *_other_knocks(scene)], WIDTH)]


def _pick_ups(scene: GinScene) -> list[Button]:
    """They stay, disabled, for the rest of the turn, so that a second tap on one does nothing."""
    view = scene.view
    is_offered = view.phase is Phase.TAKE_OR_PASS
    move, label = ("pass", say("Pass")) if is_offered else ("draw", say_in("a card", "Draw"))
    leave = Button(scene.move(move), label, BLUE, enabled=move in scene.legal)
    # While its player holds eleven cards, Take goes on showing the card that it last offered.
    top = view.actions[-1].card if view.phase is Phase.DISCARD else view.discards[0]
    take = scene.faces.button(scene.move("take"), top, say_in("the top discard", "Take"), BLUE)
    return [leave, replace(take, enabled="take" in scene.legal)]


def _knock(scene: GinScene) -> list[Button]:
    """One tap knocks with the card that leaves the least deadwood."""
    if not (best := best_knock(scene)) or is_choosing_knock(scene):
        return []
    card, left = best
    label = say("Knock") if left else say("Gin!")
    return [scene.faces.button(scene.move(f"knock {card.code}"), card, label, GREEN)]


def _other_knocks(scene: GinScene) -> list[Button]:
    if len(knock_cards(scene)) < 2:
        return []
    label = say("Back") if is_choosing_knock(scene) else say("Knock with…")
    return [Button(scene.pick(KNOCK), label)]


def _card_button(scene: GinScene, card: Card) -> Button:
    """While its player waits it is not disabled, since a faded hand is hard to read."""
    move = move_with(scene, card)
    style = BLUE if card is new_card(scene.view.hand) else GREY
    if is_choosing_knock(scene):
        style = GREEN if move in scene.legal else GREY
    is_enabled = move in scene.legal or not scene.legal
    return scene.faces.button(scene.move(move), card, style=style, enabled=is_enabled)
