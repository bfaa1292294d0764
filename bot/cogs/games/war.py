"""/war, and its table."""

from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.click import Refusal
from bot.draw.screen import Screen
from bot.draw.standing import (
    bar,
    control_rows,
    flip_goal,
    flip_limit,
    progress,
    seat_line,
)
from bot.draw.text import dotted
from bot.host.cog import IDLE_LIMIT, OPPONENT, GameCog, Request, Sight
from bot.host.scene import Scene
from games.game import Length
from games.rules.war import Event, Options, Shown, View, War
from games.words import joined, say, say_n

WarScene: TypeAlias = Scene[Options, View]

# As many cards as a phone fits on a line, after the words.
CARDS_SHOWN = 5
FLIPS_A_MINUTE = 45
# By the cards laid face down: bigger wars end a match sooner.
FULL_MINUTES = {1: 8, 2: 7, 3: 5}


class WarCog(GameCog[Options, View]):
    game = War
    is_quick = True

    @app_commands.command(description="War: the higher card takes both, and a tie means war")
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: most cards after the flip limit. full: until one player has them all",
        down="Cards laid face down in a war",
        jokers="Add two jokers, which beat aces",
        limit="Flips by both players together in a short match",
    )
    async def war(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        down: app_commands.Range[int, 1, 3] | None = None,
        jokers: bool | None = None,
        limit: app_commands.Range[int, 1] | None = None,
    ) -> None:
        house_rules = {"length": length, "down": down, "jokers": jokers, "limit": limit}
        await self.open_table(interaction, Request(house_rules, opponent))

    def goal(self, options: Options) -> str:
        return flip_goal(options)

    def minutes(self, options: Options) -> int:
        in_full = FULL_MINUTES[options.down]
        return (
            in_full
            if options.length == "full"
            else min(in_full, max(1, round(options.limit / FLIPS_A_MINUTE)))
        )

    def house_rule(self, option: str, value: Any) -> str:
        match option:
            case "down":
                return say_n("{n} card down in a war", "{n} cards down in a war", value)
            case "jokers":
                return say("with two jokers") if value else say("no jokers")
            case "limit":
                return flip_limit(value)
        return super().house_rule(option, value)

    def idle_options(self, options: Options, chosen: Collection[str]) -> Sequence[str]:
        return [IDLE_LIMIT] if "limit" in chosen and options.length == "full" else []

    def table(self, scene: WarScene) -> Screen:
        view = scene.view
        # A card on the table is still its owner's, or the lead would change with every flip.
        shares = [held + len(laid) for held, laid in zip(view.counts, view.shown, strict=True)]
        return Screen(
            title=dotted(War.title, progress(scene, view.flips, say("final battle"))),
            content=_duel(scene),
            lines=[
                bar(shares, scene.names),
                *(
                    seat_line(scene, seat, held, say("to flip") if seat in view.due else "")
                    for seat, held in enumerate(view.counts)
                ),
                _event_line(scene),
                *_battle_lines(scene),
            ],
            rows=control_rows(scene),
            footer=say("The higher card takes both. Aces are high."),
        )

    def is_at_rest(self, view: View) -> bool:
        return not any(view.shown)

    def aim(self, sight: Sight[View], seat: int, action: str) -> str:
        # The other seat's flip alone is no reason to refuse, since both may flip at once.
        if (sight.seen.battles, sight.seen.wars) != (sight.now.battles, sight.now.wars):
            raise Refusal(say("Both cards had just been turned. Look, then flip."))
        return action


def _duel(scene: WarScene) -> str:
    """The two cards that fight, with the verdict between them."""
    view, faces = scene.view, scene.faces
    cards, sign = [faces.back, faces.back], "🆚"
    match view.event:
        case Event(kind="win") if battle := view.last_battle:
            cards, sign = [faces(laid[-1]) for laid in battle.shown], "👈👉"[battle.winner]
        case Event(kind="tie"):
            cards, sign = [faces(laid[-1]) for laid in view.shown], "💥"
        case Event(seat=seat):
            cards[seat] = faces(view.shown[seat][-1])
            sign = "💥" if view.is_at_war else sign
    return faces.large(cards[0], sign, cards[1])


def _event_line(scene: WarScene) -> str:
    view, names = scene.view, scene.names
    match view.event:
        case Event(kind="win") if battle := view.last_battle:
            spoils = sum(map(len, battle.shown))
            if spoils > 2:
                return say_n(
                    "{name} won the war: {n} card!",
                    "{name} won the war: {n} cards!",
                    spoils,
                    name=names[battle.winner],
                )
            return say("{name} won both cards.", name=names[battle.winner])
        case Event(kind="tie") if view.due:
            return say("A tie: **war!** Lay {n} down, and 1 up.", n=scene.options.down)
        case Event(kind="tie"):
            return say("The last cards tied.")
        case Event(seat=seat):
            return say(
                "{name} flipped {card}", name=names[seat], card=scene.faces(view.shown[seat][-1])
            )
    return say("The cards are dealt.")


def _battle_lines(scene: WarScene) -> list[str]:
    """Always two lines, so that the buttons stay where they are. At first, they teach."""
    view = scene.view
    if not view.is_at_war and view.last_battle is None:
        return (
            []
            if scene.over
            else [say("You each flip, in either order."), say("Auto flips for you.")]
        )
    if view.is_at_war or view.last_battle is None:
        return [
            say("{name} lays {cards}", name=scene.names[n], cards=_laid(scene, laid))
            for n, laid in enumerate(view.shown)
        ]
    return [
        say("{name} last had {cards}", name=scene.names[n], cards=_laid(scene, laid))
        for n, laid in enumerate(view.last_battle.shown)
    ]


def _laid(scene: WarScene, laid: Shown) -> str:
    faces = [scene.faces(card) if card else scene.faces.back for card in laid[-CARDS_SHOWN:]]
    return joined(" ", ["…" * (len(laid) > CARDS_SHOWN), *faces])
