"""Parlour under load on the loopback stand-in, beside the floor bot in the same run."""

import argparse
import asyncio
import gc
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.staleness import Staleness
from bot.demo.standin.entities import Guild
from bot.demo.standin.process import BotProcess
from bot.demo.standin.standin import StandIn
from bot.draw import art
from games.catalogue import all_games
from tests.support.crowd import Crowd, Party
from tests.support.hasty import restart_without_tokens
from tests.support.postgres import Cluster
from tests.support.usage import cpu_seconds, resident_bytes

CLICK_SECONDS = 2
WARM_UP = 6
MEGABYTE = 2**20
ROUNDS = 3
THINKING = ["schnapsen", "piquet", "tarok", "biddingwar"]
ROOM = {"PARLOUR_TABLES_PER_SERVER": "100000"}


@dataclass(frozen=True)
class Measured:
    clicks: int
    cpu_ms: float
    unanswered: int
    slowest_percent_ms: float
    requests: int
    own_requests: int
    memory: float

    def __str__(self) -> str:
        return (
            f"{self.clicks} clicks; {self.cpu_ms:.2f} ms of CPU a click; "
            f"{self.unanswered} unanswered, 99th percentile {self.slowest_percent_ms:.0f} ms; "
            f"{self.requests / self.clicks:.2f} requests a click, "
            f"{self.own_requests / self.clicks:.3f} on the bot's token; {self.memory:.0f} MB"
        )


@asynccontextmanager
async def running(module: str, **options: Any) -> AsyncIterator[tuple[StandIn, BotProcess]]:
    """One process, on SQLite."""
    async with standing_in(**options) as (discord, folder):
        bot = BotProcess(discord, folder, module=module, env=ROOM)
        await warm_up(discord, [bot], uploads=module != "benchmarks.floor")
        yield discord, bot


@asynccontextmanager
async def standing_in(**options: Any) -> AsyncIterator[tuple[StandIn, Path]]:
    with TemporaryDirectory() as folder:
        async with StandIn(history=False, **options) as discord:
            yield discord, Path(folder)
            if discord.failures or any("Traceback" in bot.output for bot in discord.processes):
                raise RuntimeError(discord.describe())


async def warm_up(discord: StandIn, bots: Sequence[BotProcess], *, uploads: bool = True) -> None:
    """A first start also migrates and draws the faces. An ordinary one is measured."""

    async def start_all() -> None:
        for shard, bot in enumerate(bots):
            await bot.start(shards=[shard])

    await start_all()
    if uploads:
        await discord.until(lambda: len(discord.emojis) == len(list(art.designs())), 60)
        for bot in bots:
            await bot.terminate()
        await start_all()


async def measure(
    discord: StandIn, tables: Sequence[Callable[[], Any]], seconds: float
) -> Measured:
    """Each of `tables` makes that table's next click. They are spread evenly in time."""
    clicks: list[Any] = []

    async def click_for(duration: float) -> None:
        began, gap = time.monotonic(), CLICK_SECONDS / len(tables)
        for number, next_click in zip(range(int(duration / gap)), cycle(tables)):
            await asyncio.sleep(began + number * gap - time.monotonic())
            if click := next_click():
                clicks.append(click.deliver())

    def meters() -> tuple[float, int, int]:
        cpu = sum(map(cpu_seconds, discord.processes))
        return cpu, discord.requests.count("*"), discord.requests.count("*", token="bot")

    await click_for(WARM_UP)
    clicks.clear()
    # A pause of the stand-in's own would be counted against the bot.
    gc.disable()
    before = meters()
    await click_for(seconds)
    cpu, requests, own = (new - old for new, old in zip(meters(), before, strict=True))
    await asyncio.sleep(3)
    gc.enable()
    latencies = [3.0 if click.answer is None else click.latency for click in clicks]
    return Measured(
        clicks=len(clicks),
        cpu_ms=1000 * cpu / len(clicks),
        unanswered=sum(click.answer is None for click in clicks),
        slowest_percent_ms=1000 * quantiles(latencies, n=100, method="inclusive")[-1],
        requests=int(requests),
        own_requests=int(own),
        memory=sum(map(resident_bytes, discord.processes)) / MEGABYTE,
    )


async def floor(tables: int, seconds: float) -> Measured:
    async with running("benchmarks.floor") as (discord, _):
        clickers = []
        for _ in range(tables):
            user = discord.user("Ann")
            table = (await discord.slash(user, discord.channel(), "floor").answered()).response
            clickers.append(lambda user=user, table=table: discord.make_click(user, table, "Flip"))
        return await measure(discord, clickers, seconds)


async def seat(
    discord: StandIn, games: Sequence[str], tables: int, guild: Guild | None = None
) -> list[Party]:
    """One table after another, as the floor's are. None is dealt early, or its time would run."""
    crowd, parties = Crowd(discord, Random(0)), []
    for game in islice(cycle(games), tables):
        parties.append(crowd.challenge(game, discord.channel(guild), length="full"))
        await discord.until(lambda: parties[-1].table, 20)
    for party in parties:
        await party.next_click().deliver().answered()
    return parties


async def play(discord: StandIn, games: Sequence[str], tables: int, seconds: float) -> Measured:
    parties = await seat(discord, games, tables)
    return await measure(discord, [party.next_click for party in parties], seconds)


async def parlour(games: Sequence[str], tables: int, seconds: float, **options: Any) -> Measured:
    async with running("bot", **options) as (discord, _):
        return await play(discord, games, tables, seconds)


