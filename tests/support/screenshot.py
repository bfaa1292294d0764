"""Redraws the README's picture: python -m tests.support.screenshot."""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image

from games.catalogue import game_named
from tests.support.browser import running_demo

PICTURE = Path(__file__).parents[2] / "docs/screenshot.png"
GAP = 24
MOVES = {"eights": 2, "gin": 0, "spades": 3}
"""How many moves are made in each game before it is photographed."""


async def hand_of(phone, game, moves):
    """A hand against the computer, after this many moves, and at its player's turn."""
    await phone.open("channel")
    await phone.send(f"/{game} opponent:Parlour level:easy")
    await phone.open("dm")
    hand = phone.messages.last
    cards = hand.locator(".row [aria-disabled=false]:has(img)")
    await hand.get_by_text(game_named(game).title).first.wait_for()
    for played in range(moves + 1):
        await hand.get_by_text("▶").wait_for()
        await asyncio.sleep(2)
        if played < moves:
            # With no card to play, the first button draws one, or bids.
            usable = cards if await cards.count() else hand.locator(".row [aria-disabled=false]")
            await phone.tap(usable.first)
            await phone.answered()
            await asyncio.sleep(1)
    return Image.open(BytesIO(await hand.screenshot())).convert("RGB")


async def main():
    async with running_demo() as demo:
        phone = await demo.phone("alice", device_scale_factor=1.5)
        hands = [await hand_of(phone, game, moves) for game, moves in MOVES.items()]
    width, height = hands[0].width, max(hand.height for hand in hands) + GAP
    sheet = Image.new("RGB", (width * len(hands), height), hands[0].getpixel((0, 0)))
    for number, hand in enumerate(hands):
        sheet.paste(hand, (number * width, GAP // 2))
    sheet.save(PICTURE, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
