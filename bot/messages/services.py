"""What the messages of every table are sent with, and what they need to know of a game."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.draw.voice import DisplayPreferences, Voice
from bot.gateway.places import Places
from bot.host.cog import AnyGameCog
from bot.messages.private_registry import PrivateMessageRegistry
from bot.messages.saved_clicks import SavedClicks
from db.values.matches import Match, Pack


@dataclass(frozen=True, slots=True)
class MessageServices:
    places: Places
    registry: PrivateMessageRegistry
    saved_clicks: SavedClicks
    voices: Callable[[str, Pack], Voice]
    wants_pings: Callable[[int], Awaitable[bool]]
    is_overloaded: Callable[[], bool] = lambda: False
    """Whether messages are queueing for their pictures."""

    def voice(
        self, match: Match, game: AnyGameCog, display: DisplayPreferences | None = None
    ) -> Voice:
        """The voice of one reader at a match, or with no `display` that of its public table."""
        display = display or DisplayPreferences(match.language)
        return self.voice_at(game, display, match.cards, pictures=match.pictures)

    def voice_at(
        self,
        game: AnyGameCog,
        display: DisplayPreferences,
        cards: Pack = Pack.FOUR_COLOUR,
        *,
        pictures: bool = True,
    ) -> Voice:
        """The voice of one reader at a game. What they have not chosen is as given here."""
        voice = self.voices(display.language, game.pack_for(display.cards or cards))
        pictures = pictures if display.pictures is None else display.pictures
        return voice if pictures else Voice(voice.language, voice.faces, pictures=False)
