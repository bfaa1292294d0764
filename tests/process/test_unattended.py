"""The real process with nobody watching: its logins, a refused token, and the heartbeat."""

import asyncio

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.demo.standin.process import BotProcess
from bot.demo.standin.standin import StandIn
from tests.support.hasty import hasty_bot


async def logged(bot, text):
    async with asyncio.timeout(60):
        while text not in bot.output:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_a_start_with_no_logins_to_spare_waits_until_sigterm(discord, tmp_path):
    discord.options.identifies_left = 50
    bot = await BotProcess(discord, tmp_path).launch()
    await logged(bot, "Only 50 of the day's 1000 logins")
    assert await bot.terminate() == 0
    assert discord.identifies == []


async def test_a_lost_session_waits_while_another_shard_resumes(tmp_path):
    async with StandIn(shards=2) as discord:
        bot = await BotProcess(discord, tmp_path).start()
        discord.options.identifies_left, discord.options.identifies_reset_seconds = 10, 0
        discord.gateway.drop(1, resumable=False)
        await logged(bot, "Only 8 of the day's")
        discord.gateway.drop(0)
        await discord.until(lambda: discord.gateway.resumes and bot.shards == {0}, 20)
        assert discord.gateway.identifies == 2
        discord.options.identifies_left = 1000
        await bot.connected()
        assert await bot.terminate() == 0
        assert "Traceback" not in bot.output


async def test_a_refused_token_can_be_waited_on_until_sigterm(discord, tmp_path):
    env = {"DISCORD_TOKEN": "wrong.token", "PARLOUR_BAD_TOKEN_WAIT_SECONDS": "300"}
    bot = await BotProcess(discord, tmp_path, env=env).launch()
    await logged(bot, "Exiting in 300 s")
    await asyncio.sleep(0.5)
    assert bot.running
    assert await bot.terminate() == 2


async def test_the_heartbeat_stops_while_a_login_waits(discord, tmp_path):
    pings = asyncio.Queue()

    async def note(request):
        pings.put_nowait(request.path_qs)
        return web.Response()

    async with RawTestServer(note) as service:
        url = str(service.make_url("/secret?up=1"))
        waits = {"bot.services.health_check.PING_SECONDS": 0.4}
        env = {"PARLOUR_HEARTBEAT_URL": url, "PARLOUR_LOG_LEVEL": "DEBUG"}
        bot = await hasty_bot(discord, tmp_path, waits, env=env).start()
        assert await asyncio.wait_for(pings.get(), 20) == "/secret?up=1"
        discord.options.identifies_left = 10
        discord.gateway.drop(resumable=False)
        await logged(bot, "logins to Discord are left")
        await asyncio.sleep(0.5)
        before = pings.qsize()
        await asyncio.sleep(1.5)
        assert pings.qsize() == before
        assert await bot.terminate() == 0
    assert "secret" not in bot.output
