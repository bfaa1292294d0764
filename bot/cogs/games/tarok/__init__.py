"""/tarok."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.cogs.games.tarok import lines
from bot.cogs.games.tarok.cards import TarokScene
from bot.cogs.games.tarok.controls import hand_rows
from bot.cogs.games.tarok.counting import game_points
from bot.cogs.games.tarok.details import details
from bot.cogs.games.tarok.picture import table_picture
from bot.draw.layout import TablePicture
from bot.draw.screen import Screen
from bot.draw.tricks import large_trick
from bot.host.cog import GameCog, Request
from games.game import Length
from games.rules.tarok.game import PASS, TAKE, Options, Tarok, View
from games.words import say, say_n

MINUTES_A_DEAL = 8


class TarokCog(GameCog[Options, View]):
    game = Tarok
    summary = "Tarok for two: 22 trumps, and piles that open as you play"
    length_help = "short: one deal. full: as many as `deals` says"
    has_hands = True
    has_details = True
    holds_deals = True

    def request(self, chosen: Mapping[str, Any]) -> Request:
        is_idle = chosen["length"] == "short" and chosen["deals"] not in (None, 1)
        aside = say("`deals` does nothing in a short match, which is one deal.") if is_idle else ""
        return replace(super().request(chosen), aside=aside)

    def options_for(self, length: Length) -> Mapping[str, object]:
        return {"deals": 1} if length == "short" else {}

    def goal(self, options: Options) -> str:
        return say_n(
            "Most game points after {n} deal.", "Most game points after {n} deals.", options.deals
        )

    def minutes(self, options: Options) -> int:
        return MINUTES_A_DEAL * options.deals

    def table(self, scene: TarokScene) -> Screen:
        rows = [[scene.my_hand, scene.details, scene.more]]
        trick = large_trick(scene, scene.view.lead, scene.view.last_trick)
        return Screen(lines.title(scene), lines.story(scene), rows, trick)

    def hand(self, scene: TarokScene) -> Screen:
        held = lines.hand_line(scene)
        return Screen(lines.title(scene), lines.story(scene), hand_rows(scene), held)

    def picture(self, scene: TarokScene) -> TablePicture:
        return table_picture(scene)

    def caption(self, scene: TarokScene) -> list[str]:
        return lines.caption(scene)

    def details(self, scene: TarokScene) -> Screen:
        return Screen(lines=details(scene))

    def advice(self, move: str) -> str:
        bids = {TAKE: say("take the game"), PASS: say("pass")}
        return bids.get(move) or say("play {card}", card=move.partition(" ")[2])

    def amount(self, figure: str, number: int) -> str:
        return game_points(figure, number)

    def is_at_rest(self, view: View) -> bool:
        return view.lead is None
