"""Photographs simulated messages in Chromium, at a phone's width."""

import os
import shutil
from contextlib import asynccontextmanager
from io import BytesIO

from PIL import Image
from playwright.async_api import async_playwright

from bot.demo.pictures import card_pictures, preview_with

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium")) or shutil.which("google-chrome")
PHONE = 390


@asynccontextmanager
async def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        yield chromium
        await chromium.close()


class Camera:
    def __init__(self, sim, chromium):
        self._sim, self._chromium = sim, chromium
        self._pictures = card_pictures(sim.host.faces)
        self.shots = []

    async def shoot(self, message, viewer):
        """Add a public, private or direct message, as `viewer` sees it."""
        sim = self._sim
        is_dm = message.id in {dm.id for dm in sim.dms(viewer)}
        preview = preview_with(
            self._pictures,
            sim.env,
            viewer.user.dm_channel if is_dm else sim.channel,
            viewers=[viewer.user if is_dm else viewer],
            display="fixed",
            width=PHONE,
            height=1100,
        )
        async with preview:
            await preview.show(message)
            page = await self._chromium.new_page(
                viewport={"width": 900, "height": 1300}, device_scale_factor=2
            )
            await page.goto(preview.url)
            shown = page.locator("#focused-content")
            await shown.wait_for()
            await page.wait_for_timeout(700)
            self.shots.append(Image.open(BytesIO(await shown.screenshot())))
            await page.close()

    def save(self, path):
        """Write the shots so far side by side, and start a new sheet."""
        size = sum(shot.width for shot in self.shots), max(shot.height for shot in self.shots)
        sheet = Image.new("RGB", size, self.shots[0].convert("RGB").getpixel((2, 2)))
        left = 0
        for shot in self.shots:
            sheet.paste(shot, (left, 0))
            left += shot.width
        sheet.save(path, optimize=True)
        self.shots = []


@asynccontextmanager
async def camera(sim):
    async with browser() as chromium:
        yield Camera(sim, chromium)
