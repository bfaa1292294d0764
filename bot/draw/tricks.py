"""What the trick games' screens share: a hand of buttons, the trick, and a deal's reckoning."""

from collections.abc import Callable, Iterable, Sequence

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


def seats_in_order(scene: Viewpoint) -> list[int]:
    """Every seat in the order of play, from the viewer's."""
    count = len(scene.names)
    return [((scene.seat or 0) + step) % count for step in range(count)]


def both(scene: Viewpoint, values: Iterable[object]) -> str:
    """A figure for each seat, the viewer's first, as in "You 34 · Bob 21"."""
    by_seat = [value if isinstance(value, str) else str(value) for value in values]
    order = seats_in_order(scene)
    return by_name([who(scene, seat) for seat in order], (by_seat[seat] for seat in order), " · ")


def versus(scene: Viewpoint, game: str) -> str:
    """The title of a hand, as in "Piquet v Bob", or on the table or in a group only the game."""
    if scene.seat is None or len(scene.names) > 2:
        return game
    return say("{game} v {name}", game=game, name=scene.names[1 - scene.seat])


def large_trick(scene: Viewpoint, lead: Card | None, last: Trick | None, *replies: Card) -> str:
    """For a screen's `content`: the trick in play, or else the one just won."""
    cards = (lead, *replies) if lead else last.cards if last else ()
    return scene.faces.large(scene.faces.row(cards)) if cards else ""


def laid_line(scene: Viewpoint, leader: int, laid: Hand) -> str:
    """The trick in play, each card with who played it."""
    names = [who(scene, (leader + step) % len(scene.names)) for step in range(len(laid))]
    cards = by_name(names, map(scene.faces, laid), " · ")
    return say("This trick: {cards}", cards=cards) if laid else ""


def trick_log(scene: Viewpoint, tricks: Iterable[Trick]) -> list[str]:
    """A numbered line for each trick, with who won it."""
    return [
        joined(" ", [f"`{n}.`", last_trick_line(scene, each)]) for n, each in enumerate(tricks, 1)
    ]


def lead_line(scene: Viewpoint, leader: int, lead: Card | None) -> str:
    """Whose move it is, with no card led or in a game for two."""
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


def reckoning_lines(
    scene: Viewpoint, reckoning: Reckoning, heading: str, sides: Sequence[str] = ()
) -> list[str]:
    """A deal's score, a line for each reason. `sides` are the names of any partnerships."""
    names = sides or [who(scene, seat) for seat in range(len(scene.names))]
    trick = [last_trick_line(scene, reckoning.last_trick)] if reckoning.last_trick else []
    return [bold(heading), *trick, *reckoning.told(names)]
