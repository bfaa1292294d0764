"""Finds and opens a night's tables. They have no `event_id`, so the core treats them as any."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.gateway.click import Click
from bot.gateway.places import Places
from bot.host.cog import AnyGameCog, Request
from bot.lobby.controls.invitations import with_computers
from bot.lobby.controls.new_tables import NewTables
from bot.lobby.opener import TableOpener, TableSpec
from bot.lobby.tables import Tables
from bot.services.preferences import PreferenceCache
from bot.table.waits import MINUTE
from bot.timing import first_id_at
from db.clubs.store import Clubs
from db.events.night_tables import NightTables
from db.matches.unfinished import UnfinishedMatches
from db.values.events import Entrant, Event, Stage
from db.values.matches import Match, Status
from games.catalogue import with_house_rules
from games.computer.player import Level
from games.events.night_scoring import NightMatch, worth_of

LEAD_IN = 10 * MINUTE
"""A table that was opened this long before the start can still be waiting for players then."""
USUAL_GAMES = ("schnapsen", "eights")
"""For two and for a group who would play anything, unless the organiser has named a game."""


class NightHost:
    def __init__(
        self,
        games: Mapping[str, AnyGameCog],
        stored: NightTables,
        unfinished: UnfinishedMatches,
        tables: Tables,
        opener: TableOpener,
        new_tables: NewTables,
        clubs: Clubs,
        places: Places,
        preferences: PreferenceCache,
        bot_id: int,
    ) -> None:
        self.games = games
        self._stored = stored
        self._unfinished = unfinished
        self._tables = tables
        self._opener = opener
        self._new_tables = new_tables
        self._clubs = clubs
        self._places = places
        self._preferences = preferences
        self._bot_id = bot_id

    async def tables(self, event: Event) -> list[Match]:
        """As `NightTables.find`, while the night is going on."""
        if event.stage is not Stage.RUNNING:
            return []
        return await self._stored.find(event, first_id_at((event.starts_at or 0) - LEAD_IN))

    async def load(self, match_ids: Iterable[int]) -> list[Match]:
        return await self._unfinished.load(match_ids)

    def games_on_offer(self, event: Event) -> dict[str, range]:
        """Each game's numbers of players, with the night's usual games first."""
        names = [name for name in (event.game, *USUAL_GAMES, *self.games) if name in self.games]
        return {name: self.games[name].game.players for name in names}

    def night_match(self, match: Match) -> NightMatch:
        cog = self.games[match.game]
        minutes = cog.minutes(cog.game(match.options, len(match.seats)).options)
        is_luck = not cog.game.has_choices
        return NightMatch(match.id, match.game, worth_of(minutes, is_luck=is_luck), is_luck)

    def has_race(self, event: Event) -> bool:
        here = self._tables.in_channel(event.channel_id)
        return any(table.cog.is_quick and table.match.status is Status.PLAYING for table in here)

    def takes_files(self, event: Event) -> bool:
        allowed = self._places.venue(event.guild_id, event.channel_id).permissions
        return allowed is None or allowed.attach_files

    async def open_for(self, click: Click, event: Event, game: str) -> None:
        """Open a table that anyone may join, as the game's command would. Raises `Refusal`."""
        cog = self.games[game]
        request = Request(cog.options_for(event.options["length"]), pace="live", rated=event.rated)
        await self._new_tables.command(click, cog, request)

    async def seat(
        self, event: Event, table_id: int, party: Sequence[Entrant], read_at: float
    ) -> None:
        """Open a table for people who have waited. Each must accept it. Raises `Refusal`."""
        if await self.load([table_id]):
            # Its opening can have been stored, and yet reported as failed.
            await self._tables.wake(table_id)
            return
        cog, club = self.games[party[0].wish or ""], await self._clubs.get(event.guild_id)
        people = []
        for each in party:
            display = await self._preferences.display_for(each.user_id, each.language)
            people.append(replace(each.seat, ready=False, **display.seat_fields))
        fills_up = any(each.takes_computers for each in party)
        computers = 1 + cog.usual_computers - len(people) if fills_up else 0
        house_rules = club.house_rules.get(cog.game.name, {})
        game = with_house_rules(cog.game, house_rules, cog.options_for(event.options["length"]))
        wanted = TableSpec(
            table_id,
            cog,
            game.spelt_options,
            with_computers(people, cog, self._bot_id, Level.MEDIUM, max(0, computers)),
            self._places.venue(event.guild_id, event.channel_id),
            rated=event.rated,
            language=event.language,
        )
        await self._opener.open_admitted(wanted, club, read_at)
