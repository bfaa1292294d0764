"""The results as text that can be pasted into a bug report."""

import platform
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import wrap

import discord

from bot import __version__
from bot.selftest.assumption import Result, Verdict

WIDTH = 100
INDENT = " " * 12


def report(results: Sequence[Result], circumstances: str) -> str:
    counts = Counter(each.verdict for each in results)
    return "\n".join(
        [
            f"Parlour {__version__} self-test, with discord.py {discord.__version__} and "
            f"Python {platform.python_version()} on {platform.system()}",
            circumstances,
            "",
            *(line for each in results for line in _lines(each)),
            "",
            ", ".join(f"{counts[each]} {each.lower()}" for each in Verdict) + ".",
        ]
    )


def _lines(result: Result) -> Iterator[str]:
    finding = ": ".join(filter(None, [result.assumption.claim, result.detail]))
    yield from _wrapped(finding, result.verdict.ljust(len(INDENT)))
    if result.verdict is Verdict.NOT_HELD:
        yield from _wrapped(result.assumption.advice, INDENT)


def _wrapped(text: str, margin: str) -> list[str]:
    return wrap(text, WIDTH, initial_indent=margin, subsequent_indent=INDENT)
