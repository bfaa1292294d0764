"""Piquet's table as a picture."""

from dataclasses import replace
from functools import partial

from bot.cogs.games.piquet import count
from bot.cogs.games.piquet.bubbles import MOST_LINES, bubble
from bot.cogs.games.piquet.calls import shown_by
from bot.cogs.games.piquet.scene import (
    PiquetScene,
    are_calls_news,
    cards_played,
    sorted_cards,
    talon_size,
)
from bot.draw.layout import Cards, LastTrick, Place, Plate, Shown, Stock, TablePicture
from bot.draw.tricks import in_order
from bot.host import pictures
from games.rules.piquet.deal import HAND_SIZE, Phase
from games.rules.piquet.holdings import strength
from games.words import joined, say, say_n

NEW_CARD = "+"
"""The badge on a card that has just been drawn."""


def table_picture(scene: PiquetScene) -> TablePicture:
    places = pictures.places(scene, partial(_place, scene))
    if scene.view.phase is Phase.OVER:
        return TablePicture(places, count=count.deal_count(scene))
    return TablePicture(places, _talon(scene), _set_aside(scene))


def _place(scene: PiquetScene, seat: int) -> Place:
    view = scene.view
    has_ended = view.phase is Phase.OVER
    is_to_move = seat == view.turn and not has_ended and not scene.over
    is_lit = seat == count.winner(scene) if has_ended else is_to_move
    last = view.tricks[-1] if view.tricks else None
    return Place(
        _plate(scene, seat, is_lit=is_lit),
        _hand(scene, seat),
        played=pictures.played(seat, view.leader, view.lead, last),
        is_awaited=is_to_move and view.phase is Phase.PLAY and bool(view.lead or not last),
        call="" if has_ended else joined("\n", bubble(scene, seat)),
    )


def _plate(scene: PiquetScene, seat: int, *, is_lit: bool) -> Plate:
    view, is_full = scene.view, scene.options.length == "full"
    note: str = say_n("{n} trick", "{n} tricks", view.tricks_won[seat])
    if view.phase in (Phase.EXCHANGE, Phase.DECLARE):
        note = say("First to play") if seat == view.elder else say("Dealer")
    elif view.phase is Phase.OVER and is_full:
        note = say("+{n} this deal", n=view.tally.points[seat])
    total, goal = view.tally.totals[seat], view.tally.goal
    score = f"{total}/{goal}" if goal and is_full else total
    return pictures.plate(scene, seat, score, note, is_lit=is_lit)


def _hand(scene: PiquetScene, seat: int) -> Cards:
    view = scene.view
    size = HAND_SIZE - len(view.played_by(seat))
    cards = pictures.hand(scene, seat, view.hand, size, partial(in_order, strength=strength))
    if seat == scene.seat:
        new = () if cards_played(scene) else view.drawn
        return tuple(
            replace(each, is_raised=True, worth=NEW_CARD) if each.card in new else each
            for each in cards
        )
    if seat in scene.revealed:
        return cards
    on_show = _on_show(scene, seat)
    return (Shown(),) * (size - len(on_show)) + on_show


def _on_show(scene: PiquetScene, seat: int) -> Cards:
    """The cards that a seat holds up to prove its calls, or has thrown in."""
    view = scene.view
    if view.phase is Phase.OVER and (hands := view.accounts[-1].thrown_in):
        return pictures.face_up(sorted_cards(hands[seat]))
    if view.phase is not Phase.OVER and not are_calls_news(scene):
        return ()
    shown = (holding for each in view.declarations for holding in shown_by(view, each, seat))
    held = {card for holding in shown for card in holding.cards} - {*view.played_by(seat)}
    return pictures.face_up(sorted_cards(tuple(held)))


def _talon(scene: PiquetScene) -> Stock | None:
    size = talon_size(scene.view)
    # It shares its side of the table with the near seat's calls, which matter more.
    has_room = len(bubble(scene, scene.near_seat)) < MOST_LINES
    return Stock(size, caption=say("Talon")) if size and has_room else None


def _set_aside(scene: PiquetScene) -> LastTrick | None:
    """The last trick once another is led, or before that the talon cards that were seen."""
    view = scene.view
    if view.lead and view.tricks:
        return pictures.last_trick(scene, view.tricks[-1])
    if view.talon_shown and are_calls_news(scene):
        return LastTrick(view.talon_shown, say("Shown from the talon"))
    if view.looked_at and not cards_played(scene):
        return LastTrick(view.looked_at, say("Seen in the talon"))
    return None
