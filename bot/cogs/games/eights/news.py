"""The turns of a deal in words, and those that a reader has yet to hear of."""

from collections.abc import Sequence
from textwrap import wrap

from bot.cogs.games.eights.scene import EightsScene, just_drawn, own_last_turn
from bot.draw.text import dotted
from bot.draw.tricks import who
from games.cards import Rank
from games.rules.eights.table import Turn
from games.words import joined, say, say_in, say_n

MOST_LINES = 3
LINE_LETTERS = 34
"""As many as fit a phone, less some for the cards, which are wider than their letters."""


def recent_turns(scene: EightsScene) -> Sequence[Turn]:
    """Those since the viewer's last, and that too if it is news. A spectator gets one round."""
    turns = scene.view.turns
    if scene.seat is None:
        return turns[-len(scene.names) :]
    if (place := own_last_turn(scene)) is None:
        return turns
    since = turns[place + 1 :]
    is_news = just_drawn(scene) or all(turn.is_missed for turn in since)
    return turns[place:] if is_news else since


def news(scene: EightsScene) -> list[str]:
    """A sentence for each recent turn, or if those do not fit, a few words for each."""
    turns = recent_turns(scene)
    if not turns:
        return [say("Be the first with no cards left.")]
    sentences = [told(scene, turn) for turn in turns]
    if len(sentences) < MOST_LINES and _fits(sentences):
        return sentences
    briefs = [_in_brief(scene, turn) for turn in turns]
    lines = (dotted("…" * bool(cut), *briefs[cut:]) for cut in range(len(briefs)))
    return [next((line for line in lines if _fits([line])), briefs[-1])]


def told(scene: EightsScene, turn: Turn) -> str:
    seat, card = turn.seat, turn.card
    if turn.is_missed:
        return scene.about(seat, "You were skipped", "{name} was skipped")
    if card and turn.drawn:
        played = scene.about(
            seat, "You drew, and played {card}", "{name} drew, and played {card}", card=card
        )
        return joined(" ", [played, _effect(scene, turn)])
    if card:
        played = scene.about(seat, "You played {card}", "{name} played {card}", card=card)
        return joined(" ", [played, _effect(scene, turn)])
    if turn.drawn:
        cards = _drawn(scene, turn)
        if seat == scene.seat:
            return say_in("in Crazy Eights", "You drew {cards}", cards=cards)
        return say("{name} drew {cards}", name=scene.names[seat], cards=cards)
    return scene.about(seat, "You passed", "{name} passed")


def _in_brief(scene: EightsScene, turn: Turn) -> str:
    if turn.card:
        return joined(" ", [who(scene, turn.seat), turn.card, _effect(scene, turn)])
    if turn.drawn and turn.seat != scene.seat:
        return say("{name} drew {n}", name=scene.names[turn.seat], n=turn.drawn)
    return told(scene, turn)


def _drawn(scene: EightsScene, turn: Turn) -> str:
    """The cards themselves if they are the viewer's newest, and otherwise their number."""
    place = own_last_turn(scene)
    if place is not None and turn is scene.view.turns[place]:
        return joined(" ", just_drawn(scene))
    return say_n("{n} card", "{n} cards", turn.drawn)


def _effect(scene: EightsScene, turn: Turn) -> str:
    """A queen and a two need no words, since the next seat's turn shows what they did."""
    assert turn.card
    if not scene.view.in_play and turn is scene.view.turns[-1]:
        return ""
    if turn.named:
        return say("(now {suit})", suit=turn.named)
    reverses = turn.card.rank is Rank.ACE and scene.options.has_actions and len(scene.names) > 2
    return say("(order reversed)") if reverses else ""


def _fits(lines: Sequence[str]) -> bool:
    return sum(len(wrap(line, LINE_LETTERS)) for line in lines) <= MOST_LINES
