"""Builds a `TableSpec` from a game's command or from Rematch, and opens the table."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from bot import ids
from bot.draw.naming import table_url
from bot.draw.voice import DisplayPreferences
from bot.gateway.click import Click
from bot.gateway.places import Places
from bot.gateway.venue import Venue
from bot.host.cog import AnyGameCog, Request
from bot.lobby.admission import Admission
from bot.lobby.controls.invitations import seats_wanted, with_computers
from bot.lobby.controls.seating import SeatButtons, seat_for
from bot.lobby.hosted_table import HostedTable
from bot.lobby.opener import Origin, TableOpener, TableSpec
from bot.lobby.router import Router
from bot.lobby.tables import Tables
from bot.refusal import Refusal
from bot.table.computers import new_computer
from bot.table.presence import has_open_rematch
from bot.table.snapshot import JOIN_THE_REMATCH, Snapshot
from bot.table.waits import SITTING
from db.clubs.store import Club, Clubs
from db.matches.unfinished import UnfinishedMatches
from db.standings.store import Standings
from db.values.matches import Controls, Dm, Pace, Seat, Status
from games.catalogue import with_house_rules
from games.computer.player import Level
from games.log import TIMEOUT
from games.words import joined, say


class NewTables:
    def __init__(
        self,
        opener: TableOpener,
        clubs: Clubs,
        places: Places,
        tables: Tables,
        unfinished: UnfinishedMatches,
        admission: Admission,
        standings: Standings,
        lobby: SeatButtons,
    ) -> None:
        self._opener = opener
        self._clubs = clubs
        self._places = places
        self._tables = tables
        self._unfinished = unfinished
        self._admission = admission
        self._standings = standings
        self._lobby = lobby
        self._rematching: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def route(self, router: Router) -> None:
        router.add_at_table(ids.Rematch, self.rematch)

    async def command(
        self, click: Click, cog: AnyGameCog, request: Request, venue: Venue | None = None
    ) -> None:
        """Open a table where the click was made, or else at `venue`.

        Raises `Refusal` or `BadOptions`.
        """
        venue = venue or click.venue
        seats, is_open = seats_wanted(await seat_for(click), click, cog, request)
        club = await self._clubs.get(venue.club_id)
        chosen = {key: value for key, value in request.house_rules.items() if value is not None}
        game = with_house_rules(cog.game, club.house_rules.get(cog.game.name, {}), chosen)
        is_solo = not is_open and all(seat.level for seat in seats[1:])
        if is_solo and cog.has_hands and click.is_on_ephemeral:
            # They are looking at a private message here, so that is where their cards should come.
            seats = replace(seats[0], dm=Dm.RESTING), *seats[1:]
        # Against the computer the default pace is daily, so that nobody loses on time.
        usual_pace = Pace.DAILY if is_solo else club.pace
        wanted = TableSpec(
            click.id,
            cog,
            game.spelt_options,
            seats,
            venue,
            pace=Pace.LIVE if cog.is_quick else Pace(request.pace or usual_pace),
            controls=Controls(request.controls),
            rated=request.rated,
            language=seats[0].language,
            is_open=is_open,
            has_handicap=request.handicap and not is_solo,
            has_coach=request.coach and cog.can_be_coached,
        )
        asides = [request.aside, *cog.idle_options(game.options, chosen)]
        if request.handicap and is_solo:
            asides.append(say("`handicap` does nothing against the computer. Try a lower `level`."))
        is_there = venue.channel_id == click.channel_id
        await self._open(click, wanted, club, joined("\n", asides), is_there=is_there)

    async def play_computer(self, click: Click, beside: HostedTable) -> None:
        """Open a table like this one, against the computer."""
        player, cog = await seat_for(click), beside.cog
        for match in await self._unfinished.load(await self._unfinished.of(click.user_id)):
            if match.is_solo and match.game == cog.game.name and match.id > beside.match.id:
                link = table_url(match, match.message_id)
                raise Refusal(say("You are playing it already, [here]({link}).", link=link))
        wanted = TableSpec(
            click.id,
            cog,
            beside.match.options,
            with_computers([player], cog, click.bot_id, Level.EASY, cog.usual_computers),
            click.venue,
            pace=Pace.LIVE if cog.is_quick else Pace.DAILY,
            controls=beside.match.controls,
            language=player.language,
        )
        await self._open(click, wanted, await self._clubs.get(click.venue.club_id))

    async def rematch(self, ended: HostedTable, click: Click, _: ids.Rematch) -> None:
        """The first to ask opens it. For the rest, Rematch is the same as Accept or Join."""
        old = ended.match
        async with self._rematching.setdefault(old.id, asyncio.Lock()):
            for match_id in await self._unfinished.rematches_of(old.id):
                if offered := await self._tables.get(match_id):
                    await self._take_up(offered, click)
                    return
            # It can be asked for from a DM.
            is_there = click.channel_id == old.channel_id or not old.club_id
            venue = click.venue if is_there else self._places.venue(old.guild_id, old.channel_id)
            is_open = has_open_rematch(old)
            wanted = TableSpec(
                click.id,
                ended.cog,
                old.options,
                await self._seats_again(ended.snapshot, click, is_open=is_open),
                venue,
                pace=old.pace,
                controls=old.controls,
                rated=old.rated,
                rematch_of=old.id,
                language=(await click.display()).language,
                is_open=is_open,
                has_handicap=old.has_handicap,
                has_coach=old.has_coach and not is_open,
            )
            club = await self._clubs.get(venue.club_id)
            await self._open(click, wanted, club, is_there=is_there)

    async def _take_up(self, offered: HostedTable, click: Click) -> None:
        offered.messages.use_token(click)
        if offered.match.is_open:
            await self._lobby.join(offered, click, ids.Join(offered.match.id))
        else:
            await self._lobby.accept(offered, click, ids.Accept(offered.match.id))

    async def _seats_again(
        self, ended: Snapshot, click: Click, *, is_open: bool
    ) -> tuple[Seat, ...]:
        """Everyone moves on a seat. A party goes on without those who have gone."""
        old, asker = ended.match, ended.match.seat_of(click.user_id)
        if old.status is Status.OVER and asker is None and is_open:
            raise Refusal(JOIN_THE_REMATCH)
        if old.status is not Status.OVER or asker is None:
            raise Refusal(
                say("Only its players can ask for a rematch. Try `/{game}`.", game=old.game)
            )
        if not is_open and any(seat.is_former for seat in old.seats):
            raise Refusal(
                say("One of the players has left. Open a new table with `/{game}`.", game=old.game)
            )
        display = await click.display()
        old = old.with_seat(asker, **display.seat_fields)
        if click.channel_id == old.channel_id:
            old = old.with_seat(asker, name=click.user_name)
        staying, wins = list(old.seats), {}
        if is_open:
            left = ended.left
            present = [s for n, s in enumerate(old.seats) if s.ready and left.get(n) != TIMEOUT]
            staying = await self._admission.who_may_be_kept(old.club_id, present)
            wins = await self._standings.wins_in_a_sitting(old.id, click.stamp - SITTING)
        is_in_channel = old.is_practice and old.seats[asker].dm is Dm.RESTING
        seats: list[Seat] = []
        for seat in (old.seats[-1], *old.seats[:-1]):
            if seat.level:
                seats.append(Seat(seat.user_id, seat.name, seat.level))
            elif seat in staying or seat.user_id == click.user_id:
                seats.append(
                    Seat(
                        seat.user_id,
                        seat.name,
                        ready=seat.user_id == click.user_id,
                        dm=Dm.RESTING if is_in_channel else Dm.OPEN,
                        **DisplayPreferences.of(seat).seat_fields,
                        head_start_ms=seat.head_start_ms * old.has_handicap,
                        wins=wins.get(seat.user_id, 0),
                    )
                )
            elif ended.position.game.has_partners:
                # It keeps the others' partnerships, until someone joins in its place.
                seats.append(new_computer([*old.seats, *seats], click.bot_id, Level.MEDIUM))
        return tuple(seats)

    async def _open(
        self, click: Click, wanted: TableSpec, club: Club, aside: str = "", *, is_there: bool = True
    ) -> None:
        origin = Origin(click.user_id, click.arrived, is_there, click.interaction.application_id)
        table = await self._opener.open(wanted, club, origin)
        table.messages.answer_opening(click, aside)
