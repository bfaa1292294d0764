"""Words for players. Each is English text that can also be said again, in another voice.

Write a whole sentence as one template, with named blanks, so that it can be translated:

    say("{name} leads {card}.", name=name, card=card)

Joining `Words` with `+` or an f-string gives a plain string, which stays English.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from games.cards import Card, Hand, Rank, Suit

Blank: TypeAlias = str | int | Card | Hand | Suit | Rank


class Voice:
    """How words are said to one reader. This base class gives English, with cards as text."""

    @property
    def decimal_point(self) -> str:
        return "."

    def say(self, text: str) -> str:
        return text

    def template(self, context: str | None, one: str, many: str | None, number: int) -> str:
        """The template to use in place of `one`, or of `one` and its plural `many`."""
        return one if many is None or number == 1 else many

    def cards(self, cards: Hand) -> str:
        return " ".join(card.label for card in cards)

    def suit(self, suit: Suit) -> str:
        return suit.word

    def rank(self, rank: Rank) -> str:
        return rank.word

    def listed(self, items: Sequence[str]) -> str:
        return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))

    def fill(self, template: str, blanks: Mapping[str, Blank]) -> str:
        return template.format_map({name: self.blank(value) for name, value in blanks.items()})

    def blank(self, value: Blank) -> str:
        # The commonest go first, since patterns of classes are slow.
        if isinstance(value, Words):
            return self.say(value)
        if type(value) in (str, int):
            return str(value)
        match value:
            case Suit():
                return self.suit(value)
            case Rank():
                return self.rank(value)
            case str():
                return self.say(value)
            case Card():
                return self.cards((value,))
            case tuple():
                return self.cards(value)
        return str(value)


ENGLISH = Voice()


class Words(str):
    """English text that keeps how it was made."""

    __slots__ = ("said_by",)
    said_by: Callable[[Voice], str]

    def __new__(cls, said_by: Callable[[Voice], str]) -> Words:
        words = super().__new__(cls, said_by(ENGLISH))
        words.said_by = said_by
        return words

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        # A view goes to another process only for the computer, which reads no words.
        return str, (str(self),)


class CardlessWords(Words):
    """Words that name no card, rank or suit, and so are the same in every English voice.

    Most are. Making them, and saying them in English, skips the work for each blank.
    """

    __slots__ = ()

    def __new__(cls, said_by: Callable[[Voice], str], english: str) -> CardlessWords:
        words = str.__new__(cls, english)
        words.said_by = said_by
        return words


_CARDLESS = frozenset((str, int, CardlessWords))


def _are_cardless(blanks: Iterable[Blank]) -> bool:
    return _CARDLESS.issuperset(map(type, blanks))


def _filled(
    context: str | None, one: str, many: str | None, number: int, blanks: Mapping[str, Blank]
) -> Words:
    def said_by(voice: Voice) -> str:
        return voice.fill(voice.template(context, one, many, number), blanks)

    if _are_cardless(blanks.values()):
        return CardlessWords(
            said_by, ENGLISH.template(context, one, many, number).format_map(blanks)
        )
    return Words(said_by)


@lru_cache(maxsize=4096)
def _fixed(template: str) -> Words:
    return _filled(None, template, None, 1, {})


def say(template: str, /, **blanks: Blank) -> Words:
    return _filled(None, template, None, 1, blanks) if blanks else _fixed(template)


def say_n(one: str, many: str, number: int, /, **blanks: Blank) -> Words:
    """As `say`, in the form that suits `number`, which fills the blank `n`."""
    blanks["n"] = number
    return _filled(None, one, many, number, blanks)


def say_in(context: str, template: str, /, **blanks: Blank) -> Words:
    """As `say`, for words that a translator could mistake without their context."""
    return _filled(context, template, None, 1, blanks)


def joined(separator: str, parts: Iterable[Blank]) -> Words:
    """Whole sentences, names or figures, one after another. Empty ones are left out."""
    kept = [part for part in parts if part != ""]

    def said_by(voice: Voice) -> str:
        return separator.join(map(voice.blank, kept))

    if _are_cardless(kept):
        return CardlessWords(said_by, separator.join(map(str, kept)))
    return Words(said_by)


def all_of(parts: Iterable[str]) -> Words:
    """As in "A, B and C"."""
    kept = list(parts)
    return Words(lambda voice: voice.listed([voice.say(part) for part in kept]))


def marked(markup: str, text: Blank) -> Words:
    """Words inside markup that has no words of its own, such as `**{}**`."""

    def said_by(voice: Voice) -> str:
        return markup.format(voice.blank(text))

    return CardlessWords(said_by, markup.format(text)) if _are_cardless([text]) else Words(said_by)


def by_name(names: Sequence[str], figures: Iterable[Blank], separator: str = ", ") -> Words:
    """As in "Ann 3, Bob 5"."""
    return joined(separator, (joined(" ", pair) for pair in zip(names, figures, strict=True)))


def decimal(figure: str) -> Words:
    """A figure such as "0.5", with the reader's decimal point."""
    return Words(lambda voice: figure.replace(".", voice.decimal_point))


def capitalised(text: str) -> Words:
    """A phrase with its first letter in capitals, in whichever language it is said."""
    return Words(lambda voice: (said := voice.say(text))[:1].upper() + said[1:])


def before_that(line: str) -> Words:
    """For what is told after a move, though it happened before it."""
    return say("Before that: {line}", line=line)