async def on_postgres(processes: int, seconds: float) -> Measured:
    with Cluster() as cluster:
        async with standing_in(shards=processes) as (discord, folder):
            shards = [f"{n}/{processes}" for n in range(processes)] if processes > 1 else [""]
            envs = [ROOM | {"DATABASE_URL": cluster.url, "PARLOUR_SHARDS": each} for each in shards]
            await warm_up(discord, [BotProcess(discord, folder, env=env) for env in envs])
            return await play(discord, ["ratscrew"], 500, seconds)


async def in_turn(runs: Mapping[str, Callable[[], Awaitable[Measured]]]) -> None:
    """Alternate two runs, since a machine's speed drifts, and compare the second to the first."""
    cpu, memory = [], []
    for _ in range(ROUNDS):
        pair = []
        for name, run in runs.items():
            pair.append(await run())
            print(f"{name}: {pair[-1]}", flush=True)
        cpu.append(pair[1].cpu_ms / pair[0].cpu_ms)
        memory.append(pair[1].memory / pair[0].memory)
    print(f"  CPU {median(cpu):.2f} ×, from {min(cpu):.2f} to {max(cpu):.2f}")
    print(f"  memory {median(memory):.2f} ×", flush=True)


async def ratscrew(seconds: float) -> None:
    runs = {
        "floor, 500 tables": partial(floor, 500, seconds),
        "Ratscrew, 500 tables": partial(parlour, ["ratscrew"], 500, seconds),
    }
    await in_turn(runs)


async def processes(seconds: float) -> None:
    await in_turn({f"{n} on PostgreSQL": partial(on_postgres, n, seconds) for n in (1, 2)})


async def thinking(seconds: float, sizes: Sequence[int] = (50, 100, 200)) -> None:
    """Hands are clicked, and tables are not, so after 15 minutes no token reaches a table."""
    for tables in sizes:
        async with running("bot") as (discord, bot):
            staleness = Staleness(discord)
            parties = await seat(discord, THINKING, tables)
            await restart_without_tokens(bot)
            await asyncio.sleep(3 * tables / 45)
            turns = [partial(staleness.take_turn, party) for party in parties]
            print(f"thinking games, {tables} old tables: {await measure(discord, turns, seconds)}")
            print(staleness.report(bot.folder / "parlour.db"), flush=True)


async def beside_ratscrew(seconds: float, *, pictures: bool) -> list[float]:
    """The milliseconds that one Ratscrew table waits for each answer, beside 100 thinking games."""
    async with running("bot") as (discord, _):
        guild, staff = discord.guild(), discord.user("Sam", "manage_guild")
        setting = discord.slash(staff, discord.channel(guild), "settings pictures", on=pictures)
        await setting.answered()
        parties = await seat(discord, THINKING, 100, guild)
        await discord.until(lambda: all(len(party.hands) == 2 for party in parties), 60)
        (quick,) = await seat(discord, ["ratscrew"], 1, guild)
        flips, pictured = [], []

        async def flip_for_ever() -> None:
            await asyncio.sleep(WARM_UP)
            while True:
                if click := quick.next_click():
                    flips.append(click.deliver())
                pictured.extend(bool(party.table.current.files) for party in parties)
                await asyncio.sleep(0.4)

        flipping = asyncio.create_task(flip_for_ever())
        measured = await measure(discord, [party.next_click for party in parties], seconds)
        flipping.cancel()
        await asyncio.sleep(3)
        print(f"pictures {'on' if pictures else 'off'}: {measured}")
        unanswered = sum(click.answer is None for click in flips)
        print(f"  {mean(pictured):.0%} of tables had a picture; {unanswered} flips unanswered")
        return [1000 * click.latency for click in flips if click.answer is not None]


async def pictures(seconds: float) -> None:
    waits: dict[bool, list[float]] = {False: [], True: []}
    for _ in range(ROUNDS):
        for is_on, found in waits.items():
            found += await beside_ratscrew(seconds, pictures=is_on)
    for is_on, found in waits.items():
        print(
            f"Ratscrew beside 100 tables, pictures {'on' if is_on else 'off'}: {len(found)} flips, "
            f"median {median(found):.1f} ms, 95th percentile {quantiles(found, n=20)[-1]:.1f} ms"
        )


async def mix(seconds: float) -> None:
    print(f"all games, 250 tables: {await parlour(list(all_games()), 250, seconds)}", flush=True)


async def limited(seconds: float) -> None:
    measured = await parlour(["ratscrew"], 500, seconds, answers_count=True)
    print(f"Ratscrew, 500 tables, answers count against the channel: {measured}", flush=True)


async def most(seconds: float) -> None:
    for tables in range(750, 3001, 250):
        measured = await parlour(["ratscrew"], tables, seconds)
        print(f"Ratscrew, {tables} tables: {measured}", flush=True)
        if measured.unanswered:
            return


def main() -> None:
    every = ratscrew, processes, thinking, pictures, mix, limited, most
    runs = {run.__name__: run for run in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", help=f"any of {', '.join(runs)} (default: all)")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--old-tables", type=int, help="for thinking, only this many")
    asked = parser.parse_args()
    if asked.old_tables:
        runs["thinking"] = partial(thinking, sizes=[asked.old_tables])
    for name in asked.runs or runs:
        asyncio.run(runs[name](asked.seconds))


if __name__ == "__main__":
    main()
