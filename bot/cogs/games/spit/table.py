"""Spit's table: the two piles, and a row of buttons for each seat."""

from typing import TypeAlias

from bot.cogs.games.spit.taps import prize_name, slot_action
from bot.draw.art import GAP
from bot.draw.screen import BLUE, GREEN, Button, Screen
from bot.draw.standing import DOTS
from bot.host.scene import Scene
from games.rules.spit import PILE_NAMES, Moved, Options, Played, Shared, Spat, View

SpitScene: TypeAlias = Scene[Options, View]

STYLES = (BLUE, GREEN)


def countdown(view: View) -> int:
    """Seconds until a stuck table spits. A new round has a whole layout to be read first."""
    return 2 if any(view.piles) else 4


def draw(scene: SpitScene) -> Screen:
    view, is_stacks = scene.view, scene.options.rules == "stacks"
    seats = range(len(view.rows))
    return Screen(
        title=_title(scene) if is_stacks else "Spit · one higher or lower",
        content=scene.faces.large(scene.faces.row(view.piles)),
        lines=[
            *(line for seat in seats for line in _seat_lines(scene, seat)),
            _event_line(scene),
            *([] if scene.over else [_call(scene)]),
        ],
        rows=[
            *([_slot_button(scene, seat, slot) for slot in view.slots()] for seat in seats),
            [*(_pile_buttons(scene) if is_stacks else ()), scene.more],
        ],
        footer="One higher or lower" if is_stacks else "An ace fits a king or a 2",
    )


def _title(scene: SpitScene) -> str:
    view = scene.view
    # A match that was played out has no round after its last.
    has_round = any(any(row.tops) for row in view.rows)
    limit = f"/{scene.options.limit}" if scene.options.length == "short" else ""
    return f"Spit · round {view.rounds + has_round}{limit}"


def _seat_lines(scene: SpitScene, seat: int) -> list[str]:
    row = scene.view.rows[seat]
    line = f"{DOTS[seat]} {scene.names[seat]} · **{row.cards_left}** left"
    if scene.options.rules == "house" or scene.over:
        return [line]
    return [line, f"Stacks `{' '.join(map(str, row.depths))}` · stock {row.stock}"]


def _event_line(scene: SpitScene) -> str:
    view, names, faces = scene.view, scene.names, scene.faces
    match view.event:
        case Played(seat, pile):
            race = scene.races.get(prize_name(view, pile, view.pile_sizes[pile] - 1))
            if race and race.margin_ms is not None:
                return f"{names[seat]} {faces(view.piles[pile])} first by {race.margin_ms} ms"
            return f"{names[seat]} put {faces(view.piles[pile])} on the {PILE_NAMES[pile]}"
        case Moved(seat, slot):
            return f"{names[seat]} moved {faces(view.rows[seat].tops[slot])} to a gap"
        case Spat(seats):
            return f"Spit! {faces.row(view.piles[seat] for seat in seats)}"
        case Shared(taken):
            return f"Round {view.rounds}: {DOTS[0]} took {taken[0]}, {DOTS[1]} took {taken[1]}"
    return "The cards are dealt."


def _call(scene: SpitScene) -> str:
    """Whom the table is waiting for."""
    view = scene.view
    if view.chooser is not None:
        return f"**{scene.names[view.chooser]}: take a pile.**"
    if view.is_stuck:
        return f"**{'Stuck' if any(view.piles) else 'Get ready'}: spit in {countdown(view)} s…**"
    able = [seat for seat in range(len(view.rows)) if view.moves(seat)]
    if len(able) > 1:
        return "**Both can move. Go!**"
    can_play = any(view.piles_for(able[0], slot) for slot in view.slots())
    return f"**{scene.names[able[0]]}{' can play' if can_play else ': fill the gap'}.**"


def _slot_button(scene: SpitScene, seat: int, slot: int) -> Button:
    tap, card = scene.tap(slot_action(seat, slot)), scene.view.rows[seat].tops[slot]
    if card is None:
        # As wide as a card, or the buttons beside it would move.
        gap = scene.faces.emoji.get(GAP)
        return Button(tap, "" if gap else "– –", STYLES[seat], gap, enabled=False)
    return scene.faces.button(tap, card, style=STYLES[seat], enabled=scene.view.chooser is None)


def _pile_buttons(scene: SpitScene) -> list[Button]:
    """They are there all through the round, so that nothing moves when the time comes."""
    view = scene.view
    return [
        Button(scene.tap(f"take {pile}"), f"{PILE_NAMES[pile].capitalize()}: {size}", enabled=False)
        if view.chooser is None
        else Button(scene.tap(f"take {pile}"), f"Take {size}", STYLES[view.chooser])
        for pile, size in enumerate(view.pile_sizes)
    ]
