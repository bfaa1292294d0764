"""`python -m tests.support.release` makes this version's folder in `tests/fixtures/`."""

import asyncio
import json
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot import __version__
from bot.demo.standin.process import BotProcess
from bot.demo.standin.standin import StandIn
from bot.draw import art
from db.connection.database import Database
from db.matches.export import every_match, record_of
from games.catalogue import all_games
from games.record import read_record, replay, summary
from tests.support.crowd import SHORT, Crowd, match_id_of, query, version_of

FIXTURES = Path(__file__).parents[1] / "fixtures"


@asynccontextmanager
async def stage(file):
    """A crowd on a running bot, whose database is left in `file`."""
    with TemporaryDirectory() as folder:
        async with StandIn(limits=False, user_install=True) as discord:
            bot = await BotProcess(discord, Path(folder)).start()
            await discord.until(lambda: len(discord.emojis) == len(list(art.designs())), 60)
            crowd, live = Crowd(discord, Random(0)), Path(folder, "parlour.db")
            yield discord, crowd, live
            await bot.terminate()
            file.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(live)) as connection:
                connection.execute("VACUUM INTO ?", [str(file)])


async def play(party, until=10**6):
    while version_of(party.table) < until and not party.is_over:
        if click := party.next_click():
            await click.deliver().answered()
        await asyncio.sleep(0.15)
    return party


async def store_a_club(file):
    async with stage(file) as (discord, crowd, live):
        ann, bob, cy = discord.user("Ann", "manage_guild"), discord.user("Bob"), discord.user("Cy")
        hall = discord.channel()

        async def start(game, channel=None, players=(ann, bob), **options):
            options = {"length": "short", **SHORT.get(game, {}), **options}
            channel = channel or discord.channel(hall.guild)
            return await crowd.start(game, channel, players=list(players), **options)

        # One person may open only ten tables in a minute.
        pairs = zip(all_games(), cycle([(ann, bob), (bob, ann)]))
        await asyncio.gather(*[play(await start(game, players=pair)) for game, pair in pairs])
        await play(await start("ratscrew", players=(bob, ann), handicap=True))
        await play(await start("war", discord.group(ann, bob), players=(bob, ann)))
        solo = await play(await start("schnapsen", players=[ann], computer=True, level="easy"))
        discord.click(ann, solo.table, "Review")
        while not query(live, "SELECT * FROM reviews"):  # noqa: ASYNC110
            await asyncio.sleep(0.5)

        command = await discord.slash(bob, hall, "beggar", limit=12).answered()
        for user, label in ((ann, "Join"), (cy, "Join"), (bob, "Start")):
            await discord.click(user, command.response, label).answered()
        for user in (cy, bob):
            resign = f"table:{command.id}:resign"
            await discord.click(user, command.response, custom_id=resign).answered()

        await play(await start("piquet", players=(bob, ann), pace="daily"), until=6)
        await start("tarok", players=(bob, ann), pace="daily")
        await hold_a_night(discord, discord.channel(hall.guild), [ann, bob, cy])
        await hold_an_event(discord, hall, [ann, bob, cy])

        group = await play(await start("spades", players=(bob, ann)), until=8)
        await group.resign(bob)
        await play(group)
        await start("gin", players=[bob], computer=True, coach=True, pace="daily")

        lesson = await discord.slash(bob, hall, "learn", game="ratscrew").private_reply()
        await discord.click(bob, lesson, "Flip").answered()
        panel = await discord.slash(cy, hall, "help").private_reply()
        for label in ("Notify me", "Hearts"):
            await discord.until(lambda label=label: panel.button(label))
            await discord.click(cy, panel, label).answered()

        puzzle = await discord.slash(bob, hall, "puzzle").private_reply()
        for label in ("Give up", "Show the solution"):
            await discord.until(lambda label=label: puzzle.button(label), 30)
            await discord.click(bob, puzzle, label).answered()
        rule = {"game": "ratscrew", "option": "burn", "value": "2"}
        await discord.slash(ann, hall, "settings rules", **rule).answered()
        await discord.slash(ann, hall, "settings language", language="fr").answered()
        await discord.slash(bob, hall, "preferences", pings=False, language="de").answered()
        await asyncio.sleep(1)


