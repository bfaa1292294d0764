"""What the trick games' screens share: a hand of buttons, the trick, and a deal's reckoning."""

from collections.abc import Callable, Iterable

from bot.draw.screen import Button
from bot.draw.text import bold
from bot.draw.viewpoint import Viewpoint
from games.cards import Card, Hand, Suit
from games.tricks import Reckoning, Strength, Trick
from games.words import by_name, joined, say

# Dark and light suits take turns, so that neighbours are easy to tell apart.
SUIT_ORDER = (Suit.TRUMPS, Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
YOU = say("You")


def in_order(cards: Iterable[Card], strength: Strength, trumps: Suit | None = None) -> Hand:
    """As a player would hold them: trumps first, and each suit from the top."""

    def place(card: Card) -> tuple[bool, int, int]:
        return card.suit is not trumps, SUIT_ORDER.index(card.suit), -strength(card)

    return tuple(sorted(cards, key=place))


def card_buttons(
    scene: Viewpoint, cards: Iterable[Card], label: Callable[[Card], str] = lambda _: ""
) -> list[Button]:
    """One tap plays a card. On the viewer's turn, those that may not be played are disabled.

    While they wait none is, since a faded hand is hard to read.
    """
    return [
        scene.faces.button(
            scene.move(move), card, label(card), enabled=move in scene.legal or not scene.legal
        )
        for card in cards
        for move in [f"play {card.code}"]
    ]


def who(scene: Viewpoint, seat: int) -> str:
    """For a heading or a figure. In a sentence, use `scene.about`."""
    return YOU if seat == scene.seat else scene.names[seat]


def both(scene: Viewpoint, values: Iterable[object]) -> str:
    """A figure for each seat, the viewer's first, as in "You 34 · Bob 21"."""
    by_seat = [value if isinstance(value, str) else str(value) for value in values]
    order = scene.seat or 0, 1 - (scene.seat or 0)
    return by_name([who(scene, seat) for seat in order], (by_seat[seat] for seat in order), " · ")


def versus(scene: Viewpoint, game: str) -> str:
    """The title of a hand, as in "Piquet v Bob", or on the table only the game."""
    if scene.seat is None:
        return game
    return say("{game} v {name}", game=game, name=scene.names[1 - scene.seat])


def large_trick(scene: Viewpoint, lead: Card | None, last: Trick | None) -> str:
    """For a screen's `content`: the card led, or else the trick just won."""
    cards = (lead,) if lead else last.cards if last else ()
    return scene.faces.large(scene.faces.row(cards)) if cards else ""


def trick_log(scene: Viewpoint, tricks: Iterable[Trick]) -> list[str]:
    """A numbered line for each trick, with who won it."""
    return [
        joined(" ", [f"`{n}.`", last_trick_line(scene, each)]) for n, each in enumerate(tricks, 1)
    ]


def lead_line(scene: Viewpoint, leader: int, lead: Card | None) -> str:
    """Whose move it is, during the play."""
    if lead is None:
        return scene.about(leader, "▶ **Your turn to lead a card**", "**{name} to lead**")
    card, replier = scene.faces(lead), scene.names[1 - leader]
    if scene.seat == 1 - leader:
        return say("▶ {name} led {card}. **Your reply**", name=scene.names[leader], card=card)
    return scene.about(
        leader,
        "You led {card}. **{replier} to reply**",
        "{name} led {card}. **{replier} to reply**",
        card=card,
        replier=replier,
    )


def last_trick_line(scene: Viewpoint, trick: Trick | None) -> str:
    if trick is None:
        return say("No trick has been played yet.")
    cards = scene.faces.row(trick.cards)
    return scene.about(trick.winner, "You won {cards}", "{name} won {cards}", cards=cards)


def reckoning_lines(scene: Viewpoint, reckoning: Reckoning, heading: str) -> list[str]:
    """A deal's score, a line for each reason."""
    trick = [last_trick_line(scene, reckoning.last_trick)] if reckoning.last_trick else []
    return [bold(heading), *trick, *reckoning.told(who(scene, seat) for seat in (0, 1))]
