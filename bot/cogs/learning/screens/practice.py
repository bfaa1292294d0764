"""What hints, reviews and puzzles share: a hand away from its table, and moves and values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.draw.faces import Faces
from bot.draw.text import bold, dotted
from bot.draw.tricks import SUIT_ORDER, YOU
from bot.draw.voice import Voice
from bot.host.cog import AnyGameCog
from bot.host.scene import Scene
from db.values.matches import Controls
from games.cards import CARDS, Hand, without
from games.computer.values import Values
from games.log import Move
from games.position import Position
from games.words import decimal, joined, say


@dataclass(frozen=True, slots=True)
class _PracticeScene(Scene[Any, Any]):
    move_id: Callable[[str], str] = field(kw_only=True)
    picks_id: Callable[[Sequence[str]], str] = field(kw_only=True)

    def move(self, move: str) -> str:
        return self.move_id(move)

    def tap(self, action: str) -> str:
        return self.move_id(action)

    def pick(self, item: str) -> str:
        return self.picks_id(sorted({*self.picks} ^ {item}))


def practice_scene(
    position: Position,
    seat: int,
    names: Sequence[str],
    labels: Sequence[str],
    faces: Faces,
    *,
    move_id: Callable[[str], str],
    picks_id: Callable[[Sequence[str]], str],
    picks: Sequence[str] = (),
) -> Scene[Any, Any]:
    """One seat's scene, with controls that lead to no table. `picks_id` is given all the ticks."""
    return _PracticeScene(
        view=position.view(seat),
        options=position.game.options,
        seat=seat,
        legal=position.legal(seat),
        picks=picks,
        names=names,
        faces=faces,
        over=position.outcome is not None,
        races={},
        cut=(),
        on_auto=[False] * len(names),
        controls=Controls.BOTH,
        match_id=0,
        version=position.version,
        labels=labels,
        near_seat=seat,
        move_id=move_id,
        picks_id=picks_id,
    )


def move_words(game: AnyGameCog, voice: Voice, move: str) -> str:
    """A move in a player's words. Several cards are listed as a hand is, whatever their order."""
    words = move.split()
    cards = iter(by_suit(tuple(CARDS[word] for word in words if word in CARDS)))
    drawn = (voice.say(voice.faces(next(cards))) if word in CARDS else word for word in words)
    return bold(game.advice(" ".join(drawn)))


def cards_in_hand(position: Position, seat: int) -> Hand:
    """Those of a seat's own cards, apart from any piles, that it has seen."""
    game, state = position.game, position.state
    return without(game.held(state, seat)[0], *game.hidden(state, seat))


def by_suit(cards: Hand) -> Hand:
    order = [*SUIT_ORDER, *(card.suit for card in cards)]
    return tuple(sorted(cards, key=lambda card: (order.index(card.suit), -card.number)))


def figure(number: float, *, is_signed: bool = False) -> str:
    """To one place, unless it is whole."""
    text = f"{number:{'+' * is_signed}.1f}".removesuffix(".0").replace("-", "−")
    return decimal("0" if text.lstrip("+−") == "0" else text)


def amount(game: AnyGameCog, number: float, *, is_signed: bool = False) -> str:
    """A figure with its unit."""
    is_one = round(abs(number), 1) == 1
    return game.amount(figure(number, is_signed=is_signed), 1 if is_one else 2)


def worth_words(game: AnyGameCog, values: Values, move: str, seats: int) -> str:
    """Who gains how much from the deal in play, after this move."""
    worth = round(values.moves[move].worth, 1)
    gain = amount(game, abs(worth))
    if seats > 2 and worth >= 0:
        return say("On average, you do {amount} better than the others this deal.", amount=gain)
    if seats > 2:
        return say("On average, you still do {amount} worse than the others.", amount=gain)
    if not worth:
        return say("Neither of you should gain anything.")
    if values.is_exact and worth > 0:
        return say("With best play, you gain {amount}.", amount=gain)
    if values.is_exact:
        return say("With best play, your opponent still gains {amount}.", amount=gain)
    if worth > 0:
        return say("On average, you gain {amount}.", amount=gain)
    return say("On average, your opponent still gains {amount}.", amount=gain)


def line_of_play(
    game: AnyGameCog, voice: Voice, line: Sequence[Move], names: Sequence[str]
) -> list[str]:
    """Each seat's moves in their order, beginning with the reader's."""

    def told(move: str) -> str:
        card = CARDS.get(move.split()[-1])
        return voice.faces(card) if card else move_words(game, voice, move)

    me = line[0].seat
    return [
        dotted(YOU if seat == me else names[seat], joined(" ", moves))
        for seat in (*range(me, len(names)), *range(me))
        if (moves := [told(move.move) for move in line if move.seat == seat])
    ]
