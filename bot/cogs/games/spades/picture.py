"""Spades' table as a picture."""

from dataclasses import replace
from functools import partial

from bot.cogs.games.spades.lines import SpadesScene, bags, side_name, sides_in_order
from bot.draw.layout import Count, Place, Plate, TablePicture
from bot.host import pictures
from bot.host.whist import picture as whist
from bot.host.whist.lines import signed
from games.game import sole_leader
from games.rules.spades.scoring import NIL, SIDES, Account
from games.tricks import figure
from games.words import joined, say, say_n

_MOST_REASONS = 3
"""A side's rows in the count, under the one with its names."""


def table_picture(scene: SpadesScene) -> TablePicture:
    view = scene.view
    return TablePicture(
        pictures.places(scene, partial(_place, scene)),
        last_trick=whist.last_trick(scene),
        count=None if view.in_play else _count(scene, view.accounts[-1]),
    )


def _place(scene: SpadesScene, seat: int) -> Place:
    place = whist.place(scene, seat, _plate(scene, seat), _call(scene, seat))
    return replace(place, is_awaited=False) if scene.view.is_bidding else place


def _call(scene: SpadesScene, seat: int) -> str:
    """Each bid shows during the bidding, and a nil for as long as it may succeed."""
    view, bid = scene.view, scene.view.bids[seat]
    if whist.has_just_won(scene, seat):
        return whist.WON
    if bid == NIL and not view.tricks_won[seat]:
        return say("Nil")
    return say("Bid {n}", n=bid) if bid and view.is_bidding else ""


def _plate(scene: SpadesScene, seat: int) -> Plate:
    view, side = scene.view, seat % SIDES
    if view.in_play:
        is_lit = seat == view.turn and not scene.over
    else:
        is_lit = side in sole_leader(view.sheet.totals if scene.over else view.accounts[-1].points)
    score = "" if view.is_bidding else f"{view.tricks_won[seat]}/{view.bids[seat]}"
    total = figure(view.sheet.totals[side])
    note = say_n("{total} pts · {n} bag", "{total} pts · {n} bags", bags(view, side), total=total)
    return replace(pictures.plate(scene, seat, score, note, is_lit=is_lit), side=side)


def _count(scene: SpadesScene, account: Account) -> Count:
    rows = []
    for side in sides_in_order(scene):
        name = side_name(scene, side, partial(pictures.label, scene))
        reasons: list[str] = [
            say("· {reason}: {points}", reason=line.reason, points=signed(line.points))
            for line in account.lines
            if line.seat == side
        ]
        reasons[_MOST_REASONS - 1 :] = filter(None, [joined(" ", reasons[_MOST_REASONS - 1 :])])
        rows += [(name, signed(account.points[side])), *((reason, "") for reason in reasons)]
    return Count(say("Points in this deal"), tuple(rows))
