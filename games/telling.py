"""A match told in words, for a person to read."""

from collections.abc import Sequence

from games.cards import labels, read_cards
from games.errors import BadDeal
from games.log import RESIGN, TIMEOUT, Deal
from games.position import Position
from games.record import Step


def tell_step(step: Step, names: Sequence[str]) -> str:
    entry = step.entry
    if isinstance(entry, Deal):
        return "\n".join(["Deal.", *_tell_layout(entry, names)])
    if entry.move == RESIGN:
        return f"{names[entry.seat]} resigns."
    if entry.move == TIMEOUT:
        return f"{names[entry.seat]} runs out of time."
    return step.after.game.tell(step.before.state, entry, step.after.state, names)


def tell_result(position: Position, names: Sequence[str]) -> str:
    scores = position.game.scores(position.state)
    score = ", ".join(f"{name} {points}" for name, points in zip(names, scores, strict=True))
    if position.outcome is None:
        return f"The match goes on. {score}."
    winners = " and ".join(names[seat] for seat in position.outcome.winners)
    return f"{f'{winners} wins' if winners else 'A draw'}. {position.outcome.reason} {score}."


def _tell_layout(deal: Deal, names: Sequence[str]) -> list[str]:
    lines = []
    for key, value in deal.layout.items():
        # The rules pass over keys that they do not know, so those may hold anything.
        try:
            if isinstance(value, list) and len(value) == len(names):
                what = "" if key == "hands" else f"'s {key}"
                told = [
                    f"{name}{what}: {_cards(part)}" for name, part in zip(names, value, strict=True)
                ]
            elif type(value) is int and 0 <= value < len(names):
                told = [f"{key.capitalize()}: {names[value]}"]
            else:
                told = [f"{key.capitalize()}: {_cards(value)}"]
        except BadDeal:
            continue
        if key.isidentifier():
            lines += told
    return lines


def _cards(part: object) -> str:
    groups = part if isinstance(part, list) else [part]
    return " | ".join(labels(read_cards(group)) for group in groups)
