"""What the messages of every table are sent with, and what they need to know of a game."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from bot.draw.scene import Drawings
from bot.draw.voice import Look, Voice
from bot.gateway.places import Places
from bot.messages.slots import Slots
from db.matches import Match, Pack


class GameMessages(Drawings, Protocol):
    """`GameCog` says what each of these means."""

    is_quick: ClassVar[bool]
    suits_german_pack: ClassVar[bool]
    reaction: ClassVar[tuple[str, str] | None]

    def is_at_rest(self, view: Any) -> bool: ...


@dataclass(frozen=True, slots=True)
class Outlet:
    places: Places
    slots: Slots
    voices: Callable[[str, Pack], Voice]
    wants_pings: Callable[[int], Awaitable[bool]]

    def voice(self, match: Match, game: GameMessages, look: Look | None = None) -> Voice:
        """The voice of one reader at a match, or with no `look` that of its public table."""
        return self.voice_at(game, look or Look(match.language), match.cards)

    def voice_at(self, game: GameMessages, look: Look, usual: Pack = Pack.FOUR_COLOUR) -> Voice:
        """The voice of one reader at a game, in the `usual` pack unless they have chosen one."""
        pack = look.cards or usual
        if pack is Pack.GERMAN and not game.suits_german_pack:
            pack = Pack.FOUR_COLOUR
        return self.voices(look.language, pack)
