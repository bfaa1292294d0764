"""/hearts."""

from bot.cogs.games.hearts import lines
from bot.cogs.games.hearts.controls import hand_rows
from bot.cogs.games.hearts.lines import HeartsScene
from bot.cogs.games.hearts.picture import table_picture
from bot.draw.layout import TablePicture
from bot.draw.screen import Row, Screen
from bot.host.whist.cog import MINUTES_A_DEAL, WhistCog
from games.rules.hearts.game import Hearts, Options, View
from games.words import say

USUAL_DEALS = 11
"""About how many it takes for someone to reach 100."""


class HeartsCog(WhistCog[Options, View]):
    game = Hearts
    familiarity = 2
    summary = "Hearts, for four: take no heart and no queen of spades"

    def goal(self, options: Options) -> str:
        if options.length == "short":
            return say("One deal.")
        return say("Until someone has 100 points.")

    def minutes(self, options: Options) -> int:
        return MINUTES_A_DEAL * (1 if options.length == "short" else USUAL_DEALS)

    def primer(self, options: Options) -> list[str]:
        return [say("Each heart that you take costs 1 point, and the queen of spades 13.")]

    def reminder(self, options: Options) -> str:
        return say("lowest score wins")

    def story(self, scene: HeartsScene) -> list[str]:
        return lines.story(scene)

    def hand_rows(self, scene: HeartsScene) -> list[Row]:
        return hand_rows(scene)

    def picture(self, scene: HeartsScene) -> TablePicture:
        return table_picture(scene)

    def caption(self, scene: HeartsScene) -> list[str]:
        return lines.caption(scene)

    def details(self, scene: HeartsScene) -> Screen:
        return Screen(lines=lines.earlier(scene))

    def advice(self, move: str) -> str:
        verb, _, cards = move.partition(" ")
        return (
            say("pass {cards}", cards=cards) if verb == "pass" else say("play {card}", card=cards)
        )
