"""/beggar, and its table."""

from typing import TypeAlias

import discord
from discord import app_commands

from bot.click import Refusal
from bot.draw.screen import Screen
from bot.draw.standing import DOTS, bar, controls, seat_line
from bot.draw.text import count
from bot.host.cog import OPPONENT, GameCog, Request, Sight
from bot.host.scene import Scene
from games.game import Length
from games.paycards import GRADED
from games.rules.beggar import LONGEST_PAYMENT, Beggar, Options, View, deciding_cards

BeggarScene: TypeAlias = Scene[Options, View]

FLIPS_A_MINUTE = 45
FULL_MINUTES = 8


class BeggarCog(GameCog[Options, View]):
    game = Beggar
    is_quick = True

    @app_commands.command(description="Beggar-my-neighbour: flip, pay up, and win every card")
    @app_commands.guild_only()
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

    def length(self, options: Options) -> str:
        if options.length == "full":
            return f"Win every card: about 4 to {FULL_MINUTES} minutes, but sometimes far longer."
        minutes = min(FULL_MINUTES, max(1, round(options.limit / FLIPS_A_MINUTE)))
        return f"Most cards after {count(options.limit, 'flip')}: about {count(minutes, 'minute')}."

    def table(self, scene: BeggarScene) -> Screen:
        view = scene.view
        limit = f"/{scene.options.limit}" if scene.options.length == "short" else ""
        return Screen(
            title=f"Beggar · flip {view.flips}{limit}",
            content=_payment(scene),
            lines=[
                bar(view.counts),
                *(_seat_line(scene, seat) for seat in range(len(view.counts))),
                _event_line(scene),
                _pile_line(scene),
                *_trick_lines(scene),
            ],
            rows=[controls(scene)],
            footer="Ace 4, king 3, queen 2, jack 1",
        )

    def is_at_rest(self, view: View) -> bool:
        return not view.pile

    def aim(self, sight: Sight[View], seat: int, action: str) -> str:
        if (sight.seen.flips, sight.seen.tricks) != (sight.now.flips, sight.now.tricks):
            raise Refusal("The pile had just changed. Look, then flip.")
        return action


def _payment(scene: BeggarScene) -> str:
    """The cards that matter now, and a back for each one still owed."""
    view, faces = scene.view, scene.faces
    # A trick is taken with no move of its own, so its last card would otherwise never be seen.
    cards = view.last_trick.decided_by if view.last_trick else ()
    shown = [faces(card) for card in deciding_cards(view.pile) or cards]
    shown += [faces.back] * (view.debt.cards if view.debt else 0)
    return faces.large(*shown, *[faces(None)] * (LONGEST_PAYMENT - len(shown)))


def _seat_line(scene: BeggarScene, seat: int) -> str:
    view = scene.view
    if seat in view.out:
        return f"{DOTS[seat]} {scene.names[seat]} · out"
    duty = f"owes {view.debt.cards}" if view.debt else "to flip"
    return seat_line(scene, seat, view.counts[seat], duty * (seat == view.turn))


def _event_line(scene: BeggarScene) -> str:
    view, names = scene.view, scene.names
    if view.leaver is not None:
        return f"{names[view.leaver]} left the match."
    if view.flipper is not None:
        top = view.pile[-1]
        if top.rank in GRADED:
            return f"{names[view.flipper]} turned up {scene.faces(top)}!"
        return f"{names[view.flipper]} {'paid' if view.debt else 'flipped'} {scene.faces(top)}"
    if view.last_trick:
        return f"{names[view.last_trick.taker]} took the pile."
    return "The cards are dealt."


def _pile_line(scene: BeggarScene) -> str:
    view = scene.view
    pile = f"Pile {len(view.pile)}"
    if view.debt and not scene.over:
        return f"{pile} · {view.debt.cards} owed to {scene.names[view.debt.creditor]}"
    return pile


def _trick_lines(scene: BeggarScene) -> list[str]:
    """Always two lines, so that the buttons do not move when the first trick is taken."""
    trick = scene.view.last_trick
    if trick is None:
        return [f"Last trick {scene.faces(None)}", "Nobody yet"]
    return [
        f"Last trick {scene.faces.row(trick.decided_by)}",
        f"{count(trick.size, 'card')} to {scene.names[trick.taker]}",
    ]
