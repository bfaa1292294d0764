"""Lessons, hints, replays, reviews and the daily puzzle."""

from functools import partial

from bot.cogs.base import add_cogs
from bot.cogs.learning.coach import Coach
from bot.cogs.learning.hints import Hints
from bot.cogs.learning.lessons.cog import Lessons
from bot.cogs.learning.puzzle import Puzzles
from bot.cogs.learning.replay import Replay
from bot.cogs.learning.review import Review
from bot.cogs.learning.review_queue import ReviewQueue
from bot.core import Core
from db.learning.lessons import LessonStore, erase_bookmarks
from db.learning.puzzles import PuzzleStore, erase_progress
from db.learning.reviews import Reviews, erase_reviews
from games.review import Choice


async def setup(core: Core) -> None:
    games, workers, services = core.games, core.background_workers, core.message_services
    reviews = Reviews(core.database)
    queue = ReviewQueue(reviews, partial(workers.run, Choice.judge), core.scheduler, core.rates)
    puzzles = Puzzles(
        PuzzleStore(core.database), workers, games, services, core.scheduler, core.rates
    )
    Hints(core.workers, core.rates).route(core.router)
    core.hooks.coaches.append(Coach(partial(core.workers.run, Choice.judge), games).warning)
    await add_cogs(
        core,
        Lessons(LessonStore(core.database), games, services),
        puzzles,
        Replay(core.matches, reviews, games, services),
        Review(core.matches, reviews, queue, workers, games, services),
    )
    core.hooks.erasure_steps.extend([erase_reviews, erase_progress, erase_bookmarks])
    core.hooks.profile_bottom.append(puzzles.streak_lines)
