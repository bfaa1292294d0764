"""The parts of the picture that Hearts and Spades share."""

from bot.draw.layout import Cards, LastTrick, Place, Plate, Shown
from bot.host import pictures
from bot.host.whist.controls import sorted_cards
from bot.host.whist.lines import WhistScene
from games.words import say_in

WON = say_in("a trick", "Won")


def place(scene: WhistScene, seat: int, plate: Plate, call: str = "") -> Place:
    """A seat during the play of the cards, or after it."""
    view = scene.view
    is_to_play = seat == view.turn and not scene.over
    return Place(
        plate,
        pictures.hand(scene, seat, view.hand, view.hand_sizes[seat], sorted_cards),
        played=_played(scene, seat),
        is_awaited=is_to_play and bool(view.laid or not view.tricks),
        call=call,
    )


def has_just_won(scene: WhistScene, seat: int) -> bool:
    """Whether the seat took the trick that still lies in the middle."""
    view = scene.view
    return not view.laid and view.last_trick is not None and view.last_trick.winner == seat


def last_trick(scene: WhistScene) -> LastTrick | None:
    """The last trick, once the next lead or the deal's count has taken the middle."""
    view = scene.view
    return pictures.last_trick(scene, view.last_trick) if view.laid or not view.in_play else None


def _played(scene: WhistScene, seat: int) -> Cards:
    """A finished trick lies there until the next is led, with only the winning card bright."""
    view = scene.view
    if view.laid or view.last_trick is None:
        return pictures.face_up(filter(None, [view.laid_by(seat)]))
    return (Shown(view.last_trick.card_of(seat), is_dimmed=seat != view.last_trick.winner),)
