"""Redraws the README's picture: python -m tests.support.screenshot."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.camera import camera
from tests.support.sim import controls_of, simulated

PICTURE = Path(__file__).parents[2] / "docs/screenshot.png"
RATSCREW = {
    "hands": [
        "5D 5H 4C TS KH 2C QD 3D 6C 7C 8C AC 9D TD JC 2H 3H 4H 6H 8H 2S 3S 4S 5S AS QS",
        "9C 8S 7D 3C JD AH 6D 2D 4D 8D KD AD 5C TC QC KC 7H 9H TH JH QH 6S 7S 9S JS KS",
    ]
}
SCHNAPSEN = {
    "hands": ["AS TC KH QH JH", "JS TD KC QC JD"],
    "trump": "AH",
    "stock": "AD TH AC TS JC KS QS KD QD",
    "leader": 0,
}


async def main():
    with TemporaryDirectory() as folder:
        async with simulated(f"sqlite:///{folder}/parlour.db") as sim, camera(sim) as lens:
            alice, bob = sim.alice, sim.bob
            table = await sim.start("ratscrew", RATSCREW)
            for player in (alice, bob, alice):
                await table.press(player, "Flip")
            await table.press(alice, "Slap")
            await sim.wait(0.084)
            await table.press(bob, "Slap")
            for player in (alice, bob, alice, bob, alice):
                await sim.wait(1.5)
                await table.press(player, "Flip")
            await lens.shoot(table.message, alice)

            table = await sim.start("schnapsen", SCHNAPSEN)
            await table.make(alice, "play AS")
            await table.make(bob, "play JS")
            await lens.shoot(await table.my_hand(alice), alice)

            table = await sim.start("piquet")
            elder = (alice, bob)[(await table.position()).awaited[0]]
            hand = await table.my_hand(elder)
            for place in (3, 7, 11):
                await elder.click(hand, custom_id=controls_of(hand)[place].custom_id)
            await lens.shoot(hand, elder)
            lens.save(PICTURE)


if __name__ == "__main__":
    asyncio.run(main())
