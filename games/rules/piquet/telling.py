"""A move in words, for a replay."""

from collections.abc import Sequence

from games.log import Move
from games.rules.piquet.deal import DealState, Phase
from games.rules.piquet.declarations import Answer, Declaration
from games.rules.piquet.holdings import NOTHING
from games.rules.piquet.options import Preset
from games.rules.piquet.scoring import Kind
from games.rules.piquet.view import State
from games.tricks import scored
from games.words import before_that, by_name, joined, say


def tell(before: State, move: Move, after: State, names: Sequence[str], preset: Preset) -> str:
    was, deal = before.deal, after.deal
    assert was
    assert deal
    lines = [_deed(was, move, deal, names[move.seat])]
    if was.discards == (None, None):
        lines += map(before_that, _blanches(before, names))
    lines += [
        _declared(declaration, deal, names, preset)
        for declaration in deal.declarations
        if declaration.is_settled and declaration not in was.declarations
    ]
    if deal.phase is Phase.OVER:
        account = after.accounts[-1]
        totals = say("Points in all: {scores}.", scores=by_name(names, after.sheet.totals))
        lines += [say("Deal {n}:", n=account.number), *account.told(names), totals]
    else:
        lines += [
            scored(names[score.seat], score.points, score.reason)
            for score in deal.tally.scores[len(was.tally.scores) :]
            if score.kind in (Kind.HOLDING, Kind.BONUS)
        ]
    return joined("\n", lines)


def _blanches(state: State, names: Sequence[str]) -> list[str]:
    """A carte blanche comes with the deal, so it is told with the first move after it."""
    lines: list[str] = [
        say("{score}. So the cards were dealt again.", score=line)
        for account in state.accounts
        if account.thrown_in
        for line in account.told(names)
    ]
    if state.deal and state.deal.blanche:
        blanche = state.deal.tally.scores[0]
        lines.append(scored(names[blanche.seat], blanche.points, blanche.reason))
    return lines


def _deed(was: DealState, move: Move, deal: DealState, name: str) -> str:
    verb = move.move.partition(" ")[0]
    if verb == "exchange":
        discards = deal.discards[move.seat] or ()
        drawn = was.talon_left[: len(discards)]
        return say(
            "{name} discards {discards} and draws {drawn}.",
            name=name,
            discards=discards,
            drawn=drawn,
        )
    if verb != "play":
        return {
            "stand": say("{name} exchanges no cards.", name=name),
            "show": say(
                "{name} shows the rest of the talon: {cards}.", name=name, cards=deal.talon_left
            ),
            "declare point": say("{name} calls a suit.", name=name),
            "declare sequence": say("{name} calls any runs.", name=name),
            "declare set": say("{name} calls any sets.", name=name),
            "sink point": say("{name} hides the longest suit.", name=name),
            "sink sequence": say("{name} hides any runs.", name=name),
            "sink set": say("{name} hides any sets.", name=name),
        }[move.move]
    if deal.play.lead:
        return say("{name} leads {card}.", name=name, card=deal.play.lead)
    trick = deal.play.tricks[-1]
    if trick.winner == move.seat:
        return say("{name} plays {card} and wins the trick.", name=name, card=trick.reply)
    return say("{name} plays {card} and loses the trick.", name=name, card=trick.reply)


def _declared(
    declaration: Declaration, deal: DealState, names: Sequence[str], preset: Preset
) -> str:
    call = declaration.call.words if declaration.call else NOTHING[declaration.category]
    called = say("{name} calls {call}.", name=names[deal.elder], call=call)
    if declaration.answer is None:
        return called
    name, word = names[deal.younger], declaration.answer_word(preset.not_good)
    answers = {
        Answer.GOOD: say('{name} gives way: "{word}".', name=name, word=word),
        Answer.EQUAL: say('{name} has the same: "{word}".', name=name, word=word),
        Answer.NOT_GOOD: say('{name} has better: "{word}".', name=name, word=word),
    }
    return joined(" ", [called, answers[declaration.answer]])
