"""What the buttons, the lines and the picture all read from a scene."""

from collections.abc import Iterable
from typing import TypeAlias

from bot.draw.tricks import in_order
from bot.host.scene import Scene
from games.cards import Card, Hand, Rank, without
from games.rules.eights.game import View
from games.rules.eights.options import GOAL_FOR_EACH_SEAT, Options

EightsScene: TypeAlias = Scene[Options, View]


def goal(scene: EightsScene) -> int:
    return GOAL_FOR_EACH_SEAT * len(scene.names)


def sorted_hand(cards: Iterable[Card]) -> Hand:
    """By suit, with the eights last, since they belong to every suit."""
    by_suit = in_order(cards, lambda card: card.number)
    eights = tuple(card for card in by_suit if card.rank is Rank.EIGHT)
    return without(by_suit, *eights) + eights


def held(scene: EightsScene) -> Hand:
    return sorted_hand(scene.view.hand)


def playable(scene: EightsScene) -> Hand:
    return scene.view.fitting if scene.legal else ()


def chosen_eight(scene: EightsScene) -> Card | None:
    """The eight that the viewer has tapped, and has yet to name a suit for."""
    return next((card for card in playable(scene) if card.code in scene.picks), None)


def own_last_turn(scene: EightsScene) -> int | None:
    """Where in `turns` the viewer last did something."""
    turns = scene.view.turns
    places = reversed(range(len(turns)))
    return next((n for n in places if turns[n].seat == scene.seat and not turns[n].is_missed), None)


def just_drawn(scene: EightsScene) -> Hand:
    """The cards that the viewer drew in their last turn, if they played none in it."""
    if (place := own_last_turn(scene)) is None:
        return ()
    turn = scene.view.turns[place]
    return scene.view.hand[-turn.drawn :] if turn.drawn and not turn.card else ()
