"""The parts of a table's picture that games share, each built from a `Scene`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bot.draw.layout import Cards, Count, LastTrick, Place, Plate, Shown
from bot.draw.tricks import YOU
from bot.host.scene import Scene
from games.cards import Card, Hand
from games.tricks import Trick
from games.words import say


def label(scene: Scene[Any, Any], seat: int) -> str:
    """What a picture calls a seat."""
    return YOU if seat == scene.seat else scene.labels[seat]


def places(scene: Scene[Any, Any], place_of: Callable[[int], Place]) -> tuple[Place, ...]:
    """Every seat's place, in the order of play from the one at the bottom."""
    count = len(scene.names)
    return tuple(place_of((scene.near_seat + step) % count) for step in range(count))


def plate(
    scene: Scene[Any, Any], seat: int, score: str | int, note: str = "", *, is_lit: bool
) -> Plate:
    score = score if isinstance(score, str) else str(score)
    return Plate(label(scene, seat), score, note, is_lit, say("Player {n}", n=seat + 1))


def hand(
    scene: Scene[Any, Any],
    seat: int,
    own: Hand,
    size: int,
    order: Callable[[Iterable[Card]], Hand],
) -> Cards:
    """A seat's `size` cards: the viewer's `own`, those that a replay reveals, or else backs."""
    if seat == scene.seat:
        return tuple(own_card(scene, card) for card in order(own))
    if seat in scene.revealed:
        return face_up(order(scene.revealed[seat][0]))
    return (Shown(),) * size


def own_card(scene: Scene[Any, Any], card: Card) -> Shown:
    """Raised if it is ticked, and dimmed if other cards may be played but it may not."""
    is_playing = any(move.startswith("play ") for move in scene.legal)
    is_dimmed = is_playing and f"play {card.code}" not in scene.legal
    return Shown(card, is_dimmed, is_raised=card.code in scene.picks)


def face_up(cards: Iterable[Card]) -> Cards:
    return tuple(map(Shown, cards))


def played(seat: int, leader: int, lead: Card | None, last: Trick | None) -> Cards:
    """A seat's card in the middle. A finished trick lies there until the next is led."""
    if lead:
        return face_up([lead] * (seat == leader))
    return face_up([last.card_of(seat)] if last else [])


def last_trick(scene: Scene[Any, Any], trick: Trick | None) -> LastTrick | None:
    return LastTrick(trick.cards, won(scene, trick.winner)) if trick else None


def won(scene: Scene[Any, Any], seat: int) -> str:
    return say("You won") if seat == scene.seat else say("{name} won", name=scene.labels[seat])


def deal_count(
    scene: Scene[Any, Any], winner: int | None, rows: Sequence[tuple[str, str]]
) -> Count:
    """How a deal ended. `winner` is None for a draw."""
    if winner is None:
        heading = say("A drawn deal")
    elif winner == scene.seat:
        heading = say("You win the deal")
    else:
        heading = say("{name} wins the deal", name=scene.labels[winner])
    return Count(heading, tuple(rows))
