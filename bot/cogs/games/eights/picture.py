"""Crazy Eights' table as a picture."""

from dataclasses import replace
from functools import partial

from bot.cogs.games.eights.news import recent_turns
from bot.cogs.games.eights.scene import (
    EightsScene,
    chosen_eight,
    goal,
    held,
    just_drawn,
    playable,
    sorted_hand,
)
from bot.draw.card_words import suit_word
from bot.draw.layout import Cards, Count, Discards, Place, Plate, Shown, Stock, TablePicture
from bot.host import pictures
from games.rules.eights.options import points_of
from games.words import capitalised, say, say_n

PILE_SHOWN = 3


def table_picture(scene: EightsScene) -> TablePicture:
    places = pictures.places(scene, partial(_place, scene))
    if not scene.view.in_play:
        return TablePicture(places, count=_count(scene))
    return TablePicture(places, Stock(scene.view.stock), discards=_discards(scene))


def _place(scene: EightsScene, seat: int) -> Place:
    view = scene.view
    if view.in_play:
        plate = _plate(scene, seat, is_lit=seat == view.turn and not scene.over)
        return Place(plate, _hand(scene, seat), call=_call(scene, seat))
    is_winner = seat == view.results[-1].winner
    dearest_first = sorted(sorted_hand(view.left_with[seat]), key=points_of, reverse=True)
    return Place(
        _plate(scene, seat, is_lit=is_winner),
        pictures.face_up(dearest_first),
        played=pictures.face_up([view.top] * is_winner),
    )


def _plate(scene: EightsScene, seat: int, *, is_lit: bool) -> Plate:
    size = scene.view.hand_sizes[seat]
    cards = say_n("{n} card", "{n} cards", size)
    if scene.options.length == "short":
        return pictures.plate(scene, seat, size, _unit(size), is_lit=is_lit)
    points = say("Points: {n}/{goal}", n=scene.view.scores[seat], goal=goal(scene))
    # In a group the unit would crowd out the name, and the cards lie under the plate.
    return pictures.plate(
        scene, seat, cards if len(scene.names) == 2 else size, points, is_lit=is_lit
    )


def _unit(size: int) -> str:
    return say_n("card left", "cards left", size)


def _hand(scene: EightsScene, seat: int) -> Cards:
    if seat != scene.seat:
        return pictures.hand(scene, seat, (), scene.view.hand_sizes[seat], sorted_hand)
    eight, fitting = chosen_eight(scene), playable(scene)
    raised = (eight,) if eight else just_drawn(scene)
    # Whoever is naming a suit needs to see the cards that do not fit now.
    dims = bool(scene.legal) and not eight
    return tuple(Shown(card, dims and card not in fitting, card in raised) for card in held(scene))


def _call(scene: EightsScene, seat: int) -> str:
    if scene.view.hand_sizes[seat] == 1:
        return say("Last card!")
    latest = next((turn for turn in reversed(recent_turns(scene)) if turn.seat == seat), None)
    if latest is None or latest.card:
        return ""
    if latest.is_missed:
        return say("Skipped")
    return say("Drew {n}", n=latest.drawn) if latest.drawn else say("Passed")


def _discards(scene: EightsScene) -> Discards:
    view = scene.view
    pile = Discards(
        pictures.face_up(reversed(view.pile[:PILE_SHOWN])),
        direction=view.direction if len(scene.names) > 2 else 0,
    )
    if view.debt:
        return replace(pile, caption=say("Draw {n}", n=view.debt), badge=f"+{view.debt}")
    if view.named:
        return replace(
            pile, caption=capitalised(suit_word(view.named, scene.faces.pack)), suit=view.named
        )
    return pile


def _count(scene: EightsScene) -> Count:
    result = scene.view.results[-1]
    if result.winner is None:
        return Count(say("A void deal"), ((say("Nothing to draw"), "0"),))
    losers = [seat for seat in result.by_worth if seat != result.winner]
    shares = [(pictures.label(scene, seat), str(result.worths[seat])) for seat in losers]
    total = say("Left in hand"), f"+{result.points}"
    return pictures.deal_count(scene, result.winner, [*shares, total] if shares[1:] else [total])
