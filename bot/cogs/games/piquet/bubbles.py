"""What each seat says in the picture's speech bubbles. A line has room for about 20 letters."""

from bot.cogs.games.piquet.calls import pips_called, shown_by, with_points
from bot.cogs.games.piquet.reasons import call_to_explain
from bot.cogs.games.piquet.scene import PiquetScene, are_calls_news, recent_bonus
from games.rules.piquet.deal import Phase
from games.rules.piquet.declarations import Answer, Declaration
from games.rules.piquet.holdings import NOTHING, RANKS, Call, Category, Holding
from games.rules.piquet.scoring import BLANCHE, REPIQUE
from games.rules.piquet.view import View
from games.words import capitalised, say, say_n

MOST_LINES = 3


def bubble(scene: PiquetScene, seat: int) -> list[str]:
    view = scene.view
    if view.phase is Phase.EXCHANGE:
        return _before_calls(view, seat)
    declarations = view.declarations if are_calls_news(scene) or call_to_explain(scene) else ()
    lines = [line for each in declarations for line in _said(view, each, seat)]
    if len(lines) > MOST_LINES:
        lines = [_folded(view, each, seat) for each in declarations if _said(view, each, seat)]
    bonus = recent_bonus(scene)
    if bonus and bonus.seat == seat:
        name = say("Repique") if bonus.points == REPIQUE else say("Pique")
        lines.append(with_points(name, bonus.points))
    # A bonus that does not fit is in the caption anyway.
    return lines[:MOST_LINES]


def _before_calls(view: View, seat: int) -> list[str]:
    lines = []
    has_blanche = view.blanche is not None and view.blanche.seat == seat
    if has_blanche or any(each.thrown_in and each.points[seat] for each in view.accounts):
        lines.append(with_points(say("Carte blanche"), BLANCHE))
    if taken := view.taken[seat]:
        lines.append(say_n("I take {n} card", "I take {n} cards", taken))
    return lines


def _said(view: View, declaration: Declaration, seat: int) -> list[str]:
    """A line for each holding that a seat shows, or else its call or its answer."""
    shown, is_close = shown_by(view, declaration, seat), _is_close(declaration)
    if shown and declaration.answer is Answer.EQUAL:
        return [say("{what}: a tie", what=_holding(shown[0], is_close=False))]
    if shown:
        return [
            with_points(_holding(each, is_close=is_close and each is shown[0]), each.points)
            for each in shown
        ]
    if seat != view.elder:
        return [_better(declaration)] if declaration.answer is Answer.NOT_GOOD else []
    if declaration.call is None:
        return [capitalised(NOTHING[declaration.category])]
    return [_named(declaration.call, is_close=is_close)]


def _folded(view: View, declaration: Declaration, seat: int) -> str:
    """All that a seat says in one category, on one line."""
    first, *rest = lines = _said(view, declaration, seat)
    if not rest:
        return first
    runs, sets = say("{n} runs", n=len(lines)), say("{n} sets", n=len(lines))
    return with_points(sets if declaration.category is Category.SET else runs, declaration.points)


def _is_close(declaration: Declaration) -> bool:
    """Whether the two best holdings are known to be of one size, so that their heights decide."""
    call, shown = declaration.call, declaration.younger_shows
    return bool(pips_called(declaration) or (call and shown and call.size == len(shown[0].cards)))


def _named(call: Call, *, is_close: bool) -> str:
    if call.category is Category.SET or (call.category is Category.POINT and is_close):
        return call.words
    if call.category is Category.POINT:
        return say("{n} cards in a suit", n=call.size)
    if is_close and call.height is not None:
        return say("Run of {n} to {rank}", n=call.size, rank=RANKS[call.height])
    return say("Run of {n}", n=call.size)


def _holding(holding: Holding, *, is_close: bool) -> str:
    if holding.category is Category.POINT and not is_close:
        return holding.short_words
    return _named(holding.call, is_close=is_close)


def _better(declaration: Declaration) -> str:
    """Younger's answer, while the cards that prove it are still hidden."""
    if declaration.category is Category.POINT:
        return say("Mine is worth more") if pips_called(declaration) else say("My suit is longer")
    is_run = declaration.category is Category.SEQUENCE
    return say("My run is better") if is_run else say("My set is better")
