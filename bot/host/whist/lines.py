"""What the screens of Hearts and Spades both say."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from bot.draw.text import bold
from bot.draw.tricks import last_trick_line, lead_line, trick_log
from bot.host.scene import Scene
from games.cards import of_suit
from games.tricks import figure
from games.words import joined, say

WhistScene: TypeAlias = Scene[Any, Any]
"""Its view is a `WhistView`, and its options have a `length`."""
_MOST_DEALS_LISTED = 20


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else figure(points)


def deal_number(scene: WhistScene) -> str:
    if scene.options.length == "short" or scene.over:
        return ""
    return say("deal {n}", n=scene.view.sheet.deals + scene.view.in_play)


def turn_line(scene: WhistScene) -> str:
    """Who is to play a card."""
    view = scene.view
    if view.lead is None:
        return lead_line(scene, view.leader, None)
    return scene.about(view.turn, "▶ **Your turn to play a card**", "**{name} to play**")


def is_held_back(scene: WhistScene) -> bool:
    """Whether it is the viewer's turn, and some of their cards may not be played."""
    return 0 < len(scene.legal) < len(scene.view.hand)


def following_rule(scene: WhistScene, if_free: str) -> str:
    """What the viewer must play to the lead. `if_free` is for a hand without its suit."""
    suit = scene.view.lead.suit
    return say("You must follow {suit}.", suit=suit) if of_suit(scene.view.hand, suit) else if_free


def tricks_to_see(scene: WhistScene) -> list[str]:
    """Only the last trick while a deal is in play, and all of them after it."""
    view = scene.view
    if view.tricks and (scene.over or not view.in_play):
        return [bold(say("The tricks")), *trick_log(scene, view.tricks)]
    return [bold(say("The last trick")), last_trick_line(scene, view.last_trick)]


def deal_by_deal(deals: Sequence[str]) -> list[str]:
    """The latest deals' scores, numbered, under a heading. Nothing before a deal has ended."""
    numbered = [joined(" ", [f"`{number}.`", line]) for number, line in enumerate(deals, 1)]
    return ["", bold(say("Deal by deal")), *numbered[-_MOST_DEALS_LISTED:]] if deals else []
