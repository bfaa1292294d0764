"""The errors of a request to Discord, classed by what the caller should do next."""

import asyncio
import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)
T = TypeVar("T")

LIBRARY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""All that discord.py raises for a failed request, a timeout included."""

REQUEST_TIMEOUT = 30


class RequestFailed(Exception):
    """A request failed. Unless a subclass says otherwise, it is worth making again."""


class TimedOut(RequestFailed):
    """No answer came in time. The request is still running, and may yet land."""

    def __init__(self, request: asyncio.Future[Any]) -> None:
        super().__init__("no answer in time")
        self.request = request


class RateLimited(RequestFailed):
    """It has not landed and never will. It may be made again after `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"rate limited for {seconds:.0f} s")
        self.seconds = seconds


class Denied(RequestFailed):
    """Discord said no, and would say so again. Too many of these get the bot's address banned."""


class MessageGone(Denied):
    """The message cannot be edited any more, but a new one can take its place."""


class ChannelGone(Denied):
    """The channel has been deleted."""


class ThreadLocked(Denied):
    """Staff have locked the thread."""


class NotAMember(Denied):
    """This user is not in the server."""


class DmRefused(Denied):
    """This user takes no DMs from the bot."""


class TooManyThreads(Denied):
    """The server has as many active threads as Discord allows."""


class Asleep(Denied):
    """No request was made, since only a click's token reaches the place, and none is alive."""


class KeptPrivate(RequestFailed):
    """Discord shows this user's replies to nobody else. Another's click may still serve."""


class TokenDead(RequestFailed):
    """This click's token is spent. Another click's, or the bot's own, may still serve."""


class AlreadyAnswered(RequestFailed):
    """Discord has had an answer to this click."""


class Malformed(RequestFailed):
    """Discord found fault with the message. It does so now and then for a valid emoji."""


_BY_CODE: dict[int, type[RequestFailed]] = {
    10003: ChannelGone,
    10007: NotAMember,
    10008: MessageGone,
    10013: NotAMember,  # The account has been deleted.
    10015: TokenDead,
    10062: TokenDead,  # It was not answered within 3 s.
    40003: RequestFailed,  # DMs are being opened too fast.
    40060: AlreadyAnswered,
    50007: DmRefused,
    50027: TokenDead,
    50035: Malformed,
    50083: MessageGone,  # Its thread is archived, and a new message will reopen that.
    50278: DmRefused,
    160005: ThreadLocked,
    160006: TooManyThreads,
}


@contextmanager
def translating_errors() -> Iterator[None]:
    """Raise each of `LIBRARY_ERRORS` as the `RequestFailed` that it amounts to."""
    try:
        yield
    except discord.HTTPException as error:
        is_lasting = 400 <= error.status < 500 and error.status != 429
        raise _BY_CODE.get(error.code, Denied if is_lasting else RequestFailed)(error) from error
    except LIBRARY_ERRORS as error:
        raise RequestFailed(repr(error)) from error
    except RuntimeError as error:
        # aiohttp's word for a request that is made while the bot is closing.
        if str(error) != "Session is closed":
            raise
        raise RequestFailed(error) from error


async def best_effort(request: Awaitable[T], purpose: str) -> T | None:
    """Make a request that play can go on without, and return None if it fails."""
    try:
        return await request
    except RequestFailed as error:
        log.warning("Could not %s: %s", purpose, error)
        return None
