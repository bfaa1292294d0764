"""The queue for the painting worker."""

import asyncio

import pytest

from bot.draw.layout import PaintJob, Place, Plate, TablePicture
from bot.services.pictures import BATCH, LONGEST_QUEUE, Pictures
from bot.services.workers import PaintingWorkerPool
from db.values.matches import Pack


def job(name, places=2):
    return PaintJob(TablePicture((Place(Plate(name)),) * places), Pack.FOUR_COLOUR, ())


@pytest.fixture
def trips(monkeypatch):
    """The number of pictures in each trip to the worker, which here is this process."""
    sizes = []

    async def run(_, paint, jobs):
        sizes.append(len(jobs))
        return paint(jobs)

    monkeypatch.setattr(PaintingWorkerPool, "run", run)
    return sizes


async def test_a_rush_is_painted_in_batches_and_the_overflow_is_left_as_text(trips, monkeypatch):
    monkeypatch.setattr("bot.draw.painter.paint", lambda *_: b"png")
    pictures = Pictures()
    images = await asyncio.gather(*(pictures.image(job(str(n))) for n in range(LONGEST_QUEUE + 5)))
    assert images == [b"png"] * LONGEST_QUEUE + [None] * 5
    assert trips == [BATCH] * (LONGEST_QUEUE // BATCH)


async def test_a_picture_that_cannot_be_painted_spoils_no_other(trips, caplog):
    pictures = Pictures()
    bad, good = await asyncio.gather(pictures.image(job("A", places=1)), pictures.image(job("B")))
    assert (bad, good[:4], trips) == (None, b"\x89PNG", [2])
    assert "could not be painted" in caplog.text
