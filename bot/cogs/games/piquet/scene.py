"""What Piquet's screens work out from a scene: the viewer's ticks, and what is still news."""

from typing import TypeAlias

from bot.draw.tricks import in_order
from bot.host.scene import Scene
from games.cards import Hand
from games.rules.piquet.deal import TALON_SIZE, Phase
from games.rules.piquet.holdings import strength
from games.rules.piquet.options import Options
from games.rules.piquet.scoring import Kind, Score
from games.rules.piquet.view import View

PiquetScene: TypeAlias = Scene[Options, View]


def sorted_cards(cards: Hand) -> Hand:
    return in_order(cards, strength)


def seats_from_viewer(scene: PiquetScene) -> tuple[int, int]:
    return scene.near_seat, 1 - scene.near_seat


def is_choosing(scene: PiquetScene) -> bool:
    """Whether the viewer has yet to exchange. Younger may tick cards while waiting for elder."""
    view = scene.view
    return (
        scene.seat is not None and view.phase is Phase.EXCHANGE and view.taken[scene.seat] is None
    )


def picked(scene: PiquetScene) -> Hand:
    return sorted_cards(tuple(card for card in scene.view.hand if card.code in scene.picks))


def talon_size(view: View) -> int:
    return TALON_SIZE - sum(filter(None, view.taken))


def cards_played(scene: PiquetScene) -> int:
    """How many cards the viewer has played in this deal. A spectator keeps pace with elder."""
    return len(scene.view.played_by(_paced_seat(scene)))


def are_calls_news(scene: PiquetScene) -> bool:
    """Younger's calls are shown only with the first lead, so elder has them for a move more."""
    return scene.view.phase in (Phase.DECLARE, Phase.PLAY) and _is_news(scene, lead_number=1)


def recent_bonus(scene: PiquetScene) -> Score | None:
    """A pique or repique that the viewer has not played a card since."""
    scores = scene.view.tally.scores
    for place, score in enumerate(scores):
        if score.kind is Kind.BONUS:
            leads = sum(each.kind is Kind.LEAD for each in scores[:place])
            return score if _is_news(scene, lead_number=max(1, leads)) else None
    return None


def _is_news(scene: PiquetScene, lead_number: int) -> bool:
    """Whether the viewer has played no card since elder led to this trick, counting from 1."""
    return cards_played(scene) < lead_number + (_paced_seat(scene) == scene.view.elder)


def _paced_seat(scene: PiquetScene) -> int:
    return scene.view.elder if scene.seat is None else scene.seat
