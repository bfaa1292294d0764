"""Gin Rummy's Details: what was taken, how the last deal ended, and the terms."""

from itertools import pairwise

from bot.cogs.games.gin.lines import deal_result, match_score, told
from bot.cogs.games.gin.scene import GinScene
from bot.draw.text import bold
from games.rules.gin.table import Verb
from games.words import joined, say

MOST_TURNS = 30
"""Players who go on taking each other's discards can make a deal of any length."""


def details(scene: GinScene) -> list[str]:
    view = scene.view
    lines = [bold(say("This deal")), *match_score(scene)]
    if view.in_play and not scene.over:
        lines += _taken(scene) or [say("Nobody holds a card from the discards.")]
    else:
        lines += _turns(scene)
    if view.sheet.last:
        heading = [bold(say("The last deal"))] if view.in_play else []
        lines += ["", *heading, *deal_result(scene, view.sheet.last)]
    return [*lines, "", *_terms(view.limit)]


def _taken(scene: GinScene) -> list[str]:
    return [
        scene.about(
            seat,
            "You took these, and still hold them: {cards}",
            "{name} took these, and still holds them: {cards}",
            cards=cards,
        )
        for seat, cards in enumerate(scene.view.taken)
        if cards
    ]


def _turns(scene: GinScene) -> list[str]:
    """The discards are for the players to remember, so these are listed only afterwards."""
    turns = [
        told(scene, action, before)
        for before, action in pairwise(scene.view.actions)
        if action.verb in (Verb.DISCARD, Verb.KNOCK)
    ]
    latest = list(enumerate(turns, 1))[-MOST_TURNS:]
    return [joined(" ", [f"`{n}.`", turn]) for n, turn in latest]


def _terms(limit: int) -> list[str]:
    return [
        say(
            "**Meld:** three or four of a rank, or a run of three or more in a suit. Aces are low."
        ),
        say("**Deadwood:** the sum of your other cards. An ace is 1, and a court card 10."),
        say("**Knock:** end the deal with {n} deadwood or less, and score the difference.", n=limit)
        if limit
        else say("**Knock:** this deal began with an ace, so only gin may end it."),
        say("**Lay off:** after a knock, the other player adds cards to the knocker's melds."),
        say("**Undercut:** if they then have no more deadwood, they score 25 and the difference."),
        say("**Gin:** a knock with no deadwood. It scores 25 more, and nothing is laid off."),
    ]
