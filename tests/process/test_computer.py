"""People's clicks stay fast while the computer thinks."""

import asyncio

import psutil

from tests.support.crowd import version_of


async def test_twenty_hard_matches_leave_no_click_unanswered(discord, bot, crowd):
    discord.options.limits = False
    games = ["schnapsen", "piquet", "tarok", "biddingwar"] * 5
    parties = [await crowd.start(game, computer=True, level="hard") for game in games]
    clicks = []

    async def play(party):
        while version_of(party.table) < 10 and not party.is_over:
            if click := party.next_click():
                clicks.append(await click.deliver().answered())
            await asyncio.sleep(0.1)

    async with asyncio.timeout(120):
        await asyncio.gather(*map(play, parties))
    assert len(clicks) >= 60
    assert [click for click in clicks if click.errors] == []
    workers = psutil.Process(bot.pid).children()
    assert max(worker.nice() for worker in workers) > psutil.Process(bot.pid).nice()
    assert await bot.terminate() == 0
