"""A wheel, and an install from git, each run the bot from another folder. So does the demo."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from playwright.async_api import expect

from bot.demo.standin.process import BotProcess
from bot.demo.standin.standin import StandIn
from tests.support.browser import PHONE, Phone, needs_chromium, running_demo
from tests.support.crowd import Crowd

ROOT = Path(__file__).parent.parent
SHIPPED = ["bot", "db", "docs", "games", "migrations", "LICENSE", "README.md", "pyproject.toml"]


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def install(how, folder):
    source = folder / "source"
    source.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    if how == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", folder=source)
        (wanted,) = source.glob("dist/*.whl")
    else:
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        for command in (["init"], ["add", "."], [*author, "commit", "--message", "All"]):
            run("git", *command, folder=source)
        wanted = f"git+{source.as_uri()}"
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", "site", wanted, folder=folder)
    shutil.rmtree(source)
    return folder / "site"


@pytest.mark.process
@pytest.mark.parametrize("how", ["wheel", "git"])
async def test_an_install_has_its_migrations_art_pages_and_languages(how, tmp_path):
    site = install(how, tmp_path)
    (tmp_path / "elsewhere").mkdir()
    (site / "where.py").write_text(
        "import bot, db, games, migrations, runpy\n"
        "print(*(package.__file__ for package in (bot, db, games, migrations)))\n"
        f"runpy.run_path({str(site / 'bin/parlour')!r}, run_name='__main__')\n"
    )
    async with StandIn(limits=False) as discord:
        env = {"PYTHONPATH": str(site)}
        bot = await BotProcess(discord, tmp_path / "elsewhere", module="where", env=env).start()
        await discord.until(lambda: len(discord.emojis) == 82, 60)
        party = await Crowd(discord, Random(1)).start("ratscrew")
        rules = discord.slash(party.players[0], party.channel, "rules", game="ERS")
        assert "In five lines" in (await rules.private_reply()).text
        german = discord.slash(
            discord.user("Anna", locale="de"), party.channel, "rules", game="ERS"
        )
        assert "Karte" in (await german.private_reply()).text
        assert bot.output.splitlines()[0].count(str(site)) == 4


@pytest.mark.browser
@pytest.mark.process
@needs_chromium
async def test_the_wheels_demo_deals_against_the_computer_in_one_tap(tmp_path):
    site = install("wheel", tmp_path)
    program, env = [sys.executable, site / "bin/parlour"], os.environ | {"PYTHONPATH": str(site)}
    async with running_demo(program=program, env=env, cwd=tmp_path) as demo:
        page = await demo.page("", PHONE)
        await page.get_by_role("button", name="Play the computer").tap()
        await expect(Phone(page, "alice").button("My hand")).to_be_in_viewport()
