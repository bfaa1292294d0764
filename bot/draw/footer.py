"""Reads the footer that every table and hand ends with, such as "Table 482 · #12"."""

import re

_VERSION = re.compile(r"#(\d+)$")


def version_in(footer: str) -> int:
    """Which position a table or a hand with this footer shows, or 0."""
    found = _VERSION.search(footer)
    return int(found[1]) if found else 0
