"""Why a point was scored, for the caption: a call in two lines, or a trick in one."""

from bot.cogs.games.piquet.calls import pips_called, shown_by, winner
from bot.cogs.games.piquet.scene import PiquetScene, cards_played
from games.rules.piquet.account import EQUAL
from games.rules.piquet.declarations import Answer, Declaration
from games.rules.piquet.holdings import RANKS, Category, Holding
from games.tricks import Trick
from games.words import say

EACH_LEAD = say("Each lead scores 1 point, win or lose.")


def call_to_explain(scene: PiquetScene) -> Declaration | None:
    """The calls are settled together, but are explained one for each of the viewer's turns.

    Elder may not see younger's cards before leading, so for elder those calls come last.
    """
    view = scene.view
    calls, turn = [each for each in view.declarations if each.cards], cards_played(scene)
    if scene.seat != 1 - view.elder:
        elders = [each for each in calls if each.elder_shows]
        calls = elders + [each for each in calls if not each.elder_shows]
        turn -= not elders
    return calls[turn] if 0 <= turn < len(calls) else None


def call_reason(scene: PiquetScene, declaration: Declaration) -> str:
    seat = winner(scene.view, declaration)
    if declaration.answer is Answer.EQUAL or seat is None:
        return EQUAL[declaration.category]
    best, *others = shown = shown_by(scene.view, declaration, seat)
    if others:
        return _several(scene, seat, shown)
    if best.category is Category.POINT:
        return _suit(scene, seat, best, pips_called(declaration))
    if best.category is Category.SET:
        return scene.about(
            seat,
            "You have the best set of one rank, {cards}: +{n}",
            "{name} has the best set of one rank, {cards}: +{n}",
            cards=best.words,
            n=best.points,
        )
    size, height = best.merit
    return scene.about(
        seat,
        "You have the best run, {size} in a row up to the {rank}: +{n}",
        "{name} has the best run, {size} in a row up to the {rank}: +{n}",
        size=size,
        rank=RANKS[height],
        n=best.points,
    )


def trick_reason(scene: PiquetScene, trick: Trick) -> str:
    cards = scene.faces.row(trick.cards)
    if trick.winner == trick.leader:
        return scene.about(
            trick.winner,
            "You won {cards}: +1 for leading",
            "{name} won {cards}: +1 for leading",
            cards=cards,
        )
    return scene.about(
        trick.winner,
        "You won {cards}: +1 for winning",
        "{name} won {cards}: +1 for winning",
        cards=cards,
    )


def _suit(scene: PiquetScene, seat: int, best: Holding, elders_pips: int | None) -> str:
    if not elders_pips:
        return scene.about(
            seat,
            "You have the longest suit, {cards}. Each card scores 1: +{n}",
            "{name} has the longest suit, {cards}. Each card scores 1: +{n}",
            cards=best.short_words,
            n=best.points,
        )
    size, pips = best.merit
    # A beaten suit stays hidden, so its sum is known only if it was called.
    both = say("{more} to {less}", more=pips, less=elders_pips)
    sums = str(pips) if pips == elders_pips else both
    return scene.about(
        seat,
        "Longest suit: {n} cards each, but yours add up to more ({sums}): +{n}",
        "Longest suit: {n} cards each, but {name}'s add up to more ({sums}): +{n}",
        n=size,
        sums=sums,
    )


def _several(scene: PiquetScene, seat: int, shown: tuple[Holding, ...]) -> str:
    points = " ".join(f"+{each.points}" for each in shown)
    if shown[0].category is Category.SET:
        return scene.about(
            seat,
            "You have the best set, {cards}, so each set scores: {points}",
            "{name} has the best set, {cards}, so each set scores: {points}",
            cards=shown[0].words,
            points=points,
        )
    return scene.about(
        seat,
        "You have the best run, {n} in a row, so each run scores: {points}",
        "{name} has the best run, {n} in a row, so each run scores: {points}",
        n=len(shown[0].cards),
        points=points,
    )
