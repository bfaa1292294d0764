"""/ratscrew."""

from collections.abc import Collection, Sequence
from typing import Any, Literal

import discord
from discord import app_commands

from bot.click import Refusal
from bot.cogs.games.ratscrew.table import RatscrewScene, draw, patterns
from bot.draw.options import read_value
from bot.draw.screen import Screen
from bot.draw.standing import flip_goal, flip_limit
from bot.host.cog import (
    IDLE_LIMIT,
    LEVEL,
    OPPONENT,
    RATED,
    Automatic,
    ControlsChoice,
    GameCog,
    LevelChoice,
    Request,
    Sight,
)
from games.game import Length
from games.rules.ratscrew import PATTERN_NAMES, Options, Ratscrew, View
from games.words import joined, say, say_n

CLAIM_SECONDS = 1.5
FLIPS_A_MINUTE = 40


class RatscrewCog(GameCog[Options, View]):
    game = Ratscrew
    is_quick = True
    fills_channel = True
    reaction = ("👋", "slap")
    reflex_tap = "slap"
    idle_move = "flip"
    last_taps = ("flip",)

    @app_commands.command(description="Egyptian Ratscrew: flip, spot the pattern, slap first")
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: most cards after the flip limit. full: until one player has them all",
        rules="house: one chance and all seven patterns. classic: graded, doubles and sandwiches",
        level=LEVEL,
        rated=RATED,
        slap_by="Allow only the Slap button, or only the 👋 reaction",
        chances="Cards owed for a pay card. one: 1. graded: ace 4, king 3, queen 2, jack 1",
        slaps="Any of: double, sandwich, top-bottom, tens, joker, run, marriage",
        jokers="Add two jokers",
        wrap="Let a run go round the corner, as in Q K A 2",
        slap_in="Let a player with no cards slap back in",
        burn="Cards lost for a wrong slap",
        limit="Flips in a short match",
        handicap="Give a head start to whoever's slaps come late. The match is not rated",
    )
    async def ratscrew(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        rules: Literal["house", "classic"] | None = None,
        level: LevelChoice | None = None,
        rated: bool = True,
        slap_by: ControlsChoice = "both",
        chances: Literal["one", "graded"] | None = None,
        slaps: str | None = None,
        jokers: bool | None = None,
        wrap: bool | None = None,
        slap_in: bool | None = None,
        burn: app_commands.Range[int, 0, 3] | None = None,
        limit: app_commands.Range[int, 1] | None = None,
        handicap: bool = False,
    ) -> None:
        house_rules = {
            "length": length,
            "rules": rules,
            "chances": chances,
            "slaps": slaps and read_value(Ratscrew, "slaps", slaps),
            "jokers": jokers,
            "wrap": wrap,
            "slap_in": slap_in,
            "burn": burn,
            "limit": limit,
        }
        request = Request(
            house_rules, opponent, level, rated=rated, controls=slap_by, handicap=handicap
        )
        await self.open_table(interaction, request)

    def goal(self, options: Options) -> str:
        return flip_goal(options)

    def minutes(self, options: Options) -> int:
        in_full = 15 if options.chances == "one" else 8
        return (
            in_full if options.length == "full" else max(1, round(options.limit / FLIPS_A_MINUTE))
        )

    def primer(self, options: Options) -> Sequence[str]:
        return [patterns(options)]

    def house_rule(self, option: str, value: Any) -> str:
        match option, value:
            case "rules", "classic":
                return say("the classic game")
            case "rules", _:
                return say("the house game")
            case "chances", "one":
                return say("each pay card costs one card")
            case "chances", _:
                return say("an ace costs 4 cards, a king 3, a queen 2 and a jack 1")
            case "slaps", _:
                return say(
                    "patterns: {patterns}",
                    patterns=joined(", ", map(PATTERN_NAMES.__getitem__, value)) or "–",
                )
            case "jokers", _:
                return say("with two jokers") if value else say("no jokers")
            case "wrap", _:
                return say("runs may turn the corner") if value else say("runs stop at the ace")
            case "slap_in", _:
                return say("you may slap back in") if value else say("no slapping back in")
            case "burn", 0:
                return say("a wrong slap costs nothing")
            case "burn", _:
                return say_n("a wrong slap costs {n} card", "a wrong slap costs {n} cards", value)
            case "limit", _:
                return flip_limit(value)
        return super().house_rule(option, value)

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

    def advice(self, move: str) -> str:
        return {"flip": say("flip"), "slap": say("slap")}[move]

    def is_worth_hinting(self, view: View, move: str) -> bool:
        return move == "flip" or (move == "slap" and view.pattern is not None)

    def is_at_rest(self, view: View) -> bool:
        return not view.pile

    def aim(self, sight: Sight[View], seat: int, action: str) -> str:
        seen, now = sight.seen, sight.now
        if (seen.flips, seen.piles_won) != (now.flips, now.piles_won):
            if action == "slap":
                raise Refusal(
                    say("Too late: that card had been covered or won. That costs you nothing.")
                )
            raise Refusal(say("The pile had just changed. Look, then flip."))
        if action == "slap" and not now.pattern and any(view.pattern for view in sight.lately):
            raise Refusal(say("Too late: that pattern had just gone. That costs you nothing."))
        return action

    def prize(self, view: View, seat: int, action: str) -> str | None:
        # A flip or a take waits in the window too, so that a slap made before it still wins.
        is_possible = action != "flip" or seat == view.turn
        return action if view.pattern and is_possible else None

    def automatic(self, view: View) -> Automatic | None:
        return None if view.claimant is None else Automatic(view.claimant, "take", CLAIM_SECONDS)
