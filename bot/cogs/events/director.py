"""What differs between the kinds of event. The runner and the announcer ask it here."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from bot.draw.screen import Screen
from bot.draw.voice import Voice
from db.values.events import Event
from games.events.tournament import Format


class Director(Protocol):
    """`rounds.py` has the one for tournaments, and `night/director.py` the one for nights."""

    async def next_step(self, event: Event) -> Event:
        """The event after whatever its tables or the clock have settled. Nothing is saved."""

    async def close_tables(self, event: Event) -> None:
        """Stop those that it no longer wants."""

    async def open_tables(self, event: Event, read_at: float) -> bool:
        """Open those that it lacks, and return whether all are open."""

    def seconds_left(self, event: Event) -> float:
        """Until the clock next matters to an event that is running."""

    async def screen(self, event: Event, voice: Voice) -> Screen:
        """Its card, its standings or its podium."""

    def may_repost(self, event: Event) -> bool:
        """False while a new message would push a race up its players' screens."""


DirectorFor: TypeAlias = Callable[[Format], Director]
