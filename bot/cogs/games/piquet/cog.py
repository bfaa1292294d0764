"""The command, and how Piquet's screens are put together."""

from collections.abc import Mapping

from bot.cogs.games.piquet.caption import caption
from bot.cogs.games.piquet.controls import hand_rows
from bot.cogs.games.piquet.details import earlier
from bot.cogs.games.piquet.lines import story, title
from bot.cogs.games.piquet.picture import table_picture
from bot.cogs.games.piquet.scene import PiquetScene
from bot.draw.layout import TablePicture
from bot.draw.screen import Screen
from bot.draw.tricks import large_trick
from bot.host.cog import GameCog
from games.rules.piquet.deal import Phase
from games.rules.piquet.game import WISH_TO_LEAD, Piquet
from games.rules.piquet.options import Options
from games.rules.piquet.view import View
from games.words import say


class PiquetCog(GameCog[Options, View]):
    game = Piquet
    summary = "Piquet: exchange, declare, then play for the tricks"
    has_hands = True
    has_details = True
    holds_deals = True

    def wishes(self, options: Options) -> Mapping[str, str]:
        return (
            {} if options.preset.lower_cut_deals else {WISH_TO_LEAD: say("I lead if I win the cut")}
        )

    def goal(self, options: Options) -> str:
        if options.length == "short":
            return say("One deal.")
        return {
            "house": say("Six deals, or first to 100 points."),
            "classic": say("Six deals."),
            "cent": say("First to 100 points."),
        }[options.rules]

    def minutes(self, options: Options) -> int:
        return 5 if options.length == "short" else 30 if options.rules == "classic" else 20

    def table(self, scene: PiquetScene) -> Screen:
        rows = [[scene.my_hand, scene.details, scene.more]]
        return Screen(title(scene), story(scene), rows, _trick(scene))

    def hand(self, scene: PiquetScene) -> Screen:
        return Screen(title(scene), story(scene), hand_rows(scene), _trick(scene))

    def picture(self, scene: PiquetScene) -> TablePicture:
        return table_picture(scene)

    def caption(self, scene: PiquetScene) -> list[str]:
        return caption(scene)

    def details(self, scene: PiquetScene) -> Screen:
        return Screen(lines=earlier(scene))

    def advice(self, move: str) -> str:
        verb, _, cards = move.partition(" ")
        return {
            "exchange": say("discard {cards}", cards=cards),
            "stand": say("keep your hand as it is"),
            "declare": say("call it"),
            "sink": say("hide it"),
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
