"""The Hint button: the computer's move, and its reason."""

from collections.abc import Awaitable, Callable

from bot.cogs.learning.screens.practice import move_words, worth_words
from bot.gateway.click import Click
from bot.ids import Hint
from bot.lobby.hosted_table import HostedTable
from bot.lobby.router import Router
from bot.messages.screens.match import allows_hints
from bot.refusal import Refusal
from bot.services.rates import Rates
from games.computer.question import Question
from games.review import Advice, reason
from games.words import joined, say

HINTS_A_MINUTE = 15


class Hints:
    def __init__(self, advise: Callable[[Question], Awaitable[Advice]], rates: Rates) -> None:
        self._advise = advise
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
        ranked, values = await self._advise(question) if question.legal else ([], None)
        moves = [move for move in ranked if cog.is_worth_hinting(question.view, move)]
        hint = say("Nothing to do yet.")
        if moves:
            voice = table.personal.voice(seat if cog.has_hands else None)
            best = move_words(cog, voice, cog.with_cards_named(question.view, seat, moves[0]))
            if cog.is_quick:
                # It has one line, on a table that must keep its height.
                hint = joined(" ", [best, *list(question.merits(moves[0], {}).values())[:1]])
            else:
                rivals = [move for move in (values.moves if values else moves) if move != moves[0]]
                why = reason(question, moves[0], rivals, values)
                if not why and values and moves[0] in values.moves:
                    why = worth_words(cog, values, moves[0], question.game.seats)
                hint = joined("\n", [say("The computer would choose: {move}", move=best), why])
        if table.snapshot.version != asked_in.version:
            hint = say("Play has moved on. Press Hint again.")
        await table.messages.tell(click, hint, sign="💡")
        if cog.is_quick:
            table.personal.close_panel(click.user_id, click)
