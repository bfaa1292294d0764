"""One phone's WebSocket: actions come in, and news and replies go out."""

import asyncio
import logging
from contextlib import suppress

from aiohttp import WSMsgType, web
from pydantic import BaseModel, ValidationError

from bot.demo.actions import ACTIONS, Phone
from bot.demo.feed import Feed
from bot.demo.mistake import Mistake
from bot.demo.standin.payload import Payload
from bot.demo.standin.watch import WaitedInVain

log = logging.getLogger(__name__)


class _Request(BaseModel):
    # Its reply carries the same number.
    number: int
    action: Payload


class Connection:
    def __init__(self, socket: web.WebSocketResponse, phone: Phone) -> None:
        self._socket = socket
        self._phone = phone
        self._watch = phone.room.discord.watch
        self._replies: list[Payload] = []
        self._tasks: set[asyncio.Task[None]] = set()

    async def serve(self) -> None:
        """Run until the page closes, or sends something that is not a request."""
        sender = asyncio.create_task(self._send_news())
        try:
            with suppress(ValidationError):
                async for frame in self._socket:
                    if frame.type is WSMsgType.TEXT:
                        self._begin(_Request.model_validate_json(frame.data))
        finally:
            sender.cancel()

    def _begin(self, request: _Request) -> None:
        # Each has a task, so that a slap never waits behind an unanswered click.
        task = asyncio.create_task(self._answer(request))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, request: _Request) -> None:
        # Lag comes before the action, since Discord stamps a click when it arrives.
        await asyncio.sleep(self._phone.person.lag)
        reply: Payload = {"number": request.number}
        try:
            reply["result"] = await ACTIONS.validate_python(request.action).run(self._phone)
        except Mistake as mistake:
            reply["error"] = str(mistake)
        except WaitedInVain:
            reply["error"] = "The bot did not answer. Try again."
        except ValidationError as error:
            fault = error.errors()[0]
            what = fault["loc"][-1] if fault["loc"] else "request"
            reply["error"] = f"Check the {what}. {fault['msg']}."
        except Exception:
            log.exception("The demo could not carry out %s", request.action)
            reply["error"] = "The demo could not do that. Its terminal says why."
        self._replies.append(reply)
        self._watch.changed()

    async def _send_news(self) -> None:
        """Replies travel with the news, so a button is unlocked as its message is redrawn."""
        feed = Feed(self._phone.person, self._phone.room, self._phone.keeper)
        with suppress(ConnectionError):
            while True:
                news, replies, self._replies = feed.news(), self._replies, []
                if news or replies:
                    await asyncio.sleep(self._phone.person.lag)
                    await self._socket.send_json({**news, "replies": replies})
                else:
                    await self._watch.next_change()
