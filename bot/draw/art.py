"""The set of card faces, and their names as emoji."""

from collections.abc import Callable, Iterator
from functools import partial

from games.cards import CARDS

# Raise this when a drawing changes. It is part of each emoji's name, so the new ones get uploaded.
EDITION = 1
BACK, GAP = "back", "gap"


def emoji_name(key: str) -> str:
    return f"card_{key}_{EDITION}"


def drawings() -> Iterator[tuple[str, Callable[[], bytes]]]:
    """The key of each face, and a function that draws it as a PNG."""
    return ((key, partial(_draw, key)) for key in (BACK, GAP, *CARDS))


def _draw(key: str) -> bytes:
    # Once Discord holds the faces, a start need not load Pillow at all.
    from bot.draw import painting

    if key in CARDS:
        return painting.face(CARDS[key])
    return painting.back() if key == BACK else painting.gap()
