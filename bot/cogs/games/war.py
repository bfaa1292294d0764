"""/war, and its table."""

from typing import TypeAlias

import discord
from discord import app_commands

from bot.click import Refusal
from bot.draw.screen import Screen
from bot.draw.standing import DOTS, bar, controls, seat_line
from bot.draw.text import count
from bot.host.cog import OPPONENT, GameCog, Request, Sight
from bot.host.scene import Scene
from games.game import Length
from games.rules.war import Event, Options, Shown, View, War

WarScene: TypeAlias = Scene[Options, View]

# As many cards as a phone fits on a line.
FACES_SHOWN, LABELS_SHOWN = 9, 5
FLIPS_A_MINUTE = 45
# By the cards laid face down: bigger wars end a match sooner.
FULL_MINUTES = {1: 8, 2: 7, 3: 5}


class WarCog(GameCog[Options, View]):
    game = War
    is_quick = True

    @app_commands.command(description="War: the higher card takes both, and a tie means war")
    @app_commands.guild_only()
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: most cards after the flip limit. full: until one player has them all",
        down="Cards laid face down in a war",
        jokers="Add two jokers, which beat aces",
        limit="Flips by both players together in a short match",
    )
    async def war(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        down: app_commands.Range[int, 1, 3] | None = None,
        jokers: bool | None = None,
        limit: app_commands.Range[int, 1] | None = None,
    ) -> None:
        house_rules = {"length": length, "down": down, "jokers": jokers, "limit": limit}
        await self.open_table(interaction, Request(house_rules, opponent))

    def length(self, options: Options) -> str:
        in_full = FULL_MINUTES[options.down]
        if options.length == "full":
            return f"Win every card: about {in_full} minutes, but sometimes far longer."
        minutes = min(in_full, max(1, round(options.limit / FLIPS_A_MINUTE)))
        return f"Most cards after {count(options.limit, 'flip')}: about {count(minutes, 'minute')}."

    def table(self, scene: WarScene) -> Screen:
        view = scene.view
        limit = f"/{scene.options.limit}" if scene.options.length == "short" else ""
        # A card on the table is still its owner's, or the lead would change with every flip.
        shares = [held + len(laid) for held, laid in zip(view.counts, view.shown, strict=True)]
        return Screen(
            title=f"War · flip {view.flips}{limit}",
            content=_duel(scene),
            lines=[
                bar(shares),
                *(
                    seat_line(scene, seat, held, "to flip" * (seat in view.due))
                    for seat, held in enumerate(view.counts)
                ),
                _event_line(scene),
                *_battle_lines(scene),
            ],
            rows=[controls(scene)],
            footer="Blue's card is on the left",
        )

    def is_at_rest(self, view: View) -> bool:
        return not any(view.shown)

    def aim(self, sight: Sight[View], seat: int, action: str) -> str:
        # The other seat's flip alone is no reason to refuse, since both may flip at once.
        if (sight.seen.battles, sight.seen.wars) != (sight.now.battles, sight.now.wars):
            raise Refusal("Both cards had just been turned. Look, then flip.")
        return action


def _duel(scene: WarScene) -> str:
    """The two cards that fight, with the verdict between them."""
    view, faces = scene.view, scene.faces
    cards, sign = [faces.back, faces.back], "🆚"
    match view.event:
        case Event(kind="win") if battle := view.last_battle:
            cards, sign = [faces(laid[-1]) for laid in battle.shown], "👈👉"[battle.winner]
        case Event(kind="tie"):
            cards, sign = [faces(laid[-1]) for laid in view.shown], "💥"
        case Event(seat=seat):
            cards[seat] = faces(view.shown[seat][-1])
            sign = "💥" if view.is_at_war else sign
    return faces.large(cards[0], sign, cards[1])


def _event_line(scene: WarScene) -> str:
    view = scene.view
    match view.event:
        case Event(kind="win") if battle := view.last_battle:
            spoils = sum(map(len, battle.shown))
            won = f"won the war: {spoils} cards!" if spoils > 2 else "won the battle."
            return f"{scene.names[battle.winner]} {won}"
        case Event(kind="tie") if view.due:
            again = "Another tie" if sum(map(len, view.shown)) > 2 else "A tie"
            return f"{again}: **war!** {scene.options.down} down, 1 up."
        case Event(kind="tie"):
            return "The last cards tied."
        case Event(seat=seat):
            return f"{scene.names[seat]} {'went to war' if view.is_at_war else 'flipped'}."
    return "The cards are dealt."


def _battle_lines(scene: WarScene) -> list[str]:
    """Always three lines, so that the buttons stay where they are."""
    view = scene.view
    shown: tuple[Shown, ...] = ((), ())
    heading = "No battle yet"
    if view.is_at_war:
        heading, shown = f"This war: {sum(map(len, view.shown))} cards at stake", view.shown
    elif battle := view.last_battle:
        heading, shown = f"Last battle, to {scene.names[battle.winner]}", battle.shown
    return [heading, *(f"{DOTS[seat]} {_laid(scene, laid)}" for seat, laid in enumerate(shown))]


def _laid(scene: WarScene, laid: Shown) -> str:
    room = FACES_SHOWN if scene.faces.emoji else LABELS_SHOWN
    faces = [scene.faces(card) if card else scene.faces.back for card in laid[-room:]]
    return "…" * (len(laid) > room) + (" ".join(faces) or scene.faces(None))
