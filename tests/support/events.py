"""An event on simcord, as its players find it."""

import csv
import io

from tests.support.sim import SimTable, controls_of, labels_of, press, reply_to, text_of


async def create(sim, game="biddingwar", format="round-robin", *, players=None, **options):
    """Alice's event, which `players` have joined: a number of new members, or a list."""
    channel = options.pop("channel", sim.channel)
    result = await sim.alice.slash(channel, "event create", game=game, format=format, **options)
    event = SimEvent(sim, result._interaction.id, channel)
    assert await event.stored(), text_of(reply_to(result))
    if isinstance(players, int):
        players = [sim.member(f"P{n}") for n in range(1, players + 1)]
    for player in players or ():
        await event.join(player)
    return event


async def begun(sim, *arguments, players=4, **options):
    event = await create(sim, *arguments, players=players, **options)
    await event.press(sim.alice, "Start")
    return event


async def rows_in(message, delimiter=","):
    """Those of a message's CSV."""
    message = getattr(message, "message", message)
    (file,) = (each for each in message.attachments if each.filename.endswith(".csv"))
    data = await file.read()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


class SimEvent:
    def __init__(self, sim, event_id, channel):
        self.sim, self.id, self.channel = sim, event_id, channel
        self.players = []

    @property
    def messages(self):
        def is_mine(message):
            ids = [control.custom_id or "" for control in controls_of(message)]
            is_table = any(each.startswith(("table:", "rules:")) for each in ids[:1])
            return message.embeds and not is_table and any(f"event:{self.id}:" in i for i in ids)

        public = [m for m in self.channel.history() if not m.flags.ephemeral]
        return [m for m in public if is_mine(m) and "Standings" not in labels_of(m)]

    @property
    def message(self):
        (only,) = self.messages
        return only

    @property
    def text(self):
        return text_of(self.message)

    async def stored(self):
        return await self.sim.events.get(self.id)

    async def press(self, player, label):
        return await press(player, self.message, label)

    async def join(self, player):
        self.players.append(player)
        return await player.click(self.message, custom_id=f"event:{self.id}:join")

    async def withdraw(self, player):
        await press(player, reply_to(await self.press(player, "Withdraw")), "Withdraw now")

    async def organise(self, command, confirm, by=None, **options):
        by = by or self.sim.alice
        asked = await by.slash(self.channel, f"event {command}", **options)
        return await press(by, reply_to(asked), confirm)

    async def tables(self):
        """Those that are open, each with its `players`."""
        unfinished, by_id = self.sim.core.unfinished, {each.id: each for each in self.players}
        tables = []
        for match in await unfinished.load(await unfinished.of_event(self.id)):
            tables.append(SimTable(self.sim, match.id, match.channel_id))
            tables[-1].players = [by_id[seat.user_id] for seat in match.seats]
        return tables

    async def table_of(self, player):
        (table,) = (table for table in await self.tables() if player in table.players)
        return table

    async def deal(self, table):
        for player in table.players:
            if "Ready" in labels_of(table.message):
                await table.press(player, "Ready")

    async def win(self, player):
        """Their opponent resigns."""
        table = await self.table_of(player)
        await self.deal(table)
        await table.resign(next(each for each in table.players if each is not player))
        return table

    async def play_round(self, absent=()):
        """Whoever joined first wins. A table with someone `absent` is left waiting."""
        for table in await self.tables():
            if present := [each for each in table.players if each not in absent]:
                if len(present) == 2:
                    await self.win(min(present, key=self.players.index))
                else:
                    await table.press(present[0], "Ready")

    async def results(self):
        """Each pairing, as "1 P1 P2 first played"."""
        event = await self.stored()
        return [
            " ".join(
                [
                    str(each.pairing.round),
                    *(event.entrants[player].name for player in each.pairing.players),
                    *filter(None, [each.pairing.verdict, each.decision]),
                ]
            )
            for each in event.fixtures
        ]

    async def points(self, player):
        event = await self.stored()
        place = event.player_of(player.id)
        pairings = [each.pairing for each in event.fixtures if place in each.pairing.players]
        return sum(pairing.points_of(place) for pairing in pairings)
