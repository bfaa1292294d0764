"""A table's picture as plain data. A game's cog describes it, and `bot.draw.painter` paints it."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeAlias, TypeVar

from db.values.matches import Pack
from games.cards import Card, Rank, Suit
from games.words import Words


@dataclass(frozen=True, slots=True)
class Shown:
    """One card, as it lies."""

    card: Card | None = None
    """None if it is face down."""
    is_dimmed: bool = False
    """For a card that cannot be played now."""
    is_raised: bool = False
    """For a card that is ticked, or has just come to hand."""
    worth: str = ""
    """A figure to print on it, in a game whose cards have values that are hard to remember."""
    starts_group: bool = False
    """True to leave a gap before it, as between melds."""


Cards: TypeAlias = tuple[Shown, ...]


@dataclass(frozen=True, slots=True)
class Pile:
    top: Shown | None = None
    """The face-up card, if there is one."""
    face_down: int = 0
    """How many lie under it."""


@dataclass(frozen=True, slots=True)
class Plate:
    name: str
    score: str = ""
    """The figure that matters now, such as the points in this deal."""
    note: str = ""
    """A few words beside it, such as the match's score."""
    is_lit: bool = False
    """For the seat that is to move, or has won."""
    stand_in: str = ""
    """What to write if the font cannot draw the name."""
    side: int | None = None
    """In a game with partners, which side's colour it has."""


@dataclass(frozen=True, slots=True)
class Place:
    """All that lies at one seat."""

    plate: Plate
    hand: Cards = ()
    piles: tuple[Pile, ...] = ()
    played: Cards = ()
    """Its cards in the middle of the table."""
    is_awaited: bool = False
    """True to outline where its next card will lie."""
    call: str = ""
    """What it has just announced, such as a marriage, in a few words or three short lines."""


@dataclass(frozen=True, slots=True)
class Stock:
    size: int
    """The face-down cards."""
    turn_up: Card | None = None
    """The trump card, which lies under them, or across them once the stock is closed."""
    is_closed: bool = False
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Discards:
    """A face-up pile in the middle of the table, beside the stock."""

    cards: Cards
    """The top few, with the top card last."""
    caption: str = ""
    suit: Suit | None = None
    """The suit to follow, if it has been named."""
    badge: str = ""
    """A short warning, such as "+4"."""
    direction: int = 0
    """1 or -1 to show that play goes up or down the seats."""


@dataclass(frozen=True, slots=True)
class LastTrick:
    cards: tuple[Card, ...]
    caption: str
    """Who won it."""


@dataclass(frozen=True, slots=True)
class Count:
    """How a deal or a match ended. It takes the middle of the table."""

    heading: str
    rows: tuple[tuple[str, str], ...] = ()
    """Each is a few words, and a figure."""


@dataclass(frozen=True, slots=True)
class TablePicture:
    places: tuple[Place, ...]
    """Two to six, clockwise from the viewer's at the bottom."""
    stock: Stock | None = None
    last_trick: LastTrick | None = None
    count: Count | None = None
    discards: Discards | None = None


@dataclass(frozen=True, slots=True)
class ResultPicture:
    """The end of a quick game, for two to six."""

    heading: str
    finishers: tuple[tuple[int, Plate], ...]
    """Each with their rank, best first."""
    cards: tuple[Card, ...] = ()
    """A few from the match, as an ornament."""


@dataclass(frozen=True, slots=True)
class BannerPicture:
    """A word or two, over a fan of up to five cards."""

    heading: str
    cards: tuple[Card, ...]


Picture: TypeAlias = TablePicture | ResultPicture | BannerPicture


@dataclass(frozen=True, slots=True)
class PaintJob:
    """All that decides how a picture looks, so that equal jobs give equal images."""

    picture: Picture
    pack: Pack
    letters: tuple[tuple[Rank, str], ...]
    """What is printed in the corner of each rank."""


T = TypeVar("T")


def said(part: T, say: Callable[[str], str]) -> T:
    """A picture, or any part of one, with all its words in one reader's language."""
    value: Any = part
    if isinstance(value, Shown) and not value.worth:
        # Most of a picture is cards, which seldom have words.
        return part
    if isinstance(value, Words):
        value = str(say(value))
    elif type(value) is tuple:
        value = tuple(said(each, say) for each in value)
    elif is_dataclass(value) and not isinstance(value, type | Card):
        value = replace(value, **{f.name: said(getattr(value, f.name), say) for f in fields(value)})
    result: T = value
    return result
