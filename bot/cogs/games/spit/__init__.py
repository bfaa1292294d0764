"""/spit."""

from collections.abc import Collection, Sequence

from bot.cogs.games.spit.table import SpitScene, draw, event_line
from bot.draw.screen import Screen
from bot.host.cog import IDLE_LIMIT, GameCog
from games.races import spit as races
from games.rules.spit.game import Options, Spit
from games.rules.spit.view import View
from games.words import say, say_n

MINUTES_A_ROUND = 1.4
HOUSE_MINUTES, FULL_MINUTES = 3, 8
HOW_ACES_FIT = say("An ace fits a king or a 2.")
HOW_STACKS_WORK = say("Tap a stack to fill a gap. Clear your stacks, then take the smaller pile.")


class SpitCog(GameCog[Options, View]):
    game = Spit
    summary = "Spit: no turns, one higher or lower, fastest fingers win"
    aim = staticmethod(races.aim)
    prize = staticmethod(races.prize)
    automatic = staticmethod(races.automatic)
    is_quick = True
    fills_channel = True

    def goal(self, options: Options) -> str:
        if options.rules == "house" or options.length == "full":
            return say("Get rid of every card first.")
        return say_n(
            "Hold fewer cards after {n} round.", "Hold fewer cards after {n} rounds.", options.limit
        )

    def minutes(self, options: Options) -> int:
        if options.rules == "house":
            return HOUSE_MINUTES
        return (
            FULL_MINUTES
            if options.length == "full"
            else min(FULL_MINUTES, round(options.limit * MINUTES_A_ROUND))
        )

    def primer(self, options: Options) -> Sequence[str]:
        return [HOW_ACES_FIT, HOW_STACKS_WORK] if options.rules == "stacks" else [HOW_ACES_FIT]

    def idle_options(self, options: Options, chosen: Collection[str]) -> Sequence[str]:
        if options.rules == "house" and {"length", "limit"} & set(chosen):
            return [say("`length` and `limit` do nothing unless `rules` is `stacks`.")]
        return [IDLE_LIMIT] if "limit" in chosen and options.length == "full" else []

    def table(self, scene: SpitScene) -> Screen:
        return draw(scene)

    def caption(self, scene: SpitScene) -> Sequence[str]:
        return [event_line(scene)]

    def with_cards_named(self, view: View, seat: int, move: str) -> str:
        verb, *places = move.split()
        card = view.rows[seat].tops[int(places[0])] if verb in ("play", "move") else None
        return f"{verb} {card.code}" if card else move

    def advice(self, move: str) -> str:
        verb, _, card = move.partition(" ")
        if verb == "play":
            return say("Play {card}.", card=card)
        if verb == "move":
            return say("Move {card}.", card=card)
        return say("The left pile.") if move == "take 0" else say("The right pile.")

    def amount(self, figure: str, number: int) -> str:
        return say_n("{figure} card left", "{figure} cards left", number, figure=figure)

    def is_worth_hinting(self, view: View, move: str) -> bool:
        return move != "spit"

    def is_at_rest(self, view: View) -> bool:
        return view.is_stuck or view.chooser is not None
