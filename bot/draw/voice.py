"""How one reader is spoken to: their language, and their pack of cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.draw.card_words import rank_word, suit_word
from bot.draw.faces import Faces
from bot.draw.language import Language
from db.matches import ENGLISH, Pack
from games import words
from games.cards import Hand, Rank, Suit


@dataclass(frozen=True, slots=True)
class Look:
    """What someone has chosen, or been given."""

    language: str = ENGLISH
    cards: Pack | None = None
    """None for the table's."""


class Voice(words.Voice):
    def __init__(self, language: Language, faces: Faces) -> None:
        self.language = language
        self.faces = faces

    @property
    def decimal_point(self) -> str:
        return self.language.decimal_point

    def say(self, text: str) -> str:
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
