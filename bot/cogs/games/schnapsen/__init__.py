"""/schnapsen."""

from bot.cogs.games.schnapsen import lines
from bot.cogs.games.schnapsen.controls import hand_rows
from bot.cogs.games.schnapsen.lines import SchnapsenScene
from bot.cogs.games.schnapsen.picture import table_picture
from bot.draw.layout import TablePicture
from bot.draw.screen import Row, Screen
from bot.draw.tricks import large_trick
from bot.host.cog import GameCog
from games.rules.schnapsen.game import Schnapsen, View
from games.rules.schnapsen.presets import Options
from games.words import say


class SchnapsenCog(GameCog[Options, View]):
    game = Schnapsen
    summary = "Schnapsen and Sixty-six: tricks and marriages, first to 66"
    has_hands = True
    has_details = True
    holds_deals = True
    suits_german_pack = True

    def goal(self, options: Options) -> str:
        return say("One deal.") if options.length == "short" else say("First to 7 game points.")

    def minutes(self, options: Options) -> int:
        return 3 if options.length == "short" else 15

    def table(self, scene: SchnapsenScene) -> Screen:
        return _screen(scene, [[scene.my_hand, scene.details, scene.more]])

    def hand(self, scene: SchnapsenScene) -> Screen:
        return _screen(scene, hand_rows(scene))

    def picture(self, scene: SchnapsenScene) -> TablePicture:
        return table_picture(scene)

    def caption(self, scene: SchnapsenScene) -> list[str]:
        return lines.caption(scene)

    def details(self, scene: SchnapsenScene) -> Screen:
        return Screen(lines=lines.earlier(scene))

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
        return lines.game_points(figure, number)

    def is_at_rest(self, view: View) -> bool:
        return view.lead is None


def _screen(scene: SchnapsenScene, rows: list[Row]) -> Screen:
    trick = large_trick(scene, scene.view.lead, scene.view.last_trick)
    return Screen(lines.title(scene), lines.story(scene), rows, trick)
