"""/tarok."""

from collections.abc import Mapping
from typing import Any, Literal

import discord
from discord import app_commands

from bot.cogs.games.tarok.controls import hand_rows
from bot.cogs.games.tarok.lines import TarokScene, earlier, footer, story, title
from bot.draw.screen import Row, Screen
from bot.draw.tricks import (
    large_trick,
)
from bot.host.cog import LEVEL, OPPONENT, PACE, RATED, GameCog, LevelChoice, PaceChoice, Request
from games.game import Length
from games.rules.tarok import Options, Tarok, View
from games.rules.tarok.game import PASS, TAKE
from games.words import say, say_n

MINUTES_A_DEAL = 8


class TarokCog(GameCog[Options, View]):
    game = Tarok
    has_hands = True
    has_details = True

    @app_commands.command(description="Tarok for two: 22 trumps, and piles that open as you play")
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: one deal. full: as many as `deals` says",
        rules="piles: score your margin. strohmandeln: bigger hands, a bid and bonuses",
        deals="Deals in a full match",
        level=LEVEL,
        pace=PACE,
        rated=RATED,
    )
    async def tarok(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        rules: Literal["piles", "strohmandeln"] | None = None,
        deals: Literal[1, 2, 4, 6] | None = None,
        level: LevelChoice | None = None,
        pace: PaceChoice | None = None,
        rated: bool = True,
    ) -> None:
        is_idle = length == "short" and deals not in (None, 1)
        aside = say("`deals` does nothing in a short match, which is one deal.") if is_idle else ""
        house_rules = {"rules": rules, "deals": deals, **self.options_for(length or "full")}
        await self.open_table(
            interaction, Request(house_rules, opponent, level, pace, rated, aside=aside)
        )

    def options_for(self, length: Length) -> Mapping[str, object]:
        return {"deals": 1} if length == "short" else {}

    def goal(self, options: Options) -> str:
        return say_n("Higher score after {n} deal.", "Higher score after {n} deals.", options.deals)

    def minutes(self, options: Options) -> int:
        return MINUTES_A_DEAL * options.deals

    def house_rule(self, option: str, value: Any) -> str:
        if option == "deals":
            return say_n("{n} deal", "{n} deals", value)
        return (
            say("Strohmandeln, with a bid and bonuses")
            if value == "strohmandeln"
            else say("four piles each")
        )

    def table(self, scene: TarokScene) -> Screen:
        return _screen(scene, [[scene.my_hand, scene.details, scene.more]])

    def hand(self, scene: TarokScene) -> Screen:
        return _screen(scene, hand_rows(scene))

    def details(self, scene: TarokScene) -> Screen:
        return Screen(lines=earlier(scene))

    def advice(self, move: str) -> str:
        bids = {TAKE: say("take the game"), PASS: say("pass")}
        return bids.get(move) or say("play {card}", card=move.partition(" ")[2])

    def is_at_rest(self, view: View) -> bool:
        return view.lead is None


def _screen(scene: TarokScene, rows: list[Row]) -> Screen:
    trick = large_trick(scene, scene.view.lead, scene.view.last_trick)
    return Screen(title(scene), story(scene), rows, trick, footer())
