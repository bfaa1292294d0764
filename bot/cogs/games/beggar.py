"""/beggar, and its table."""

from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.click import Refusal
from bot.draw.screen import Screen
from bot.draw.standing import (
    DOTS,
    bar,
    control_rows,
    flip_goal,
    flip_limit,
    out_line,
    progress,
    seat_line,
)
from bot.draw.text import dotted
from bot.host.cog import IDLE_LIMIT, OPPONENT, GameCog, Request, Sight
from bot.host.scene import Scene
from games.game import Length
from games.paycards import GRADED
from games.rules.beggar import Beggar, Options, View, deciding_cards
from games.words import joined, say, say_n

BeggarScene: TypeAlias = Scene[Options, View]

FLIPS_A_MINUTE = 45
FULL_MINUTES = 8


class BeggarCog(GameCog[Options, View]):
    game = Beggar
    is_quick = True
    idle_move = "flip"

    @app_commands.command(description="Beggar-my-neighbour: flip, pay up, and win every card")
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: most cards after the flip limit. full: until one player has them all",
        limit="Flips in a short match",
    )
    async def beggar(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        limit: app_commands.Range[int, 1] | None = None,
    ) -> None:
        await self.open_table(interaction, Request({"length": length, "limit": limit}, opponent))

    def goal(self, options: Options) -> str:
        return flip_goal(options)

    def minutes(self, options: Options) -> int:
        return (
            FULL_MINUTES
            if options.length == "full"
            else min(FULL_MINUTES, max(1, round(options.limit / FLIPS_A_MINUTE)))
        )

    def house_rule(self, option: str, value: Any) -> str:
        return flip_limit(value) if option == "limit" else super().house_rule(option, value)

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
            lines=[bar(view.counts, scene.names), *seats, *in_play],
            rows=control_rows(scene),
            footer=say("Cards to pay: ace 4, king 3, queen 2, jack 1"),
        )

    def is_at_rest(self, view: View) -> bool:
        return not view.pile

    def aim(self, sight: Sight[View], seat: int, action: str) -> str:
        if (sight.seen.flips, sight.seen.tricks) != (sight.now.flips, sight.now.tricks):
            raise Refusal(say("The pile had just changed. Look, then flip."))
        return action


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
        return say("Their cards go with the next pile.")
    if view.flipper is not None:
        name, top = names[view.flipper], view.pile[-1]
        if top.rank in GRADED:
            return say("{name} turned up {card}, a pay card!", name=name, card=top)
        if view.debt:
            return say("{name} paid {card}", name=name, card=top)
        return say("{name} flipped {card}", name=name, card=top)
    if view.last_trick:
        return say("{name} was paid, and took the pile.", name=names[view.last_trick.taker])
    return say("The cards are dealt.")


def _pile_line(scene: BeggarScene) -> str:
    view = scene.view
    pile = say_n("Pile: {n} card", "Pile: {n} cards", len(view.pile))
    if view.debt is None or view.turn is None:
        return pile if view.pile else say("The pile is empty.")
    names = {"name": scene.names[view.turn], "creditor": scene.names[view.debt.creditor]}
    return dotted(pile, say("{name} owes {creditor} {n}", n=view.debt.cards, **names))


def _last_pile_line(scene: BeggarScene) -> str:
    """Until a pile has been taken, it teaches."""
    trick = scene.view.last_trick
    if trick is None:
        return say("A, K, Q or J: the next player pays.")
    name = scene.names[trick.taker]
    return say_n(
        "Last pile: {n} card to {name}", "Last pile: {n} cards to {name}", trick.size, name=name
    )
