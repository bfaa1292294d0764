"""What the quick games' tables share: who is ahead, who is to flip, and how far they have got."""

from collections.abc import Sequence
from typing import Any

from bot.draw.endings import departure
from bot.draw.screen import BLUE, Button, Row
from bot.draw.text import bold, dotted
from bot.draw.viewpoint import Viewpoint
from games.cards import Card
from games.paycards import GRADED
from games.words import joined, say, say_n

DOTS = "🔵🟢🔴🟡🟣🟠"
SQUARES = "🟦🟩🟥🟨🟪🟧"
BAR_WIDTH = 10
PAY_CARDS = say("A, K, Q or J: the next player pays.")


def bar(shares: Sequence[int]) -> str:
    """Each seat has its share of the squares, to the nearest."""
    parts = [divmod(share * BAR_WIDTH, sum(shares) or 1) for share in shares]
    spare = BAR_WIDTH - sum(whole for whole, _ in parts)
    rounded_up = sorted(range(len(parts)), key=lambda seat: -parts[seat][1])[:spare]
    return "".join(SQUARES[n] * (whole + (n in rounded_up)) for n, (whole, _) in enumerate(parts))


def cards_held(figure: str, number: int) -> str:
    return say_n("{figure} card", "{figure} cards", number, figure=figure)


def flip_line(name: str, card: Card) -> str:
    """In a game with pay cards."""
    if card.rank in GRADED:
        return say("{name} turned up {card}, a pay card!", name=name, card=card)
    return say("{name} flipped {card}", name=name, card=card)


def seat_line(scene: Viewpoint, seat: int, cards: int, duty: str) -> str:
    """`duty` is what play is waiting for this seat to do, if anything."""
    held = say_n("{name}: {n} card", "{name}: {n} cards", cards, name=scene.names[seat])
    line = joined(" ", [DOTS[seat], held])
    if scene.over:
        return line
    return dotted(line, duty and bold(duty), say("on Auto") if scene.on_auto[seat] else "")


def out_line(scene: Viewpoint, seat: int) -> str:
    """Why a seat is out of the match."""
    name = scene.names[seat]
    return (
        departure(name, scene.left[seat])
        if seat in scene.left
        else say("{name} is out of cards.", name=name)
    )


def progress(scene: Viewpoint, flips: int, last: str) -> str:
    """For a title: the flips so far, or `last` once a short match is past its limit."""
    if scene.over:
        return ""
    if scene.options.length == "full":
        return say("flip {n}", n=flips)
    limit = scene.options.limit
    return last if flips >= limit else say("flip {n} of {limit}", n=flips, limit=limit)


def flip_goal(options: Any) -> str:
    if options.length == "full":
        return say("Win every card.")
    return say_n(
        "Hold most cards after {n} flip.", "Hold most cards after {n} flips.", options.limit
    )


def controls(scene: Viewpoint) -> list[Button]:
    return [Button(scene.tap("flip"), say("Flip a card"), BLUE), scene.auto, scene.more]


def control_rows(scene: Viewpoint) -> list[Row]:
    """More has the last row to itself, so that Rematch can take it and move nothing."""
    *flipping, more = controls(scene)
    return [flipping, [more]]
