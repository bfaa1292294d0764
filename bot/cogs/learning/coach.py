"""The coach: it judges a move as Review would, and says why a clear mistake is one."""

import logging
from collections.abc import Awaitable, Callable, Mapping

from bot.cogs.learning.screens.practice import amount, move_words
from bot.draw.voice import Voice
from bot.host.cog import AnyGameCog
from games.log import Move
from games.position import Position
from games.review import Choice, Verdict, reason
from games.words import joined, say

log = logging.getLogger(__name__)


class Coach:
    def __init__(
        self, judge: Callable[[Choice], Awaitable[Verdict]], games: Mapping[str, AnyGameCog]
    ) -> None:
        self._judge = judge
        self._games = games

    async def warning(self, position: Position, move: Move, voice: Voice) -> str:
        """What is wrong with a legal move, or nothing if it is good enough."""
        if list(position.legal(move.seat)) == [move.move]:
            return ""
        choice = Choice.at(position, move)
        try:
            verdict = await self._judge(choice)
        except Exception:
            log.exception("The coach could not judge a move, so it is played.")
            return ""
        if not verdict.is_mistake:
            return ""
        cog = self._games[position.game.name]
        chosen, best = (
            move_words(cog, voice, cog.with_cards_named(choice.question.view, move.seat, each))
            for each in (move.move, verdict.best)
        )
        cost = amount(cog, verdict.loss)
        lines = [
            say("🎓 You chose: {move}. That costs {amount}.", move=chosen, amount=cost)
            if verdict.is_exact
            else say("🎓 You chose: {move}. That costs about {amount}.", move=chosen, amount=cost),
            say("Better: {move}", move=best),
            reason(choice.question, verdict.best, [move.move], verdict.values),
        ]
        return joined("\n", lines)
