"""Ratscrew's table. It keeps its height, so that Slap stays under a thumb."""

from functools import lru_cache
from typing import TypeAlias

from bot.draw.screen import BLUE, RED, Button, Screen
from bot.draw.standing import out_line, progress
from bot.draw.text import dotted
from bot.host.scene import Scene
from db.matches import Controls
from games.rules.ratscrew import PATTERN_NAMES, PATTERNS, Options, Pattern, View
from games.words import by_name, joined, say, say_n

RatscrewScene: TypeAlias = Scene[Options, View]

CARDS_SHOWN = 4
EXAMPLES: dict[Pattern, str] = {
    "double": say("double (7 7)"),
    "sandwich": say("sandwich (7 2 7)"),
    "top_bottom": say("top-bottom (same as the first card)"),
    "tens": say("tens (4 6)"),
    "joker": say("joker"),
    "run": say("run (5 6 7 8)"),
    "marriage": say("marriage (K Q)"),
}


@lru_cache(maxsize=64)
def patterns(options: Options) -> str:
    possible = [
        each for each in PATTERNS if each in options.slaps and (options.jokers or each != "joker")
    ]
    if not possible:
        return say("No pattern can be slapped at this table.")
    return say("Slap on: {patterns}.", patterns=joined(", ", (EXAMPLES[each] for each in possible)))


def draw(scene: RatscrewScene) -> Screen:
    view, faces = scene.view, scene.faces
    by_reaction = scene.controls is Controls.REACTION
    slap = Button(scene.tap("slap"), say("👋 Slap 👋 Slap 👋 Slap 👋"), RED)
    pattern, winner = _last_slap(scene)
    is_slap_news = view.event is not None and view.event.kind == "slap"
    aside = pattern if is_slap_news else _sidelined(scene) or pattern
    lines = [_counts(scene), _pile(scene), _event(scene), aside, winner]
    return Screen(
        title=dotted(say("Ratscrew"), progress(scene, view.flips, say("final pile"))),
        content=faces.large(faces.row(view.pile[-CARDS_SHOWN:]) or faces.back),
        lines=[_counts(scene), *_last_slap(scene)[: 2 * bool(view.last_slap)]]
        if scene.over
        else [*lines, _turn(scene)],
        rows=[
            [] if by_reaction else [slap],
            [Button(scene.tap("flip"), say("Flip the next card"), BLUE)],
            [scene.more],
        ],
        footer=joined(" ", [patterns(scene.options), say("Use 👋 below.") if by_reaction else ""]),
    )


def _counts(scene: RatscrewScene) -> str:
    seats = [seat for seat in range(len(scene.names)) if seat not in scene.view.out]
    counts = by_name([scene.names[n] for n in seats], (scene.view.counts[n] for n in seats), " · ")
    return say("Cards: {counts}", counts=counts)


def _pile(scene: RatscrewScene) -> str:
    view = scene.view
    if not view.pile:
        return say("The pile is empty.")
    size = say_n("Pile: {n} card", "Pile: {n} cards", len(view.pile) + view.burnt)
    is_first_needed = "top_bottom" in scene.options.slaps
    return dotted(size, say("first {card}", card=view.pile[0]) if is_first_needed else "")


def _turn(scene: RatscrewScene) -> str:
    view, names = scene.view, scene.names
    if view.turn is None:
        return say("▶ **{name} takes the pile…**", name=names[view.claimant or 0])
    if view.debt is None:
        return say("▶ **{name} to flip**", name=names[view.turn])
    return say_n(
        "▶ **{name} to flip**: owes {creditor} {n} card",
        "▶ **{name} to flip**: owes {creditor} {n} cards",
        view.debt.cards,
        name=names[view.turn],
        creditor=names[view.debt.creditor],
    )


def _event(scene: RatscrewScene) -> str:
    event = scene.view.event
    if event is None:
        return say("The cards are dealt.")
    name, cards = scene.names[event.seat], event.cards
    match event.kind:
        case "flip":
            return say("{name} flipped {card}", name=name, card=scene.view.pile[-1])
        case "slap":
            return say_n(
                "{name} slapped and won {n} card.",
                "{name} slapped and won {n} cards.",
                cards,
                name=name,
            )
        case "miss" if cards:
            return say_n(
                "{name} slapped wrongly: {n} card lost.",
                "{name} slapped wrongly: {n} cards lost.",
                cards,
                name=name,
            )
        case "miss":
            return say("{name} slapped wrongly.", name=name)
        case "take":
            return say_n(
                "{name} took the pile: {n} card.",
                "{name} took the pile: {n} cards.",
                cards,
                name=name,
            )
    return out_line(scene, event.seat)


def _last_slap(scene: RatscrewScene) -> list[str]:
    """Always two lines. Until there has been a slap, they teach."""
    slap, race = scene.view.last_slap, scene.races.get("slap")
    if slap is None:
        return [say("Slap a pattern to win the pile."), say("A, K, Q or J: the next player pays.")]
    name = scene.names[slap.seat]
    how = say("{name} won it.", name=name)
    if race and race.margin_ms is not None:
        margin = (
            say("about {n} ms", n=race.margin_ms)
            if race.estimated
            else say("{n} ms", n=race.margin_ms)
        )
        how = say("{name} won it by {margin}.", name=name, margin=margin)
        if race.rival is not None:
            how = say(
                "{name} beat {rival} to it by {margin}.",
                name=name,
                rival=scene.names[race.rival],
                margin=margin,
            )
    return [
        say("Last slap: {cards} {pattern}", cards=slap.cards, pattern=PATTERN_NAMES[slap.pattern]),
        how,
    ]


def _sidelined(scene: RatscrewScene) -> str:
    """In one line, whoever has no cards but is still in."""
    view = scene.view
    empty = [n for n, held in enumerate(view.counts) if not held and n not in view.out]
    may_return = [scene.names[n] for n in empty if n not in view.barred and scene.options.slap_in]
    names = joined(", ", may_return)
    return say("{names}: no cards, slap to return", names=names) if names else ""
