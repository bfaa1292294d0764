"""The count of a deal that has ended, as the picture shows it."""

from bot.cogs.games.piquet.scene import PiquetScene, seats_from_viewer
from bot.draw.layout import Count
from bot.host import pictures
from games.game import sole_leader
from games.rules.piquet.scoring import REPIQUE, Kind, Score, by_seat
from games.words import say

MOST_ROWS = 6
"""What fits under a heading of two lines."""
CALLS = (Kind.BLANCHE, Kind.HOLDING)
PLAY = (Kind.LEAD, Kind.CAPTURE, Kind.LAST_TRICK)


def winner(scene: PiquetScene) -> int | None:
    """Of the match if it is over, and otherwise of the deal."""
    tally = scene.view.tally
    return next(iter(sole_leader(tally.totals if scene.over else tally.points)), None)


def deal_count(scene: PiquetScene) -> Count:
    view, seat = scene.view, winner(scene)
    rows = _rows(scene, folds_calls=False)
    if len(rows) > MOST_ROWS:
        rows = _rows(scene, folds_calls=True)
    if seat is not None and view.tally.has_reached_goal:
        goal, name = view.tally.goal or 0, scene.labels[seat]
        mine = say("You reach {n} points", n=goal)
        theirs = say("{name} reaches {n} points", name=name, n=goal)
        return Count(mine if seat == scene.seat else theirs, rows)
    if view.accounts[-1].thrown_in:
        return Count(say("The cards are dealt again"), rows)
    # Whoever won the last deal may have lost the match.
    if scene.over and scene.options.length == "full":
        return Count(say("The last deal"), rows)
    return pictures.deal_count(scene, seat, rows)


def _rows(scene: PiquetScene, *, folds_calls: bool) -> tuple[tuple[str, str], ...]:
    return tuple(
        (say("{name}: {what}", name=pictures.label(scene, seat), what=what), f"+{points}")
        for seat in seats_from_viewer(scene)
        for what, points in _items(scene.view.tally.scores, seat, folds_calls=folds_calls)
        if points
    )


def _items(scores: tuple[Score, ...], seat: int, *, folds_calls: bool) -> list[tuple[str, int]]:
    own = [score for score in scores if score.seat == seat]
    calls = [(score.reason, score.points) for score in own if score.kind in CALLS]
    if folds_calls and len(calls) > 1:
        calls = [(say("calls"), by_seat(own, *CALLS)[seat])]
    bonus = by_seat(own, Kind.BONUS)[seat]
    return [
        *calls,
        (say("repique bonus") if bonus == REPIQUE else say("pique bonus"), bonus),
        (say("leads and tricks"), by_seat(own, *PLAY)[seat]),
        *((score.reason, score.points) for score in own if score.kind is Kind.CARDS),
    ]
