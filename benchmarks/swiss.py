"""A Swiss of 128: how long pairing takes, and what opening a round does to everyone else."""

import asyncio
import time
from dataclasses import replace
from random import Random
from statistics import median

from benchmarks.load import running
from bot.demo.standin.entities import Channel
from bot.demo.standin.standin import StandIn
from games.events.swiss import Swiss
from games.events.tournament import Tournament, Verdict
from tests.support.crowd import match_id_of

PLAYERS, ROUNDS, SEEDS = 128, 7, 5
ROUNDS_OPENED = 3


def pairing() -> None:
    seconds = []
    for seed in range(SEEDS):
        rng, tournament = Random(seed), Tournament(Swiss(), PLAYERS, ROUNDS)
        for _ in range(ROUNDS):
            began = time.perf_counter()
            pairings = tournament.next_round()
            seconds.append(time.perf_counter() - began)
            verdicts = rng.choices(list(Verdict)[:3], (9, 9, 2), k=len(pairings))
            played = (replace(p, verdict=v) for p, v in zip(pairings, verdicts, strict=True))
            tournament = replace(tournament, pairings=(*tournament.pairings, *played))
    print(f"Pairing a round: median {median(seconds):.2f} s, longest {max(seconds):.2f} s")


async def answer_times(discord: StandIn, until: asyncio.Future[object]) -> list[float]:
    """Of a bystander on another server, who sends /help twenty times a second."""
    channel, user, times = discord.channel(), discord.user("Bystander"), []
    while not until.done():
        times.append((await discord.slash(user, channel, "help").answered()).latency)
        await asyncio.sleep(0.05)
    return times


async def play(discord: StandIn, channel: Channel) -> None:
    people = {user.mention: user for user in (discord.user(f"P{n}") for n in range(PLAYERS))}
    organiser = next(iter(people.values()))
    await discord.slash(organiser, channel, "event create", game="spit", format="swiss").answered()
    (card,) = channel.messages
    for user in people.values():
        await discord.click(user, card, "Join").answered()
    began = time.perf_counter()
    discord.click(organiser, card, "Start")
    for number in range(1, ROUNDS_OPENED + 1):

        def tables(number: int = number) -> list:
            threads = [each for each in channel.threads if f"Round {number} " in each.name]
            posted = [each.messages[0] for each in threads if each.messages]
            return posted * (len(posted) == PLAYERS // 2)

        opened = await discord.until(tables, 120)
        print(f"Round {number}: {len(opened)} tables open in {time.perf_counter() - began:.1f} s")
        for table in opened:
            pair = [people[mention] for mention in table.current.content.split()]
            for user in pair:
                await discord.click(user, table, "Ready").answered()
            resign = f"table:{match_id_of(table)}:resign"
            await discord.click(pair[0], table, custom_id=resign).answered()
        began = time.perf_counter()


async def opening() -> None:
    async with running("bot") as (discord, _):
        # Long enough for the card faces to be uploaded.
        await asyncio.sleep(10)
        quiet = await answer_times(discord, asyncio.ensure_future(asyncio.sleep(10)))
        playing = asyncio.ensure_future(play(discord, discord.channel()))
        busy = await answer_times(discord, playing)
        await playing
        for name, times in (("with no event", quiet), ("during it", busy)):
            print(
                f"A bystander's {len(times)} answers {name}: "
                f"median {1000 * median(times):.0f} ms, longest {1000 * max(times):.0f} ms"
            )
        print(f"429s: {discord.requests.count(status=429)} of {discord.requests.count()} requests")


if __name__ == "__main__":
    pairing()
    asyncio.run(opening())
