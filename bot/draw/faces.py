"""Cards in a message: as emoji once those are uploaded, and as text until then."""

from collections.abc import Iterable

import discord

from bot.draw.art import BACK, GAP
from bot.draw.card_words import card_text, suit_word
from bot.draw.screen import GREY, Button, Choice
from db.values.matches import Pack
from games.cards import Card, Suit
from games.words import capitalised, joined, marked, say


class Faces:
    """One pack's faces."""

    def __init__(self, pack: Pack = Pack.FOUR_COLOUR) -> None:
        self.pack = pack
        self.emoji: dict[str, str] = {}
        """Discord's markup for each face that it holds, by its `Design.key`."""

    def __call__(self, card: Card | None) -> str:
        """A card, or for None an empty place."""
        if card is None:
            return self.emoji.get(GAP) or self._as_text("··", say("no card"))
        return self.emoji.get(card.code) or marked("`{}`", card_text(card, self.pack))

    @property
    def back(self) -> str:
        return self.emoji.get(BACK) or self._as_text("??", say("face down"))

    def row(self, cards: Iterable[Card | None]) -> str:
        return self._together(list(map(self, cards)))

    def large(self, *faces: str) -> str:
        """Faces or rows, for a screen's `content`."""
        text = self._together(faces)
        return marked("# {}", text) if "`" in text and self.pack is not Pack.WORDS else text

    def button(
        self,
        id: str,
        card: Card,
        label: str = "",
        style: discord.ButtonStyle = GREY,
        *,
        enabled: bool = True,
    ) -> Button:
        emoji, text = self.emoji.get(card.code), card_text(card, self.pack)
        return Button(
            id, label if emoji else joined(" ", [text, label]), style, emoji, enabled, text
        )

    def suit_button(self, id: str, suit: Suit, style: discord.ButtonStyle = GREY) -> Button:
        emoji, text = self.emoji.get(suit.word), capitalised(suit_word(suit, self.pack))
        return Button(id, "" if emoji else text, style, emoji, True, text)

    def gap_button(self, id: str, style: discord.ButtonStyle = GREY) -> Button:
        """Keeps the place of a card that has gone, so that those beside it do not move."""
        emoji, text = self.emoji.get(GAP), say("no card") if self.pack is Pack.WORDS else "– –"
        return Button(id, "" if emoji else text, style, emoji, False, text)

    def choice(self, value: str, card: Card, note: str | None = None) -> Choice:
        return Choice(value, card_text(card, self.pack), self.emoji.get(card.code), note)

    def _as_text(self, sign: str, words: str) -> str:
        return marked("`{}`", words if self.pack is Pack.WORDS else sign)

    def _together(self, faces: Iterable[str]) -> str:
        return " ".join(faces) if self.emoji else joined(" ", faces)
