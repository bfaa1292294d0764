"""How one reader is spoken to: their language, their pack of cards, and pictures or text."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from bot.draw.card_words import rank_word, suit_word
from bot.draw.faces import Faces
from bot.draw.language import Language
from db.values.matches import ENGLISH, Pack, Seat
from games import words
from games.cards import Hand, Rank, Suit


@dataclass(frozen=True, slots=True)
class DisplayPreferences:
    """One person's language, pack and choice of pictures."""

    language: str = ENGLISH
    cards: Pack | None = None
    """None for the table's."""
    pictures: bool | None = None
    """None for as the table has it."""

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls(seat.language, seat.cards, seat.pictures)

    @property
    def seat_fields(self) -> dict[str, Any]:
        """These preferences as arguments for a `Seat`."""
        return asdict(self)


class Voice(words.Voice):
    def __init__(self, language: Language, faces: Faces, *, pictures: bool = True) -> None:
        self.language = language
        self.faces = faces
        self._is_english = language.code == ENGLISH
        self.shows_pictures = pictures and faces.pack is not Pack.WORDS

    @property
    def decimal_point(self) -> str:
        return self.language.decimal_point

    def say(self, text: str) -> str:
        if self._is_english and type(text) is words.CardlessWords:
            return str(text)
        return text.said_by(self) if isinstance(text, words.Words) else text

    def template(self, context: str | None, one: str, many: str | None, number: int) -> str:
        return self.language.template(context, one, many, number)

    def cards(self, cards: Hand) -> str:
        return self.say(self.faces.row(cards))

    def suit(self, suit: Suit) -> str:
        return self.say(suit_word(suit, self.faces.pack))

    def rank(self, rank: Rank) -> str:
        return self.say(rank_word(rank, self.faces.pack))

    def listed(self, items: Sequence[str]) -> str:
        return self.language.listed(items)
