"""The Review button: where a match went wrong, and a second go at the costliest choices."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice

from bot.cogs.base import FeatureCog
from bot.cogs.learning import ids
from bot.cogs.learning.ended_matches import ended_match
from bot.cogs.learning.review_queue import Job, ReviewQueue
from bot.cogs.learning.screens import review as draw
from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.gateway.sender import POST_SETTLES
from bot.host.cog import AnyGameCog
from bot.ids import OpenReview, ReviewControl
from bot.lobby.router import Router
from bot.messages.services import MessageServices
from bot.refusal import Refusal
from bot.services.workers import WorkerPool
from db.learning.reviews import Reviews
from db.matches.store import MatchStore
from db.values.matches import StoredMatch
from games.computer.question import Question
from games.log import LEAVING, Move
from games.review import Choice, Report, Verdict, hinted_line, losses
from games.words import say

PROGRESS_SECONDS = POST_SETTLES
"""Any sooner, and a late copy of the first page could replace the summary for good."""


class Review(FeatureCog):
    def __init__(
        self,
        matches: MatchStore,
        reviews: Reviews,
        reviewer: ReviewQueue,
        workers: WorkerPool,
        games: Mapping[str, AnyGameCog],
        message_services: MessageServices,
    ) -> None:
        self._matches = matches
        self._reviews = reviews
        self._reviewer = reviewer
        self._workers = workers
        self._games = games
        self._message_services = message_services
        self._watching: dict[int, Click] = {}
        """For each message that shows progress, the click that keeps it up to date."""

    def route(self, router: Router) -> None:
        router.add(OpenReview, self._open)
        router.add(ids.ReviewSummary, self._open)
        router.add(ids.RetryChoice, self._ask)
        router.add(ids.ChoiceDetails, self._look_back)
        router.add(ids.ChooseAgain, self._answer)
        router.add(ids.MoveCosts, self._list_costs)
        router.add(ids.BestLineStep, self._step)

    async def _open(self, click: Click, control: ReviewControl) -> None:
        stored = await self._own_match(click, control.match_id)
        verdicts = await self._reviews.get(control.match_id)
        job = self._reviewer.begin(stored, click.user_id) if verdicts is None else None
        screen = (
            draw.progress(stored.match, job.share_done)
            if job
            else await self._summary(click, stored, verdicts or ())
        )
        message_id = click.message_id
        if isinstance(control, OpenReview):
            # This press comes from a table, a hand or a list, and those stay as they are.
            message_id = await click.send_private(screen)
        else:
            await click.replace_page(screen)
        if job and message_id:
            await self._follow(click, message_id, stored, job, screen)

    async def _follow(
        self, click: Click, message_id: int, stored: StoredMatch, job: Job, shown: Screen
    ) -> None:
        """Show a review's progress, and then its summary."""
        self._watching[message_id] = click
        try:
            while True:
                await asyncio.sleep(PROGRESS_SECONDS)
                if self._watching.get(message_id) is not click or not click.can_edit(message_id):
                    return
                if job.has_ended:
                    break
                if (screen := draw.progress(stored.match, job.share_done)) != shown:
                    await click.replace_page(shown := screen, message_id)
        finally:
            if self._watching.get(message_id) is click:
                del self._watching[message_id]
        verdicts = await self._reviews.get(stored.match.id)
        if verdicts is None:
            raise Refusal(say("I could not finish that review. Press Refresh to try again."))
        await click.replace_page(await self._summary(click, stored, verdicts), message_id)

    async def _summary(
        self, click: Click, stored: StoredMatch, verdicts: Sequence[Verdict]
    ) -> Screen:
        game, chart = self._games[stored.match.game], None
        report = await asyncio.to_thread(_report, stored, verdicts, click.user_id)
        if report.verdicts and click.may_attach:
            chart = await asyncio.to_thread(draw.swing, game, report)
        return draw.summary(stored.match, game, report, chart)

    async def _ask(self, click: Click, control: ids.RetryChoice) -> None:
        choice = await self._choice(click, control.match_id, control.entry)
        await click.show(choice.question(control.picks.split()).said(choice.voice.say))

    async def _look_back(self, click: Click, control: ids.ChoiceDetails) -> None:
        choice = await self._choice(click, control.match_id, control.entry)
        await click.show(choice.details().said(choice.voice.say))

    async def _answer(self, click: Click, control: ids.ChooseAgain) -> None:
        choice = await self._choice(click, control.match_id, control.entry)
        position, verdict, tried = choice.position, choice.verdict, None
        if chosen := click.choice or control.move:
            move = Move(verdict.seat, chosen)
            position.after(move)
            tried = await self._workers.run(Choice.judge, Choice.at(position, move))
        line = await self._best_line(choice) if verdict.is_exact else []
        await click.show(choice.answer(tried, line).said(choice.voice.say))

    async def _list_costs(self, click: Click, control: ids.MoveCosts) -> None:
        choice = await self._choice(click, control.match_id, control.entry)
        question = Question.about(choice.position, choice.verdict.seat)
        costs = await self._workers.run(partial(losses, question), choice.verdict)
        await click.show(choice.costs(costs).said(choice.voice.say))

    async def _step(self, click: Click, control: ids.BestLineStep) -> None:
        choice = await self._choice(click, control.match_id, control.entry)
        line = await self._best_line(choice)
        await click.show(choice.line_step(line, control.step).said(choice.voice.say))

    async def _best_line(self, choice: draw.ReviewedChoice) -> list[Move]:
        best = Move(choice.verdict.seat, choice.verdict.best)
        return await self._workers.run(partial(hinted_line, choice.position), best)

    async def _choice(self, click: Click, match_id: int, entry: int) -> draw.ReviewedChoice:
        stored = await self._own_match(click, match_id)
        verdicts = await self._reviews.get(match_id) or ()
        report = await asyncio.to_thread(_report, stored, verdicts, click.user_id)
        verdict = next((each for each in report.verdicts if each.entry == entry), None)
        if verdict is None:
            raise Refusal(say("I no longer have that review. `/history` will make it again."))
        (step,) = await asyncio.to_thread(list, islice(stored.steps(), entry, entry + 1))
        game = self._games[stored.match.game]
        voice = self._message_services.voice(stored.match, game, await click.display())
        return draw.ReviewedChoice(stored.match, game, voice, report, verdict, step.before)

    async def _own_match(self, click: Click, match_id: int) -> StoredMatch:
        stored = await ended_match(click, self._matches, match_id)
        if stored.match.seat_of(click.user_id) is None:
            raise Refusal(say("A review is for the match's players. Replay shows it to anyone."))
        return stored


def _report(stored: StoredMatch, verdicts: Sequence[Verdict], user_id: int) -> Report:
    *_, last = stored.steps()
    game, seat = last.after.game, stored.match.seat_of(user_id) or 0
    player = stored.match.seats[seat]
    verdicts = [each for each in verdicts if not player.is_taken_over_at(each.entry)]
    was_left = player.has_left or (isinstance(last.entry, Move) and last.entry.move in LEAVING)
    margin = None if was_left else game.lead(game.scores(last.after.state), seat)
    return Report.of(game, verdicts, seat, margin)
