"""Hearts' table as a picture."""

from dataclasses import replace
from functools import partial

from bot.cogs.games.hearts.lines import HeartsScene, is_choosing, just_received, last_trick_points
from bot.draw.layout import Count, Place, Plate, Shown, TablePicture
from bot.draw.tricks import seats_in_order
from bot.host import pictures
from bot.host.whist import picture as whist
from bot.host.whist.lines import signed
from games.rules.hearts.scoring import Account
from games.tricks import figure
from games.words import joined, say


def table_picture(scene: HeartsScene) -> TablePicture:
    view = scene.view
    return TablePicture(
        pictures.places(scene, partial(_passing if view.is_passing else _playing, scene)),
        last_trick=whist.last_trick(scene),
        count=None if view.in_play else _count(scene, view.accounts[-1]),
    )


def _passing(scene: HeartsScene, seat: int) -> Place:
    """A pass that has been made lies face down in the middle."""
    view = scene.view
    played = () if seat in view.yet_to_pass else (Shown(),)
    is_receiver = is_choosing(scene) and view.direction.giver(seat) == scene.seat
    place = whist.place(scene, seat, _plate(scene, seat), say("Gets your 3") if is_receiver else "")
    return replace(place, played=played, is_awaited=seat == scene.seat and not played)


def _playing(scene: HeartsScene, seat: int) -> Place:
    call = ""
    if whist.has_just_won(scene, seat):
        points = last_trick_points(scene)
        call = signed(points) if points else whist.WON
    place, new = whist.place(scene, seat, _plate(scene, seat), call), just_received(scene)
    hand = tuple(replace(each, is_raised=True) if each.card in new else each for each in place.hand)
    return replace(place, hand=hand)


def _plate(scene: HeartsScene, seat: int) -> Plate:
    view = scene.view
    points = view.points if view.in_play else view.accounts[-1].points
    if view.in_play:
        is_lit = not scene.over and seat in (view.turn, *view.yet_to_pass)
    else:
        scores = view.sheet.totals if scene.over else points
        is_lit = scores[seat] == min(scores)
    note: str = say("penalty points")
    if scene.options.length == "full":
        note = say("Total penalty: {n}", n=figure(view.sheet.totals[seat]))
    return pictures.plate(scene, seat, signed(points[seat]), note, is_lit=is_lit)


def _count(scene: HeartsScene, account: Account) -> Count:
    def row(seat: int) -> tuple[str, str]:
        name = pictures.label(scene, seat)
        reasons = [line.reason for line in account.lines if line.seat == seat]
        if reasons and account.shooter is None:
            name = say("{name}: {note}", name=name, note=joined(", ", reasons))
        return name, signed(account.points[seat])

    if account.shooter is None:
        heading = say("Penalty points in this deal")
    elif account.shooter == scene.seat:
        heading = say("You shot the moon!")
    else:
        heading = say("{name} shot the moon!", name=scene.labels[account.shooter])
    return Count(heading, tuple(map(row, seats_in_order(scene))))
