"""Which pictures each pack has, and their names as emoji."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.draw.card_words import index
from db.values.matches import Pack
from games.cards import CARDS, SUITS, Card, Suit, pack_of

# Raise this when a drawing changes. It is part of each emoji's name, so the new ones get uploaded.
EDITION = 2
BACK, GAP = "back", "gap"
GERMAN_CARDS = pack_of("ATKQJ9")
_SUITS = {suit.word: suit for suit in SUITS}
_MARKS = {Pack.TWO_COLOUR: "_two", Pack.GERMAN: "_german"}


@dataclass(frozen=True, slots=True)
class Design:
    """One picture. Packs and languages share those that look the same."""

    key: str
    """A card's code, a suit's word, `BACK` or `GAP`."""
    pack: Pack = Pack.FOUR_COLOUR
    index: str = ""
    """What is in its corner, if that is not as in English."""

    @property
    def name(self) -> str:
        letters = f"_{self.index.encode().hex()}" if self.index else ""
        return f"card_{self.key}_{EDITION}{_MARKS.get(self.pack, '')}{letters}"

    def draw(self) -> bytes:
        # Only the worker that draws should load Pillow.
        from bot.draw import painting

        if card := CARDS.get(self.key):
            return painting.face(card, self.pack, self.index or card.rank.corner)
        if suit := _SUITS.get(self.key):
            return painting.suit_face(suit, self.pack)
        return painting.back() if self.key == BACK else painting.gap()


def designs(pack: Pack = Pack.FOUR_COLOUR, say: Callable[[str], str] = str) -> Iterator[Design]:
    """A pack's pictures, with indices in the language that `say` puts them in."""
    if pack is not Pack.WORDS:
        yield from (Design(BACK), Design(GAP))
        yield from (Design(suit.word, _pack_for(suit, pack)) for suit in SUITS)
        for card in GERMAN_CARDS if pack is Pack.GERMAN else CARDS.values():
            yield _design(card, pack, say)


def _design(card: Card, pack: Pack, say: Callable[[str], str]) -> Design:
    if card.suit not in SUITS:
        return Design(card.code)
    corner = say(index(card.rank, pack))
    return Design(card.code, _pack_for(card.suit, pack), corner * (corner != card.rank.corner))


def _pack_for(suit: Suit, pack: Pack) -> Pack:
    """Spades are black in both French packs, which can share their pictures."""
    return Pack.FOUR_COLOUR if pack is Pack.TWO_COLOUR and suit is Suit.SPADES else pack
