"""What the cards are called, and the letters in their corners, in each pack."""

from db.values.matches import Pack
from games.cards import SYMBOLS, Card, Rank, Suit
from games.words import joined, say, say_in

_SUITS = {
    Suit.CLUBS: say_in("suit", "clubs"),
    Suit.DIAMONDS: say_in("suit", "diamonds"),
    Suit.HEARTS: say_in("suit", "hearts"),
    Suit.SPADES: say_in("suit", "spades"),
    Suit.TRUMPS: say_in("Tarok's fifth suit", "trumps"),
}
_GERMAN_SUITS = {
    Suit.CLUBS: say_in("suit", "acorns"),
    Suit.DIAMONDS: say_in("suit", "bells"),
    Suit.SPADES: say_in("suit", "leaves"),
}
_RANKS = {
    Rank.ACE: say_in("rank", "ace"),
    Rank.TWO: say_in("rank", "two"),
    Rank.THREE: say_in("rank", "three"),
    Rank.FOUR: say_in("rank", "four"),
    Rank.FIVE: say_in("rank", "five"),
    Rank.SIX: say_in("rank", "six"),
    Rank.SEVEN: say_in("rank", "seven"),
    Rank.EIGHT: say_in("rank", "eight"),
    Rank.NINE: say_in("rank", "nine"),
    Rank.TEN: say_in("rank", "ten"),
    Rank.JACK: say_in("rank", "jack"),
    Rank.QUEEN: say_in("rank", "queen"),
    Rank.KING: say_in("rank", "king"),
    Rank.CAVALIER: say_in("rank", "cavalier"),
}
_GERMAN_RANKS = {
    Rank.ACE: say_in("rank", "Daus"),
    Rank.QUEEN: say_in("rank", "Ober"),
    Rank.JACK: say_in("rank", "Unter"),
}
_INDICES = {
    Rank.ACE: say_in("the letter on an ace", "A"),
    Rank.KING: say_in("the letter on a king", "K"),
    Rank.QUEEN: say_in("the letter on a queen", "Q"),
    Rank.CAVALIER: say_in("the letter on a cavalier", "N"),
    Rank.JACK: say_in("the letter on a jack", "J"),
}
# The German pack has only ever had these.
_GERMAN_INDICES = {Rank.ACE: "A", Rank.KING: "K", Rank.QUEEN: "O", Rank.JACK: "U"}
FOOL = 22


def suit_word(suit: Suit, pack: Pack) -> str:
    return (pack is Pack.GERMAN and _GERMAN_SUITS.get(suit)) or _SUITS[suit]


def rank_word(rank: Rank, pack: Pack) -> str:
    return (pack is Pack.GERMAN and _GERMAN_RANKS.get(rank)) or _RANKS[rank]


def index(rank: Rank, pack: Pack) -> str:
    return (_GERMAN_INDICES if pack is Pack.GERMAN else _INDICES).get(rank, rank.corner)


def letters(pack: Pack) -> tuple[tuple[Rank, str], ...]:
    """The ranks whose `index` depends on the language or the pack, each with it."""
    return tuple((rank, index(rank, pack)) for rank in _INDICES)


def card_text(card: Card, pack: Pack) -> str:
    """A card where there is no picture of it."""
    if card.rank is Rank.JOKER:
        return say("Joker")
    if card.rank is Rank.TRUMP:
        if card.number == FOOL:
            return say_in("Tarok's highest trump", "Fool")
        if pack is Pack.WORDS:
            return say("trump {n}", n=card.number)
        return say_in("a Tarok trump, in short", "T{n}", n=card.number)
    if pack is Pack.WORDS:
        return say("{rank} of {suit}", rank=_RANKS[card.rank], suit=_SUITS[card.suit])
    if pack is Pack.GERMAN:
        return joined(" ", [index(card.rank, pack), suit_word(card.suit, pack)])
    # Drawn as emoji, ♠ and ♣ would be black on a dark theme. The selector asks for letters.
    selector = "\N{VARIATION SELECTOR-15}" * (card.suit in (Suit.SPADES, Suit.CLUBS))
    return joined("", [index(card.rank, pack), SYMBOLS[card.suit], selector])
