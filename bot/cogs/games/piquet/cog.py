"""The command, and how Piquet's two screens are put together."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.cogs.games.piquet.controls import hand_rows
from bot.cogs.games.piquet.lines import PiquetScene, footer, story, task
from bot.draw.screen import Screen
from bot.draw.tricks import large_trick
from bot.host.cog import LEVEL, OPPONENT, PACE, RATED, GameCog, LevelChoice, PaceChoice, Request
from games.game import Length
from games.rules.piquet import Piquet
from games.rules.piquet.deal import Phase
from games.rules.piquet.game import WISH_TO_LEAD
from games.rules.piquet.options import Declaring, Options, Rules
from games.rules.piquet.view import View


class PiquetCog(GameCog[Options, View]):
    game = Piquet
    has_hands = True

    @app_commands.command(description="Piquet: exchange, declare, then play for the tricks")
    @app_commands.guild_only()
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: one deal. full: a whole partie",
        rules="house: six deals, or first to 100. classic: Rubicon, six deals. cent: first to 100",
        declare="auto: everything is declared for you. manual: you may sink a holding to hide it",
        level=LEVEL,
        rated=RATED,
        pace=PACE,
    )
    async def piquet(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        rules: Rules | None = None,
        declare: Declaring | None = None,
        level: LevelChoice | None = None,
        rated: bool = True,
        pace: PaceChoice | None = None,
    ) -> None:
        house_rules = {"length": length, "rules": rules, "declare": declare}
        await self.open_table(interaction, Request(house_rules, opponent, level, pace, rated))

    def wishes(self, options: Options) -> Mapping[str, str]:
        return {} if options.preset.lower_cut_deals else {WISH_TO_LEAD: "I lead if I win the cut"}

    def length(self, options: Options) -> str:
        if options.length == "short":
            return "One deal: about 5 minutes."
        return {
            "house": "Six deals, or first to 100: about 20 minutes.",
            "classic": "Six deals: about 30 minutes.",
            "cent": "First to 100: about 20 minutes.",
        }[options.rules]

    def table(self, scene: PiquetScene) -> Screen:
        title = f"Piquet · {scene.names[0]} vs {scene.names[1]}"
        rows = [[scene.my_hand, scene.more]]
        return Screen(title, story(scene), rows, _trick(scene), footer(scene))

    def hand(self, scene: PiquetScene) -> Screen:
        assert scene.seat is not None
        title = " · ".join(filter(None, (f"Piquet vs {scene.names[1 - scene.seat]}", task(scene))))
        return Screen(title, story(scene), hand_rows(scene), _trick(scene), footer(scene))

    def advice(self, move: str) -> str:
        verb, _, rest = move.partition(" ")
        return {
            "exchange": f"discard {rest}",
            "stand": "stand, and draw no cards",
            "declare": f"declare your {rest}",
            "sink": f"sink your {rest}",
            "show": "show the talon",
        }.get(verb, move)

    def is_at_rest(self, view: View) -> bool:
        return view.lead is None


def _trick(scene: PiquetScene) -> str:
    view = scene.view
    if view.phase is not Phase.PLAY:
        return ""
    return large_trick(scene, view.lead, view.tricks[-1] if view.tricks else None)
