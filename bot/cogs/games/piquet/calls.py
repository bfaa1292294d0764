"""The calls in sentences: summed up for a caption, a line each for text, and in full."""

from collections.abc import Sequence

from bot.cogs.games.piquet.scene import PiquetScene, seats_from_viewer
from bot.draw.text import bold, dotted, listed
from bot.draw.tricks import who
from games.rules.piquet.account import EQUAL
from games.rules.piquet.declarations import Answer, Declaration
from games.rules.piquet.holdings import HEADINGS, NOTHING, RANKS, Category, Holding
from games.rules.piquet.view import View
from games.tricks import scored
from games.words import joined, say, say_in, say_n

NOUNS = {
    Category.POINT: say_in("the best…", "suit"),
    Category.SEQUENCE: say_in("the best…", "run"),
    Category.SET: say_in("the best…", "set"),
}


def winner(view: View, declaration: Declaration) -> int | None:
    """Who is known to have won a call."""
    if declaration.answer is Answer.EQUAL:
        return None
    if declaration.answer is Answer.NOT_GOOD or declaration.younger_shows:
        return 1 - view.elder
    return view.elder if declaration.answer is Answer.GOOD else None


def shown_by(view: View, declaration: Declaration, seat: int) -> tuple[Holding, ...]:
    return declaration.elder_shows if seat == view.elder else declaration.younger_shows


def pips_called(declaration: Declaration) -> int | None:
    """What elder's longest suit adds up to, which is said only if younger's is as long."""
    call = declaration.call
    return call.height if call and call.category is Category.POINT else None


def with_points(what: str, points: int) -> str:
    return say("{what}: +{n}", what=what, n=points) if points else what


def summary(scene: PiquetScene, seat: int) -> list[str]:
    """One line on the calls that a seat has won, if it has won any."""
    won = [each for each in scene.view.declarations if winner(scene.view, each) == seat]
    return [_wins(scene, seat, won)] if won else []


def _wins(scene: PiquetScene, seat: int, won: Sequence[Declaration]) -> str:
    if len(won) == len(Category):
        return scene.about(seat, "You won all three calls", "{name} won all three calls")
    if len(won) > 1:
        what = listed([NOUNS[each.category] for each in won])
        return scene.about(
            seat, "You have the best {what}", "{name} has the best {what}", what=what
        )
    if won[0].category is Category.SEQUENCE:
        return scene.about(seat, "You have the best run", "{name} has the best run")
    if won[0].category is Category.SET:
        return scene.about(seat, "You have the best set", "{name} has the best set")
    if pips_called(won[0]):
        return scene.about(seat, "Your suit adds up to more", "{name}'s suit adds up to more")
    return scene.about(seat, "You have the longest suit", "{name} has the longest suit")


def call_line(scene: PiquetScene, declaration: Declaration) -> str:
    """One call and its result, in a line that fits a phone."""
    seat = winner(scene.view, declaration)
    if declaration.answer is Answer.EQUAL:
        return EQUAL[declaration.category]
    if seat is None:
        return _called(scene, declaration)
    if shown := shown_by(scene.view, declaration, seat):
        return scored(who(scene, seat), declaration.points, _why(declaration, shown))
    assert declaration.call
    return scene.about(
        seat, "You can beat {call}.", "{name} can beat {call}.", call=declaration.call.words
    )


def _why(declaration: Declaration, shown: Sequence[Holding]) -> str:
    best, more = shown[0], len(shown) - 1
    size, height = best.merit
    if best.category is Category.SEQUENCE:
        if more:
            return say("best run, and {n} more", n=more)
        return say("best run, {n} up to the {rank}", n=size, rank=RANKS[height])
    if best.category is Category.SET:
        if more:
            return say("best set, and {n} more", n=more)
        return say("best set, {cards}", cards=best.words)
    pips = pips_called(declaration)
    if pips and declaration.younger_shows:
        return say("{n} cards, worth {more} to {less}", n=size, more=height, less=pips)
    return say("best suit, {n} worth {pips}", n=size, pips=pips) if pips else best.words


def call_in_full(scene: PiquetScene, declaration: Declaration) -> list[str]:
    """A heading, what each player said, and the cards that were shown."""
    said = joined(" ", [_called(scene, declaration), _answer(scene, declaration)])
    heading = bold(say("{what}:", what=HEADINGS[declaration.category]))
    lines: list[str] = [joined(" ", [heading, said])]
    for seat in seats_from_viewer(scene):
        if shown := shown_by(scene.view, declaration, seat):
            cards = dotted(*(scene.faces.row(each.cards) for each in shown))
            lines.append(_showing(scene, seat, cards, declaration.points))
    return lines


def _called(scene: PiquetScene, declaration: Declaration) -> str:
    call = declaration.call.words if declaration.call else NOTHING[declaration.category]
    return scene.about(scene.view.elder, "You called {call}.", "{name} called {call}.", call=call)


def _answer(scene: PiquetScene, declaration: Declaration) -> str:
    younger, shown = 1 - scene.view.elder, declaration.younger_shows
    pips = pips_called(declaration)
    if declaration.answer is Answer.EQUAL:
        return scene.about(
            younger,
            "You have the same, so nobody scores.",
            "{name} has the same, so nobody scores.",
        )
    if declaration.answer is Answer.GOOD and pips:
        return scene.about(
            younger,
            "Your suit is as long, but adds up to less.",
            "{name}'s suit is as long, but adds up to less.",
        )
    if declaration.answer is Answer.GOOD:
        return scene.about(younger, "You did not match that.", "{name} did not match that.")
    if shown and pips:
        return scene.about(
            younger,
            "Your suit is as long, and adds up to more ({more} to {less}).",
            "{name}'s suit is as long, and adds up to more ({more} to {less}).",
            more=shown[0].merit[1],
            less=pips,
        )
    if shown:
        best = shown[0].call_without_pips.words
        return scene.about(younger, "You have {call}.", "{name} has {call}.", call=best)
    if declaration.answer is Answer.NOT_GOOD:
        return scene.about(
            younger,
            "You can beat that, and show it after the first lead.",
            "{name} can beat that, and shows it after the first lead.",
        )
    # Until elder has led, nobody may know whether younger has one.
    return "" if scene.view.is_blind or not declaration.is_settled else say("Nobody scores.")


def _showing(scene: PiquetScene, seat: int, cards: str, points: int) -> str:
    if not points:
        return scene.about(seat, "You showed {cards}", "{name} showed {cards}", cards=cards)
    amount = say_n("{figure} point", "{figure} points", points, figure=points)
    return scene.about(
        seat,
        "You score {amount} for {cards}",
        "{name} scores {amount} for {cards}",
        amount=amount,
        cards=cards,
    )
