"""A games night on simcord, as its players find it."""

from dataclasses import replace

from tests.support.events import SimEvent
from tests.support.sim import SimTable, choose, reply_to, text_of


async def create_night(sim, by=None, channel=None, **options):
    channel = channel or sim.channel
    result = await (by or sim.alice).slash(channel, "event create", format="night", **options)
    night = SimNight(sim, result._interaction.id, channel)
    assert await night.stored(), text_of(reply_to(result))
    return night


async def night_begun(sim, by=None, **options):
    night = await create_night(sim, by, **options)
    await night.press(by or sim.alice, "Start")
    return night


async def change_club(sim, **settings):
    await sim.core.clubs.change(sim.guild.id, lambda club: replace(club, **settings))


async def beats(sim, winner, loser, game="schnapsen", **options):
    """At a table opened by command."""
    table = await sim.start(game, players=(winner, loser), **{"length": "short"} | options)
    await table.resign(loser)
    return table


class SimNight(SimEvent):
    async def wait_for(self, player, wish):
        """Returns the private page that says so."""
        page = reply_to(await self.press(player, "Seat me"))
        await choose(player, page, wish)
        return page

    async def tables(self):
        unfinished = self.sim.core.unfinished
        matches = await unfinished.load(await unfinished.in_guild(self.sim.guild.id))
        return [SimTable(self.sim, match.id, match.channel_id) for match in matches]

    async def board(self):
        """The points of everyone who has any, by name."""
        event = await self.stored()
        return {event.entrants[n].name: p for n, p in event.tournament.points().items() if p}

    async def next(self):
        """The one that follows it in its series."""
        return SimNight(self.sim, (await self.stored()).next_id, self.channel)
