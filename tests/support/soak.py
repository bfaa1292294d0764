"""Every fault at random, in seeded order, while a crowd plays every game.

SOAK_KILLS sets how long it runs, and SOAK_SEED which faults come. Timing is never repeatable.
"""

import asyncio
import os
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import cycle
from random import Random

import psutil

from games.catalogue import all_games
from tests.support.crowd import SHORT, Crowd, query, stored_positions, version_of
from tests.support.drawn import COGS

KILLS = int(os.environ.get("SOAK_KILLS", "2"))
SEED = int(os.environ.get("SOAK_SEED", "1"))
FAULTS_FOR_EACH_KILL = 7
SHARDS = 3


class Soak:
    def __init__(self, discord, bot, file, cluster):
        self.discord, self.bot, self.file, self.cluster = discord, bot, file, cluster
        self.rng, self.crowd = Random(SEED), Crowd(discord, Random(SEED))
        self.seated = {}
        self.doomed = set()
        self.struck = Counter()

    # The crowd

    def guild(self):
        return self.discord.guild()

    def open_table(self, game):
        channel = self.discord.channel(self.guild())
        if self.rng.random() < 0.4:
            channel = self.discord.thread(channel)
        options = {"length": "short", **SHORT.get(game, {})}
        if not COGS[game].is_quick:
            options["pace"] = self.rng.choice(["live", "daily"])
        self.seated[game] = self.crowd.challenge(game, channel, **options)

    async def play(self, game):
        rng, waited = self.crowd.rng, 0
        self.open_table(game)
        while True:
            await asyncio.sleep(rng.uniform(0.1, 0.4))
            party = self.seated[game]
            waited = 0 if party.table else waited + 1
            if party.is_over or party.id in self.doomed or waited > 20:
                self.open_table(game)
                waited = 0
            elif click := party.next_click():
                # A click may come late, and so out of order, or twice, or be made twice.
                delays = rng.choice([[0]] * 6 + [[0.6], [0, 0.1]])
                for delay in delays:
                    asyncio.get_running_loop().call_later(delay, click.deliver)
                if rng.random() < 0.1 and (again := party.next_click()):
                    again.deliver()

    # The faults

    def victim(self):
        return self.rng.choice(list(self.seated.values()))

    async def for_a_while(self, undo):
        await asyncio.sleep(self.rng.uniform(0.3, 1.5))
        undo()

    async def lock_the_database(self):
        with closing(sqlite3.connect(self.file, timeout=30, check_same_thread=False)) as intruder:
            await asyncio.to_thread(intruder.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(self.rng.uniform(1, 3))

    async def fill_the_disk(self):
        """Past this limit a write fails, as it does on a full disk."""
        process = psutil.Process(self.bot.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        await self.for_a_while(lambda: process.rlimit(psutil.RLIMIT_FSIZE, usual))

    async def fail_one_match_in_a_shared_commit(self):
        trigger = (
            f"CREATE TRIGGER spoil BEFORE INSERT ON entries WHEN new.match_id = {self.victim().id} "
            "BEGIN SELECT RAISE(ABORT, 'spoilt'); END"
        )
        await asyncio.to_thread(query, self.file, trigger)
        await asyncio.sleep(1)
        await asyncio.to_thread(query, self.file, "DROP TRIGGER spoil")

    async def restart_postgres(self):
        await asyncio.to_thread(self.cluster.crash)
        try:
            await asyncio.sleep(self.rng.uniform(0.3, 1.5))
        finally:
            await asyncio.to_thread(self.cluster.start)

    async def drop_the_databases_connections(self):
        others = "FROM pg_stat_activity WHERE datname = 'postgres' AND pid <> pg_backend_pid()"
        await asyncio.to_thread(query, self.file, f"SELECT pg_terminate_backend(pid) {others}")

    async def answer_429(self):
        await self.for_a_while(self.discord.faults.fail("*", "*", status=429, share=0.4).cancel)

    async def answer_5xx(self):
        status, applied = self.rng.choice([500, 502, 503]), self.rng.random() < 0.5
        fault = self.discord.faults.fail("*", "*", status=status, share=0.4, applied=applied)
        await self.for_a_while(fault.cancel)

    async def answer_nothing(self):
        await self.for_a_while(self.discord.faults.fail("*", "*", hang=True, share=0.4).cancel)

    async def drop_the_gateway(self):
        self.discord.gateway.drop(hold=True, resumable=self.rng.random() < 0.8)
        await self.for_a_while(self.discord.gateway.restore)

    async def delete_a_table(self):
        if (table := self.victim().table) and not table.deleted:
            self.discord.faults.delete_message(table)

    async def delete_hands(self):
        for party in self.seated.values():
            for hand in list(party.hands.values())[:1]:
                if not hand.deleted and not hand.ephemeral:
                    self.discord.faults.delete_message(hand)

    async def close_dms(self):
        player = self.rng.choice(self.victim().players)
        self.discord.faults.close_dms(player)
        for dm in list(player.dms):
            self.discord.faults.delete_message(dm)

    async def archive_threads(self):
        for party in self.seated.values():
            if party.channel.parent and party.id not in self.doomed:
                self.discord.faults.archive(party.channel)

    async def take_a_permission_away(self):
        party, faults = self.victim(), self.discord.faults
        if party.id not in self.doomed:
            faults.revoke(party.channel, "view_channel")
            await self.for_a_while(lambda: faults.grant(party.channel))

    async def end_a_place(self):
        party, faults = self.victim(), self.discord.faults
        if party.id not in self.doomed:
            self.doomed.add(party.id)
            endings = [faults.delete_channel, lambda channel: faults.remove_bot(channel.guild)]
            self.rng.choice(endings + [faults.lock] * bool(party.channel.parent))(party.channel)

    async def kill(self):
        await self.bot.restart()

    async def strike(self):
        of_sqlite = (
            self.lock_the_database,
            self.fill_the_disk,
            self.fail_one_match_in_a_shared_commit,
        )
        of_postgres = self.restart_postgres, self.drop_the_databases_connections
        faults = [
            *(of_postgres if self.cluster else of_sqlite),
            self.answer_429,
            self.answer_5xx,
            self.answer_nothing,
            self.drop_the_gateway,
            self.delete_a_table,
            self.delete_hands,
            self.close_dms,
            self.archive_threads,
            self.take_a_permission_away,
            self.end_a_place,
        ]
        due = []
        for _ in range(KILLS):
            for _ in range(FAULTS_FOR_EACH_KILL):
                due = due or self.rng.sample(faults, len(faults))
                fault = due.pop()
                self.struck[fault.__name__] += 1
                await fault()
                await asyncio.sleep(self.rng.uniform(0, 0.5))
            await self.kill()
        # The last round ends with no restart, so that recovery cannot lean on one.
        for fault in self.rng.sample(faults, len(faults)):
            await fault()

    # What must hold afterwards

    async def check_no_table_is_stuck(self):
        """Every match whose channel is still there can be played on, and shows its true end."""

        async def check(party):
            while not (version_of(party.table) and not party.table.deleted):
                await self.nudge(party)
            shown = version_of(party.table)
            while version_of(party.table) == shown and not party.is_over:
                await self.nudge(party)
            position = stored_positions(self.file, party.id)[-1]
            # A group's match goes on until its last person has left.
            leavers = party.players if position.game.needs_stand_ins else party.players[:1]
            for player in [] if position.outcome else leavers:
                await party.resign(player)
            await self.discord.until(lambda: party.is_over, 60)
            assert version_of(party.table) == stored_positions(self.file, party.id)[-1].version

        live = {id for (id,) in query(self.file, "SELECT match_id FROM seats WHERE live")}
        parties = [self.crowd.parties[id] for id in live - self.doomed]
        await self.discord.until(lambda: all(party.table for party in parties), 90)
        try:
            async with asyncio.timeout(120):
                await asyncio.gather(*map(check, parties))
        except TimeoutError:
            stuck = [(party.table, party.hands) for party in parties if not party.is_over]
            raise AssertionError(f"Stuck: {stuck}\n{self.discord.describe()}") from None

    async def nudge(self, party):
        if not party.table.deleted and (click := party.next_click()):
            click.deliver()
        await asyncio.sleep(0.5)

    def check_results(self):
        ended = query(self.file, "SELECT count(*) FROM matches WHERE status = 'over'")[0][0]
        overall = "SELECT sum(wins + losses + draws) FROM standings WHERE month = '' AND game = ''"
        assert query(self.file, "SELECT count(*) FROM results") == [(ended,)]
        assert query(self.file, overall) == [(2 * ended,)]
        assert self.cluster or query(self.file, "PRAGMA integrity_check") == [("ok",)]
        return ended

    def check_refusals_were_not_retried(self):
        refused = self.discord.requests.count("*", token="bot", status=403)
        provoked = ("close_dms", "take_a_permission_away", "end_a_place")
        assert refused <= 4 * (
            sum(self.struck[fault] for fault in provoked) + len(provoked) + KILLS
        )

    def check_nobody_lost_on_time(self):
        """The crowd is never idle for a whole allowance, so a timeout would be the bot's doing."""
        entries = query(self.file, "SELECT match_id, entry FROM entries")
        assert {id for id, entry in entries if "timeout" in entry} <= self.doomed

    async def run(self):
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(self.play(game)) for game in all_games()]
            await asyncio.sleep(2)
            await self.strike()
            for player in players:
                player.cancel()
        await self.until_ready()
        await self.check_no_table_is_stuck()
        self.check_refusals_were_not_retried()
        for bot in self.discord.processes:
            assert not bot.running or await bot.terminate() == 0
            assert not (errors := bot.output.partition(" ERROR bot.")[2][:5000]), errors
        pictures, results = self.crowd.check_pictures(self.file), self.check_results()
        self.check_nobody_lost_on_time()
        assert pictures > 50
        assert self.discord.failures == []
        print(
            f"{KILLS} kills, {self.struck.total()} faults, {pictures} pictures, {results} results"
        )

    async def until_ready(self):
        await self.discord.until(lambda: self.discord.gateway.ready, 30)


class ShardedSoak(Soak):
    """Three processes hold a shard each. A fourth stands by for the next to be struck."""

    def __init__(self, discord, cluster, fleet):
        super().__init__(discord, None, cluster.url, cluster)
        self.fleet, self.holders = fleet, {}
        self.ways = cycle([self.kill_9, self.freeze, self.terminate])

    async def start(self):
        for shard in range(SHARDS):
            self.holders[shard] = await self.fleet.start(f"{shard}/{SHARDS}")

    def guild(self):
        return self.discord.guild(shard=(self.rng.randrange(SHARDS), SHARDS))

    async def kill(self):
        shard = self.rng.randrange(SHARDS)
        standby = await self.fleet.stand_by(f"{shard}/{SHARDS}")
        old, self.holders[shard] = self.holders[shard], standby
        await next(self.ways)(old, lambda: standby.connected(60, shards=[shard]))

    async def kill_9(self, bot, taken_over):
        await bot.kill()
        await taken_over()

    async def freeze(self, bot, taken_over):
        bot.freeze()
        await taken_over()
        await asyncio.sleep(2)
        bot.thaw()
        assert await bot.wait(30) == 1

    async def terminate(self, bot, taken_over):
        assert await bot.terminate(30) == 0
        await taken_over()

    async def until_ready(self):
        for shard, bot in self.holders.items():
            await bot.connected(60, shards=[shard])
