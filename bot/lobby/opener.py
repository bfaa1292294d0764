"""Opens a table from a `TableSpec`. Every table is created here."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, get_args

from bot.draw.naming import thread_name
from bot.draw.voice import DisplayPreferences, Voice
from bot.gateway.failures import RequestFailed, TooManyThreads
from bot.gateway.new_threads import NewThreads, ThreadDelayed
from bot.gateway.places import Places
from bot.gateway.throttle import Priority
from bot.gateway.venue import Venue
from bot.host.cog import AnyGameCog
from bot.lobby.admission import Admission
from bot.lobby.hosted_table import HostedTable
from bot.lobby.tables import Tables
from bot.lobby.venues import FOR_THREADS, check_private_thread, check_venue, lacking
from bot.refusal import Refusal
from bot.table.waits import allowance
from db.clubs.store import Club
from db.matches.visibility import Visibility
from db.values.matches import ENGLISH, Controls, Match, Pace, Pack, Seat, Wait
from games.catalogue import is_standard
from games.game import Length
from games.words import joined, say

log = logging.getLogger(__name__)

EVENT_WAITS_FOR_THREADS = 10 * 60
"""A round's tables would share one limit on edits in its channel, so threads are worth a wait."""


@dataclass(frozen=True, slots=True)
class Origin:
    """Who asked for a table, when, and from where."""

    user_id: int
    asked_at: float
    """By `Scheduler.now`."""
    is_at_venue: bool
    application_id: int


@dataclass(frozen=True, slots=True)
class TableSpec:
    """A table that someone wants."""

    id: int
    """Unique to the request, and the match's id from then on."""
    cog: AnyGameCog
    options: Mapping[str, Any]
    seats: tuple[Seat, ...]
    """A seat that is not ready is challenged, unless the table `is_open`."""
    venue: Venue
    pace: Pace = Pace.LIVE
    controls: Controls = Controls.BOTH
    rated: bool = True
    rematch_of: int | None = None
    language: str = ENGLISH
    """The table's, unless its club has chosen one."""
    event_id: int | None = None
    event_round: int | None = None
    is_open: bool = False
    has_handicap: bool = False
    has_coach: bool = False


