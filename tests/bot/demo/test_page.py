"""How the page draws and works all that a bot may send, whatever Parlour sends today."""

import base64
import json
import re
import time
from io import BytesIO

import pytest
from PIL import Image
from playwright.async_api import expect

from bot.demo.standin.interactions import Answer
from tests.support.browser import Phone, browsing, needs_chromium

pytestmark = [pytest.mark.browser, needs_chromium]

MARKUP = "<img src=x><b>a</b>"


@pytest.fixture
async def demo(url):
    async with browsing(url) as demo:
        yield demo


def png():
    Image.new("RGB", (64, 64), "white").save(data := BytesIO(), "PNG")
    return data.getvalue()


def row(*controls):
    return {"type": 1, "components": controls}


def button(label):
    return {"type": 2, "style": 1, "label": label, "custom_id": label}


async def test_cards_countdowns_pictures_and_downloads(room, puppet, demo):
    alice = await demo.phone()
    image = "data:image/png;base64," + base64.b64encode(png()).decode()
    emoji = await puppet.call("POST", "applications/1/emojis", json={"name": "AS", "image": image})
    card = f"<:AS:{emoji['id']}>"
    embed = {
        "description": f"{card} <t:{int(time.time()) + 55}:R> <t:43200:D>",
        "image": {"url": "attachment://chart.png"},
    }
    listed = [{"id": 0, "filename": "chart.png", "description": "A rising line"}]
    message = json.dumps({"content": f"{card} 👋", "embeds": [embed], "attachments": listed})
    await puppet.upload(room.channel, message, {"chart.png": png(), "match.json": b"{}"})

    for picture in (
        alice.screen.get_by_alt_text("A rising line"),
        alice.screen.locator("img").first,
    ):
        await expect(picture).to_have_js_property("naturalWidth", 64)
    faces = await alice.screen.locator(".emoji").all()
    assert [(await face.bounding_box())["width"] for face in faces] == [48, 20]
    await alice.shows(re.compile(r"in \d\d seconds January [12], 1970"))
    countdown = alice.screen.locator("time.relative")
    await expect(countdown).not_to_have_text(await countdown.inner_text())
    async with alice.page.expect_download() as started:
        await alice.screen.get_by_role("link", name="match.json").tap()
    assert (await (await started.value).path()).read_bytes() == b"{}"


