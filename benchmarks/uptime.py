"""What must not grow while the bot runs for months: start-up, a move's cost, and leftovers."""

import argparse
import asyncio
import os
import signal
import time
from dataclasses import replace
from itertools import count
from random import Random
from statistics import median

from benchmarks.load import measure, running
from bot.demo.standin.ids import new_id
from bot.demo.standin.process import BotProcess
from bot.demo.standin.standin import StandIn
from bot.gateway.click import TOKEN_LIFE
from bot.lobby.admission import TABLES_A_MINUTE
from db.connection.database import Database
from db.matches.journal import Journal
from db.values.matches import Change, Match, Pace, Seat, Status, Wait
from games.catalogue import game_named
from games.log import Entry
from tests.support.crowd import Crowd, Party
from tests.support.play import random_play

IDLE_MATCHES = 10_000
FINISHED_MATCHES = 2_000
AT_ONCE = 20
ROUND_SECONDS = 60 / TABLES_A_MINUTE + 0.2
"""Any quicker, and the same people would be refused another table."""
LONG_LOG = 2_000
STARTS = 5


def log_of(game: str, entries: int, **options: object) -> list[Entry]:
    """The first entries of a match that goes on for a good while after them."""
    for seed in count():
        played = list(random_play(game_named(game)(options), Random(seed), entries + 30))
        if len(played) == entries + 30:
            return [entry for entry, _ in played[:entries]]
    raise AssertionError


async def store(bot: BotProcess, matches: list[Match], log: list[Entry]) -> None:
    async with Database.owned(f"sqlite:///{bot.folder}/parlour.db") as database:
        journal = Journal(database)
        await asyncio.gather(*(journal.save(Change(match, log)) for match in matches))


def match_at(discord: StandIn, game: str, **options: object) -> tuple[Match, list, object]:
    channel, players = discord.channel(), [discord.user("Ann"), discord.user("Bob")]
    seats = tuple(Seat(player.id, player.name) for player in players)
    spelt = game_named(game)(options).spelt_options
    where = new_id(), channel.guild.id, channel.id
    return (
        Match(*where, game, spelt, seats, Wait.starting(time.time(), 86400), Status.PLAYING),
        players,
        channel,
    )


async def start_up(_: float) -> None:
    async def seconds_to_start(bot: BotProcess) -> float:
        times = []
        for _ in range(STARTS):
            await bot.kill()
            began = time.perf_counter()
            await bot.start()
            times.append(time.perf_counter() - began)
        return median(times)

    async with running("bot") as (discord, bot):
        match = replace(match_at(discord, "schnapsen")[0], pace=Pace.DAILY)
        empty = await seconds_to_start(bot)
        await bot.kill()
        idle = [replace(match, id=new_id(), message_id=new_id()) for _ in range(IDLE_MATCHES)]
        await store(bot, idle, log_of("schnapsen", 20))
        full = await seconds_to_start(bot)
        await asyncio.sleep(5)
        print(
            f"Start-up: {empty:.2f} s with no match, {full:.2f} s with {IDLE_MATCHES:,} idle "
            f"({full / empty:.2f} ×); {discord.requests.count('* /channels/*')} edits"
        )


async def long_matches(seconds: float) -> None:
    async def cost_after(entries: int) -> float:
        async with running("bot") as (discord, bot):
            await bot.kill()
            crowd, matches = Crowd(discord, Random(0)), []
            for _ in range(200):
                match, players, channel = match_at(discord, "war", length="full")
                crowd.parties[match.id] = Party(crowd, match.id, "war", players, channel)
                matches.append(match)
            await store(bot, matches, log_of("war", entries, length="full"))
            parties = list(crowd.parties.values())
            await bot.start(120)
            await discord.until(lambda: all(party.table for party in parties), 60)
            clickers = [party.next_click for party in parties]
            return (await measure(discord, clickers, seconds)).cpu_ms

    early, late = await cost_after(1), await cost_after(LONG_LOG)
    print(
        f"A move in 200 matches of War: {early:.2f} ms of CPU at the start, "
        f"{late:.2f} ms after {LONG_LOG:,} moves ({late / early:.2f} ×)"
    )


async def leftovers(_: float) -> None:
    async with running("benchmarks.census", limits=False) as (discord, bot):
        crowd = Crowd(discord, Random(0))

        async def play(number: int) -> None:
            game = ("ratscrew", "schnapsen")[number % 2]
            party = await crowd.start(game, channels[number], players=regulars[number])
            await asyncio.wait_for(party.move(), 20)
            await party.resign(party.players[0])
            await discord.until(lambda: party.is_over, 20)

        async def census() -> str:
            await asyncio.sleep(5)
            os.kill(bot.pid, signal.SIGUSR1)
            await asyncio.sleep(2)
            return bot.output.rpartition("census: ")[2].strip()

        # discord.py keeps a lock for each channel and DM until it has been idle for five minutes.
        # The same people play in the same channels throughout, so that those stay constant.
        channels = [discord.channel() for _ in range(AT_ONCE)]
        regulars = [[discord.user("Ann"), discord.user("Bob")] for _ in range(AT_ONCE)]
        await asyncio.gather(*map(play, range(AT_ONCE)))
        print(f"After {AT_ONCE} matches: {await census()}", flush=True)
        for _ in range(FINISHED_MATCHES // AT_ONCE):
            await asyncio.gather(*map(play, range(AT_ONCE)), asyncio.sleep(ROUND_SECONDS))
        print(f"After {FINISHED_MATCHES:,} more: {await census()}", flush=True)
        # A click is kept while its token could delete a private message, and until the next sweep.
        await asyncio.sleep(2 * TOKEN_LIFE)
        print(f"Once their tokens have died: {await census()}")


def main() -> None:
    runs = {run.__name__: run for run in (start_up, long_matches, leftovers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", help=f"any of {', '.join(runs)} (default: all)")
    parser.add_argument("--seconds", type=float, default=20)
    asked = parser.parse_args()
    for name in asked.runs or runs:
        asyncio.run(runs[name](asked.seconds))


if __name__ == "__main__":
    main()
