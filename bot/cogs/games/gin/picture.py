"""Gin Rummy's table as a picture."""

from dataclasses import replace
from functools import partial

from bot.cogs.games.gin.lines import knock_rule
from bot.cogs.games.gin.scene import GinScene, arranged, move_with, new_card
from bot.draw.layout import Cards, Count, Discards, Place, Plate, Shown, Stock, TablePicture
from bot.host import pictures
from games.cards import Hand
from games.rules.gin.game import MATCH_GOAL
from games.rules.gin.melds import Arrangement, deadwood, in_order, value_of
from games.rules.gin.scoring import Showdown
from games.rules.gin.table import Phase
from games.words import capitalised, say


def table_picture(scene: GinScene) -> TablePicture:
    view = scene.view
    if shown := view.showdown:
        places = pictures.places(scene, partial(_laid_down, scene, shown))
        return TablePicture(places, count=_count(scene, shown))
    places = pictures.places(scene, partial(_place, scene))
    if not view.in_play:
        return TablePicture(places, count=Count(say("Nobody knocked")))
    discards = Discards(pictures.face_up(view.discards[:1]), capitalised(knock_rule(view.limit)))
    return TablePicture(places, Stock(view.stock), discards=discards)


def _place(scene: GinScene, seat: int) -> Place:
    view = scene.view
    is_to_move = view.in_play and not scene.over and seat == view.turn
    if seat != scene.seat and seat not in scene.revealed:
        taken = pictures.face_up(in_order(view.taken[seat]))
        backs = (Shown(),) * (view.hand_sizes[seat] - len(taken))
        return Place(_plate(scene, seat, None, is_lit=is_to_move), (*backs, *taken))
    hand = view.hand if seat == scene.seat else scene.revealed[seat][0]
    return Place(_plate(scene, seat, deadwood(hand), is_lit=is_to_move), _held(scene, hand))


def _held(scene: GinScene, hand: Hand) -> Cards:
    """The new card is raised. When one must go, those that may not are dimmed."""
    is_discarding = bool(scene.legal) and scene.view.phase is Phase.DISCARD
    barred = [card for card in hand if is_discarding and move_with(scene, card) not in scene.legal]
    return tuple(
        replace(each, is_raised=each.card is new_card(hand), is_dimmed=each.card in barred)
        for each in _apart(arranged(hand))
    )


def _laid_down(scene: GinScene, shown: Showdown, seat: int) -> Place:
    hand = shown.hands[seat]
    knock = say("Gin!") if shown.is_gin else say("Knocked")
    return Place(
        _plate(scene, seat, hand.deadwood, is_lit=seat == shown.winner),
        _apart(hand),
        played=pictures.face_up(hand.laid_off),
        call=knock if seat == shown.knocker else say("Laid off") if hand.laid_off else "",
    )


def _apart(hand: Arrangement) -> Cards:
    """The melds and then the deadwood, with gaps between. Deadwood has its value printed on it."""
    return tuple(
        Shown(
            card,
            worth=str(value_of(card)) if card in hand.unmatched else "",
            starts_group=number > 0 and card is group[0],
        )
        for number, group in enumerate((*hand.melds, hand.unmatched))
        for card in group
    )


def _plate(scene: GinScene, seat: int, left: int | None, *, is_lit: bool) -> Plate:
    """`left` is the seat's deadwood, if the viewer may know it."""
    score = (
        f"{scene.view.sheet.totals[seat]}/{MATCH_GOAL}" if scene.options.length == "full" else ""
    )
    note = "" if left is None else say("Deadwood: {n}", n=left)
    return pictures.plate(scene, seat, score, note, is_lit=is_lit)


def _count(scene: GinScene, shown: Showdown) -> Count:
    rows = [(capitalised(line.reason), f"+{line.points}") for line in shown.lines]
    if len(rows) > 1:
        rows.append((say("In all"), f"+{shown.points[shown.winner]}"))
    return pictures.deal_count(scene, shown.winner, rows)
