"""The cards in play, as far as the viewer can see them."""

from typing import TypeAlias

from bot.host.scene import Scene
from games.cards import Card, Hand
from games.rules.biddingwar import Options, Verdict, View, worth

BiddingScene: TypeAlias = Scene[Options, View]

HIGHEST_WORTH = 10


def at_stake(scene: BiddingScene, seat: int) -> tuple[Card | None, ...]:
    """A seat's cards that count towards the sum, with None for one that is face down."""
    cards = scene.view.on_table[seat]
    if seat in scene.revealed:
        cards = scene.revealed[seat][0][: len(cards)]
    return cards[1:] or cards


def left_in_the_middle(scene: BiddingScene) -> Verdict | None:
    """A finished battle lies there until the next guess, but not for whoever must make that."""
    view = scene.view
    return None if view.battle.guesses or scene.legal else view.last


def tied_cards(view: View) -> Hand:
    """In a war, the two cards that started it."""
    return tuple(cards[0] for cards in view.on_table if cards[0])


def possible_sums(scene: BiddingScene) -> range:
    cards = at_stake(scene, 0) + at_stake(scene, 1)
    known, unknown = worth(filter(None, cards)), cards.count(None)
    return range(known + unknown, known + HIGHEST_WORTH * unknown + 1)
