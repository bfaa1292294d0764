"""/spades."""

from collections.abc import Collection

from bot.cogs.games.spades import lines
from bot.cogs.games.spades.controls import hand_rows
from bot.cogs.games.spades.lines import SpadesScene
from bot.cogs.games.spades.picture import table_picture
from bot.draw.layout import TablePicture
from bot.draw.screen import Row, Screen
from bot.host.whist.cog import MINUTES_A_DEAL, WhistCog
from games.rules.spades.game import Options, Spades, View
from games.rules.spades.scoring import NIL
from games.words import say, say_n

USUAL_DEALS = {200: 4, 300: 6, 500: 10}
"""About how many it takes to reach each target."""


class SpadesCog(WhistCog[Options, View]):
    game = Spades
    familiarity = 3
    summary = "Spades, for two pairs: bid your tricks, and take them with your partner"

    def goal(self, options: Options) -> str:
        if options.length == "short":
            return say("One deal.")
        return say("First side to {n} points.", n=options.target)

    def minutes(self, options: Options) -> int:
        return MINUTES_A_DEAL * (1 if options.length == "short" else USUAL_DEALS[options.target])

    def primer(self, options: Options) -> list[str]:
        return [say("You and your partner score 10 for each trick bid, if you take them all.")]

    def idle_options(self, options: Options, chosen: Collection[str]) -> list[str]:
        is_idle = options.length == "short" and "target" in chosen
        return [say("`target` does nothing in a short match.")] if is_idle else []

    def reminder(self, options: Options) -> str:
        if options.length == "short":
            return say("spades are trumps")
        return say("first to {n} points", n=options.target)

    def story(self, scene: SpadesScene) -> list[str]:
        return lines.story(scene)

    def hand_rows(self, scene: SpadesScene) -> list[Row]:
        return hand_rows(scene)

    def picture(self, scene: SpadesScene) -> TablePicture:
        return table_picture(scene)

    def caption(self, scene: SpadesScene) -> list[str]:
        return lines.caption(scene)

    def details(self, scene: SpadesScene) -> Screen:
        return Screen(lines=lines.earlier(scene))

    def advice(self, move: str) -> str:
        verb, _, what = move.partition(" ")
        if verb == "play":
            return say("play {card}", card=what)
        if int(what) == NIL:
            return say("bid nil")
        return say_n("bid {n} trick", "bid {n} tricks", int(what))
