"""Messages to the other processes, if any: broadcasts, and requests to a shard's holder."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from inspect import isawaitable
from typing import Any

from bot.timing import Scheduler
from db.connection.database import Database
from db.connection.errors import Unavailable
from db.connection.mail import Mail

log = logging.getLogger(__name__)

ANSWER = "answer"
RECONNECTED = "reconnected"
"""A local topic, sent after a reconnection, when broadcasts may have been missed."""


class NoAnswer(Exception):
    """The shard's holder is down, or slow. It may yet do what it was asked."""


class Peers:
    """Arguments and answers must serialise as JSON. With one process, nothing is ever sent."""

    def __init__(self, database: Database, scheduler: Scheduler) -> None:
        self.shards = database.shards
        self.name = secrets.token_hex(8)
        self._scheduler = scheduler
        self._handlers: dict[str, Callable[..., Awaitable[object] | object]] = {}
        self._awaited: dict[str, asyncio.Future[Any]] = {}
        self._listening: asyncio.Task[None] | None = None
        self._mail = None
        if database.lease and database.server:
            self._mail = Mail(
                database.server,
                self.shards,
                on_letter=self._open,
                on_connect=lambda: self._open({"topic": RECONNECTED, "facts": []}),
            )

    def start(self) -> None:
        if self._mail:
            self._listening = asyncio.create_task(self._mail.listen())

    def close(self) -> None:
        if self._listening:
            self._listening.cancel()

    def on(self, topic: str, handler: Callable[..., Awaitable[object] | object]) -> None:
        """The handler is called with a message's arguments. What it returns is the answer."""
        self._handlers[topic] = handler

    def tell(self, topic: str, *facts: object) -> None:
        """Tell every other process, in the background. One that is down will never hear."""
        if self._mail:
            letter = {"topic": topic, "facts": facts, "from": self.name}
            self._scheduler.spawn(self._send(None, letter))

    async def ask(self, shard: int, topic: str, *facts: object, seconds: float) -> Any:
        """Raises `NoAnswer`."""
        question = secrets.token_hex(8)
        answer = self._awaited[question] = asyncio.get_running_loop().create_future()
        letter = {"topic": topic, "facts": facts, "reply": [self.shards.first, question]}
        self._scheduler.spawn(self._send(shard, letter))
        try:
            return await asyncio.wait_for(answer, seconds)
        except TimeoutError:
            raise NoAnswer(f"shard {shard} did not answer") from None
        finally:
            del self._awaited[question]

    def _open(self, letter: dict[str, Any]) -> None:
        if letter["topic"] == ANSWER:
            question, value = letter["facts"]
            if (answer := self._awaited.get(question)) and not answer.done():
                answer.set_result(value)
        elif letter["topic"] in self._handlers and letter.get("from") != self.name:
            self._scheduler.spawn(self._handle(letter))

    async def _handle(self, letter: dict[str, Any]) -> None:
        outcome = self._handlers[letter["topic"]](*letter["facts"])
        value = await outcome if isawaitable(outcome) else outcome
        if "reply" in letter:
            shard, question = letter["reply"]
            await self._send(shard, {"topic": ANSWER, "facts": [question, value]})

    async def _send(self, shard: int | None, letter: dict[str, Any]) -> None:
        assert self._mail, "a lone process holds every shard, so it has nobody to ask"
        try:
            await self._mail.send(shard, letter)
        except Unavailable as error:
            log.debug("A letter about %r was not sent: %s", letter["topic"], error)
