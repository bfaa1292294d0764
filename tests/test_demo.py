"""`parlour demo`, played in a browser from two tabs."""

import asyncio
import os
import re
import sys

import pytest
from playwright.async_api import expect

from tests.support.camera import CHROMIUM, browser

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"),
    reason="Install Chromium, or set CHROMIUM to its path.",
)
PATIENCE = 30_000


@pytest.fixture
async def demo(tmp_path):
    # Neither a real bot's token nor its database may be touched.
    (tmp_path / ".env").write_text("DISCORD_TOKEN=real\nDATABASE_URL=sqlite:///real.db\n")
    command = sys.executable, "-m", "bot", "demo", "--no-browser"
    piped = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    process = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, **piped)
    try:
        yield re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
    finally:
        process.terminate()
        output, _ = await process.communicate()
    assert (process.returncode, b"Traceback" in output) == (0, False), output.decode()
    assert [file.name for file in tmp_path.iterdir()] == [".env"]


async def tab(chromium, url, viewer):
    page = await chromium.new_page(viewport={"width": 900, "height": 1000})
    page.set_default_timeout(PATIENCE)
    await page.goto(url)
    await expect(button(page, "Accept")).to_be_enabled(timeout=PATIENCE)
    await page.get_by_label("Viewing as").select_option(label=viewer)
    return page


def channel(page):
    return page.locator("#channel-message-list")


def button(page, label):
    return channel(page).get_by_role("button", name=label).last


async def shows(page, text):
    await expect(channel(page)).to_contain_text(text, timeout=PATIENCE)


async def press(page, label, then):
    # A page looks for news twice a second, and a click made on old controls is dropped.
    await page.wait_for_timeout(700)
    await button(page, label).click()
    await shows(page, then)


async def test_two_tabs_race_at_ratscrew_and_play_to_a_result(demo):
    async with browser() as chromium:
        tabs = {name: await tab(chromium, demo, name) for name in ("Alice", "Bob")}
        page = tabs["Bob"]
        await press(tabs["Alice"], "Accept", then="flip 0/150")
        for flips in range(4):
            await shows(page, re.compile(rf"flip {flips}/150.*to flip", re.S))
            name = re.search(r"(\w+) \d+ · to flip", await channel(page).inner_text())[1]
            await press(tabs[name], "Flip", then=f"flip {flips + 1}/150")
        # Right or wrong, both slaps must reach the bot: each wins, burns, or is told why not.
        await shows(page, re.compile(r"flip 4/150.*to flip", re.S))
        await page.wait_for_timeout(1500)
        await asyncio.gather(*(button(each, "Slap").click() for each in tabs.values()))
        heard = re.compile(r"burnt 2|by \d+ ms|no card to slap|Too late")
        async with asyncio.timeout(30):
            while not heard.search(
                str([await channel(each).inner_text() for each in tabs.values()])
            ):
                await page.wait_for_timeout(200)

        faces = "[...document.querySelectorAll('#channel-message-list img[alt*=card_]')]"
        async with asyncio.timeout(30):
            while await page.evaluate(f"{faces}.filter(face => face.naturalWidth).length") < 5:
                await page.wait_for_timeout(200)
        await page.wait_for_timeout(1500)
        await press(page, "More", then="Pause")
        await press(page, "Resign", then="It counts as a loss")
        await press(page, "Resign now", then="Alice wins.")
        await shows(tabs["Alice"], "Alice wins.")
