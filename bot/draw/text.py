"""Small pieces of text. Whatever a user wrote passes through `plain` or `name` to be shown."""

import re
import string
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from bot.draw.short_names import NAME_WIDTH, cut, told_apart
from db.values.matches import Seat
from db.values.ratings import Tally
from games.computer.player import Level
from games.words import Words, all_of, joined, marked, say

MEDALS = ("🥇", "🥈", "🥉")
NAMELESS = say("Player")

_UNCUT = 1000
_JOINER = "\N{ZERO WIDTH JOINER}"
_ESCAPES = {ord(mark): f"\\{mark}" for mark in string.punctuation if mark not in "',?!;\"&%+="}
# A backslash alone does not stop @everyone from being read as a mention.
_ESCAPES[ord("@")] = "\\@\N{ZERO WIDTH SPACE}"
_ADDRESS = re.compile(
    r"([\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|(?:https?://|www\.|\b[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}(?=/))"
    # The punctuation of a sentence around it is no part of it.
    r"""[^\s<>`]*[^\s<>`.,;:!?)\]"'*])""",
    re.IGNORECASE,
)


def plain(text: str) -> str:
    """Text that cannot format, link or mention. discord.py's own escaping misses all three."""
    return "".join(filter(_is_visible, text)).translate(_ESCAPES)


def with_links(text: str) -> str:
    """As `plain`, on one line, but links and email addresses stay usable. Not for players' text."""
    parts = _ADDRESS.split(one_line(text))
    return "".join(_usable(part) if n % 2 else plain(part) for n, part in enumerate(parts))


def one_line(text: str) -> str:
    """Text with nothing hidden in it, for places where Discord reads no markup."""
    return "".join(filter(_is_visible, " ".join(text.split()))).strip()


def name(raw: str) -> str:
    """A name that stands alone, cut to fit a phone, and safe in a message or an embed."""
    return _escaped(cut(one_line(raw))) or NAMELESS


def seat_name(seat: Seat) -> str:
    """As `name`, for whoever is in a seat. Among others, use `seat_names`."""
    return name(seat.name) if seat.is_person else seat.title


def seat_names(seats: Sequence[Seat]) -> list[str]:
    """As `seat_name` for each of these, with no two the same."""
    return _told_apart(seats, _escaped)


def seat_labels(seats: Sequence[Seat]) -> list[str]:
    """As `seat_names`, for places where Discord reads no markup, such as a menu or a picture."""
    return _told_apart(seats, _isolated)


def full_names(seats: Sequence[Seat]) -> list[str]:
    """As `seat_labels`, but whole, for a file."""
    return _told_apart(seats, str, _UNCUT)


def names_where(seats: Sequence[Seat], is_wanted: Callable[[Seat], object]) -> list[str]:
    """Some of `seat_names`."""
    return [seat_names(seats)[number] for number, seat in enumerate(seats) if is_wanted(seat)]


def bold(text: str) -> str:
    return marked("**{}**", text)


def dotted(*parts: str | int) -> str:
    """As in "A · B". Empty parts are left out."""
    return joined(" · ", parts)


def count(number: int, thing: str, things: str = "") -> str:
    """English only. For words that can be translated, use `games.words.say_n`."""
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def record(tally: Tally) -> str:
    """Wins and losses, then draws if there are any."""
    return f"{tally.wins}–{tally.losses}" + (f"–{tally.draws}" if tally.draws else "")


def listed(items: Sequence[str]) -> str:
    """As in "A, B and C"."""
    return all_of(items)


def when(time: float) -> str:
    """Discord shows this as "in 5 minutes", and keeps it up to date by itself."""
    return f"<t:{int(time)}:R>"


def _usable(address: str) -> str:
    if "/" not in address and "@" in address:
        return f"`{address}`"
    return f"<{address}>" if "://" in address else f"<https://{address}>"


def _told_apart(
    seats: Sequence[Seat], made_safe: Callable[[str], str], width: int = NAME_WIDTH
) -> list[str]:
    sitters = tuple([(seat.user_id, seat.name, seat.level) for seat in seats])
    return list(_names_of(sitters, made_safe, width))


@lru_cache(maxsize=4096)
def _names_of(
    sitters: tuple[tuple[int, str, Level | None], ...], made_safe: Callable[[str], str], width: int
) -> tuple[str, ...]:
    """Cached by who sits where, since every redraw asks and the answer seldom changes."""
    seats = [Seat(*sitter) for sitter in sitters]
    titles = [(one_line(seat.name) or NAMELESS) if seat.is_person else seat.title for seat in seats]
    short = told_apart(tuple(map(str, titles)), tuple(seat.user_id for seat in seats), width)
    # A title of the bot's own is kept whole, so that it can be translated.
    texts = [
        title if isinstance(title, Words) else made_safe(each.text)
        for title, each in zip(titles, short, strict=True)
    ]
    return tuple(
        joined(" ", [text, each.suffix]) if each.suffix else text
        for text, each in zip(texts, short, strict=True)
    )


def _escaped(letters: str) -> str:
    return _isolated(letters).translate(_ESCAPES)


def _isolated(letters: str) -> str:
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in letters):
        # Otherwise the numbers beside a right-to-left name change places with it.
        return f"\N{FIRST STRONG ISOLATE}{letters}\N{POP DIRECTIONAL ISOLATE}"
    return letters


def _is_visible(letter: str) -> bool:
    return letter == _JOINER or unicodedata.category(letter) not in ("Cc", "Cf", "Cs", "Zl", "Zp")
