"""Live tables of five at Crazy Eights, on the loopback stand-in."""

import argparse
import asyncio
import gc
import time
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from statistics import mean, median, quantiles

from benchmarks.load import running
from bot.demo.standin.entities import Message, User
from bot.demo.standin.interactions import Interaction
from bot.demo.standin.standin import StandIn
from tests.support.crowd import match_id_of, version_of
from tests.support.usage import cpu_seconds

SEATS = 5
MOVE_SECONDS = 3
WARM_UP = 2 * SEATS * MOVE_SECONDS
"""Long enough for every player to have moved."""
NEVER = 99.0


@dataclass
class Group:
    """Five players, who go only by what their screens show."""

    discord: StandIn
    players: list[User]
    table: Message | None = None
    hands: dict[User, Message] = field(default_factory=dict)
    moved_at: dict[int, float] = field(default_factory=dict)
    """By the version that it was made in, when each move whose turn is not yet on show was made."""
    waits: list[float] = field(default_factory=list)
    pictured: list[bool] = field(default_factory=list)

    def notice(self, message: Message) -> None:
        if message.deleted or (not (version := version_of(message)) and message.viewer):
            return
        if message.viewer is None:
            self.table = message
            return
        self.hands[message.viewer] = message
        if _moves_on(message) or message.button("Next deal"):
            for earlier in [each for each in self.moved_at if each < version]:
                self.waits.append(time.monotonic() - self.moved_at.pop(earlier))
                self.pictured.append(bool(message.current.files))

    def move(self, rng: Random) -> Interaction | None:
        """A click by whoever can see that it is their turn."""
        newest = max(map(version_of, self.hands.values()))
        for player, hand in self.hands.items():
            if version_of(hand) == newest and newest not in self.moved_at and _moves_on(hand):
                self.moved_at[newest] = time.monotonic()
                return self.discord.click(player, hand, custom_id=rng.choice(_moves_on(hand)))
        for player, hand in self.hands.items():
            if hand.button("Next deal"):
                self.discord.click(player, hand, "Next deal")
        return None


def _moves_on(hand: Message) -> list[str]:
    """The ids of its moves, if it is its owner's turn."""
    ids = [each.custom_id or "" for each in hand.controls if not each.disabled]
    is_to_move = any(each.endswith((":draw", ":pass")) for each in ids)
    return [each for each in ids if ":move:" in each] if is_to_move else []


async def seat(discord: StandIn, tables: int, *, by_dm: bool) -> list[Group]:
    groups: dict[int, Group] = {}

    def notice(message: Message) -> None:
        if group := groups.get(match_id_of(message)):
            group.notice(message)

    discord.on_message(notice)
    for _ in range(tables):
        players = [discord.user(name) for name in ("Ann", "Bob", "Cleo", "Dev", "Eve")]
        command = discord.make_slash(players[0], discord.channel(), "eights", length="full")
        group = groups[command.id] = Group(discord, players)
        await command.deliver().answered()
        for player in players[1:]:
            await discord.click(player, group.table, "Join").answered()
    for group in groups.values():
        await discord.click(group.players[0], group.table, "Start").answered()
        await discord.until(lambda group=group: len(group.hands) == SEATS, 30)
        for player in [] if by_dm else group.players:
            await (await discord.click(player, group.table, "My hand").answered()).private_reply()
    return list(groups.values())


async def play(groups: list[Group], seconds: float) -> list[Interaction]:
    """The tables' moves are spread evenly in time."""
    began, gap, rng, clicks = time.monotonic(), MOVE_SECONDS / len(groups), Random(0), []
    for number, group in zip(range(int(seconds / gap)), cycle(groups)):
        await asyncio.sleep(began + number * gap - time.monotonic())
        if click := group.move(rng):
            clicks.append(click)
    return clicks


async def measure(tables: int, seconds: float, *, by_dm: bool) -> None:
    async with running("bot") as (discord, bot):

        def own_requests() -> int:
            return discord.requests.count("*", token="bot")

        before = own_requests()
        groups = await seat(discord, tables, by_dm=by_dm)
        await play(groups, WARM_UP)
        opening, before, cpu = own_requests() - before, own_requests(), cpu_seconds(bot)
        for group in groups:
            group.waits.clear()
            group.pictured.clear()
        # A pause of the stand-in's own would be counted against the bot.
        gc.disable()
        clicks = await play(groups, seconds)
        requests, cpu = own_requests() - before, cpu_seconds(bot) - cpu
        await asyncio.sleep(5)
        gc.enable()
        waits = [wait for group in groups for wait in group.waits]
        waits += [NEVER for group in groups if group.moved_at]
        print(
            f"{tables} tables, hands {'by DM' if by_dm else 'in the channel'}: "
            f"{len(clicks)} moves, {sum(click.answer is None for click in clicks)} unanswered; "
            f"{1000 * cpu / len(clicks):.0f} ms of CPU a move\n"
            f"  turns on show: median {median(waits):.2f} s, 99th percentile "
            f"{quantiles(waits, n=100)[-1]:.2f} s, {mean(w <= 2 for w in waits):.1%} within 2 s; "
            f"{mean(each for group in groups for each in group.pictured):.0%} with a picture\n"
            f"  {requests / len(clicks):.2f} requests a move on the bot's token, "
            f"after {opening / tables:.0f} to open each table",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--by-dm", action="store_true", help="nobody presses My hand")
    asked = parser.parse_args()
    asyncio.run(measure(asked.tables, asked.seconds, by_dm=asked.by_dm))


if __name__ == "__main__":
    main()
