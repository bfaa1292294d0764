"""What every test is given: the channel, the bot's own sending code, and what has been seen."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import discord

from bot.draw.faces import Faces
from bot.draw.language import language, spoken
from bot.draw.screen import SILENCE, Button, Screen
from bot.draw.voice import DisplayPreferences, Voice
from bot.gateway.arrivals import Arrivals
from bot.gateway.click import Click
from bot.gateway.failures import translating_errors
from bot.gateway.places import Place, Places
from bot.gateway.sender import Sender
from bot.gateway.throttle import Priority, Throttle
from bot.ids import SelfTestButton
from bot.selftest import screens
from bot.selftest.channel import Channel
from bot.selftest.cleanup import Cleanup, Made
from bot.selftest.client import Listener
from bot.selftest.traffic import Request, Traffic
from bot.selftest.waits import Waits
from bot.settings import Settings
from bot.timing import Scheduler
from db.values.matches import Pack

T = TypeVar("T")

ANSWERED_BY_A_TEST = ("start", "private", "limit")
"""The buttons whose first tap a test answers. Every other tap is just acknowledged."""


@dataclass(frozen=True)
class Tap:
    button: str
    click: Click


class LocaleOnly:
    """Stands in for the stored preferences, since the self-test opens no database."""

    async def display_for(self, user_id: int, locale: str) -> DisplayPreferences:
        return DisplayPreferences(spoken(locale))

    def voice(self, display: DisplayPreferences, pack: Pack = Pack.WORDS) -> Voice:
        return Voice(language(display.language), Faces(pack))


class Session:
    """Each request may raise `RequestFailed`."""

    def __init__(
        self,
        client: Listener,
        channel: Channel,
        traffic: Traffic,
        scheduler: Scheduler,
        settings: Settings,
        waits: Waits,
        tell: Callable[[str], None],
    ) -> None:
        """`tell` shows the operator a line that is no part of the report."""
        self.client = client
        self.channel = channel
        self.traffic = traffic
        self.scheduler = scheduler
        self.race_window = settings.race_window_ms / 1000
        self.waits = waits
        self.tell = tell
        self.cleanup = Cleanup()
        self.mark = secrets.token_hex(3)
        """In each footer and button, to tell this run's from any other's."""
        self.version = 0
        """The number in the footer of the newest screen."""
        self.locale = channel.guild.preferred_locale.value
        self.first_post_id = 0
        self.message_id = 0
        """The message that is being tested."""
        self.person_id: int | None = None
        """Whoever pressed Start first."""
        self.taps: list[Tap] = []
        """That person's, oldest first."""
        self.has_person_left = False
        self.private_reply_id = 0
        self.dm: tuple[Place, int] | None = None
        """The person's DM, and the message in it."""

        self._throttle = Throttle(settings.requests_a_second)
        # A sender stops a channel's pictures after one fails, so clicks get their own.
        self.places = Places(client, self._throttle, _sender(scheduler), scheduler)
        self.place = self.places.channel(channel.id, Priority.NOW)
        self._arrivals = Arrivals(scheduler, _sender(scheduler), LocaleOnly(), lambda _: False)
        self._strangers: set[int] = set()
        client.on_click = self._clicked

    def say(self, text: str) -> str:
        return Voice(language(spoken(self.locale)), Faces()).say(text)

    def screen(self, text: str, *buttons: str | Button, hand: int | None = None) -> Screen:
        """A screen with a new footer, and with a picture if a `hand` is given."""
        self.version += 1
        row = [screens.button(self.mark, b) if isinstance(b, str) else b for b in buttons]
        screen = Screen(screens.TITLE, [text], [row], footer=f"{self.mark} · #{self.version}")
        return (screen if hand is None else screens.with_picture(screen, hand)).said(self.say)

    async def request(self, request: Callable[[], Awaitable[T]]) -> T:
        """Make a request for which the bot has no code of its own."""
        return await self._throttle.run(request, Priority.NOW)

    async def post(self, screen: Screen, place: Place | None = None, key: str | None = None) -> int:
        """Post in the channel, or in another place, and list the message for deletion."""

        async def post(place: Place) -> int:
            message_id = await place.post(screen, SILENCE, key=key)
            kind = "a message" if place is self.place else "a message outside the channel"
            self.cleanup.add(Made(kind, message_id), partial(place.delete, message_id))
            return message_id

        return await self.cleanup.shield(post(place or self.place))

    async def edit(self, screen: Screen) -> Request:
        """Edit the message that is being tested, on the bot's own token."""
        await self.place.edit(self.message_id, screen)
        return self.traffic.latest("PATCH", f"*/channels/*/messages/{self.message_id}")

    async def read(self, message_id: int = 0, place: Place | None = None) -> discord.Message:
        """A message as Discord has stored it. By default, the one that is being tested."""
        channel = self.client.get_partial_messageable((place or self.place).channel_id or 0)
        return await self.request(partial(channel.fetch_message, message_id or self.message_id))

    async def reply_privately(self, click: Click, screen: Screen) -> int | None:
        """As `Click.send_private`, and list the message for deletion."""

        async def delete(message_id: int) -> None:
            # `Click.delete` would hide a failure.
            with translating_errors():
                await click.interaction.followup.delete_message(message_id)

        async def reply() -> int | None:
            if message_id := await click.send_private(screen):
                self.cleanup.add(Made("a private reply", message_id), partial(delete, message_id))
            return message_id

        return await self.cleanup.shield(reply())

    async def wait_for_room(self, requests: int | None = None) -> bool:
        """Wait until the channel's limit allows so many requests, or has reset.

        Returns False at once if that would take too long.
        """
        messages, seconds = f"*/channels/{self.channel.id}/messages", 0.0
        # Posts and edits may share a limit, or each have their own.
        for last in (
            self.traffic.latest("POST", messages),
            self.traffic.latest("PATCH", f"{messages}/*"),
        ):
            if last.limit and last.limit.remaining < (requests or last.limit.requests):
                seconds = max(seconds, last.ended + last.limit.reset_after - self.scheduler.now())
        if seconds > self.waits.rate_limit:
            return False
        await asyncio.sleep(seconds)
        return True

    def clicks_on(self, button: str) -> list[Click]:
        return [tap.click for tap in self.taps if tap.button == button]

    def _clicked(self, interaction: discord.Interaction) -> None:
        button = SelfTestButton.parse(str(dict(interaction.data or {}).get("custom_id")))
        if not button or button.run != self.mark:
            return
        if not (click := self._arrivals.receive(interaction)):
            return
        if self.person_id is None and button.name == "start":
            self.person_id, self.locale = click.user_id, interaction.locale.value
        if click.user_id == self.person_id:
            is_awaited = button.name in ANSWERED_BY_A_TEST and not self.clicks_on(button.name)
            self.taps.append(Tap(button.name, click))
            if not is_awaited:
                click.acknowledge_soon()
        elif self.person_id is None or click.user_id in self._strangers:
            click.acknowledge_soon()
        else:
            self._strangers.add(click.user_id)
            self.scheduler.spawn(self.reply_privately(click, Screen(content=screens.TAKEN)))


def _sender(scheduler: Scheduler) -> Sender:
    paint = partial(asyncio.to_thread, screens.paint)
    return Sender(scheduler, paint, on_emoji_refused=lambda: None, link_commands=lambda same: same)
