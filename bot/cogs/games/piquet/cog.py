"""The command, and how Piquet's two screens are put together."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.cogs.games.piquet.controls import hand_rows
from bot.cogs.games.piquet.details import earlier
from bot.cogs.games.piquet.lines import footer, story, title
from bot.cogs.games.piquet.talk import PiquetScene
from bot.draw.screen import Screen
from bot.draw.tricks import large_trick
from bot.host.cog import LEVEL, OPPONENT, PACE, RATED, GameCog, LevelChoice, PaceChoice, Request
from games.game import Length
from games.rules.piquet import Piquet
from games.rules.piquet.deal import Phase
from games.rules.piquet.game import WISH_TO_LEAD
from games.rules.piquet.options import Declaring, Options, Rules
from games.rules.piquet.view import View
from games.words import say


class PiquetCog(GameCog[Options, View]):
    game = Piquet
    has_hands = True
    has_details = True

    @app_commands.command(description="Piquet: exchange, declare, then play for the tricks")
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
        return (
            {} if options.preset.lower_cut_deals else {WISH_TO_LEAD: say("I lead if I win the cut")}
        )

    def goal(self, options: Options) -> str:
        if options.length == "short":
            return say("One deal.")
        return {
            "house": say("Six deals, or first to 100."),
            "classic": say("Six deals."),
            "cent": say("First to 100."),
        }[options.rules]

    def minutes(self, options: Options) -> int:
        return 5 if options.length == "short" else 30 if options.rules == "classic" else 20

    def house_rule(self, option: str, value: Any) -> str:
        words = {
            "house": say("the house game"),
            "classic": say("Rubicon Piquet"),
            "cent": say("Piquet au cent"),
            "auto": say("everything is declared for you"),
            "manual": say("you choose what to declare"),
        }
        return words.get(value) or super().house_rule(option, value)

    def table(self, scene: PiquetScene) -> Screen:
        rows = [[scene.my_hand, scene.details, scene.more]]
        return Screen(title(scene), story(scene), rows, _trick(scene), footer(scene))

    def hand(self, scene: PiquetScene) -> Screen:
        return Screen(title(scene), story(scene), hand_rows(scene), _trick(scene), footer(scene))

    def details(self, scene: PiquetScene) -> Screen:
        return Screen(lines=earlier(scene))

    def advice(self, move: str) -> str:
        verb, _, cards = move.partition(" ")
        return {
            "exchange": say("discard {cards}", cards=cards),
            "stand": say("stand, and draw no cards"),
            "declare": say("declare it"),
            "sink": say("sink it"),
            "show": say("show the talon"),
            "play": say("play {card}", card=cards),
        }[verb]

    def is_at_rest(self, view: View) -> bool:
        return view.lead is None


def _trick(scene: PiquetScene) -> str:
    view = scene.view
    if view.phase is not Phase.PLAY:
        return ""
    return large_trick(scene, view.lead, view.tricks[-1] if view.tricks else None)
