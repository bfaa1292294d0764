"""Measures a quick table on a phone of 390 by 844, through all that might move it."""

import asyncio
import re
from itertools import product

import pytest
from playwright.async_api import expect

from bot.table.double_taps import SAME_BUTTON
from games.cards import CARDS
from games.rules.spit.view import is_next_to
from tests.support.browser import needs_chromium, running_demo
from tests.support.playing import MARGIN, press_if_there

pytestmark = [pytest.mark.browser, pytest.mark.process, needs_chromium]

SCREEN = {"width": 390, "height": 844}
LINE_PIXELS = 19
# Cards in a line of text make it a pixel or so taller.
CARDS_MAY_SHIFT = LINE_PIXELS // 2
MEASURE = """table => {
  const top = (element) => Math.round(element.getBoundingClientRect().top);
  const room = top(table.closest(".timeline"));
  const rows = [...table.querySelectorAll(".row")].map(top);
  return { rows, cards: top(table.querySelector(".body > .text")), room };
}"""
FACES = """table => [".body > .text", ".row:nth-child(1)", ".row:nth-child(2)"].map(
  (part) => [...table.querySelectorAll(`${part} img`)].map((face) => face.alt.split("_")[1]))"""


def table_on(phone):
    return phone.screen.locator(".message:not(.private):has(.embed)").last


class Watch:
    """Compares each phone's table with how it lay when this began."""

    def __init__(self, phones, first):
        self.phones, self._first = phones, first

    @classmethod
    async def of(cls, *phones):
        return cls(phones, await table_on(phones[0]).evaluate(MEASURE))

    async def is_still(self, showing=""):
        for phone in self.phones:
            await expect(table_on(phone)).to_contain_text(showing)
            await expect(phone.screen.locator(".private")).to_have_count(0)
            now = await table_on(phone).evaluate(MEASURE)
            assert now["rows"] == self._first["rows"], showing
            assert abs(now["cards"] - self._first["cards"]) <= CARDS_MAY_SHIFT, showing

    async def shows_its_cards(self, phone):
        now = await table_on(phone).evaluate(MEASURE)
        assert now["cards"] >= now["room"]


@pytest.fixture
async def pair():
    async with running_demo() as demo:
        phones = [await demo.phone(name, viewport=SCREEN) for name in ("alice", "bob")]
        yield phones


async def has_faces(phone):
    """Wait for a table that is drawn with the faces, which the bot uploads as it starts."""
    await expect(table_on(phone).locator(".body > .text img").first).to_be_visible()


async def is_reposted(watch, ping, reactions):
    for phone in watch.phones:
        await expect(phone.messages.nth(-2)).to_contain_text(ping, timeout=45_000)
        await expect(phone.messages).to_have_count(2)
        await expect(table_on(phone).locator(".reactions button")).to_have_count(reactions)


async def through_the_menu_and_the_clock(watch, reactions):
    alice, bob = watch.phones

    async def choose(label):
        await alice.press("More")
        await expect(alice.button(label)).to_be_visible()
        await watch.shows_its_cards(alice)
        await alice.press(label)

    await choose("Hint")
    await watch.is_still("💡 Alice")
    await choose("Pause")
    await watch.is_still("asks to pause")
    await bob.press("Refuse")
    await watch.is_still("turned down")
    await choose("Pause")
    await bob.press("Pause too")
    await alice.shows("Paused.")
    await watch.shows_its_cards(alice)
    # Any sooner, it would be taken for the second half of a double tap.
    await asyncio.sleep(SAME_BUTTON)
    await bob.press("Resume")
    await is_reposted(watch, "the pause is over", reactions)
    await watch.is_still("The pause is over.")
    await is_reposted(watch, "it's your move", reactions)
    await watch.is_still("Time runs out")
    await choose("Resign")
    await expect(alice.button("Resign now")).to_be_visible()
    await watch.shows_its_cards(alice)


async def test_ratscrew_stays_still(pair):
    alice, bob = pair
    await alice.send("/ratscrew opponent:Bob burn:0 length:full rated:False")
    await bob.press("Accept")
    await expect(table_on(alice).locator(".reactions button")).to_be_visible()
    await alice.press("Slap")
    await has_faces(alice)
    watch = await Watch.of(alice, bob)
    await watch.is_still("Alice: Nothing to slap yet.")
    await alice.press("Flip")
    await bob.press("Slap")
    await watch.is_still("Bob slapped wrongly")
    async with asyncio.timeout(120):
        while not MARGIN.search(text := await table_on(alice).inner_text()):
            await (bob if "Bob to flip" in text else alice).press("Flip")
            await asyncio.gather(alice.press("Slap"), bob.press("Slap"))
            await asyncio.sleep(0.4)
    await watch.is_still(MARGIN)
    await through_the_menu_and_the_clock(watch, reactions=1)


async def plays_on_offer(phone):
    """For each seat, the slots whose cards fit, each with its pile."""
    piles, *rows = await table_on(phone).evaluate(FACES)
    return [
        [
            (slot, pile)
            for (slot, card), (pile, top) in product(enumerate(row), enumerate(piles))
            if is_next_to(CARDS.get(card), CARDS.get(top))
        ]
        for row in rows
    ]


async def tap_card(phone, row, slot):
    await press_if_there(
        phone, table_on(phone).locator(".row").nth(row).locator("button").nth(slot)
    )


async def race_for_a_pile(pair):
    """Play cards until both have gone for one pile."""
    while not MARGIN.search(await table_on(pair[0]).inner_text()):
        plays = await plays_on_offer(pair[0])
        contested = [(a, b) for (a, pile), (b, other) in product(*plays) if pile == other]
        taps = [(seat, each[0][0]) for seat, each in enumerate(plays) if each][:1]
        taps = list(enumerate(contested[0])) if contested else taps
        await asyncio.gather(*(tap_card(pair[seat], seat, slot) for seat, slot in taps))
        await asyncio.sleep(0.5)


async def test_spit_stays_still(pair):
    alice, bob = pair
    someone_can_play = re.compile("can play|can move")
    await alice.send("/spit opponent:Bob rated:False")
    await bob.press("Accept")
    await has_faces(alice)
    await alice.shows(someone_can_play)
    watch = await Watch.of(alice, bob)
    await tap_card(alice, 1, 0)
    await watch.is_still("Alice: Use the blue buttons.")
    async with asyncio.timeout(120):
        await race_for_a_pile(pair)
    await watch.is_still()
    await alice.shows(someone_can_play)
    await through_the_menu_and_the_clock(watch, reactions=0)
