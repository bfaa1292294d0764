"""The viewer's cards, in the one order that the picture, the text and the buttons share."""

from collections.abc import Iterable
from typing import TypeAlias

from bot.draw.tricks import in_order
from bot.host.scene import Scene
from games.cards import Card, Hand
from games.rules.tarok.game import Options, View
from games.rules.tarok.pack import strength

TarokScene: TypeAlias = Scene[Options, View]


def sorted_hand(cards: Iterable[Card]) -> Hand:
    return in_order(cards, strength)


def pile_tops(scene: TarokScene) -> Hand:
    """The cards that lie face up on the viewer's piles, from left to right."""
    return () if scene.seat is None else scene.view.sides[scene.seat].face_up


def just_drawn(scene: TarokScene, seat: int) -> Hand:
    """What the latest trick brought from a seat's piles to its hand, until the viewer next plays.

    A card that went unseen is included only for its owner.
    """
    view = scene.view
    if not view.tricks or (view.lead and view.leader == seat == scene.seat):
        return ()
    fresh = [p for p in view.pickups if p.seat == seat and p.after_tricks == len(view.tricks)]
    if fresh and seat == scene.seat:
        return view.hand[-len(fresh) :]
    return tuple(each.shown for each in fresh if each.shown)
