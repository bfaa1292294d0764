"""Ways to play on the demo's phones that know no rules, and none of the bot's sentences."""

import asyncio
import random
import re
from itertools import cycle

MARGIN = re.compile(r"\d+\sms|Dead heat")


async def press_if_there(phone, button):
    """Press it, unless a redraw has just taken it away."""
    await button.evaluate_all("buttons => buttons[0]?.click()")
    await phone.answered()


async def try_a_card(phone):
    cards = phone.messages.locator(".row [aria-disabled=false]:has(img)")
    if count := await cards.count():
        await press_if_there(phone, cards.nth(random.randrange(count)))


async def race_to_a_margin(alice, bob):
    """At Ratscrew with `burn:0`, both slap every card by key until there has been a race."""
    for flipper in cycle((alice, bob)):
        await flipper.press("Flip")
        await alice.page.keyboard.type("al", delay=50)
        await asyncio.gather(alice.answered(), bob.answered())
        if MARGIN.search(await alice.text()):
            return
