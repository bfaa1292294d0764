"""Splits text into words, in the form in which they are looked up."""

import re
import unicodedata
from dataclasses import dataclass

Spelling = tuple[str, ...]

_LETTER = r"[^\W\d_]"
_WORD = re.compile(
    # Punctuation that only joins or shortens words is matched, but is no part of one.
    rf"({_LETTER}+)(?:[-_](?={_LETTER})|[.'])?|(\d+|\S)"
)
_PLAIN_PUNCTUATION = str.maketrans("’–—−", "'---")


@dataclass(frozen=True, slots=True)
class Word:
    """A run of letters, a run of digits, or one other character."""

    text: str
    """In lower case, without accents."""
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    return [
        Word(_fold(found[1] or found[2]), *found.span())
        for found in _WORD.finditer(text.translate(_PLAIN_PUNCTUATION))
    ]


def id_format(text: str) -> Spelling:
    return tuple(word.text for word in split_words(text))


def spellings(comma_separated: str) -> list[Spelling]:
    return [id_format(each) for each in comma_separated.split(",") if each]


def _fold(text: str) -> str:
    parts = unicodedata.normalize("NFD", text.casefold())
    return "".join(part for part in parts if not unicodedata.combining(part))
