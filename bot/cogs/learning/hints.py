"""The Hint button: the computer's move, and its reason."""

from collections.abc import Sequence
from functools import partial

from bot.cogs.learning.screens.practice import line_of_play, move_words, worth_words
from bot.draw.text import seat_names
from bot.draw.voice import Voice
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.ids import Hint
from bot.lobby.hosted_table import HostedTable
from bot.lobby.router import Router
from bot.messages.screens.match import allows_hints
from bot.refusal import Refusal
from bot.services.rates import Rates
from bot.services.workers import WorkerPool
from games.computer.question import Question
from games.computer.values import Values
from games.log import Move
from games.review import hint_reason, hinted_line, telling_merit
from games.words import joined, say

HINTS_A_MINUTE = 15


class Hints:
    def __init__(self, workers: WorkerPool, rates: Rates) -> None:
        self._workers = workers
        rule = say("That's {n} hints in a minute, the most allowed.", n=HINTS_A_MINUTE)
        self._hints = rates.limit("hint", HINTS_A_MINUTE, rule)

    def route(self, router: Router) -> None:
        router.add_at_table(Hint, self.hint)

    async def hint(self, table: HostedTable, click: Click, _: Hint) -> None:
        asked_in, cog = table.snapshot, table.cog
        seat = asked_in.seat_in_play(click.user_id)
        if cog.has_hands and click.footer:
            table.personal.follow_hand(seat, click)
        # Any private reply must be a follow-up, or this click could no longer close its menu.
        click.keep_message()
        if not allows_hints(asked_in):
            raise Refusal(say("Hints are only for friendlies. Open one with `rated: False`."))
        self._hints.count(click.user_id)
        question = Question.about(asked_in.position, seat)
        ranked, values = await self._workers.advise(question) if question.legal else ([], None)
        moves = [move for move in ranked if cog.is_worth_hinting(question.view, move)]
        hint: str = say("Nothing to do yet.")
        voice = table.personal.voice(seat if cog.has_hands else None)
        if moves and cog.is_quick:
            hint = _in_one_line(cog, voice, question, moves)
        elif moves:
            line: list[Move] = []
            if values and values.is_exact and values.worse_than(moves[0]):
                best_play = partial(hinted_line, asked_in.position)
                line = await self._workers.run(best_play, Move(seat, moves[0]))
            names = seat_names(asked_in.match.seats)
            lines = _explained(cog, voice, question, moves, values)
            if len(line) > 1:
                lines += [say("With best play from here:"), *line_of_play(cog, voice, line, names)]
            hint = joined("\n", lines)
        if table.snapshot.version != asked_in.version:
            hint = say("Play has moved on. Press Hint again.")
        await table.messages.tell(click, hint, sign="💡")
        if cog.is_quick:
            table.personal.close_panel(click.user_id, click)


def _in_one_line(cog: AnyGameCog, voice: Voice, question: Question, moves: Sequence[str]) -> str:
    """For a quick game, whose table must keep its height."""
    named = {move: cog.with_cards_named(question.view, question.seat, move) for move in moves}
    best = moves[0]
    # The same card on another pile reads as the same move.
    others = [move for move in moves if named[move] != named[best]]
    # Sitting still is allowed here, so no move is the only one.
    why = telling_merit(question, best, others, None)
    return joined(" ", [move_words(cog, voice, named[best]), why])


def _explained(
    cog: AnyGameCog, voice: Voice, question: Question, moves: Sequence[str], values: Values | None
) -> list[str]:
    best = move_words(cog, voice, cog.with_cards_named(question.view, question.seat, moves[0]))
    why = hint_reason(question, moves, values)
    if not why and values:
        why = worth_words(cog, values, moves[0], question.game.seats)
    return [say("The computer would choose: {move}", move=best), why]
