"""/war, and its table."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from bot.draw.screen import Screen
from bot.draw.standing import (
    bar,
    cards_held,
    control_rows,
    flip_goal,
    progress,
    seat_line,
)
from bot.draw.text import dotted
from bot.host.cog import IDLE_LIMIT, GameCog
from bot.host.scene import Scene
from games.races import war as races
from games.rules.war import Event, Options, Shown, View, War
from games.words import joined, say, say_n

WarScene: TypeAlias = Scene[Options, View]

# As many cards as a phone fits on a line, after the words.
CARDS_SHOWN = 5
FLIPS_A_MINUTE = 45
# By the cards laid face down: bigger wars end a match sooner.
FULL_MINUTES = {1: 8, 2: 7, 3: 5}


class WarCog(GameCog[Options, View]):
    game = War
    summary = "War: the higher card takes both, and a tie means war"
    aim = staticmethod(races.aim)
    amount = staticmethod(cards_held)
    is_quick = True

    def goal(self, options: Options) -> str:
        return flip_goal(options)

    def minutes(self, options: Options) -> int:
        in_full = FULL_MINUTES[options.down]
        return (
            in_full
            if options.length == "full"
            else min(in_full, max(1, round(options.limit / FLIPS_A_MINUTE)))
        )

    def idle_options(self, options: Options, chosen: Collection[str]) -> Sequence[str]:
        return [IDLE_LIMIT] if "limit" in chosen and options.length == "full" else []

    def table(self, scene: WarScene) -> Screen:
        view = scene.view
        # A card on the table is still its owner's, or the lead would change with every flip.
        shares = [held + len(laid) for held, laid in zip(view.counts, view.shown, strict=True)]
        return Screen(
            title=dotted(War.title, progress(scene, view.flips, say("final battle"))),
            content=scene.faces.large(*_duel(scene)),
            lines=[
                bar(shares),
                *(
                    seat_line(scene, seat, held, say("to flip") if seat in view.due else "")
                    for seat, held in enumerate(view.counts)
                ),
                _event_line(scene),
                *_battle_lines(scene),
            ],
            rows=control_rows(scene),
        )

    def caption(self, scene: WarScene) -> Sequence[str]:
        return [dotted(joined(" ", _duel(scene)), _event_line(scene))]

    def is_at_rest(self, view: View) -> bool:
        return not any(view.shown)


def _duel(scene: WarScene) -> list[str]:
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
    return [cards[0], sign, cards[1]]


def _event_line(scene: WarScene) -> str:
    view, names = scene.view, scene.names
    match view.event:
        case Event(kind="win") if battle := view.last_battle:
            spoils = sum(map(len, battle.shown))
            if spoils > 2:
                return say_n(
                    "{name} won the war: {n} card!",
                    "{name} won the war: {n} cards!",
                    spoils,
                    name=names[battle.winner],
                )
            return say("{name} won both cards.", name=names[battle.winner])
        case Event(kind="tie") if view.due:
            return say("A tie means **war!** Flip again.")
        case Event(kind="tie"):
            return say("The last cards tied.")
        case Event(seat=seat):
            return say(
                "{name} flipped {card}", name=names[seat], card=scene.faces(view.shown[seat][-1])
            )
    return say("The cards are dealt.") if scene.over else say("You each flip, in either order.")


def _battle_lines(scene: WarScene) -> list[str]:
    """Always two lines, so that the buttons stay where they are. At first, they teach."""
    view = scene.view
    if not view.is_at_war and view.last_battle is None:
        return (
            []
            if scene.over
            else [say("The higher card takes both."), say("Aces are high. **Auto** flips for you.")]
        )
    if view.is_at_war or view.last_battle is None:
        return [
            say("{name} has laid {cards}", name=scene.names[n], cards=_laid(scene, laid))
            for n, laid in enumerate(view.shown)
        ]
    return [
        say("{name} last had {cards}", name=scene.names[n], cards=_laid(scene, laid))
        for n, laid in enumerate(view.last_battle.shown)
    ]


def _laid(scene: WarScene, laid: Shown) -> str:
    faces = [scene.faces(card) if card else scene.faces.back for card in laid[-CARDS_SHOWN:]]
    return joined(" ", ["…" * (len(laid) > CARDS_SHOWN), *faces])
