"""Plays the demo in Chromium, as a person would.

async with running_demo() as demo:
    alice, bob = await demo.phone("alice"), await demo.phone("bob")
    await alice.send("/war opponent:Bob")
    await bob.press("Accept")
    await bob.screenshot("war.png")
"""

import asyncio
import os
import re
import shutil
import sys
from contextlib import asynccontextmanager
from tempfile import TemporaryFile

import pytest
from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium")) or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"),
    reason="Install Chromium, or set CHROMIUM to its path.",
)


class Phone:
    """One person's phone. `screen` is its Playwright locator, for anything that is not here."""

    def __init__(self, page, address):
        self.page = page
        self.screen = page.locator(f".phone[data-address={address}]")
        self.messages = self.screen.locator(".message")
        self.box = self.screen.get_by_role("combobox", name="Message")

    def button(self, label):
        """The newest whose label, or whose emoji's name, holds `label`. Menus count as buttons."""
        return self.messages.get_by_role("button", name=label).last

    def tab(self, kind):
        """The tab of the "channel", the "dm", the "group", or of the newest "thread"."""
        return self.screen.locator(f".channels [data-kind={kind}]").first

    async def tap(self, locator):
        """By touch at a phone's width, and otherwise with the mouse."""
        is_phone = self.page.viewport_size["width"] == PHONE["viewport"]["width"]
        await (locator.tap() if is_phone else locator.click())

    async def send(self, line):
        """Send chat, or a command with its options, as in "/spit opponent:Parlour level:easy"."""
        await self.box.fill(line)
        await self.tap(self.screen.get_by_role("button", name="Send"))
        await self.answered()

    async def press(self, label):
        """Wait for the button, press it, and wait for the bot's answer."""
        await self.tap(self.button(label))
        await self.answered()

    async def choose(self, menu, option):
        await self.tap(self.button(menu))
        await self.tap(self.screen.locator(".sheet .choice", has_text=option).first)
        await self.answered()

    async def open_channel(self, name):
        await self.tap(self.screen.locator(".channels button", has_text=f"#{name}").first)

    async def use_app(self, name, entry):
        """Pick from the context menu of someone who has a message in the open channel."""
        await self.tap(self.messages.locator("header b", has_text=name).last)
        await self.tap(self.screen.locator(".sheet .choice", has_text=entry))
        await self.answered()

    async def open(self, kind):
        await self.tap(self.tab(kind))

    async def switch(self, label, on=True):
        """The labels are Lag and Close DMs."""
        await self.screen.get_by_label(label).set_checked(on)
        await self.answered()

    async def answered(self):
        await expect(self.screen).not_to_have_attribute("data-waiting", "")

    async def shows(self, text):
        """Wait until the open channel holds a string or a pattern."""
        await expect(self.screen.locator(".messages")).to_contain_text(text)

    async def text(self):
        return await self.screen.locator(".messages").inner_text()

    async def screenshot(self, path):
        await self.screen.screenshot(path=path)


class Demo:
    def __init__(self, url, chromium):
        self.url = url
        self.errors = []
        self._chromium = chromium

    async def page(self, address="", device=DESKTOP, **options):
        """A window of its own, once the bot is running. The options are those of `new_page`."""
        page = await self._chromium.new_page(**device | options)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        await page.goto(self.url + address)
        await bot_is(page, "running")
        return page

    async def phone(self, address="alice", **options):
        """A touch screen 390 px wide, with the guide folded away."""
        page = await self.page(address, PHONE, **options)
        await page.get_by_role("button", name="Try", exact=True).tap()
        return Phone(page, address)

    async def desktop(self, **options):
        """Alice's phone and Bob's, side by side in one window."""
        page = await self.page(**options)
        return Phone(page, "alice"), Phone(page, "bob")


async def bot_is(page, status):
    await expect(page.locator("body")).to_have_attribute("data-bot", status)


@asynccontextmanager
async def serving_demo(*arguments, program=(sys.executable, "-m", "bot"), **options):
    """Yields the address of a new `parlour demo`, which must end cleanly and with no traceback."""
    command = *program, "demo", "--no-browser", *arguments
    with TemporaryFile("w+") as log:
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": log}
        process = await asyncio.create_subprocess_exec(*command, **pipes, **options)
        try:
            url = re.search(r"http://\S+", (await process.stdout.readline()).decode())
            assert url, "The demo printed no address."
            yield url[0]
        finally:
            if process.returncode is None:
                process.terminate()
            await process.communicate()
            log.seek(0)
            print(warnings := log.read(), end="", file=sys.stderr)
    assert process.returncode == 0
    assert not re.search("Traceback|The stand-in failed", warnings), warnings


@asynccontextmanager
async def browsing(url):
    """A browser for a demo, which fails at the end if any of its pages met an error."""
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        demo = Demo(url, chromium)
        try:
            yield demo
        finally:
            await chromium.close()
            print(*demo.errors, sep="\n", end="", file=sys.stderr)
    assert demo.errors == []


@asynccontextmanager
async def running_demo(**options):
    """A new demo, and a browser for it."""
    async with serving_demo(**options) as url, browsing(url) as demo:
        yield demo
