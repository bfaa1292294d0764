"""The buttons of a hand. The row that comes and goes is above the cards, so that those stay put."""

from bot.cogs.games.hearts.lines import HeartsScene, is_choosing, picked
from bot.draw.screen import BLUE, GREEN, GREY, Button, Row, in_rows
from bot.host.whist.controls import WIDTH, card_rows, sorted_cards
from games.cards import spell
from games.rules.hearts.passing import PASS, PASS_SIZE
from games.words import say, say_n


def hand_rows(scene: HeartsScene) -> list[Row]:
    view = scene.view
    if not is_choosing(scene):
        return card_rows(scene, view.passed if view.is_passing else ())
    # Five buttons with a mark beside the card would not fit a row, so the text lists the ticks.
    toggles = [
        scene.faces.button(
            scene.pick(card.code), card, style=BLUE if card in picked(scene) else GREY
        )
        for card in sorted_cards(view.hand)
    ]
    return [[_pass_button(scene)], *in_rows(toggles, WIDTH)]


def _pass_button(scene: HeartsScene) -> Button:
    cards = picked(scene)
    missing = PASS_SIZE - len(cards)
    if not missing:
        return Button(scene.move(f"{PASS} {spell(cards)}"), say("Pass these three"), GREEN)
    if missing > 0:
        label = say_n("Pick {n} card", "Pick {n} cards", missing)
    else:
        label = say_n("Put {n} card back", "Put {n} cards back", -missing)
    return Button(scene.move(PASS), label, enabled=False)
