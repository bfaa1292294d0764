"""Turns a game's command, or Rematch, into the description of a table, and has it opened."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from bot import ids
from bot.controls.lobby import seat_for
from bot.controls.router import Router
from bot.gateway.click import Click
from bot.gateway.places import Places
from bot.host.cog import AnyGameCog, Request
from bot.host.opener import Description, Opener, Origin
from bot.host.tables import Tables
from bot.host.wiring import HostedTable
from bot.refusal import Refusal
from db.clubs import Club, Clubs
from db.matches import Controls, Match, Pace, Seat, Status
from db.unfinished import UnfinishedMatches
from games.catalogue import with_house_rules
from games.computer.player import Level
from games.words import joined, say


class Opening:
    def __init__(
        self,
        opener: Opener,
        clubs: Clubs,
        places: Places,
        tables: Tables,
        unfinished: UnfinishedMatches,
        accept: Callable[[HostedTable, Click, ids.Accept], Awaitable[None]],
    ) -> None:
        self._opener = opener
        self._clubs = clubs
        self._places = places
        self._tables = tables
        self._unfinished = unfinished
        self._accept = accept
        self._rematching: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def route(self, router: Router) -> None:
        router.add_at_table(ids.Rematch, self.rematch)

    async def command(self, click: Click, cog: AnyGameCog, request: Request) -> None:
        """Raises `Refusal` or `BadOptions`."""
        venue = click.venue
        seats = (await seat_for(click), *_opponent(click, request))
        club = await self._clubs.get(venue.guild_id)
        chosen = {key: value for key, value in request.house_rules.items() if value is not None}
        game = with_house_rules(cog.game, club.house_rules.get(cog.game.name, {}), chosen)
        # The computer does not mind waiting.
        usual_pace = Pace.DAILY if seats[-1].level else club.pace
        wanted = Description(
            click.id,
            cog,
            game.spelt_options,
            seats,
            venue,
            _origin(click, is_at_venue=True),
            pace=Pace.LIVE if cog.is_quick else Pace(request.pace or usual_pace),
            controls=Controls(request.controls),
            rated=request.rated,
            language=seats[0].language,
        )
        await self._open(
            click,
            wanted,
            club,
            joined("\n", [request.aside, *cog.idle_options(game.options, chosen)]),
        )

    async def rematch(self, ended: HostedTable, click: Click, _: ids.Rematch) -> None:
        """The first to ask challenges the rest. For them, Rematch is the same as Accept."""
        old = ended.match
        if old.status is not Status.OVER or old.seat_of(click.user_id) is None:
            raise Refusal(
                say("Only its players can ask for a rematch. Try `/{game}`.", game=old.game)
            )
        if any(seat.is_former for seat in old.seats):
            raise Refusal(
                say("One of the players has left. Open a new table with `/{game}`.", game=old.game)
            )
        look, seat = await click.look(), old.seat_of(click.user_id) or 0
        old = old.with_seat(seat, language=look.language, cards=look.cards)
        if click.channel_id == old.channel_id:
            old = old.with_seat(seat, name=click.user_name)
        async with self._rematching.setdefault(old.id, asyncio.Lock()):
            for match_id in await self._unfinished.rematches_of(old.id):
                if offered := await self._tables.get(match_id):
                    await self._accept(offered, click, ids.Accept(match_id))
                    return
            # It can be asked for from a DM.
            is_there = click.channel_id == old.channel_id
            wanted = Description(
                click.id,
                ended.cog,
                old.options,
                _moved_on_a_seat(old, click.user_id),
                click.venue if is_there else self._places.venue(old.guild_id, old.channel_id),
                _origin(click, is_at_venue=is_there),
                pace=old.pace,
                controls=old.controls,
                rated=old.rated,
                rematch_of=old.id,
                language=look.language,
            )
            await self._open(click, wanted, await self._clubs.get(old.guild_id))

    async def _open(self, click: Click, wanted: Description, club: Club, aside: str = "") -> None:
        table = await self._opener.open(wanted, club)
        table.messages.answer_opening(click, aside)


def _origin(click: Click, *, is_at_venue: bool) -> Origin:
    return Origin(click.user_id, click.arrived, is_at_venue, click.interaction.application_id)


def _opponent(click: Click, request: Request) -> tuple[Seat, ...]:
    opponent = request.opponent
    if opponent.id == click.bot_id if opponent else request.level:
        return (Seat(click.bot_id, "", Level(request.level or Level.MEDIUM)),)
    if opponent is None:
        return ()
    if opponent.id == click.user_id:
        raise Refusal(say("You can't challenge yourself. Pick a friend, or me for the computer."))
    if opponent.bot:
        raise Refusal(say("That's another bot, and it can't play. Pick a person, or pick me."))
    if request.level:
        raise Refusal(say("`level` is for playing the computer. Leave it out, or pick me."))
    return (Seat(opponent.id, opponent.display_name, ready=False),)


def _moved_on_a_seat(old: Match, asker: int) -> tuple[Seat, ...]:
    return tuple(
        Seat(
            seat.user_id,
            seat.name,
            seat.level,
            ready=seat.user_id == asker or seat.level is not None,
            language=seat.language,
            cards=seat.cards,
        )
        for seat in (old.seats[-1], *old.seats[:-1])
    )
