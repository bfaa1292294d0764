"""The welcome panel, which is the same on joining a server, for staff, and after a mention."""

from collections.abc import Awaitable, Callable

import discord

from bot.cogs.club.door import ids
from bot.draw.language import spoken
from bot.draw.layout import BannerPicture, PaintJob
from bot.draw.screen import GREEN, Button, Row, Screen
from bot.draw.voice import Voice
from bot.gateway.venue import Venue
from bot.host.drawing import illustrated
from bot.ids import Learn
from bot.lobby.venues import lacking
from db.clubs.store import Club
from db.values.matches import Pack
from games.cards import read_card
from games.words import say

PAINTING_TRIES = 10
PLAY = Button(ids.AskHowMany().id, say("Play"), GREEN)
LEARN = Button(Learn().id, say("Learn"))
OPEN_TABLES = Button(ids.OpenTables().id, say("Open tables"))
NOTIFY_ME = Button(ids.NotifyMe().id, say("Notify me"))
BANNER = BannerPicture("Parlour", tuple(map(read_card, ("8C", "JD", "AS", "KC", "QH"))))


def panel(*, is_in_server: bool = True) -> Screen:
    sentence = say("Play cards right here, with friends or against the computer.")
    rows: list[Row] = [[PLAY, LEARN], [OPEN_TABLES, NOTIFY_ME] * is_in_server]
    return Screen(say("Welcome to Parlour"), [sentence], rows)


def needs(venue: Venue) -> str:
    """The permissions that the bot lacks to post the panel there, in words, or nothing."""
    sending = "send_messages_in_threads" if venue.is_thread else "send_messages"
    allowed = venue.permissions
    return "" if allowed is None else lacking(allowed, "view_channel", sending, "embed_links")


def language_of(club: Club, guild: discord.Guild) -> str:
    return club.language or spoken(guild.preferred_locale.value)


class PicturedPanel:
    def __init__(
        self,
        voices: Callable[[str, Pack], Voice],
        paint: Callable[[PaintJob], Awaitable[bytes | None]],
    ) -> None:
        self._voices = voices
        self._paint = paint

    async def draw(self, club: Club, guild: discord.Guild) -> Screen:
        """The panel in a server's language, with its picture if the server takes pictures."""
        screen, voice = panel(), self._voices(language_of(club, guild), Pack.WORDS)
        if club.pictures and club.cards is not Pack.WORDS:
            cards = self._voices(language_of(club, guild), Pack.FOUR_COLOUR)
            alt_text = say("A fan of five playing cards on a green table.")
            screen = illustrated(screen, BANNER, screen.lines, cards, alt_text)
        screen = screen.said(voice.say)
        # It is never redrawn, so it waits longer for its picture than a table would.
        for _ in range(PAINTING_TRIES):
            if not screen.illustration or await self._paint(screen.illustration.job):
                break
        return screen
