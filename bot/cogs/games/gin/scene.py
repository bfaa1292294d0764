"""What Gin Rummy's text, picture and buttons all read from a scene."""

from typing import TypeAlias

from bot.host.scene import Scene
from games.cards import Card, Hand, without
from games.rules.gin.game import Options, View
from games.rules.gin.melds import Arrangement, best_arrangement, best_discard, deadwood
from games.rules.gin.table import HAND_SIZE

GinScene: TypeAlias = Scene[Options, View]

KNOCK = "knock"
"""The pick that makes each card's button a knock."""


def new_card(hand: Hand) -> Card | None:
    """The card that has been picked up, until one is discarded."""
    return hand[-1] if len(hand) > HAND_SIZE else None


def arranged(hand: Hand) -> Arrangement:
    """The hand in its best melds. A new card in no meld is last, so that no other moves."""
    best, new = best_arrangement(hand), new_card(hand)
    return Arrangement(best.melds, tuple(sorted(best.unmatched, key=lambda card: card is new)))


def knock_cards(scene: GinScene) -> Hand:
    """Those with which the viewer may knock now."""
    return tuple(card for card in scene.view.hand if f"knock {card.code}" in scene.legal)


def best_knock(scene: GinScene) -> tuple[Card, int] | None:
    """The card with which the viewer may knock on the least deadwood, and that deadwood."""
    if not (cards := knock_cards(scene)):
        return None
    card = best_discard(scene.view.hand, cards)
    return card, deadwood(without(scene.view.hand, card))


def is_choosing_knock(scene: GinScene) -> bool:
    return KNOCK in scene.picks and bool(knock_cards(scene))


def move_with(scene: GinScene, card: Card) -> str:
    """The move that a tap on one of the viewer's cards stands for."""
    return f"{'knock' if is_choosing_knock(scene) else 'discard'} {card.code}"
