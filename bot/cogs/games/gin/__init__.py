"""/gin."""

from bot.cogs.games.gin import lines
from bot.cogs.games.gin.controls import hand_rows
from bot.cogs.games.gin.details import details
from bot.cogs.games.gin.picture import table_picture
from bot.cogs.games.gin.scene import GinScene
from bot.draw.layout import TablePicture
from bot.draw.screen import Row, Screen
from bot.host.cog import GameCog
from games.rules.gin.game import MATCH_GOAL, Gin, Options, View
from games.rules.gin.table import Phase
from games.words import say, say_in


class GinCog(GameCog[Options, View]):
    game = Gin
    familiarity = 1
    summary = "Gin Rummy: collect sets and runs, then knock"
    has_hands = True
    has_details = True
    holds_deals = True

    def goal(self, options: Options) -> str:
        if options.length == "short":
            return say("One deal.")
        return say("First to {n} points.", n=MATCH_GOAL)

    def minutes(self, options: Options) -> int:
        return 3 if options.length == "short" else 20

    def table(self, scene: GinScene) -> Screen:
        return _screen(scene, [[scene.my_hand, scene.details, scene.more]])

    def hand(self, scene: GinScene) -> Screen:
        return _screen(scene, hand_rows(scene))

    def picture(self, scene: GinScene) -> TablePicture:
        return table_picture(scene)

    def caption(self, scene: GinScene) -> list[str]:
        return lines.caption(scene)

    def details(self, scene: GinScene) -> Screen:
        return Screen(lines=details(scene))

    def advice(self, move: str) -> str:
        verb, _, card = move.partition(" ")
        return {
            "pass": say("pass"),
            "take": say("take the top discard"),
            "draw": say("draw from the stock"),
            "discard": say_in("one card, in Gin Rummy", "discard {card}", card=card),
            "knock": say("knock, and discard {card}", card=card),
        }[verb]

    def is_at_rest(self, view: View) -> bool:
        return view.phase is not Phase.DISCARD


def _screen(scene: GinScene, rows: list[Row]) -> Screen:
    top = scene.view.discards[:1] if scene.view.in_play else ()
    large = scene.faces.large(scene.faces.row(top)) if top else ""
    return Screen(lines.title(scene), lines.story(scene), rows, large)
