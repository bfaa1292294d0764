"""/spit."""

from typing import Literal

import discord
from discord import app_commands

from bot.cogs.games.spit.table import SpitScene, countdown, draw
from bot.cogs.games.spit.taps import contested_pile, meaning, prize_name
from bot.draw.screen import Screen
from bot.draw.text import count
from bot.host.cog import LEVEL, OPPONENT, RATED, Automatic, GameCog, LevelChoice, Request, Sight
from games.game import Length
from games.rules.spit import PILE_NAMES, Options, Spit, View

ORDINALS = ("first", "second", "third", "fourth", "fifth")
MINUTES_A_ROUND = 1.4
FULL_MINUTES = 8


class SpitCog(GameCog[Options, View]):
    game = Spit
    is_quick = True
    fills_channel = True

    @app_commands.command(description="Spit: no turns, one higher or lower, fastest fingers win")
    @app_commands.guild_only()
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

    def length(self, options: Options) -> str:
        if options.rules == "house":
            return "Get rid of your pack first: about 3 minutes."
        if options.length == "full":
            return f"Get rid of every card: about {FULL_MINUTES} minutes, but sometimes far longer."
        minutes = count(min(FULL_MINUTES, round(options.limit * MINUTES_A_ROUND)), "minute")
        return f"Fewer cards after {count(options.limit, 'round')}: about {minutes}."

    def table(self, scene: SpitScene) -> Screen:
        return draw(scene)

    def advice(self, move: str) -> str:
        match move.split():
            case ["play", slot, _]:
                return f"play your {ORDINALS[int(slot)]} card"
            case ["move", slot, _]:
                return f"tap your {ORDINALS[int(slot)]} card, to move it to a gap"
            case ["take", pile]:
                return f"take the {PILE_NAMES[int(pile)]} pile"
        return "wait for the spit"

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
