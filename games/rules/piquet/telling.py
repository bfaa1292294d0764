"""A move in words, for a replay."""

from collections.abc import Sequence

from games.cards import labels
from games.log import Move
from games.rules.piquet.deal import DealState, Phase
from games.rules.piquet.declarations import Declaration
from games.rules.piquet.options import Preset
from games.rules.piquet.scoring import Kind
from games.rules.piquet.view import State


def tell(before: State, move: Move, after: State, names: Sequence[str], preset: Preset) -> str:
    was, deal = before.deal, after.deal
    assert was
    assert deal
    lines = _blanches(before, names) if was.discards == (None, None) else []
    lines.append(f"{names[move.seat]} {_deed(was, move, deal)}.")
    lines += [
        _declared(declaration, deal, names, preset)
        for declaration in deal.declarations
        if declaration.is_settled and declaration not in was.declarations
    ]
    if deal.phase is Phase.OVER:
        account = after.accounts[-1]
        totals = ", ".join(f"{names[seat]} {after.sheet.totals[seat]}" for seat in (0, 1))
        lines += [f"Deal {account.number}:", *account.told(names), f"Totals: {totals}."]
    else:
        lines += [
            f"{names[score.seat]} +{score.points}: {score.reason}"
            for score in deal.tally.scores[len(was.tally.scores) :]
            if score.kind in (Kind.HOLDING, Kind.BONUS)
        ]
    return "\n".join(lines)


def _blanches(state: State, names: Sequence[str]) -> list[str]:
    """A carte blanche comes with the deal, so it is told with the first move after it."""
    lines = [
        f"{line}. That deal was thrown in."
        for account in state.accounts
        if account.thrown_in
        for line in account.told(names)
    ]
    if state.deal and state.deal.blanche:
        lines.append(f"{names[state.deal.blanche.seat]} scores 10 for carte blanche.")
    return lines


def _deed(was: DealState, move: Move, deal: DealState) -> str:
    verb, _, rest = move.move.partition(" ")
    if verb == "exchange":
        discards = deal.discards[move.seat] or ()
        return f"discards {labels(discards)} and draws {labels(was.talon_left[: len(discards)])}"
    if verb == "stand":
        return "stands, taking no cards"
    if verb == "show":
        return f"shows the rest of the talon: {labels(deal.talon_left)}"
    if verb != "play":
        return f"{verb}s the {rest}"
    if deal.play.lead:
        return f"leads {deal.play.lead.label}"
    trick = deal.play.tricks[-1]
    return f"plays {trick.reply.label} and {'wins' if trick.winner == move.seat else 'loses'}"


def _declared(
    declaration: Declaration, deal: DealState, names: Sequence[str], preset: Preset
) -> str:
    said = f'{declaration.category.title()}: {names[deal.elder]} calls "'
    if declaration.call is None:
        return f'{said}nothing".'
    answer = declaration.answer_word(preset.not_good)
    return f'{said}{declaration.call}", and {names[deal.younger]} says "{answer}".'
