"""Reads Discord's dialect of Markdown into a tree, so that the page never has to parse HTML.

A CommonMark parser would not do: here a new line is a break, `__` underlines, and `-# ` is small.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

from bot.demo.standin.payload import Payload

Node: TypeAlias = str | Payload
"""Plain text, or an object whose `kind` says how to draw it."""
Rule: TypeAlias = tuple[re.Pattern[str], Callable[[re.Match[str]], Node]]

_JUMP = re.compile(r"https://discord\.com/channels/(?:\d+|@me)/(\d+)(?:/(\d+))?")
_URL = r"https?://[^\s<>]*[^\s<>.,:;!?\"')\]]"


def parse(text: str) -> list[Node]:
    return _apply(_BLOCKS + _SPANS, text)


def link(url: str, children: list[Node]) -> Payload:
    """A link to a channel or a message is a jump, which stays in the page."""
    if jump := _JUMP.fullmatch(url):
        return {"kind": "jump", "channel": jump[1], "message": jump[2], "children": children}
    return {"kind": "link", "url": url, "children": children or [url]}


def _apply(rules: list[Rule], text: str) -> list[Node]:
    """At each place the first rule that matches wins. What none matches is plain text."""
    nodes: list[Node] = []
    place = 0
    while place < len(text):
        node: Node = text[place]
        end = place + 1
        for pattern, build in rules:
            if found := pattern.match(text, place):
                node, end = build(found), found.end()
                break
        if isinstance(node, str) and nodes and isinstance(nodes[-1], str):
            nodes[-1] += node
        else:
            nodes.append(node)
        place = end
    return nodes


def _rule(pattern: str, build: Callable[[re.Match[str]], Node]) -> Rule:
    return re.compile(pattern, re.MULTILINE), build


def _styled(pattern: str, kind: str) -> Rule:
    return _rule(pattern, lambda found: {"kind": kind, "children": _apply(_SPANS, found[1])})


def _named(pattern: str, kind: str) -> Rule:
    return _rule(pattern, lambda found: {"kind": kind, **found.groupdict()})


def _quote(text: str) -> Node:
    # Quotes do not nest.
    return {"kind": "quote", "children": _apply(_BLOCKS[2:] + _SPANS, text)}


def _item(found: re.Match[str]) -> Node:
    indent, marker, text = found.groups()
    return {
        "kind": "item",
        "marker": marker if marker[0].isdigit() else "•",
        "nested": bool(indent),
        "children": _apply(_SPANS, text),
    }


_BLOCKS: list[Rule] = [
    _rule(r"^>>> ((?s:.*))", lambda found: _quote(found[1])),
    _rule(r"(?:^> .*\n?)+", lambda found: _quote(re.sub(r"(?m)^> ", "", found[0]))),
    _named(r"```(?:\w*\n)?(?P<text>(?s:.+?))\n?```\n?", "codeblock"),
    _styled(r"^# +(.+)\n?", "h1"),
    _styled(r"^## +(.+)\n?", "h2"),
    _styled(r"^### +(.+)\n?", "h3"),
    _styled(r"^-# +(.+)\n?", "small"),
    _rule(r"^( *)([-*]|\d+\.) +(.+)\n?", _item),
]

_SPANS: list[Rule] = [
    _rule(r"\\([^0-9A-Za-z\s])", lambda found: found[1]),
    _named(r"``(?P<text>.+?)``", "code"),
    _named(r"`(?P<text>[^`]+)`", "code"),
    _named(r"<a?:(?P<name>\w+):(?P<id>\d+)>", "emoji"),
    _named(r"<t:(?P<seconds>-?\d{1,12})(?::(?P<style>[tTdDfFsSR]))?>", "time"),
    _named(r"<@!?(?P<id>\d+)>", "user"),
    _named(r"<@&(?P<id>\d+)>", "role"),
    _named(r"</(?P<path>[-\w ]+):\d+>", "command"),
    _rule(r"<#(\d+)>", lambda found: {"kind": "jump", "channel": found[1], "children": []}),
    _rule(
        rf"\[((?:\\.|[^\[\]\\])+)]\(<?({_URL})>?\)",
        lambda found: link(found[2], _apply(_SPANS, found[1])),
    ),
    _rule(rf"<({_URL})>|({_URL})", lambda found: link(found[1] or found[2], [])),
    _styled(r"\*\*((?:\\.|[^\\])+?)\*\*(?!\*)", "bold"),
    _styled(r"__((?:\\.|[^\\])+?)__(?!_)", "underline"),
    _styled(r"~~((?:\\.|[^\\])+?)~~", "strike"),
    _styled(r"\*(?=\S)((?:\*\*|\\.|[^\\*])+?)(?<!\s)\*(?!\*)", "italic"),
    _styled(r"\b_((?:\\.|[^\\_])+?)_\b", "italic"),
]
