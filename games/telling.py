"""A match told in words, for a person to read."""

from collections.abc import Sequence

from games.cards import read_cards
from games.errors import BadDeal
from games.log import RESIGN, TIMEOUT, Deal
from games.position import Position
from games.record import Step
from games.words import joined, say, say_in


def tell_step(step: Step, names: Sequence[str]) -> str:
    entry = step.entry
    if isinstance(entry, Deal):
        is_new = step.before.is_between_deals
        what = say_in("the cards are dealt", "Deal.") if is_new else say("The pile is shuffled.")
        return joined("\n", [what, *_tell_layout(entry, names)])
    if entry.move == RESIGN:
        return say("{name} resigns.", name=names[entry.seat])
    if entry.move == TIMEOUT:
        return say("{name} runs out of time.", name=names[entry.seat])
    return step.after.game.tell(step.before.state, entry, step.after.state, names)


def tell_result(position: Position, names: Sequence[str]) -> str:
    scores = position.game.scores(position.state)
    score = ", ".join(f"{name} {points}" for name, points in zip(names, scores, strict=True))
    if position.outcome is None:
        return f"The match goes on. {score}."
    winners = " and ".join(names[seat] for seat in position.outcome.winners)
    verb = "wins" if len(position.outcome.winners) == 1 else "win"
    return f"{f'{winners} {verb}' if winners else 'A draw'}. {position.outcome.reason} {score}."


def _tell_layout(deal: Deal, names: Sequence[str]) -> list[str]:
    lines = []
    for key, value in deal.layout.items():
        # The rules pass over keys that they do not know, so those may hold anything.
        try:
            if isinstance(value, list) and len(value) == len(names):
                told = [
                    _of_seat(key, name, _cards(part))
                    for name, part in zip(names, value, strict=True)
                ]
            elif type(value) is int and 0 <= value < len(names):
                told = [_of_deal(key, names[value])]
            else:
                told = [_of_deal(key, _cards(value))]
        except BadDeal:
            continue
        if key.isidentifier():
            lines += told
    return lines


def _of_seat(key: str, name: str, cards: str) -> str:
    known = {
        "hands": say("{name}: {cards}", name=name, cards=cards),
        "piles": say("{name}'s piles: {cards}", name=name, cards=cards),
    }
    return known.get(key) or joined("", [name, f"'s {key}: ", cards])


def _of_deal(key: str, value: str) -> str:
    known = {
        "trump": say("Trump: {card}", card=value),
        "stock": say("Stock: {cards}", cards=value),
        "upcard": say("Turned up: {card}", card=value),
        "starter": say("Turned up: {card}", card=value),
        "talon": say("Talon: {cards}", cards=value),
        "leader": say("Leader: {name}", name=value),
        "elder": say("First to play: {name}", name=value),
    }
    return known.get(key) or joined("", [f"{key.capitalize()}: ", value])


def _cards(part: object) -> str:
    return joined(" | ", map(read_cards, part if isinstance(part, list) else [part]))
