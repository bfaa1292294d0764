"""Has pictures painted in a worker process, and keeps the latest."""

import asyncio
import logging
from contextlib import suppress
from itertools import islice

from cachetools import LRUCache

from bot.draw.art import Design
from bot.draw.layout import PaintJob, Place, Plate, TablePicture
from bot.services.workers import PaintingWorkerPool
from db.values.matches import Pack

log = logging.getLogger(__name__)

PAINT_TIMEOUT = 1
"""Seconds for which a message waits for its picture, before it goes as text."""
LONGEST_QUEUE = 50
"""Short enough to be painted within the timeout. A longer one would make every picture late."""
BATCH = 10
"""On a busy bot, a trip to the worker takes longer than a picture, so each trip carries several."""
REMEMBERED = 200
WARM_UP = PaintJob(TablePicture((Place(Plate("")),) * 2), Pack.FOUR_COLOUR, ())
"""Painted at the start, so that the first table does not wait for the worker."""


def _paint(jobs: list[PaintJob]) -> dict[PaintJob, bytes]:
    """Runs in the worker, so that only that process loads Pillow and the art."""
    from bot.draw import painter

    images = {}
    for job in jobs:
        try:
            images[job] = painter.paint(job.picture, job.pack, job.letters)
        except Exception:
            log.exception("A picture could not be painted.")
    return images


class Pictures:
    def __init__(self) -> None:
        self._worker = PaintingWorkerPool()
        self._images = LRUCache[PaintJob, bytes](REMEMBERED)
        self._queue: dict[PaintJob, asyncio.Event] = {}
        self._painting: asyncio.Task[None] | None = None

    async def image(self, job: PaintJob) -> bytes | None:
        """The picture as a PNG file, or None if it cannot be had in time."""
        if job not in self._images and (job in self._queue or len(self._queue) < LONGEST_QUEUE):
            is_done = self._queue.setdefault(job, asyncio.Event())
            if self._painting is None or self._painting.done():
                self._painting = asyncio.create_task(self._paint_queue())
            with suppress(TimeoutError):
                await asyncio.wait_for(is_done.wait(), PAINT_TIMEOUT)
        return self._images.get(job)

    async def face(self, design: Design) -> bytes:
        """A card's face as a PNG file, for its emoji."""
        return await self._worker.run(Design.draw, design)

    def is_behind(self) -> bool:
        """Whether more pictures are waiting than one trip to the worker carries."""
        return len(self._queue) > BATCH

    def close(self) -> None:
        if self._painting:
            self._painting.cancel()
        self._worker.close()

    async def _paint_queue(self) -> None:
        while jobs := list(islice(self._queue, BATCH)):
            try:
                self._images.update(await self._worker.run(_paint, jobs))
            except Exception:
                log.exception("The painting worker failed.")
            for job in jobs:
                self._queue.pop(job).set()
