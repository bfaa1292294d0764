"""Computes reviews at low priority, one choice at a time, and stores them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.refusal import Refusal
from bot.services.rates import Rates
from bot.table.waits import HOUR
from bot.timing import Scheduler
from db.learning.reviews import Reviews
from db.values.matches import StoredMatch
from games.review import Choice, Verdict, choices
from games.words import say

REVIEWS_AN_HOUR = 10
AT_A_TIME = 2
"""The rest wait their turn, so that the first are not slowed, nor puzzles kept waiting."""


@dataclass(slots=True)
class Job:
    asked_by: int
    share_done: float | None = None
    """None while it waits its turn."""
    has_ended: bool = False
    """True once the review is stored, or has failed."""


class ReviewQueue:
    def __init__(
        self,
        reviews: Reviews,
        judge: Callable[[Choice], Awaitable[Verdict]],
        scheduler: Scheduler,
        rates: Rates,
    ) -> None:
        self._reviews = reviews
        self._judge = judge
        self._scheduler = scheduler
        self._jobs: dict[int, Job] = {}
        self._turn = asyncio.Semaphore(AT_A_TIME)
        rule = say("That's {n} reviews in an hour, the most allowed.", n=REVIEWS_AN_HOUR)
        self._rate = rates.limit("review", REVIEWS_AN_HOUR, rule, HOUR)

    def begin(self, stored: StoredMatch, user_id: int) -> Job:
        """Start a match's review, or return the job already running. Raises `Refusal`."""
        if stored.match.id not in self._jobs:
            if any(job.asked_by == user_id for job in self._jobs.values()):
                raise Refusal(
                    say("I'm still reviewing another match for you. Ask when it is done.")
                )
            self._rate.count(user_id)
            job = self._jobs[stored.match.id] = Job(user_id)
            self._scheduler.spawn(self._review(stored, job))
        return self._jobs[stored.match.id]

    async def _review(self, stored: StoredMatch, job: Job) -> None:
        try:
            async with self._turn:
                # A long match takes long enough to replay that other tables would feel it.
                to_judge = await asyncio.to_thread(list[Choice], choices(stored.steps()))
                verdicts: list[Verdict] = []
                for choice in to_judge:
                    job.share_done = len(verdicts) / len(to_judge)
                    verdicts.append(await self._judge(choice))
                await self._reviews.keep(stored.match.id, verdicts)
        finally:
            del self._jobs[stored.match.id]
            job.has_ended = True
