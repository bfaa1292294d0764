"""Made-up people who fill an event, and play in it at random, by the buttons that they are sent."""

import asyncio
import re
from collections.abc import Iterator
from random import Random

from bot.demo.mistake import Mistake
from bot.demo.room import Person, Room
from bot.demo.standin.entities import Message, User
from bot.demo.standin.versions import Control
from bot.demo.standin.watch import WaitedInVain

NAMES = ("Grete", "Hugo", "Inès", "Jürgen", "Kaito", "Lena", "Mehmet")
SECONDS_A_MOVE = 1.0
CHANCE_TO_RESIGN = 0.15
"""With each move against one another, so that nobody waits long for a round to end."""
CHANCE_TO_ASK = 0.4
"""Each second of a games night, that one of them asks for a seat."""
WISHES = ("any-two", "any-two", "any-group")
TIMEOUT = 8.0
# Controls are known by their ids, which are the same in every language.
_TABLE = re.compile(r"table:(\d+):")


class Entrants:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._discord = room.discord
        self._rng = Random()
        self._players: dict[str, list[User]] = {}
        """At each live table that has been seen, by its match's id, in the order of their seats."""

    async def fill(self, organiser: Person) -> Message:
        """Have everyone join, and return the event's card."""
        room = self._room
        room.extras = room.extras or [self._discord.user(name) for name in NAMES]
        card = self._open_card() or await self._new_card(organiser)
        for user in room.extras:
            await self._discord.click(user, card, custom_id=_ids(card, ":join")[0]).answered()
        return card

    async def hold_night(self, organiser: Person) -> Message:
        """Have a games night begin, unless one is going on, and return its board."""
        room, discord = self._room, self._discord
        room.extras = room.extras or [discord.user(name) for name in NAMES]
        if board := self._night_board():
            return board
        card = await self._create(organiser, format="night")
        await discord.click(organiser.user, card, custom_id=_ids(card, ":start")[0]).answered()
        try:
            return await discord.until(self._night_board, TIMEOUT)
        except WaitedInVain:
            raise Mistake(f"No night began. See the reply in #{room.channel.name}.") from None

    async def play(self) -> None:
        """Never returns."""
        while True:
            await asyncio.sleep(SECONDS_A_MOVE)
            for user in self._room.extras:
                self._take_a_turn(user)
            if self._room.extras and (board := self._night_board()):
                await self._ask_for_a_seat(self._rng.choice(self._room.extras), board)

    def _night_board(self) -> Message | None:
        return next(
            (
                m
                for m in reversed(self._room.channel.messages)
                if _ids(m, ":seat") and _ids(m, "event:")
            ),
            None,
        )

    async def _ask_for_a_seat(self, user: User, board: Message) -> None:
        """Only now and then, so that a person can follow. One who has a table is refused."""
        if self._rng.random() >= CHANCE_TO_ASK:
            return
        asked = self._discord.click(user, board, custom_id=_ids(board, ":seat")[0])
        await asked.answered()
        for page in user.ephemerals[-1:]:
            if page.id > asked.id and (menus := _ids(page, ":wait:")):
                self._discord.select(user, page, self._rng.choice(WISHES), custom_id=menus[0])

    def _open_card(self) -> Message | None:
        return next((m for m in reversed(self._room.channel.messages) if _is_open_card(m)), None)

    async def _new_card(self, organiser: Person) -> Message:
        card = await self._create(organiser, game="schnapsen", format="swiss", length="short")
        await self._discord.click(organiser.user, card, custom_id=_ids(card, ":join")[0]).answered()
        return card

    async def _create(self, organiser: Person, **plan: str) -> Message:
        command = self._discord.slash(organiser.user, self._room.channel, "event create", **plan)

        def new_card() -> Message | None:
            card = self._open_card()
            return card if card and card.id > command.id else None

        try:
            return await self._discord.until(new_card, TIMEOUT)
        except WaitedInVain:
            raise Mistake(
                f"No event opened. See the reply in #{self._room.channel.name}."
            ) from None

    def _take_a_turn(self, user: User) -> None:
        for message in self._screens_of(user):
            match_id = _match_of(message)
            if match_id and (controls := self._choices(user, message, match_id)):
                players = self._players.get(match_id, [])
                is_unwatched = bool(players) and set(players) <= set(self._room.extras)
                if (
                    is_unwatched
                    and _ids(message, ":more")
                    and self._rng.random() < CHANCE_TO_RESIGN
                ):
                    self._discord.click(user, message, custom_id=f"table:{match_id}:resign")
                else:
                    self._use(user, message, self._rng.choice(controls))

    def _screens_of(self, user: User) -> Iterator[Message]:
        for channel in (self._room.channel, *self._room.channel.threads):
            yield from channel.messages
        yield from user.dms

    def _choices(self, user: User, message: Message, match_id: str) -> list[Control]:
        """What this user might sensibly press on a table or a hand."""
        if agreeing := _controls(message, ":ready") or _controls(message, ":accept"):
            # A table's first message names all its players.
            awaited = re.findall(r"<@(\d+)>", message.current.content)
            users = {str(each.id): each for each in self._room.users}
            self._players.setdefault(match_id, [users[each] for each in awaited])
            return agreeing * (str(user.id) in awaited)
        if message.viewer is user:
            is_my_turn = "▶" in message.text
            return (_controls(message, ":move:") or _controls(message, ":pick:")) * is_my_turn
        if user not in (players := self._players.get(match_id, [])):
            return []
        taps = _controls(message, f":tap:slot {players.index(user)} ")
        return taps or _controls(message, ":tap:flip") or _controls(message, ":tap:take")

    def _use(self, user: User, message: Message, control: Control) -> None:
        if control.is_menu:
            value = self._rng.choice(list(control.options))
            self._discord.select(user, message, value, custom_id=control.custom_id)
        else:
            self._discord.click(user, message, custom_id=control.custom_id)


def _controls(message: Message, part: str) -> list[Control]:
    return [
        each for each in message.controls if part in (each.custom_id or "") and not each.disabled
    ]


def _ids(message: Message, part: str) -> list[str]:
    return [each.custom_id for each in _controls(message, part)]


def _is_open_card(message: Message) -> bool:
    return bool(_ids(message, ":start") and _ids(message, "event:"))


def _match_of(message: Message) -> str | None:
    found = (_TABLE.match(each) for each in _ids(message, "table:"))
    return next((each[1] for each in found if each), None)
