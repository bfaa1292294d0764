"""/ratscrew, and its table."""

from typing import Literal, TypeAlias

import discord
from discord import app_commands

from bot.click import Refusal
from bot.draw.options import read_value
from bot.draw.screen import BLUE, RED, Button, Screen
from bot.draw.text import count
from bot.host.cog import (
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
from bot.host.scene import Scene
from db.matches import Controls
from games.game import Length
from games.rules.ratscrew import PATTERN_NAMES, Options, Ratscrew, View

RatscrewScene: TypeAlias = Scene[Options, View]

CLAIM_SECONDS = 1.5
CARDS_SHOWN = 4


class RatscrewCog(GameCog[Options, View]):
    game = Ratscrew
    is_quick = True
    fills_channel = True
    reaction = ("👋", "slap")
    last_taps = ("flip",)

    @app_commands.command(description="Egyptian Ratscrew: flip, spot the pattern, slap first")
    @app_commands.guild_only()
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
        request = Request(house_rules, opponent, level, rated=rated, controls=slap_by)
        await self.open_table(interaction, request)

    def length(self, options: Options) -> str:
        if options.length == "full":
            minutes = 15 if options.chances == "one" else 8
            return f"Win every card: about {minutes} minutes for two, far longer for more."
        minutes = max(1, round(options.limit / 40))
        return f"Most cards after {count(options.limit, 'flip')}: about {count(minutes, 'minute')}."

    def table(self, scene: RatscrewScene) -> Screen:
        view, faces = scene.view, scene.faces
        limit = f"/{scene.options.limit}" if scene.options.length == "short" else ""
        first = faces(view.pile[0] if view.pile else None)
        slap = Button(scene.tap("slap"), "👋 Slap 👋 Slap 👋 Slap 👋", RED)
        by_reaction = scene.controls is Controls.REACTION
        return Screen(
            title=f"Ratscrew · flip {view.flips}{limit}",
            content=faces.large(faces.row(((None,) * CARDS_SHOWN + view.pile)[-CARDS_SHOWN:])),
            lines=[
                f"First {first} · pile {len(view.pile)} · burnt {view.burnt}",
                *(_seat_line(scene, seat) for seat in range(len(view.counts))),
                _event_line(scene),
                *_slap_lines(scene),
            ],
            rows=[
                [] if by_reaction else [slap],
                [Button(scene.tap("flip"), "Flip the next card", BLUE), scene.more],
            ],
            footer="Slap with 👋 below" if by_reaction else "Newest card on the right",
        )

    def is_at_rest(self, view: View) -> bool:
        return not view.pile

    def aim(self, sight: Sight[View], seat: int, action: str) -> str:
        seen, now = sight.seen, sight.now
        if (seen.flips, seen.piles_won) != (now.flips, now.piles_won):
            if action == "slap":
                raise Refusal("Too late: that card had been covered or won. Nothing is burnt.")
            raise Refusal("The pile had just changed. Look, then flip.")
        if action == "slap" and not now.pattern and any(view.pattern for view in sight.lately):
            raise Refusal("Too late: that pattern had just gone. Nothing is burnt.")
        return action

    def prize(self, view: View, seat: int, action: str) -> str | None:
        # A flip or a take waits in the window too, so that a slap made before it still wins.
        return action if view.pattern else None

    def automatic(self, view: View) -> Automatic | None:
        return None if view.claimant is None else Automatic(view.claimant, "take", CLAIM_SECONDS)


def _seat_line(scene: RatscrewScene, seat: int) -> str:
    view = scene.view
    line = f"{scene.names[seat]} {view.counts[seat]}"
    if seat in view.out:
        return f"{scene.names[seat]} · out"
    if scene.over:
        return line
    if seat == view.turn:
        return f"**{line} · {f'to flip, owes {view.debt.cards}' if view.debt else 'to flip'}**"
    if seat == view.claimant:
        return f"**{line} · takes the pile…**"
    return f"{line} · may not slap" if seat in view.barred else line


def _event_line(scene: RatscrewScene) -> str:
    event = scene.view.event
    if event is None:
        return "The cards are dealt."
    cards = count(event.cards, "card")
    did = {
        "flip": "flipped",
        "slap": f"slapped and won {cards}",
        "miss": f"missed and burnt {cards}",
        "take": f"took {cards}",
        "leave": "left the match",
    }
    return f"{scene.names[event.seat]} {did[event.kind]}."


def _slap_lines(scene: RatscrewScene) -> list[str]:
    """Always two lines, so that the buttons do not move when the first slap is made."""
    slap, race = scene.view.last_slap, scene.races.get("slap")
    if slap is None:
        return [f"Last slap {scene.faces(None)}", "Nobody yet"]
    margin = ", unopposed"
    if race and race.margin_ms is not None:
        margin = f" by {'about ' * race.estimated}{race.margin_ms} ms"
    return [
        f"Last slap {scene.faces.row(slap.cards)} {PATTERN_NAMES[slap.pattern]}",
        f"{scene.names[slap.seat]}{margin}",
    ]
