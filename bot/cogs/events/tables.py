"""Keeps an event's tables in line with its pairings: one for each that is undecided, no more."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from bot.cogs.events.verdicts import Unfinished, staller
from bot.gateway.places import Places
from bot.host.cog import AnyGameCog
from bot.lobby.opener import TableOpener, TableSpec
from bot.lobby.tables import Tables
from bot.refusal import Refusal
from bot.services.preferences import PreferenceCache
from bot.timing import new_id
from db.clubs.store import Clubs
from db.matches.unfinished import UnfinishedMatches
from db.values.events import Cancellation, Entrant, Event, Fixture, Stage
from db.values.matches import Match, Pace, Seat, Status, StopReason
from games.log import TIMEOUT, Move


def new_ids(date: float) -> Iterator[int]:
    # A millisecond apart, since a table's number comes from its id's time.
    return (new_id(date + n / 1000) for n in count())


class EventTables:
    def __init__(
        self,
        games: Mapping[str, AnyGameCog],
        tables: Tables,
        opener: TableOpener,
        unfinished: UnfinishedMatches,
        clubs: Clubs,
        places: Places,
        preferences: PreferenceCache,
    ) -> None:
        self._games = games
        self._tables = tables
        self._opener = opener
        self._unfinished = unfinished
        self._clubs = clubs
        self._places = places
        self._preferences = preferences

    async def matches(self, event: Event) -> dict[int, Match]:
        """Those of its undecided pairings that have been opened, by their ids."""
        ids = [fixture.match_id for fixture in event.undecided if fixture.match_id]
        return {match.id: match for match in await self._unfinished.load(ids)}

    async def open_missing(
        self, event: Event, read_at: float, has_changed: Callable[[Event], Awaitable[bool]]
    ) -> bool:
        """Return whether all are open. It stops if one must wait, or the event changes."""
        opened = await self.matches(event)
        for fixture in event.undecided:
            if match := opened.get(fixture.match_id or 0):
                if match.is_unfinished and match.message_id is None:
                    # Its opening can have been stored, and yet reported as failed.
                    await self._tables.wake(match.id)
            elif await has_changed(event):
                return False
            else:
                wanted = await self._describe(event, fixture)
                club = await self._clubs.get(event.guild_id)
                try:
                    await self._opener.open_admitted(wanted, club, read_at)
                except Refusal:
                    return False
        return True

    async def close_surplus(self, event: Event) -> None:
        """Stop each table whose pairing has been settled in some other way."""
        wanted = {fixture.match_id for fixture in event.undecided}
        surplus = [each for each in await self._unfinished.of_event(event.id) if each not in wanted]
        if event.cancellation is Cancellation.OUT_OF_REACH:
            await self._tables.lose_place(surplus, StopReason.EVENT_CANCELLED)
            return
        is_off = event.stage is Stage.CANCELLED
        reason = StopReason.EVENT_CANCELLED if is_off else StopReason.EVENT_SETTLED
        await self._tables.stop(surplus, reason)

    async def call_time(self, event: Event) -> dict[int, Unfinished]:
        """End on time each match in which someone has stalled. Returns the others, by id."""
        remaining = {}
        for match_id in await self.matches(event):
            if table := await self._tables.get(match_id):
                async with table.held() as held:
                    if held.match.status is not Status.PLAYING:
                        continue
                    position, used = held.snapshot.position, held.seconds_used()
                    if (seat := staller(used)) is not None:
                        await held.play(Move(seat, TIMEOUT))
                    else:
                        standing = position.game.standing(position.state)
                        remaining[match_id] = Unfinished(standing, used)
        return remaining

    async def wait_afresh(self, event: Event) -> int:
        """Restart the time allowed for pressing Ready. Returns the number of tables."""
        extended = 0
        for match_id in await self.matches(event):
            if table := await self._tables.get(match_id):
                async with table.held() as held:
                    if held.match.status is Status.WAITING:
                        await held.save(held.match, restart_clock=True)
                        extended += 1
        return extended

    async def _describe(self, event: Event, fixture: Fixture) -> TableSpec:
        assert fixture.match_id, "a pairing is booked before it is opened"
        players = [event.entrants[player] for player in fixture.pairing.players]
        return TableSpec(
            fixture.match_id,
            self._games[event.game],
            event.options,
            tuple([await self._seat(each, is_ready=event.pace is Pace.DAILY) for each in players]),
            self._places.venue(event.guild_id, event.channel_id),
            pace=event.pace,
            rated=event.rated,
            language=event.language,
            event_id=event.id,
            event_round=fixture.pairing.round,
        )

    async def _seat(self, entrant: Entrant, *, is_ready: bool) -> Seat:
        display = await self._preferences.display_for(entrant.user_id, entrant.language)
        return replace(entrant.seat, ready=is_ready, **display.seat_fields)
