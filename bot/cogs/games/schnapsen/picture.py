"""Schnapsen's table as a picture."""

from functools import partial

from bot.cogs.games.schnapsen.lines import SchnapsenScene, recent_announcements
from bot.draw.layout import Count, Place, Plate, Stock, TablePicture
from bot.draw.tricks import in_order
from bot.host import pictures
from games.game import sole_leader
from games.rules.schnapsen.presets import GOAL, MATCH_GOAL, points_of
from games.rules.schnapsen.table import Announcement, Exchange, Marriage
from games.words import capitalised, joined, say, say_n


def table_picture(scene: SchnapsenScene) -> TablePicture:
    view = scene.view
    return TablePicture(
        pictures.places(scene, partial(_place, scene)),
        _stock(scene) if view.in_play else None,
        pictures.last_trick(scene, view.last_trick) if view.lead else None,
        None if view.in_play else _count(scene),
    )


def _place(scene: SchnapsenScene, seat: int) -> Place:
    view = scene.view
    order = partial(in_order, strength=points_of, trumps=view.turn_up.suit)
    calls = [_call(each) for each in recent_announcements(scene) if each.seat == seat]
    is_to_move = view.in_play and not scene.over and (seat == view.leader) == (view.lead is None)
    return Place(
        _plate(scene, seat, is_lit=is_to_move or seat == _winner(scene)),
        pictures.hand(scene, seat, view.hand, view.hand_sizes[seat], order),
        played=pictures.played(seat, view.leader, view.lead, view.last_trick),
        is_awaited=is_to_move and (view.lead is not None or not view.tricks),
        call=joined(", ", calls) if view.in_play else "",
    )


def _plate(scene: SchnapsenScene, seat: int, *, is_lit: bool) -> Plate:
    view = scene.view
    score = f"{view.points[seat]}/{GOAL}"
    if scene.options.claim == "manual" and view.in_play and not scene.over:
        tricks = sum(trick.winner == seat for trick in view.tricks)
        score = say_n("{n} trick", "{n} tricks", tricks)
    match = say("Game points: {n}/{goal}", n=view.sheet.totals[seat], goal=MATCH_GOAL)
    note = match if scene.options.length == "full" else ""
    return pictures.plate(scene, seat, score, note, is_lit=is_lit)


def _stock(scene: SchnapsenScene) -> Stock:
    view = scene.view
    trumps = say("Trumps: {suit}", suit=view.turn_up.suit)
    return Stock(view.stock, view.turn_up, view.closing is not None, trumps)


def _call(what: Announcement) -> str:
    if isinstance(what, Marriage):
        return say("Marriage: +{n}", n=what.points)
    return say("Swap") if isinstance(what, Exchange) else say("Stock closed")


def _winner(scene: SchnapsenScene) -> int | None:
    """Of a deal that has ended."""
    reckoning = None if scene.view.in_play else scene.view.sheet.last
    return next(iter(sole_leader(reckoning.points)), None) if reckoning else None


def _count(scene: SchnapsenScene) -> Count:
    assert scene.view.sheet.last
    scoring = [line for line in scene.view.sheet.last.lines if line.seat is not None]
    rows = [(capitalised(line.reason), f"+{line.points}") for line in scoring]
    return pictures.deal_count(scene, _winner(scene), rows)
