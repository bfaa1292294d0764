"""Ratscrew's table. It keeps its height, so that Slap stays under a thumb."""

from typing import TypeAlias

from bot.cogs.games.ratscrew.slaps import last_slap_lines, patterns_in_brief
from bot.draw.screen import BLUE, RED, Button, Screen
from bot.draw.standing import PAY_CARDS, flip_line, out_line, progress
from bot.draw.text import bold, dotted, listed
from bot.host.scene import Scene
from db.values.matches import Controls
from games.rules.ratscrew import Options, View
from games.words import by_name, say, say_n

RatscrewScene: TypeAlias = Scene[Options, View]

CARDS_SHOWN = 4
SLAP_SHOWN_FOR = 3
"""Flips, after which the patterns take the last slap's place again."""


def draw(scene: RatscrewScene) -> Screen:
    view, faces = scene.view, scene.faces
    slap = Button(scene.tap("slap"), say("👋 Slap 👋 Slap 👋 Slap 👋"), RED)
    return Screen(
        title=dotted(say("Ratscrew"), progress(scene, view.flips, say("final pile"))),
        content=faces.large(faces.row(view.pile[-CARDS_SHOWN:]) or faces.back),
        lines=[_counts(scene), *_last_slap(scene)] if scene.over else _lines_in_play(scene),
        rows=[
            [] if scene.controls is Controls.REACTION else [slap],
            [Button(scene.tap("flip"), say("Flip the next card"), BLUE)],
            [scene.more],
        ],
    )


def last_move(scene: RatscrewScene) -> tuple[str, ...]:
    event = scene.view.event
    return _last_slap(scene) if event and event.kind == "slap" else (_event(scene),)


def _lines_in_play(scene: RatscrewScene) -> list[str]:
    view = scene.view
    is_slap_recent = view.last_slap and view.flips < view.last_slap.flips + SLAP_SHOWN_FOR
    patterns = patterns_in_brief(scene.options, scene.controls is Controls.REACTION)
    aside = _left_behind(scene) or _sidelined(scene)
    news = [_event(scene), aside or PAY_CARDS]
    if len(view.counts) == 2:
        # Two players seldom need the second line, so it borrows the first when that says least.
        is_dull = view.event is None or (aside and view.event.kind == "flip")
        news = news[1:] if is_dull else news[:1]
    slaps = _last_slap(scene) if is_slap_recent else patterns
    return [_counts(scene), _pile(scene), *news, *slaps, _turn(scene)]


def _counts(scene: RatscrewScene) -> str:
    seats = [seat for seat in range(len(scene.names)) if seat not in scene.view.out]
    figures = [bold(str(scene.view.counts[seat])) for seat in seats]
    counts = by_name([scene.names[seat] for seat in seats], figures, " · ")
    return say("Cards: {counts}", counts=counts)


def _pile(scene: RatscrewScene) -> str:
    view = scene.view
    cards = len(view.pile) + view.burnt + view.left_behind
    if not cards:
        return say("The pile is empty.")
    size = say_n("Pile: {n} card", "Pile: {n} cards", cards)
    is_first_needed = view.pile and "top_bottom" in scene.options.slaps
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
            return flip_line(name, scene.view.pile[-1])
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
        case "miss" if event.seat in scene.view.barred:
            return say("{name} slapped wrongly: no more slaps.", name=name)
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


def _last_slap(scene: RatscrewScene) -> tuple[str, ...]:
    slap = scene.view.last_slap
    return last_slap_lines(slap, scene.races.get("slap"), scene.names) if slap else ()


def _left_behind(scene: RatscrewScene) -> str:
    """What has become of the cards of those who have left, until the pile is won."""
    view = scene.view
    if not view.leavers:
        return ""
    return say_n(
        "The pile has {n} card from {names}.",
        "The pile has {n} cards from {names}.",
        view.left_behind,
        names=listed([scene.names[seat] for seat in view.leavers]),
    )


def _sidelined(scene: RatscrewScene) -> str:
    """In one line, whoever has no cards but is still in."""
    view = scene.view
    empty = [n for n, held in enumerate(view.counts) if not held and n not in view.out]
    may_return = [scene.names[n] for n in empty if n not in view.barred and scene.options.slap_in]
    names = listed(may_return)
    return say("{names}: no cards, slap to return", names=names) if names else ""
