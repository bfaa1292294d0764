"""Spit's table: the two piles, and a row of buttons for each seat."""

from dataclasses import replace
from typing import TypeAlias

from bot.draw.screen import BLUE, GREEN, Button, Screen
from bot.draw.standing import DOTS
from bot.draw.text import dotted
from bot.host.scene import Scene
from db.values.matches import Pack
from games.margins import dead_heat
from games.races.spit import countdown, prize_name, slot_action
from games.rules.spit.game import Options, Spit
from games.rules.spit.view import Moved, Played, Shared, Spat, View
from games.words import by_name, joined, say, say_n

SpitScene: TypeAlias = Scene[Options, View]

STYLES = (BLUE, GREEN)


def draw(scene: SpitScene) -> Screen:
    view, is_stacks = scene.view, scene.options.rules == "stacks"
    seats, faces = range(len(view.rows)), scene.faces
    return Screen(
        title=dotted(Spit.title, _round(scene) if is_stacks and not scene.over else ""),
        content=faces.large(faces.row(view.piles))
        if any(view.piles)
        else faces.large(faces.back, faces.back),
        lines=[
            *(line for seat in seats for line in _seat_lines(scene, seat)),
            event_line(scene),
            *([] if scene.over or scene.is_paused else [_call(scene)]),
        ],
        rows=[
            *(_card_buttons(scene, seat) for seat in seats),
            _pile_buttons(scene) if is_stacks else [],
            [scene.more],
        ],
    )


def _round(scene: SpitScene) -> str:
    number = scene.view.rounds + 1
    if scene.options.length == "full":
        return say("round {n}", n=number)
    return say("round {n} of {limit}", n=number, limit=scene.options.limit)


def _seat_lines(scene: SpitScene, seat: int) -> list[str]:
    row, name = scene.view.rows[seat], scene.names[seat]
    if seat == 0:
        held = say_n(
            "{name} (blue): **{n}** card left",
            "{name} (blue): **{n}** cards left",
            row.cards_left,
            name=name,
        )
    else:
        held = say_n(
            "{name} (green): **{n}** card left",
            "{name} (green): **{n}** cards left",
            row.cards_left,
            name=name,
        )
    line = joined(" ", [DOTS[seat], held])
    if scene.options.rules == "house" or scene.over:
        return [line]
    depths = " ".join(map(str, row.depths))
    return [line, say("Stacks: `{depths}` cards · stock {n}", depths=depths, n=row.stock)]


def event_line(scene: SpitScene) -> str:
    view, names, faces = scene.view, scene.names, scene.faces
    match view.event:
        case Played(seat, pile):
            name, card = names[seat], faces(view.piles[pile])
            race = scene.races.get(prize_name(view, pile, view.pile_sizes[pile] - 1))
            if race and race.margin_ms == 0:
                return dead_heat(name)
            if race and race.margin_ms:
                return say(
                    "{name} played {card}, first by {n} ms", name=name, card=card, n=race.margin_ms
                )
            if pile == 0:
                return say("{name} put {card} on the left", name=name, card=card)
            return say("{name} put {card} on the right", name=name, card=card)
        case Moved(seat, slot):
            return say(
                "{name} moved {card} to a gap",
                name=names[seat],
                card=faces(view.rows[seat].tops[slot]),
            )
        case Spat(seats) if view.rounds or max(view.pile_sizes) > 1:
            return say(
                "Spit! New on the piles: {cards}",
                cards=faces.row(view.piles[seat] for seat in seats),
            )
        case Shared(taken):
            return say("Cards picked up: {counts}", counts=by_name(names, taken, " · "))
    if view.rounds or scene.over:
        return say("The cards are dealt.")
    return say("Tap a card 1 above or below a pile.")


def _call(scene: SpitScene) -> str:
    """Whom the table is waiting for."""
    view = scene.view
    if view.chooser is not None:
        return say("▶ **{name}: take the smaller pile.**", name=scene.names[view.chooser])
    if view.is_stuck and any(view.piles):
        return say("▶ **Stuck: new piles in {n} s…**", n=countdown(view))
    if view.is_stuck:
        return say("▶ **Get ready: it starts in {n} s…**", n=countdown(view))
    able = [seat for seat in range(len(view.rows)) if view.moves(seat)]
    if len(able) > 1:
        return say("▶ **Both can move. Go!**")
    if any(view.piles_for(able[0], slot) for slot in view.slots()):
        return say("▶ **{name} can play.**", name=scene.names[able[0]])
    return say("▶ **{name}: tap a stack to fill the gap.**", name=scene.names[able[0]])


def _card_buttons(scene: SpitScene, seat: int) -> list[Button]:
    """A slot that is empty for good stays only as long as it keeps another card in its place."""
    tops, slots = scene.view.rows[seat].tops, list(scene.view.slots())
    while scene.options.rules == "house" and slots and tops[slots[-1]] is None:
        slots.pop()
    buttons = [_slot_button(scene, seat, slot) for slot in slots]
    if scene.faces.pack is not Pack.WORDS:
        return buttons
    # A screen reader gives a button's label, and not its colour.
    return [replace(each, label=joined(" ", [DOTS[seat], each.label])) for each in buttons]


def _slot_button(scene: SpitScene, seat: int, slot: int) -> Button:
    tap, card = scene.tap(slot_action(seat, slot)), scene.view.rows[seat].tops[slot]
    if card is None:
        return scene.faces.gap_button(tap, STYLES[seat])
    return scene.faces.button(tap, card, style=STYLES[seat], enabled=scene.view.chooser is None)


def _pile_buttons(scene: SpitScene) -> list[Button]:
    """They are there all through the round, so that nothing moves when the time comes."""
    view = scene.view
    buttons = []
    for pile, size in enumerate(view.pile_sizes):
        tap = scene.tap(f"take {pile}")
        if view.chooser is None:
            label = say_n("Pile of {n} card", "Pile of {n} cards", size)
            buttons.append(Button(tap, label, enabled=False))
        else:
            label = say_n("Take {n} card", "Take {n} cards", size)
            buttons.append(Button(tap, label, STYLES[view.chooser]))
    return buttons
