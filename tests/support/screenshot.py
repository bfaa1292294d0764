"""Redraws the README's picture: python -m tests.support.screenshot."""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.support.browser import running_demo

PICTURE = Path(__file__).parents[2] / "docs/screenshot.png"
GAP = 24
MOVES = {"schnapsen": 2, "piquet": 0, "tarok": 3}
"""How many cards are played in each game before it is photographed."""


async def hand_of(phone, game, moves):
    """A hand against the computer, after this many cards, and at its player's turn."""
    await phone.open("channel")
    await phone.send(f"/{game} opponent:Parlour level:easy")
    await phone.open("dm")
    hand = phone.messages.last
    # The last of these is never Marry or Swap.
    cards = hand.locator(".row [aria-disabled=false]:has(img)")
    for played in range(moves + 1):
        await hand.get_by_text(f"{game.title()} v").wait_for()
        await hand.get_by_text("▶").wait_for()
        await asyncio.sleep(2)
        if played < moves:
            await phone.tap(cards.last)
            await phone.answered()
    if game == "piquet":
        for number in (2, 7, 11):
            await phone.tap(cards.nth(number))
            await asyncio.sleep(1)
        await phone.press("Discard")
        await hand.get_by_text("lead a card").or_(hand.get_by_text("Your reply")).wait_for()
        await asyncio.sleep(2)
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
