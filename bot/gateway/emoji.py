"""Makes sure that Discord holds the card faces as emoji, and uploads only those that it lacks."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.draw.art import Design, designs
from bot.draw.faces import Faces
from bot.draw.language import language
from bot.draw.voice import Voice
from bot.gateway.failures import Denied, RequestFailed
from bot.gateway.throttle import Priority, Throttle
from bot.timing import Scheduler, Timer
from db.values.matches import ENGLISH, Pack

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 5, 60 * 60
BETWEEN_CHECKS = 60


class CardEmoji:
    """Gives each language and pack its `Voice`, and uploads a pack when it is first wanted.

    A pack's cards are shown as text for as long as any of its faces is missing.
    """

    def __init__(
        self,
        client: discord.Client,
        throttle: Throttle,
        scheduler: Scheduler,
        draw: Callable[[Design], Awaitable[bytes]],
        on_change: Callable[[], None],
        ask_for: Callable[[str, Pack], None] | None = None,
    ) -> None:
        """With `ask_for`, another process does the uploading, or each face would go up twice."""
        self._ask_for = ask_for
        self._client = client
        self._throttle = throttle
        self._now = scheduler.now
        self._timer = Timer(scheduler)
        self._draw = draw
        self._on_change = on_change
        self._voices: dict[tuple[str, Pack], Voice] = {}
        self._held: dict[str, str] = {}
        """The markup of each emoji that Discord holds, by its name."""
        self._is_busy = False
        self._next_check = 0.0
        self._retry_seconds = FIRST_RETRY

    def voice(self, code: str, pack: Pack) -> Voice:
        if (code, pack) not in self._voices:
            voice = self._voices[code, pack] = Voice(language(code), Faces(pack))
            self._assign_emoji(voice)
            if self._missing():
                self._timer.set(0, self._check)
        return self._voices[code, pack]

    def want(self, code: str, pack: Pack) -> None:
        """Upload a pack that another process has found missing."""
        self.voice(code, pack)
        self.check_soon()

    async def start(self) -> None:
        """Look the faces up now, and upload the usual pack in the background if it is missing."""
        try:
            await self._look_up()
        except RequestFailed as error:
            log.warning("Could not look up the card faces: %s", error)
        self.voice(ENGLISH, Pack.FOUR_COLOUR)

    def check_soon(self) -> None:
        if not self._timer.is_set:
            self._timer.set(self._next_check - self._now(), self._check)

    def cancel(self) -> None:
        self._timer.cancel()

    async def _check(self) -> None:
        if self._is_busy:
            return
        self._is_busy = True
        try:
            await self._look_up()
            await self._upload()
        except RequestFailed as error:
            seconds = LONGEST_RETRY if isinstance(error, Denied) else self._retry_seconds
            level = logging.DEBUG if self._ask_for else logging.WARNING
            log.log(level, "Could not upload the card faces; trying in %d s: %s", seconds, error)
            self._retry_seconds = min(LONGEST_RETRY, 2 * seconds)
            self._timer.set(seconds, self._check)
        else:
            self._next_check, self._retry_seconds = self._now() + BETWEEN_CHECKS, FIRST_RETRY
        finally:
            self._is_busy = False

    async def _look_up(self) -> None:
        emojis = await self._throttle.run(self._client.fetch_application_emojis, Priority.NOW)
        self._held = {emoji.name: str(emoji) for emoji in emojis}
        self._assign_all_emoji()

    async def _upload(self) -> None:
        if self._ask_for and self._missing():
            for code, pack in self._voices:
                self._ask_for(code, pack)
            raise RequestFailed("the holder of shard 0 has yet to upload them")
        # More may come to be wanted meanwhile.
        while missing := self._missing():
            for design in missing:
                image = await self._draw(design)
                uploading = partial(
                    self._client.create_application_emoji, name=design.name, image=image
                )
                self._held[design.name] = str(await self._throttle.run(uploading, Priority.LATER))
            self._assign_all_emoji()

    def _missing(self) -> list[Design]:
        wanted = (
            each for voice in self._voices.values() for each in designs(voice.faces.pack, voice.say)
        )
        return [design for design in dict.fromkeys(wanted) if design.name not in self._held]

    def _assign_all_emoji(self) -> None:
        changes = [self._assign_emoji(voice) for voice in self._voices.values()]
        if any(changes):
            self._on_change()

    def _assign_emoji(self, voice: Voice) -> bool:
        """Give a voice its faces if Discord holds them all, and return whether that is a change."""
        found = {
            each.key: self._held.get(each.name, "") for each in designs(voice.faces.pack, voice.say)
        }
        before, voice.faces.emoji = voice.faces.emoji, found if all(found.values()) else {}
        return voice.faces.emoji != before
