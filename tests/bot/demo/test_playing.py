"""`parlour demo`, played in a browser. These lean on the bot's labels, and not on its sentences."""

import asyncio
from itertools import cycle

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, Phone, bot_is, needs_chromium, running_demo
from tests.support.playing import MARGIN, press_if_there, race_to_a_margin, try_a_card

pytestmark = [pytest.mark.browser, pytest.mark.process, needs_chromium]

# Less than a quick game's clock, so that no match here can end on time.
PLAYING_SECONDS = 55


@pytest.fixture
async def demo(tmp_path):
    # Neither a real bot's token nor its database may be touched.
    (tmp_path / ".env").write_text("DISCORD_TOKEN=real\nDATABASE_URL=sqlite:///real.db\n")
    async with running_demo(cwd=tmp_path) as demo:
        yield demo
    assert [file.name for file in tmp_path.iterdir()] == [".env"]


@pytest.fixture
async def pair(demo):
    return await demo.phone("alice"), await demo.phone("bob")


async def start(phone, what):
    if not await phone.page.locator("#guide").is_visible():
        await phone.page.get_by_role("button", name="Try", exact=True).tap()
    await phone.tap(phone.page.get_by_role("button", name=what))


async def faces(phone):
    return await phone.messages.locator("img").evaluate_all("all => all.map(face => face.src)")


async def test_a_race_on_one_keyboard_has_a_margin(demo):
    alice, bob = await demo.desktop()
    await alice.send("/ratscrew opponent:Bob burn:0 length:full")
    await bob.press("Accept")
    async with asyncio.timeout(2 * PLAYING_SECONDS):
        await race_to_a_margin(alice, bob)
    await bob.shows(MARGIN)


async def test_a_newcomer_is_welcomed_dealt_in_and_challenged(pair):
    alice, bob = pair
    await start(bob, "Add the bot to a server")
    for label in ("Play", "Just me", "Gin Rummy"):
        await bob.press(label)
    await expect(bob.button("Hint")).to_be_visible()
    for phone in pair:
        await phone.open_channel("general")
    await bob.send("@Parlour hello")
    await expect(alice.button("Notify me")).to_be_visible()
    await alice.use_app("Bob", "Challenge to cards")
    await alice.press("Crazy Eights")
    await expect(bob.button("Accept")).to_be_visible()


async def test_a_deal_is_played_in_dms(pair):
    alice, bob = pair
    await alice.send("/schnapsen opponent:Bob length:short")
    await bob.press("Accept")
    for phone in pair:
        await expect(phone.tab("dm").locator(".unread")).to_be_visible()
        await phone.open("dm")
    assert await faces(alice) != await faces(bob)
    async with asyncio.timeout(2 * PLAYING_SECONDS):
        for phone in cycle(pair):
            await try_a_card(phone)
            if await phone.button("Rematch").count():
                break
    await bob.open("channel")
    await expect(bob.button("Rematch")).to_be_visible()


async def test_a_second_quick_table_is_played_in_a_thread(pair):
    alice, bob = pair
    await bob.send("/spit opponent:Alice")
    await alice.send("/ratscrew opponent:Parlour level:easy")
    await alice.tap(alice.messages.last.locator(".mention, .link, .leads-away").first)
    await expect(alice.tab("thread")).to_have_attribute("aria-current", "true")
    await expect(bob.tab("thread").locator(".unread")).to_be_visible()
    await bob.open("thread")
    await expect(bob.button("Flip")).to_be_visible()
    before = await faces(bob)
    await alice.press("Flip")
    async with asyncio.timeout(PLAYING_SECONDS):
        while await faces(bob) == before:
            await bob.page.wait_for_timeout(50)


async def test_a_match_is_finished_after_the_bot_is_killed(pair):
    alice, bob = pair
    await alice.send("/war opponent:Bob length:short limit:4")
    await bob.press("Accept")
    for phone in pair:
        await phone.press("Flip")
    await alice.tap(alice.page.get_by_role("button", name="Kill the bot"))
    await expect(bob.page.locator("#status")).not_to_be_empty()
    await bob.press("Flip")
    await bob.shows("The bot did not answer")
    await bot_is(bob.page, "running")
    await expect(bob.button("Rematch")).to_have_count(0)
    async with asyncio.timeout(PLAYING_SECONDS):
        for phone in cycle(pair):
            await press_if_there(phone, phone.button("Flip"))
            if await phone.button("Rematch").count():
                break
    await expect(bob.button("Rematch")).to_be_visible()


async def test_each_start_takes_one_tap(demo):
    alone = Phone(await demo.page("", PHONE), "alice")
    await alone.switch("Close DMs")
    await start(alone, "Play the computer")
    await alone.press("My hand")
    await expect(alone.screen.locator(".private img").first).to_be_visible()
    await expect(alone.tab("dm").locator(".unread")).to_have_count(0)
    await alone.switch("Close DMs", on=False)

    pair = alice, bob = await demo.desktop()
    await bob.switch("Lag")
    await start(alice, "Race to slap")
    for phone in pair:
        await expect(phone.button("Slap")).to_be_in_viewport()
    await expect(alice.page.locator("#starts [aria-busy=true]")).to_have_count(0)
    await start(alice, "Get a hand by DM")
    for phone in pair:
        await expect(phone.tab("dm")).to_have_attribute("aria-current", "true")
        await expect(phone.messages.last.locator("img").first).to_be_visible()


async def test_one_person_sees_an_event_through(demo):
    alice = Phone(await demo.page("", PHONE), "alice")
    await alice.send("/event create game:biddingwar format:knockout name:The 19:30 Cup")
    await start(alice, "Fill an event")
    await alice.shows("Joined: 7")
    await alice.press("Start")
    podium = alice.messages.last.get_by_role("img", name="bracket")
    await expect(podium).to_be_visible(timeout=150_000)
    await expect(alice.messages.last.get_by_role("link", name="event.csv")).to_be_visible()