async def hold_an_event(discord, hall, people):
    """Leave a league in its first round."""
    plan = {"game": "biddingwar", "format": "round-robin", "pace": "daily", "name": "Winter"}
    await discord.slash(people[0], hall, "event create", **plan).answered()
    card = hall.messages[-1]
    for user in people:
        await discord.click(user, card, "Join").answered()
    await discord.click(people[0], card, "Start").answered()
    await discord.until(lambda: any(match_id_of(m) for t in hall.threads for m in t.messages), 20)


async def hold_a_night(discord, hall, people):
    """Leave a weekly night that has ended, and so the next one's card."""
    staff, winner, loser = people

    async def showing(label):
        return await discord.until(
            lambda: next((m for m in hall.messages if m.button(label)), 0), 30
        )

    await discord.slash(staff, hall, "settings timezone", zone="Europe/Vienna").answered()
    await discord.until(lambda: any("Vienna" in each.text for each in staff.ephemerals), 30)
    plan = {"format": "night", "starts": "in 1h", "repeat": "weekly", "name": "Fridays"}
    discord.slash(staff, hall, "event create", **plan)
    await discord.click(staff, await showing("Start"), "Start").answered()
    discord.click(staff, staff.ephemerals[-1], "Start now")
    for user in (winner, loser):
        await discord.click(user, await showing("Seat me"), "Seat me").answered()
        await discord.select(user, user.ephemerals[-1], "any-two").answered()
    table = await showing("Accept")
    for user in (winner, loser):
        await discord.click(user, table, "Accept").answered()
    await discord.click(loser, table, custom_id=f"table:{match_id_of(table)}:resign").answered()
    await showing("Rematch")
    await discord.slash(staff, hall, "event end").answered()
    discord.click(staff, staff.ephemerals[-1], "End the night")
    await showing("Start")


async def store_matches_in_play(folder):
    def kept(message):
        parts = ("content", "embeds", "components")
        return {"id": message.id} | {part: getattr(message.current, part) for part in parts}

    async with stage(folder / "parlour.sqlite") as (discord, crowd, _):
        players, guild = [discord.user("Ann"), discord.user("Bob")], discord.guild()
        # Spit moves on by itself, so it comes last.
        games = sorted(all_games(), key="spit".__eq__)
        for game, pace in [("piquet", "daily"), *((game, "") for game in games)]:
            options = {"length": "short", **SHORT.get(game, {})} | ({"pace": pace} if pace else {})
            # One person may open only ten tables in a minute.
            order = players[::-1] if game in ("eights", "gin", "hearts", "spades") else players
            party = await crowd.start(game, discord.channel(guild), players=order, **options)
            await play(party, until=3)
        await asyncio.sleep(1)
    parties = list(crowd.parties.values())
    left = {
        "bot": discord.bot.id,
        "server": guild.id,
        "players": [
            {"id": p.id, "name": p.name, "dm": p.dm_channel.id, "messages": list(map(kept, p.dms))}
            for p in players
        ],
        "matches": [
            {"id": p.id, "game": p.game, "channel": p.channel.id, "table": kept(p.table)}
            for p in parties
        ],
    }
    (folder / "messages.json").write_text(json.dumps(left) + "\n", encoding="utf-8")


async def records_in(file):
    async with Database.open_read_only(f"sqlite:///{file}") as database:
        async for stored in every_match(database, unfinished=True):
            record = record_of(stored.match, stored.log)
            *_, last = replay(*read_record(record))
            yield json.dumps(record | {"expect": summary(last.after)})


async def main():
    folder = FIXTURES / __version__
    folder.mkdir()
    await store_a_club(folder / "parlour.sqlite")
    await store_matches_in_play(folder / "in-play")
    records = [f"{line}\n" async for line in records_in(folder / "parlour.sqlite")]
    (folder / "records.jsonl").write_text("".join(records), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
