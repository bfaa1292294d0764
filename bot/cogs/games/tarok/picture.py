"""Tarok's table as a picture."""

from dataclasses import replace
from functools import partial

from bot.cogs.games.tarok.cards import TarokScene, just_drawn, sorted_hand
from bot.cogs.games.tarok.counting import exact_points, goal, viewer_first
from bot.draw.layout import Cards, Count, Pile, Place, Plate, Shown, TablePicture
from bot.draw.text import dotted
from bot.host import pictures
from games.rules.tarok.game import TAKE, PileView
from games.rules.tarok.pack import value
from games.tricks import ScoreLine
from games.words import capitalised, say, say_n


def table_picture(scene: TarokScene) -> TablePicture:
    view = scene.view
    return TablePicture(
        pictures.places(scene, partial(_place, scene)),
        last_trick=pictures.last_trick(scene, view.last_trick) if view.lead else None,
        count=None if view.in_play else _count(scene),
    )


def _place(scene: TarokScene, seat: int) -> Place:
    view = scene.view
    is_to_move = view.in_play and not scene.over and seat == view.turn
    played = pictures.played(seat, view.leader, view.lead, view.last_trick)
    return Place(
        _plate(scene, seat, is_lit=is_to_move or seat == _winner(scene)),
        _hand(scene, seat),
        tuple(_pile(scene, seat, pile) for pile in view.sides[seat].piles),
        tuple(map(_with_worth, played)),
        is_awaited=is_to_move and not view.is_bidding and bool(view.lead or not view.tricks),
        call=_call(scene, seat),
    )


def _plate(scene: TarokScene, seat: int, *, is_lit: bool) -> Plate:
    view = scene.view
    points = view.sides[seat].points
    score = f"{points}/{goal(view, seat)}" if view.in_play else points
    note = say("Game points: {n}", n=view.sheet.totals[seat]) if scene.options.deals > 1 else ""
    return pictures.plate(scene, seat, score, note, is_lit=is_lit)


def _hand(scene: TarokScene, seat: int) -> Cards:
    """Of another's hand, the cards that were seen going to it lie face up."""
    side, drawn = scene.view.sides[seat], just_drawn(scene, seat)
    cards = pictures.hand(scene, seat, scene.view.hand, side.held, sorted_hand)
    if seat != scene.seat and seat not in scene.revealed:
        cards = cards[len(side.shown) :] + pictures.face_up(sorted_hand(side.shown))
    return tuple(_with_worth(replace(each, is_raised=each.card in drawn)) for each in cards)


def _pile(scene: TarokScene, seat: int, pile: PileView) -> Pile:
    if pile.up is None:
        return Pile(None, pile.down)
    top = pictures.own_card(scene, pile.up) if seat == scene.seat else Shown(pile.up)
    return Pile(_with_worth(top), pile.down)


def _with_worth(shown: Shown) -> Shown:
    worth = value(shown.card) if shown.card else 1
    return replace(shown, worth=str(worth)) if worth > 1 else shown


def _call(scene: TarokScene, seat: int) -> str:
    """A bid stays up until both players have played a card."""
    view = scene.view
    bids = dict(zip((view.leader, 1 - view.leader), view.bids, strict=False))
    if view.tricks or seat not in bids:
        return ""
    return say("I take the game") if bids[seat] == TAKE else say("I pass")


def _winner(scene: TarokScene) -> int | None:
    """Of a deal that has ended. Its first line scores the game, and any others are bonuses."""
    reckoning = None if scene.view.in_play else scene.view.sheet.last
    return reckoning.lines[0].seat if reckoning else None


def _count(scene: TarokScene) -> Count:
    assert scene.view.sheet.last
    tricks = [_tricks_row(scene, seat) for seat in viewer_first(scene)]
    scores = [_score_row(scene, line) for line in scene.view.sheet.last.lines if line.points]
    return pictures.deal_count(scene, _winner(scene), tricks + scores)


def _tricks_row(scene: TarokScene, seat: int) -> tuple[str, str]:
    exact, points = exact_points(scene.view, seat), scene.view.sides[seat].points
    figure = say_n("{figure} point", "{figure} points", points, figure=exact)
    if seat == scene.seat:
        return say("Your tricks"), figure
    return say("{name}'s tricks", name=scene.labels[seat]), figure


def _score_row(scene: TarokScene, line: ScoreLine) -> tuple[str, str]:
    """The heading names the deal's winner, so only the other seat's bonuses need a name."""
    assert line.seat is not None
    if line.seat == _winner(scene):
        return capitalised(line.reason), f"+{line.points}"
    return dotted(pictures.label(scene, line.seat), line.reason), f"+{line.points}"
