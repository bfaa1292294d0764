"""Records each HTTP request's time, status and rate limit.

discord.py shows none of these, and it sleeps out rate limits inside a call, so timing a call would
not give Discord's delay.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from http import HTTPStatus
from types import SimpleNamespace

import aiohttp

_LIMIT_HEADERS = "Bucket", "Limit", "Remaining", "Reset-After"
_ERROR_CODE = re.compile(rb'"code":\s*([1-9][0-9]{0,6})\b')


@dataclass(frozen=True)
class RateLimit:
    bucket: str
    requests: int
    remaining: int
    reset_after: float


@dataclass
class Request:
    method: str
    path: str
    """It holds ids and tokens, so it must stay out of the report."""
    started: float
    ended: float = 0
    status: int = 0
    """0 until it is answered."""
    code: int = 0
    """Discord's error code."""
    limit: RateLimit | None = None

    @property
    def seconds(self) -> float:
        return self.ended - self.started

    @property
    def midpoint(self) -> float:
        """The best guess at when Discord acted on it."""
        return (self.started + self.ended) / 2

    @property
    def failure(self) -> str:
        """What went wrong, or nothing."""
        if self.status < HTTPStatus.BAD_REQUEST:
            return "" if self.status else "no answer"
        return f"HTTP {self.status}" + (f", code {self.code}" if self.code else "")


class Traffic:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.requests: list[Request] = []

    def listen(self, trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
        """Add the recording to a client's `http_trace`, and return that."""
        trace.on_request_start.append(self._started)
        trace.on_request_end.append(self._ended)
        trace.on_response_chunk_received.append(self._body_read)
        return trace

    def successes(self, method: str, path: str) -> list[Request]:
        """Those that match two glob patterns, oldest first."""
        return [
            each
            for each in self.requests
            if fnmatchcase(each.method, method) and fnmatchcase(each.path, path)
            if not each.failure
        ]

    def latest(self, method: str, path: str) -> Request:
        return self.successes(method, path)[-1]

    def failures_since(self, moment: float) -> list[str]:
        """Each kind of failure once."""
        failures = (each.failure for each in self.requests if each.started >= moment)
        return list(dict.fromkeys(filter(None, failures)))

    async def _started(
        self, _: object, context: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        context.request = Request(sent.method, sent.url.path, self._now())
        self.requests.append(context.request)

    async def _ended(
        self, _: object, context: SimpleNamespace, answer: aiohttp.TraceRequestEndParams
    ) -> None:
        request, headers = context.request, answer.response.headers
        request.ended, request.status = self._now(), answer.response.status
        match [headers.get(f"X-RateLimit-{each}") for each in _LIMIT_HEADERS]:
            case str(bucket), str(requests), str(remaining), str(reset_after):
                request.limit = RateLimit(bucket, int(requests), int(remaining), float(reset_after))

    async def _body_read(
        self, _: object, context: SimpleNamespace, body: aiohttp.TraceResponseChunkReceivedParams
    ) -> None:
        if context.request.failure and (found := _ERROR_CODE.search(body.chunk)):
            context.request.code = int(found[1])