async def test_names_and_messages_stay_text_and_inside_the_phone(room, demo):
    bob = await demo.phone("bob")
    await bob.tap(bob.screen.get_by_role("button", name="Bob"))
    await bob.screen.get_by_label("Name").fill(MARKUP + "W" * 13)
    await bob.tap(bob.screen.get_by_role("button", name="Save"))
    await bob.send(f"{MARKUP} {room.people['bob'].user.mention} {'W' * 200}")
    await bob.page.reload()

    await bob.shows(f"{MARKUP} @{MARKUP}")
    await expect(bob.page.locator("img")).to_have_count(0)
    await expect(bob.screen.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
    await expect(bob.page.locator("#kill")).to_be_in_viewport(ratio=1)
    assert (await bob.messages.locator(".text").bounding_box())["width"] < 390


async def test_a_click_locks_its_buttons_and_may_fail(room, puppet, demo):
    alice, bob = await demo.desktop()
    await puppet.post(room.channel, components=[row(button("Flip"), button("More"))])
    await alice.button("Flip").click()
    click = await puppet.hear()
    await expect(alice.button("More")).to_be_disabled()
    await expect(bob.button("More")).to_be_enabled()
    await puppet.answer(click, Answer.MESSAGE, content="Not your turn", flags=64)
    await expect(alice.button("More")).to_be_enabled()
    await expect(alice.button("Flip")).to_be_focused()
    await alice.press("Dismiss")
    await expect(alice.messages).to_have_count(1)

    room.discord.options.answer_deadline = 0.1
    await alice.press("Flip")
    await alice.shows("The bot did not answer")
    await expect(alice.button("Flip")).to_be_enabled()


async def test_a_redraw_does_not_lose_a_press(room, puppet, demo):
    alice, _ = await demo.desktop()
    table = await puppet.post(room.channel, components=[row(button("Slap"))])
    await alice.button("Slap").hover()
    await alice.page.mouse.down()
    path = f"channels/{room.channel.id}/messages/{table.id}"
    await puppet.call("PATCH", path, json={"content": "redrawn"})
    await alice.shows("redrawn")
    await alice.page.mouse.up()
    assert (await puppet.hear()).data["custom_id"] == "Slap"


async def test_menus_reactions_pings_and_unread_marks(room, puppet, demo):
    alice, user = await demo.phone(), room.people["alice"].user
    thread = room.discord.thread(room.channel)
    options = [{"label": "Ace", "value": "A"}, {"label": "Ten", "value": "T"}]
    menu = {"type": 3, "custom_id": "card", "placeholder": "Pick", "options": options}
    table = await puppet.post(thread, content=user.mention, components=[row(menu)])
    await puppet.call("PUT", f"channels/{thread.id}/messages/{table.id}/reactions/👋/@me")
    await puppet.post(room.channel, content=f"<#{thread.id}>")

    await expect(alice.tab("thread").locator(".unread.urgent")).to_have_text("1")
    await alice.press("thread")
    await alice.page.reload()
    await expect(alice.screen.locator(".pings-me")).to_contain_text("@Alice")
    await expect(alice.screen.locator(".unread")).to_have_count(0)
    await alice.press("👋")
    await expect(alice.button("👋 2")).to_have_attribute("aria-pressed", "true")
    await alice.tap(alice.button("Pick"))
    await alice.tap(alice.screen.get_by_role("button", name="Ten"))
    assert (await puppet.hear()).data["values"] == ["T"]


async def test_a_message_that_arrives_out_of_sight_is_announced(room, puppet, demo):
    await puppet.post(room.channel, content="line\n" * 80, components=[row(button("More"))])
    await puppet.post(room.channel, content="line\n" * 80)
    alice = await demo.phone()
    await alice.button("More").tap()
    await puppet.answer(await puppet.hear(), Answer.MESSAGE, content="Your menu", flags=64)
    await alice.screen.get_by_role("button", name="New message").tap()
    await expect(alice.screen.get_by_text("Your menu")).to_be_in_viewport()


async def test_each_tab_offers_its_own_commands(puppet, demo):
    alice, bob = await demo.phone(), await demo.phone("bob")
    offered = {
        "channel": ["call", "deal", "help", "staff"],
        "dm": ["call", "help"],
        "group": ["help"],
    }
    for kind, names in offered.items():
        await alice.open(kind)
        await alice.screen.get_by_role("button", name="Commands").tap()
        listed = [re.compile(f"^/{name}") for name in names]
        await expect(alice.screen.get_by_role("option")).to_have_text(listed)

    await alice.screen.get_by_role("option").tap()
    await puppet.answer(command := await puppet.hear(), Answer.MESSAGE, content="For the group")
    assert command.payload["context"] == 2
    await expect(bob.tab("group").locator(".unread.urgent")).to_have_text("1")
    await bob.open("group")
    await bob.shows("For the group")


async def test_a_role_is_picked_and_mentioned(room, puppet, demo):
    alice = await demo.phone()
    await alice.screen.get_by_role("button", name="Commands").tap()
    await alice.screen.get_by_role("option", name="/call").tap()
    form = alice.screen.get_by_role("dialog")
    await form.get_by_label("role").select_option("Players")
    await form.get_by_role("button", name="Send").tap()
    command = await puppet.hear()
    mention = f"<@&{command.data['options'][0]['value']}>"
    await puppet.answer(
        command, Answer.MESSAGE, content=mention, allowed_mentions={"parse": ["roles"]}
    )
    await expect(alice.screen.locator(".pings-me .mention")).to_have_text("@Players")


async def test_a_silent_message_raises_no_unread_mark(room, puppet, demo):
    alice, dm = await demo.phone(), room.discord.dm_channel(room.people["alice"].user)
    await puppet.post(dm, content="loud")
    await puppet.post(dm, content="silent", flags=4096)
    await puppet.post(room.channel, content="last")
    await alice.shows("last")
    await expect(alice.tab("dm").locator(".unread")).to_have_text("1")


async def suggest_packs(puppet):
    packs = [{"name": "French", "value": "fr"}, {"name": "German", "value": "de"}]
    await puppet.answer(await puppet.hear(), Answer.CHOICES, choices=packs)


async def check_deal_is_sent(room, puppet, phone):
    command = await puppet.hear()
    values = {option["name"]: option["value"] for option in command.data["options"]}
    assert values == {"opponent": str(room.people["bob"].user.id), "pack": "de"}
    await puppet.answer(command, Answer.MESSAGE, content="Dealt")
    await phone.shows("Alice used /deal")
    await expect(phone.screen.get_by_role("dialog")).to_be_hidden()


async def test_a_command_by_touch_alone(room, puppet, demo):
    alice = await demo.phone()
    await alice.screen.get_by_role("button", name="Commands").tap()
    await alice.screen.get_by_role("option", name="/deal").tap()
    form = alice.screen.get_by_role("dialog")
    await form.get_by_role("button", name="Send").tap()
    await expect(form).to_contain_text("needs opponent")
    await form.get_by_label("opponent").select_option("Bob")
    await form.get_by_label("pack").tap()
    await suggest_packs(puppet)
    await form.get_by_role("option", name="German").tap()
    await form.get_by_role("button", name="Send").tap()
    await check_deal_is_sent(room, puppet, alice)


async def test_a_command_by_keyboard_alone(room, puppet, demo):
    alice, _ = await demo.desktop()
    keyboard = alice.page.keyboard
    for key in ("/", "d", "e", "Enter", "b", "Tab", "Tab", "Tab", "Tab"):
        await keyboard.press(key)
    await suggest_packs(puppet)
    await expect(alice.screen.get_by_role("option", name="German")).to_be_visible()
    for key in ("ArrowDown", "Enter", "Enter"):
        await keyboard.press(key)
    await check_deal_is_sent(room, puppet, alice)
    await expect(alice.messages).to_be_focused()


async def test_the_window_decides_how_many_phones_are_on_show(demo):
    page = await demo.page()
    await page.get_by_role("button", name="Add a person").click()
    await expect(Phone(page, "carol").screen).to_contain_text("Carol")
    await expect(page.locator(".phone")).to_have_count(3)
    await page.set_viewport_size({"width": 390, "height": 700})
    await expect(page.locator(".phone")).to_have_count(1)
    await page.get_by_role("link", name="Carol").click()
    await expect(page.locator(".phone")).to_have_attribute("data-address", "carol")
