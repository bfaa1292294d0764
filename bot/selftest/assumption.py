"""An assumption about Discord, and the result of testing it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from bot.selftest.session import Session

Test: TypeAlias = Callable[[Session], Awaitable[str]]
"""Returns what it measured, or raises `NotHeld`, `NotTested` or `RequestFailed`."""


class NotHeld(Exception):
    """The message says what was seen. It goes in the report, so it quotes nothing from Discord."""


class NotTested(Exception):
    """The message says why, and quotes nothing from Discord."""


@dataclass(frozen=True, eq=False)
class Assumption:
    claim: str
    advice: str
    """What it means for play if the claim is false, and what to do."""
    test: Test
    after: Sequence[Assumption] = ()
    """It is tested only if these have held, so that a refused request is not made again."""
    permissions: Sequence[str] = ()
    """It is tested only if the bot has these."""


def assumption(
    claim: str, *, advice: str, after: Sequence[Assumption] = (), permissions: Sequence[str] = ()
) -> Callable[[Test], Assumption]:
    return lambda test: Assumption(claim, advice, test, after, permissions)


class Verdict(StrEnum):
    HELD = "held"
    NOT_HELD = "NOT HELD"
    NOT_TESTED = "not tested"


@dataclass(frozen=True)
class Result:
    assumption: Assumption
    verdict: Verdict
    detail: str


def ms(seconds: float) -> str:
    return f"{round(seconds * 1000)} ms"
