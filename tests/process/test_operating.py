"""The `parlour` command as an operator meets it."""

import asyncio
import json
import resource
import shutil
import socket
import subprocess
import sys

import aiohttp
import pytest
from yarl import URL

from bot import __version__
from bot.demo.standin.process import BotProcess
from db.connection.backups import LAST_ERASURE
from db.connection.checked_copy import schema_of
from tests.db.test_backups import OLD_RELEASE
from tests.support.crowd import version_of
from tests.support.damage import run_sql
from tests.support.relay import Relay


@pytest.fixture
def parlour(discord, tmp_path):
    async def run(*args, **env):
        process = await BotProcess(discord, tmp_path, args=args, env=env).launch()
        return await process.wait(60), process.output

    return run


@pytest.mark.parametrize(
    ("env", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set.\nTo get a token:"),
        ({"DISCORD_TOKEN": "wrong.token"}, "Discord refused the token"),
        ({"PARLOUR_RACE_WINDOW_MS": "-1"}, "PARLOUR_RACE_WINDOW_MS should be greater"),
        ({"DATABASE_URL": "parlour.db"}, "Write it like sqlite:///parlour.db"),
        ({"DATABASE_URL": "sqlite:///no/such/folder.db"}, "does not exist"),
        ({"DATABASE_URL": "sqlite:///bot-0.log/x.db"}, "change DATABASE_URL"),
    ],
)
async def test_a_bad_start_says_what_to_fix(parlour, env, advice):
    status, output = await parlour(**env)
    assert status == 2
    assert advice in output
    assert "wrong.token" not in output


async def test_a_file_that_is_not_a_database_is_left_alone(parlour, file):
    file.write_text("my diary " * 200)
    status, output = await parlour()
    assert (status, file.read_text()) == (2, "my diary " * 200)
    assert "not a database" in output


@pytest.mark.parametrize("is_first_start", [True])
async def test_a_good_start_logs_the_invite_link_and_sigterm_closes_cleanly(discord, bot, file):
    assert f"client_id={discord.bot.id}" in bot.output
    assert "permissions=309237763136" in bot.output
    assert await bot.terminate() == 0
    assert "Every match is saved." in bot.output
    assert not file.with_name("parlour.db-wal").exists()


async def test_a_second_process_is_refused_but_check_works_beside_the_first(discord, bot, parlour):
    status, output = await parlour()
    assert status == 2
    assert "Another Parlour process" in output
    status, output = await parlour("check", DISCORD_TOKEN=f"Bot {discord.options.token}")
    assert status == 0
    assert "Database: ok\nToken: ok" in output
    assert "Backups: the last was made 20" in output
    assert "Invite link: https://discord.com/oauth2/authorize" in output
    assert discord.gateway.identifies == 1


async def test_export_and_backup_beside_the_bot_and_then_a_restore(
    discord, bot, crowd, parlour, file
):
    ended, live = await crowd.start("war"), await crowd.start("beggar")
    await ended.resign(ended.players[0])
    await discord.until(lambda: ended.is_over)
    exports = await asyncio.gather(parlour("export"), parlour("export", "--unfinished"))
    games = [[json.loads(line)["game"] for line in out.splitlines()] for _, out in exports]
    assert games == [["war"], ["war", "beggar"]]
    heading, row = (await parlour("export", "--csv"))[1].splitlines()
    assert heading.startswith("\ufeffServer,Match,Date (UTC),Game,Winner,")
    assert row.split(",")[3:12] == ["War", "Bob", "not rated", "Ann", "26", "", "Bob", "26", ""]
    assert row.split(",")[heading.split(",").index("Ended")] == "by resignation"
    assert (await parlour("export", "--csv", "--unfinished"))[0] == 2

    assert (await parlour("backup", "safe.db"))[0] == 0
    assert "never overwrites" in (await parlour("backup", "safe.db"))[1]
    assert await parlour("restore") == (
        2,
        "parlour: The bot is running, so nothing was changed. Stop it first.\n",
    )
    await bot.kill()
    file.write_text("not a database " * 99)
    status, output = await parlour("restore", "safe.db")
    assert (status, "/forget-me" in output) == (0, True)
    await bot.start()
    discord.click(live.players[0], live.table, "Flip")
    await discord.until(lambda: version_of(live.table) == 2)
    board = await discord.slash(live.players[0], ended.channel, "leaderboard").answered()
    assert "Bob · 1–0" in board.response.text


async def test_an_upgrade_backs_up_and_one_command_goes_back(discord, parlour, file):
    shutil.copyfile(OLD_RELEASE, file)
    bot = await BotProcess(discord, file.parent, env={"PYTHONPROFILEIMPORTTIME": "1"}).start()
    await bot.terminate()
    assert "-before-upgrade-from-0008.db" in bot.output
    assert ("sqlalchemy" in bot.output, "alembic" in bot.output) == (True, False)
    status, output = await parlour("restore")
    assert (status, schema_of(file)) == (0, "0008"), output


async def test_a_running_bot_backs_up_and_notes_each_erasure(discord, bot, crowd, file):
    await discord.until(lambda: "-daily.db" in bot.output)
    game = await crowd.start("war")
    question = await discord.slash(game.players[0], game.channel, "forget-me").answered()
    discord.click(game.players[0], question.response, "Delete")
    await discord.until(lambda: "deleted within a week" in question.response.text)
    assert run_sql(file, f"SELECT * FROM notes WHERE name = '{LAST_ERASURE}'")


@pytest.mark.skipif(sys.platform != "linux", reason="It sets another process's limit.")
async def test_a_start_that_cannot_write_exits_to_be_restarted(discord, tmp_path):
    bot = await BotProcess(discord, tmp_path, env={"PYTHONDONTWRITEBYTECODE": "1"}).launch()
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (2000, 2000))
    assert await bot.wait(60) == 1
    assert "limit on a file's size" in bot.output


async def test_health_and_metrics(discord, tmp_path, crowd):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    env = {"PARLOUR_MONITOR_PORT": str(port), "PARLOUR_LOG_LEVEL": "debug"}
    await BotProcess(discord, tmp_path, env=env).start()
    await crowd.start("war")
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:

        async def get(path):
            async with session.get(path) as response:
                return response.status, await response.text()

        assert await get("/health") == (200, "ok\n")
        assert "parlour_tables 1.0" in (await get("/metrics"))[1]
        discord.gateway.drop(hold=True)
        for _ in range(200):
            if (await get("/health"))[0] != 200:
                break
            await asyncio.sleep(0.05)
        assert await get("/health") == (503, "Not connected to Discord.\n")


@pytest.mark.parametrize("exempt", ["", "127.0.0.1"])
async def test_https_proxy_carries_the_api_the_gateway_and_the_answers(
    discord, tmp_path, crowd, exempt
):
    async with Relay(URL(discord.url).port) as proxy:
        env = {"https_proxy": f"http://me:s3cret@127.0.0.1:{proxy.port}", "NO_PROXY": exempt}
        bot = await BotProcess(discord, tmp_path, env=env).start()
        await crowd.start("war")
        await bot.terminate()
    marks = (b"/users/@me", b"/gateway", b"/callback", b"Proxy-Authorization")
    assert [mark in proxy.sent for mark in marks] == [not exempt] * 4
    assert "s3cret" not in bot.output


def test_it_runs_from_a_checkout_that_is_not_installed():
    hide_metadata = "import importlib.metadata as m; m.Distribution.discover = lambda **_: iter(())"
    script = f"{hide_metadata}; from bot.cli.main import main; main(['--version'])"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"parlour {__version__}\n", "")
