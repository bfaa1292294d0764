"""People's clicks stay fast while the computer thinks."""

import asyncio
import re

import psutil
from aiohttp import ClientSession
from aiohttp.test_utils import unused_port

from bot.demo.standin.process import BotProcess
from tests.support.crowd import query, version_of


async def play(party, clicks, until):
    while version_of(party.table) < until and not party.is_over:
        if click := party.next_click():
            clicks.append(await click.deliver().answered())
        await asyncio.sleep(0.1)


async def test_twenty_hard_matches_leave_no_click_unanswered(discord, bot, crowd):
    discord.options.limits = False
    games = ["schnapsen", "piquet", "tarok", "biddingwar"] * 5
    parties = [await crowd.start(game, computer=True, level="hard") for game in games]
    clicks = []
    async with asyncio.timeout(120):
        await asyncio.gather(*(play(party, clicks, until=10) for party in parties))
    assert len(clicks) >= 60
    assert [click for click in clicks if click.errors] == []
    workers = psutil.Process(bot.pid).children()
    assert max(worker.nice() for worker in workers) > psutil.Process(bot.pid).nice()
    assert await bot.terminate() == 0


async def test_ten_reviews_leave_no_click_unanswered_and_no_queue_for_a_live_opponent(
    discord, tmp_path, file, crowd
):
    discord.options.limits = False
    port, clicks, queues = unused_port(), [], []
    bot = BotProcess(discord, tmp_path)
    bot.env["PARLOUR_MONITOR_PORT"] = str(port)
    await bot.start()
    ended = [await crowd.start("schnapsen", computer=True, level="easy") for _ in range(10)]
    live = await crowd.start("schnapsen", computer=True, level="hard")
    await asyncio.gather(*(play(party, clicks, until=9) for party in ended))
    for party in ended:
        await party.resign(party.players[0])
    await discord.until(lambda: all(party.is_over for party in ended))

    reviews = [discord.click(party.players[0], party.table, "Review") for party in ended]
    playing = asyncio.create_task(play(live, clicks, until=1000))
    async with asyncio.timeout(180), ClientSession() as session:
        while query(file, "SELECT count(*) FROM reviews") < [(10,)]:
            async with session.get(f"http://127.0.0.1:{port}/metrics") as metrics:
                queues += re.findall(r"^parlour_thinking (\d+)", await metrics.text(), re.MULTILINE)
            await asyncio.sleep(0.1)
    playing.cancel()
    assert version_of(live.table) > 2
    assert [click for click in [*clicks, *reviews] if click.errors] == []
    # The computer's effort shrinks only with the questions that are ahead of its own.
    assert max(map(int, queues)) <= 1
    assert await bot.terminate() == 0
