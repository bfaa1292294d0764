"""Who may sit down. Every way to a seat is checked here, and checked again at the deal."""

from collections.abc import Awaitable, Callable, Sequence
from math import inf

from bot.draw.text import name, when
from bot.gateway.members import Access
from bot.refusal import Refusal
from bot.services.peers import Peers
from bot.services.rates import Rates
from bot.timing import Scheduler
from db.clubs.store import Clubs
from db.matches.limits import Limits
from db.matches.unfinished import UnfinishedMatches
from db.values.matches import Match, Seat
from games.words import say

TABLES_A_MINUTE = 10
UNANSWERED_CHALLENGES = 3
REMEMBER_SECONDS = 10 * 60
"""For how many seconds a challenge that was not accepted, or an erasure, is remembered."""
CHALLENGED, AGREED = "challenged", "agreed"


class Admission:
    """Each check raises a `Refusal` that names the cause. A `guild_id` of 0 is no server."""

    def __init__(
        self,
        clubs: Clubs,
        unfinished: UnfinishedMatches,
        access: Callable[[int, int, int], Awaitable[Access]],
        limits: Limits,
        scheduler: Scheduler,
        rates: Rates,
        peers: Peers,
        *,
        tables_per_player: int,
        tables_per_server: int,
    ) -> None:
        self._clubs = clubs
        self._unfinished = unfinished
        self._limits = limits
        self._access = access
        self._now, self._date = scheduler.now, scheduler.date
        self.tables_per_player = tables_per_player
        self.tables_per_server = tables_per_server
        rule = say("That's {n} tables in a minute, the most allowed.", n=TABLES_A_MINUTE)
        self._openings = rates.limit("opening", TABLES_A_MINUTE, rule)
        self._peers = peers
        peers.on(CHALLENGED, self._challenged)
        peers.on(AGREED, self._agreed)
        self._challenges: list[tuple[float, int, int]] = []
        """The time, challenger and target of each recent challenge that was not accepted."""
        self._erased_at: dict[int, float] = {}

    async def turned_away(
        self, guild_id: int, channel_id: int, seats: Sequence[Seat], *, present: int | None
    ) -> list[Seat]:
        """The people who are barred, or no longer in the server. It may wait for Discord.

        `present` is a user who has just clicked there. Anyone that Discord cannot tell of stays.
        """
        people = [seat for seat in seats if seat.level is None]
        barred = await self._clubs.barred_among(guild_id, [seat.user_id for seat in people])
        return [
            seat
            for seat in people
            if seat.user_id in barred
            or (
                seat.user_id != present
                and await self._access(guild_id, channel_id, seat.user_id)
                in (Access.GONE, Access.TIMED_OUT)
            )
        ]

    async def check_not_barred(self, guild_id: int, user_id: int) -> None:
        if await self._clubs.barred_among(guild_id, [user_id]):
            raise Refusal(say("The staff have barred you from playing on this server."))

    async def check_player(
        self, guild_id: int, channel_id: int, player: Seat, *, is_there: bool
    ) -> None:
        """Check someone who asks for a seat, from the table's own server or from a DM."""
        user_id = player.user_id
        await self.check_not_barred(guild_id, user_id)
        if not is_there and not await self._may_take_part(guild_id, channel_id, user_id):
            raise Refusal(
                say("I can't find you in that table's channel. Ask from there, not from a DM.")
            )
        most = self.tables_per_player
        if len(await self._unfinished.of(user_id, only_accepted=True)) >= most:
            raise Refusal(
                say("You are at {n} tables, the most allowed. See them with `/games`.", n=most)
            )

    async def check_guest(self, guild_id: int, challenger: int, guest: Seat) -> None:
        if await self._clubs.barred_among(guild_id, [guest.user_id]):
            raise Refusal(say("{name} can't play on this server.", name=name(guest.name)))
        if not (await self._clubs.preferences(guest.user_id)).challenges:
            raise Refusal(
                say(
                    "{name} has turned challenges off. "
                    "Leave out `opponent` to open a table that anyone may join.",
                    name=name(guest.name),
                )
            )
        self._forget_old_challenges()
        times = [time for time, *pair in self._challenges if pair == [challenger, guest.user_id]]
        if len(times) >= UNANSWERED_CHALLENGES:
            raise Refusal(
                say(
                    "{name} hasn't taken up your last {n} challenges. You can ask again {when}.",
                    name=name(guest.name),
                    n=len(times),
                    when=when(self._date() + times[0] + REMEMBER_SECONDS - self._now()),
                )
            )

    async def who_may_be_kept(self, guild_id: int, seats: Sequence[Seat]) -> list[Seat]:
        """Those of a match's players whom a rematch may seat without being asked."""
        people = [seat for seat in seats if seat.is_person]
        barred = await self._clubs.barred_among(guild_id, [seat.user_id for seat in people])
        return [
            seat
            for seat in people
            if seat.user_id not in barred
            and (await self._clubs.preferences(seat.user_id)).challenges
        ]

    async def check_opening(self, guild_id: int, user_id: int) -> None:
        """Check that there is room on the server, and count the table against the opener's rate."""
        most = self.tables_per_server
        if guild_id and await self._unfinished.count_in_guild(guild_id) >= most:
            raise Refusal(
                say("This server has {n} tables open, the most allowed. Try again later.", n=most)
            )
        self._openings.count(user_id)

    async def is_repeat(self, match: Match) -> bool:
        """Whether the daily limit on rated matches between two players leaves this one unrated."""
        is_contest = match.club_id != 0 and len(match.seats) > 1 and not match.has_computer
        return (
            is_contest and match.rated and not await self._limits.may_be_rated(match, self._date())
        )

    def check_not_erased(self, seats: Sequence[Seat], since: float) -> None:
        """Refuse seats that were drawn up before someone in them was erased."""
        if any(self._erased_at.get(seat.user_id, -inf) >= since for seat in seats):
            raise Refusal(say("One of the players has just left. Open a new table with `/help`."))

    def note_erasure(self, user_id: int, *, is_done: bool) -> None:
        now = self._now()
        self._erased_at = {
            user: at for user, at in self._erased_at.items() if at > now - REMEMBER_SECONDS
        }
        self._erased_at[user_id] = now if is_done else inf

    def note_challenge(self, challenger: int, match: Match) -> None:
        """Count a challenge against the limit on those that go unanswered."""
        guests = [seat.user_id for seat in match.seats if not seat.ready]
        if guests:
            self._challenged(challenger, guests)
            self._peers.tell(CHALLENGED, challenger, guests)

    def note_acceptance(self, match: Match) -> None:
        """Forget the challenges between people who have now agreed to play."""
        ready = [seat.user_id for seat in match.seats if seat.ready]
        self._agreed(ready)
        self._peers.tell(AGREED, ready)

    async def _may_take_part(self, guild_id: int, channel_id: int, user_id: int) -> bool:
        return await self._access(guild_id, channel_id, user_id) is Access.ALLOWED

    def _challenged(self, challenger: int, guests: Sequence[int]) -> None:
        self._forget_old_challenges()
        self._challenges += [(self._now(), challenger, guest) for guest in guests]

    def _forget_old_challenges(self) -> None:
        self._challenges = [c for c in self._challenges if c[0] > self._now() - REMEMBER_SECONDS]

    def _agreed(self, people: Sequence[int]) -> None:
        self._challenges = [c for c in self._challenges if not set(people).issuperset(c[1:])]
