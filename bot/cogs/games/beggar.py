"""/beggar, and its table."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from bot.draw.screen import Screen
from bot.draw.standing import (
    DOTS,
    PAY_CARDS,
    bar,
    cards_held,
    control_rows,
    flip_goal,
    flip_line,
    out_line,
    progress,
    seat_line,
)
from bot.draw.text import dotted
from bot.host.cog import IDLE_LIMIT, GameCog
from bot.host.scene import Scene
from games.paycards import GRADED
from games.races import beggar as races
from games.rules.beggar import Beggar, Options, View, deciding_cards
from games.words import joined, say, say_n

BeggarScene: TypeAlias = Scene[Options, View]

FLIPS_A_MINUTE = 45
FULL_MINUTES = 8


class BeggarCog(GameCog[Options, View]):
    game = Beggar
    summary = "Beggar-my-neighbour: flip, pay up, and win every card"
    aim = staticmethod(races.aim)
    amount = staticmethod(cards_held)
    is_quick = True
    idle_move = "flip"

    def goal(self, options: Options) -> str:
        return flip_goal(options)

    def minutes(self, options: Options) -> int:
        return (
            FULL_MINUTES
            if options.length == "full"
            else min(FULL_MINUTES, max(1, round(options.limit / FLIPS_A_MINUTE)))
        )

    def idle_options(self, options: Options, chosen: Collection[str]) -> Sequence[str]:
        return [IDLE_LIMIT] if "limit" in chosen and options.length == "full" else []

    def table(self, scene: BeggarScene) -> Screen:
        view = scene.view
        seats = [_seat_line(scene, seat) for seat in range(len(view.counts))]
        in_play = (
            [] if scene.over else [_event_line(scene), _pile_line(scene), _last_pile_line(scene)]
        )
        return Screen(
            title=dotted(say("Beggar"), progress(scene, view.flips, say("final pile"))),
            content=_payment(scene),
            lines=[bar(view.counts), *seats, *in_play],
            rows=control_rows(scene),
        )

    def caption(self, scene: BeggarScene) -> Sequence[str]:
        trick = scene.view.last_trick
        return [dotted(scene.faces.row(trick.decided_by), _last_pile_line(scene))] if trick else []

    def is_at_rest(self, view: View) -> bool:
        return not view.pile


def _payment(scene: BeggarScene) -> str:
    """The cards that matter now, and a back for each one still owed."""
    view, faces = scene.view, scene.faces
    # A trick is taken with no move of its own, so its last card would otherwise never be seen.
    cards = view.last_trick.decided_by if view.last_trick else ()
    shown = [faces(card) for card in deciding_cards(view.pile) or cards]
    shown += [faces.back] * (view.debt.cards if view.debt else 0)
    return faces.large(*shown or [faces.back])


def _seat_line(scene: BeggarScene, seat: int) -> str:
    view = scene.view
    if seat in view.out:
        return joined(" ", [DOTS[seat], out_line(scene, seat)])
    return seat_line(scene, seat, view.counts[seat], say("to flip") if seat == view.turn else "")


def _event_line(scene: BeggarScene) -> str:
    view, names = scene.view, scene.names
    if view.leaver is not None:
        return say("{name}'s cards go with this pile.", name=names[view.leaver])
    if view.flipper is not None:
        name, top = names[view.flipper], view.pile[-1]
        if view.debt and top.rank not in GRADED:
            return say("{name} paid {card}", name=name, card=top)
        return flip_line(name, top)
    if view.last_trick:
        return say("{name} was paid, and took the pile.", name=names[view.last_trick.taker])
    return PAY_CARDS


def _pile_line(scene: BeggarScene) -> str:
    view = scene.view
    pile = say_n("Pile: {n} card", "Pile: {n} cards", len(view.pile))
    if view.debt is None or view.turn is None:
        return pile if view.pile else say("The pile is empty.")
    names = {"name": scene.names[view.turn], "creditor": scene.names[view.debt.creditor]}
    owed = say_n(
        "{name} owes {creditor} {n} card",
        "{name} owes {creditor} {n} cards",
        view.debt.cards,
        **names,
    )
    return dotted(owed, say("pile of {n}", n=len(view.pile)))


def _last_pile_line(scene: BeggarScene) -> str:
    """Until a pile has been taken, it teaches."""
    trick = scene.view.last_trick
    if trick is None:
        return say("Cards to pay: A 4, K 3, Q 2, J 1")
    name = scene.names[trick.taker]
    return say_n(
        "Last pile: {n} card to {name}", "Last pile: {n} cards to {name}", trick.size, name=name
    )
