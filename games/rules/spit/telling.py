"""A move in words, for a replay."""

from collections.abc import Sequence

from games.log import Move
from games.margins import dead_heat
from games.rules.spit.state import State
from games.words import by_name, joined, say, say_in, say_n

SIDES = (say_in("pile", "left"), say_in("pile", "right"))


def tell(before: State, move: Move, after: State, names: Sequence[str]) -> str:
    sequel = ""
    if after.chooser is not None:
        name = names[after.chooser]
        sequel = say("{name} has cleared every stack, and chooses a pile.", name=name)
        if after.sides[after.chooser].in_slots:
            sequel = say("Nobody can move, so {name} chooses a pile.", name=name)
    elif not after.dealt:
        held = by_name(names, (len(side.cards) for side in after.sides))
        sequel = say("Round {n} ends. Cards left: {scores}.", n=after.rounds, scores=held)
    return joined("\n", [_deed(before, move, names[move.seat]), sequel])


def _deed(state: State, move: Move, name: str) -> str:
    verb, *places = move.move.split()
    slots = state.sides[move.seat].slots
    match verb, [int(place) for place in places]:
        case "play", [slot, pile]:
            card, top, side = slots[slot][0], state.piles[pile][0], SIDES[pile]
            lead = move.race.margin_ms if move.race else None
            if lead:
                return say(
                    "{name} plays {card} on {top} ({side}), first by {n} ms.",
                    name=name,
                    card=card,
                    top=top,
                    side=side,
                    n=lead,
                )
            played = say(
                "{name} plays {card} on {top} ({side}).", name=name, card=card, top=top, side=side
            )
            return joined(" ", [played, dead_heat(name) if lead == 0 else ""])
        case "move", [slot, _]:
            card, under, *_ = slots[slot]
            return say(
                "{name} moves {card} to a gap, and turns {under}.",
                name=name,
                card=card,
                under=under,
            )
        case "take", [0]:
            return say_n(
                "{name} takes the left pile: {n} card.",
                "{name} takes the left pile: {n} cards.",
                len(state.piles[0]),
                name=name,
            )
        case "take", [1]:
            return say_n(
                "{name} takes the right pile: {n} card.",
                "{name} takes the right pile: {n} cards.",
                len(state.piles[1]),
                name=name,
            )
    left, right = (side.stock[:1] for side in state.sides)
    if left and right:
        return say("Spit: {left} on the left, {right} on the right.", left=left, right=right)
    return (
        say("Spit: {card} on the left.", card=left)
        if left
        else say("Spit: {card} on the right.", card=right)
    )