class TableOpener:
    def __init__(
        self,
        tables: Tables,
        admission: Admission,
        places: Places,
        new_threads: NewThreads,
        visibility: Visibility,
        new_wait: Callable[[float], Wait],
        voices: Callable[[str, Pack], Voice],
        who_want_pings: Callable[[Iterable[int]], Awaitable[list[int]]],
        has_played: Callable[[int, str], Awaitable[bool]],
    ) -> None:
        self._tables = tables
        self._admission = admission
        self._places = places
        self._new_threads = new_threads
        self._visibility = visibility
        self._new_wait = new_wait
        self._voices = voices
        self._who_want_pings = who_want_pings
        self._has_played = has_played

    async def open(self, wanted: TableSpec, club: Club, origin: Origin) -> HostedTable:
        """Open a table that someone has asked for, if they may. Raises `Refusal`."""
        await self._admit(wanted, club, origin)
        match = replace(self._match(wanted, club), has_own_rules=_has_own_rules(wanted, club))
        table = await self._open(wanted, club, match, origin.asked_at, self._tables.discard)
        if not wanted.is_open:
            self._admission.note_challenge(origin.user_id, table.match)
        return table

    async def open_admitted(self, wanted: TableSpec, club: Club, admitted_at: float) -> HostedTable:
        """Open a table whose players and rules the caller has checked. Raises `Refusal`.

        If saving fails, the match may still be stored, so the caller must ask again by the same id.
        """
        match = self._match(wanted, club)
        return await self._open(wanted, club, match, admitted_at, self._tables.drop)

    async def _open(
        self,
        wanted: TableSpec,
        club: Club,
        match: Match,
        admitted_at: float,
        on_failure: Callable[[HostedTable], None],
    ) -> HostedTable:
        """Find the match a channel and save it. It is dealt if nobody need accept."""
        if parent_id := wanted.venue.club_id and wanted.venue.parent_id:
            await self._visibility.add_thread(
                club.guild_id,
                wanted.venue.channel_id,
                parent_id,
                is_private=wanted.venue.is_private_thread,
            )
        pings = await self._who_want_pings(seat.user_id for seat in wanted.seats if not seat.ready)
        match = replace(match, is_repeat=await self._admission.is_repeat(match))
        match = replace(match, has_newcomer=await self._has_newcomer(match))
        match = replace(match, channel_id=await self._find_channel(wanted, club, match))
        # Nothing is awaited between these last two checks and the taking of the channel.
        self._admission.check_not_erased(wanted.seats, admitted_at)
        table = self._tables.add(match)
        table.messages.notify_first(pings)
        try:
            async with table.held() as held:
                is_ready = not wanted.is_open and all(seat.ready for seat in wanted.seats)
                await (held.deal if is_ready else held.save)(held.match)
        except Exception:
            on_failure(table)
            raise
        return table

    async def _has_newcomer(self, match: Match) -> bool:
        for guest in match.seats:
            if not (guest.ready or await self._has_played(guest.user_id, match.game)):
                return True
        return False

    async def _admit(self, wanted: TableSpec, club: Club, origin: Origin) -> None:
        """Check the place and the people."""
        admission, venue = self._admission, wanted.venue
        reacts = wanted.cog.reaction is not None and _controls(wanted) is not Controls.BUTTON
        check_venue(club, venue, origin.application_id, reacts=reacts)
        (opener,) = (seat for seat in wanted.seats if seat.user_id == origin.user_id)
        await admission.check_player(
            club.guild_id, venue.channel_id, opener, is_there=origin.is_at_venue
        )
        for guest in wanted.seats:
            if not guest.ready and not wanted.is_open:
                await admission.check_guest(club.guild_id, origin.user_id, guest)
        await admission.check_opening(club.guild_id, origin.user_id)
        if venue.is_private_thread and venue.club_id:
            await check_private_thread(self._places.channel(venue.channel_id, Priority.FIRST))

    async def _find_channel(self, wanted: TableSpec, club: Club, match: Match) -> int:
        """The venue itself, or a new thread if a club or an event wants one, or if it is busy."""
        venue, allowed = wanted.venue, wanted.venue.permissions
        if not (club.threads or wanted.event_id or self._rival(wanted)):
            return venue.channel_id
        if not venue.holds_threads or allowed is None:
            why_not = say("I can't open a thread here.")
        elif missing := lacking(allowed, *FOR_THREADS):
            why_not = say("A thread would need {permissions}.", permissions=missing)
        else:
            try:
                title = self._voices(match.language, Pack.WORDS).say(thread_name(match))[:100]
                is_daily = wanted.pace is Pace.DAILY
                thread_id = await self._new_threads.open(venue, title, stays_a_week=is_daily)
                await self._visibility.add_thread(club.guild_id, thread_id, venue.channel_id)
                return thread_id
            except TooManyThreads:
                why_not = say("This server has as many threads as Discord allows.")
            except RequestFailed as error:
                why_not = say("Discord did not open a thread when I asked.")
                if wanted.event_id and _is_worth_waiting(error):
                    raise Refusal(why_not) from error
                log.warning("Could not open a thread: %s", error)
        if rival := self._rival(wanted):
            busy = say(
                "This channel already has a table of {game}, and two would slow each other down. "
                "Try another channel.",
                game=rival,
            )
            raise Refusal(joined(" ", [busy, why_not]))
        return venue.channel_id

    def _rival(self, wanted: TableSpec) -> str | None:
        """The game of a table that this one could not share the venue with, if there is one."""
        rivals = self._tables.rivals(wanted.cog, wanted.venue.channel_id)
        # One whose opener has stepped away may wait for hours. It is checked again at its deal.
        attended = (each for each in rivals if not each.match.is_unattended)
        return next((table.cog.game.title for table in attended), None)

    def _match(self, wanted: TableSpec, club: Club) -> Match:
        people = [seat for seat in wanted.seats if seat.is_person]
        # Alone with the computer, a player has the table as they like it.
        is_solo = len(people) == 1 and not wanted.is_open
        chosen = DisplayPreferences.of(people[0]) if is_solo else DisplayPreferences()
        match = Match(
            id=wanted.id,
            guild_id=wanted.venue.guild_id,
            channel_id=wanted.venue.channel_id,
            game=wanted.cog.game.name,
            options=wanted.options,
            seats=wanted.seats,
            wait=self._new_wait(0),
            is_open=wanted.is_open,
            pace=wanted.pace,
            controls=_controls(wanted),
            rated=wanted.rated,
            rematch_of=wanted.rematch_of,
            event_id=wanted.event_id,
            event_round=wanted.event_round,
            language=club.language or wanted.language,
            cards=chosen.cards or club.cards,
            pictures=club.pictures if chosen.pictures is None else chosen.pictures,
            reach=wanted.venue.reach,
            has_handicap=wanted.has_handicap,
            has_coach=wanted.has_coach,
            is_helped=wanted.has_coach,
            role_to_call=club.player_role_id if wanted.is_open else None,
        )
        return replace(match, wait=self._new_wait(allowance(match, wanted.cog)))


def _is_worth_waiting(error: RequestFailed) -> bool:
    return isinstance(error, ThreadDelayed) and error.seconds_so_far < EVENT_WAITS_FOR_THREADS


def _has_own_rules(wanted: TableSpec, club: Club) -> bool:
    cog = wanted.cog
    lengths = [cog.options_for(length) for length in get_args(Length)]
    house_rules = club.house_rules.get(cog.game.name, {})
    return not is_standard(cog.game(wanted.options, cog.game.players[0]), house_rules, lengths)


def _controls(wanted: TableSpec) -> Controls:
    """Raises `Refusal`. Outside its servers, the bot hears no reactions."""
    if wanted.venue.club_id or not wanted.cog.reaction:
        return wanted.controls
    if wanted.controls is Controls.REACTION:
        raise Refusal(say("I can't hear reactions here. Leave out `slap_by`, and use the button."))
    return Controls.BUTTON
