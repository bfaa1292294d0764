"""/spit."""

from collections.abc import Collection, Sequence
from typing import Any, Literal

import discord
from discord import app_commands

from bot.cogs.games.spit.table import HOW_STACKS_WORK, SpitScene, countdown, draw
from bot.cogs.games.spit.taps import contested_pile, meaning, prize_name
from bot.draw.screen import Screen
from bot.host.cog import (
    IDLE_LIMIT,
    LEVEL,
    OPPONENT,
    RATED,
    Automatic,
    GameCog,
    LevelChoice,
    Request,
    Sight,
)
from games.game import Length
from games.rules.spit import Options, Spit, View
from games.words import say, say_n

MINUTES_A_ROUND = 1.4
HOUSE_MINUTES, FULL_MINUTES = 3, 8


class SpitCog(GameCog[Options, View]):
    game = Spit
    is_quick = True
    fills_channel = True

    @app_commands.command(description="Spit: no turns, one higher or lower, fastest fingers win")
    @app_commands.describe(
        opponent=OPPONENT,
        length="For stacks. short: fewer cards after the round limit. full: until one has none",
        rules="house: a pack each and a row of four. stacks: one pack, five stacks, several rounds",
        level=LEVEL,
        rated=RATED,
        limit="Rounds in a short match of stacks",
    )
    async def spit(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        rules: Literal["house", "stacks"] | None = None,
        level: LevelChoice | None = None,
        rated: bool = True,
        limit: app_commands.Range[int, 1] | None = None,
    ) -> None:
        house_rules = {"length": length, "rules": rules, "limit": limit}
        await self.open_table(interaction, Request(house_rules, opponent, level, rated=rated))

    def goal(self, options: Options) -> str:
        if options.rules == "house" or options.length == "full":
            return say("Get rid of every card first.")
        return say_n(
            "Hold fewer cards after {n} round.", "Hold fewer cards after {n} rounds.", options.limit
        )

    def minutes(self, options: Options) -> int:
        if options.rules == "house":
            return HOUSE_MINUTES
        return (
            FULL_MINUTES
            if options.length == "full"
            else min(FULL_MINUTES, round(options.limit * MINUTES_A_ROUND))
        )

    def primer(self, options: Options) -> Sequence[str]:
        return [HOW_STACKS_WORK] if options.rules == "stacks" else []

    def house_rule(self, option: str, value: Any) -> str:
        match option, value:
            case "rules", "stacks":
                return say("one pack, five stacks and several rounds")
            case "rules", _:
                return say("the house game")
            case "limit", _:
                return say_n("a limit of {n} round", "a limit of {n} rounds", value)
        return super().house_rule(option, value)

    def idle_options(self, options: Options, chosen: Collection[str]) -> Sequence[str]:
        if options.rules == "house" and {"length", "limit"} & set(chosen):
            return [say("`length` and `limit` do nothing unless `rules` is `stacks`.")]
        return [IDLE_LIMIT] if "limit" in chosen and options.length == "full" else []

    def table(self, scene: SpitScene) -> Screen:
        return draw(scene)

    def advice(self, move: str) -> str:
        match move.split():
            case ["play", slot, _]:
                return say("play your card number {n} from the left", n=int(slot) + 1)
            case ["move", slot, _]:
                return say("tap your card number {n}, to move it to a gap", n=int(slot) + 1)
        return say("take the left pile") if move == "take 0" else say("take the right pile")

    def is_worth_hinting(self, view: View, move: str) -> bool:
        return move != "spit"

    def is_at_rest(self, view: View) -> bool:
        return view.is_stuck or view.chooser is not None

    def aim(self, sight: Sight[View], seat: int, action: str) -> str:
        return meaning(sight, seat, action)

    def prize(self, view: View, seat: int, action: str) -> str | None:
        pile = contested_pile(view, seat, action)
        return None if pile is None else prize_name(view, pile, view.pile_sizes[pile])

    def automatic(self, view: View) -> Automatic | None:
        # Logged for the other seat, it would change which of the two has been idle longer.
        return Automatic(view.last_mover, "spit", countdown(view)) if view.is_stuck else None
