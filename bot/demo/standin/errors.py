"""The ways in which Discord refuses a request."""

from enum import IntEnum
from typing import Self

from bot.demo.standin.payload import Payload


class Code(IntEnum):
    """Discord's JSON error codes, each with its HTTP status."""

    status: int

    def __new__(cls, code: int, status: int = 400) -> Self:
        member = int.__new__(cls, code)
        member._value_ = code
        member.status = status
        return member

    UNKNOWN_CHANNEL = 10003, 404
    UNKNOWN_GUILD = 10004, 404
    UNKNOWN_MEMBER = 10007, 404
    UNKNOWN_MESSAGE = 10008, 404
    UNKNOWN_USER = 10013, 404
    UNKNOWN_EMOJI = 10014, 404
    UNKNOWN_WEBHOOK = 10015, 404
    UNKNOWN_INTERACTION = 10062, 404
    UNKNOWN_SCHEDULED_EVENT = 10070, 404
    TOO_MANY_SCHEDULED_EVENTS = 30038, 400
    TOO_MANY_EDITS_TO_AN_OLD_MESSAGE = 30046, 429
    OPENING_DMS_TOO_FAST = 40003, 400
    REQUEST_TOO_LARGE = 40005, 413
    ALREADY_ACKNOWLEDGED = 40060, 400
    TOO_MANY_FOLLOW_UPS = 40094, 400
    MISSING_ACCESS = 50001, 403
    AUTHORED_BY_ANOTHER_USER = 50005, 403
    EMPTY_MESSAGE = 50006, 400
    CANNOT_MESSAGE_USER = 50007, 403
    MISSING_PERMISSIONS = 50013, 403
    WRONG_CHANNEL_TYPE = 50024, 400
    INVALID_WEBHOOK_TOKEN = 50027, 401
    INVALID_FORM_BODY = 50035, 400
    THREAD_ARCHIVED = 50083, 400
    NO_MUTUAL_GUILDS = 50278, 403
    THREAD_ALREADY_CREATED = 160004, 400
    THREAD_LOCKED = 160005, 403
    SCHEDULED_EVENT_FINISHED = 180000, 400


class Refusal(Exception):
    """Raised anywhere under a request, this becomes its response."""

    def __init__(
        self,
        status: int,
        message: str,
        *,
        code: int = 0,
        extra: Payload | None = None,
        headers: dict[str, str] | None = None,
    ) -> None:
        super().__init__(f"{status} ({code}) {message}")
        self.status = status
        self.code = code
        self.body = {"code": code, "message": message, **(extra or {})}
        self.headers = headers or {}


def refusal(code: Code, detail: str | None = None) -> Refusal:
    message = code.name.replace("_", " ").capitalize()
    return Refusal(code.status, f"{message}: {detail}" if detail else message, code=code.value)


def too_fast(
    retry_after: float,
    *,
    is_global: bool = False,
    code: int = 0,
    headers: dict[str, str] | None = None,
) -> Refusal:
    return Refusal(
        429,
        "You are being rate limited.",
        code=code,
        extra={"retry_after": retry_after, "global": is_global},
        headers={
            # Without Via, discord.py takes a 429 for a ban and does not wait.
            "Via": "1.1 stand-in",
            "Retry-After": str(int(retry_after) + 1),
            "X-RateLimit-Scope": "global" if is_global else "user",
            **({"X-RateLimit-Global": "true"} if is_global else {}),
            **(headers or {}),
        },
    )
