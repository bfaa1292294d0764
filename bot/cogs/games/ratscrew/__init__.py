"""/ratscrew."""

from collections.abc import Collection, Sequence

from bot.cogs.games.ratscrew.slaps import patterns_explained
from bot.cogs.games.ratscrew.table import RatscrewScene, draw, last_move
from bot.draw.screen import Screen
from bot.draw.standing import cards_held, flip_goal
from bot.host.cog import IDLE_LIMIT, GameCog
from games.races import ratscrew as races
from games.rules.ratscrew import Options, Ratscrew, View
from games.words import say, say_n

FLIPS_A_MINUTE = 40


class RatscrewCog(GameCog[Options, View]):
    game = Ratscrew
    summary = "Egyptian Ratscrew: flip, spot the pattern, slap first"
    aim = staticmethod(races.aim)
    prize = staticmethod(races.prize)
    automatic = staticmethod(races.automatic)
    amount = staticmethod(cards_held)
    is_quick = True
    fills_channel = True
    reaction = ("👋", "slap")
    reflex_tap = "slap"
    idle_move = "flip"
    last_taps = ("flip",)

    def goal(self, options: Options) -> str:
        return flip_goal(options)

    def minutes(self, options: Options) -> int:
        in_full = 15 if options.chances == "one" else 8
        return (
            in_full if options.length == "full" else max(1, round(options.limit / FLIPS_A_MINUTE))
        )

    def primer(self, options: Options) -> Sequence[str]:
        return [patterns_explained(options)]

    def idle_options(self, options: Options, chosen: Collection[str]) -> Sequence[str]:
        idle = []
        if "slaps" in chosen and "joker" in options.slaps and not options.jokers:
            idle.append(say("No joker can be slapped, since there are none. Add `jokers: True`."))
        if "wrap" in chosen and "run" not in options.slaps:
            idle.append(say("`wrap` does nothing, since runs are not slapped."))
        if "limit" in chosen and options.length == "full":
            idle.append(IDLE_LIMIT)
        return idle

    def table(self, scene: RatscrewScene) -> Screen:
        return draw(scene)

    def caption(self, scene: RatscrewScene) -> Sequence[str]:
        return last_move(scene)

    def advice(self, move: str) -> str:
        return {"flip": say("Flip."), "slap": say("Slap!")}[move]

    def feat(self, view: View, seat: int) -> str:
        won = say_n("{n} slap won", "{n} slaps won", view.slappers.count(seat))
        return won if view.slappers else ""

    def is_worth_hinting(self, view: View, move: str) -> bool:
        return move == "flip" or (move == "slap" and view.pattern is not None)

    def is_at_rest(self, view: View) -> bool:
        return not view.pile
