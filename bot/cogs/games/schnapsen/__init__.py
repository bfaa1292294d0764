"""/schnapsen."""

from typing import Any

import discord
from discord import app_commands

from bot.cogs.games.schnapsen.controls import hand_rows
from bot.cogs.games.schnapsen.lines import SchnapsenScene, card_values, earlier, story, title
from bot.draw.screen import Row, Screen
from bot.draw.tricks import (
    large_trick,
)
from bot.host.cog import LEVEL, OPPONENT, PACE, RATED, GameCog, LevelChoice, PaceChoice, Request
from games.game import Length
from games.rules.schnapsen import Options, Schnapsen, View
from games.rules.schnapsen.presets import (
    Claim,
    Rules,
)
from games.words import say, say_n


class SchnapsenCog(GameCog[Options, View]):
    game = Schnapsen
    has_hands = True
    has_details = True
    suits_german_pack = True

    @app_commands.command(description="Schnapsen and Sixty-six: tricks and marriages, first to 66")
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: one deal. full: first to 7 game points",
        rules="soft: the relaxed game. sharp: stricter, with no looking back. sixty-six: 24 cards",
        claim="auto: points are shown and 66 wins at once. manual: count for yourself, and claim",
        level=LEVEL,
        rated=RATED,
        pace=PACE,
    )
    async def schnapsen(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        rules: Rules | None = None,
        claim: Claim | None = None,
        level: LevelChoice | None = None,
        rated: bool = True,
        pace: PaceChoice | None = None,
    ) -> None:
        house_rules = {"length": length, "rules": rules, "claim": claim}
        await self.open_table(interaction, Request(house_rules, opponent, level, pace, rated))

    def goal(self, options: Options) -> str:
        return say("One deal.") if options.length == "short" else say("First to 7 game points.")

    def minutes(self, options: Options) -> int:
        return 3 if options.length == "short" else 15

    def house_rule(self, option: str, value: Any) -> str:
        words = {
            "soft": say("soft Schnapsen"),
            "sharp": say("sharp Schnapsen, with no looking back"),
            "sixty-six": say("Sixty-six, with 24 cards"),
            "auto": say("points are counted for you"),
            "manual": say("count your own points, and claim 66"),
        }
        return words.get(value) or super().house_rule(option, value)

    def table(self, scene: SchnapsenScene) -> Screen:
        return _screen(scene, [[scene.my_hand, scene.details, scene.more]])

    def hand(self, scene: SchnapsenScene) -> Screen:
        return _screen(scene, hand_rows(scene))

    def details(self, scene: SchnapsenScene) -> Screen:
        return Screen(lines=earlier(scene))

    def advice(self, move: str) -> str:
        verb, _, card = move.partition(" ")
        return {
            "play": say("play {card}", card=card),
            "marry": say("marry, and lead {card}", card=card),
            "exchange": say("swap for the trump that lies face up"),
            "close": say("close the stock"),
            "claim": say("claim 66"),
        }[verb]

    def amount(self, figure: str, number: int) -> str:
        return say_n("{figure} game point", "{figure} game points", number, figure=figure)

    def is_at_rest(self, view: View) -> bool:
        return view.lead is None


def _screen(scene: SchnapsenScene, rows: list[Row]) -> Screen:
    trick = large_trick(scene, scene.view.lead, scene.view.last_trick)
    return Screen(title(scene), story(scene), rows, trick, card_values(scene))
