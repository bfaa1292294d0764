"""What a game's cog is given to draw from: one viewer's view, and never the state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.draw.faces import Faces
from bot.draw.screen import BLUE, Button
from bot.host.ids import Verb, control
from db.matches import Controls
from games.cards import Hand
from games.game import OptionsT, ViewT
from games.log import Race


@dataclass(frozen=True, slots=True)
class Scene(Generic[OptionsT, ViewT]):
    view: ViewT
    options: OptionsT
    seat: int | None
    """The viewer, or None on the public table."""
    legal: Sequence[str]
    """The viewer's moves."""
    picks: Sequence[str]
    """What the viewer has ticked with `pick`. Their next move clears it."""
    names: Sequence[str]
    """Safe in a title, lines or content. A label or a footer would show their backslashes."""
    faces: Faces
    over: bool
    """If so it is nobody's move. The host adds the result, and replaces the controls."""
    races: Mapping[str, Race]
    """How the latest move for each prize was won."""
    cut: Hand
    """Each seat's card in the cut for this deal, if there was one."""
    on_auto: Sequence[bool]
    controls: Controls
    match_id: int
    version: int

    def move(self, move: str) -> str:
        """An id that makes `move`, in this position only. On a menu, the value is the move."""
        return control(self.match_id, Verb.MOVE, self.version, move)

    def tap(self, action: str) -> str:
        """An id that never changes, so that no redraw loses a click. `GameCog.aim` reads it."""
        return control(self.match_id, Verb.TAP, action)

    def pick(self, item: str) -> str:
        """An id that ticks `item`, one word, or unticks it if it is in `picks`."""
        verb = Verb.UNPICK if item in self.picks else Verb.PICK
        return control(self.match_id, verb, self.version, item)

    @property
    def more(self) -> Button:
        return Button(control(self.match_id, Verb.MORE), "More")

    @property
    def my_hand(self) -> Button:
        return Button(control(self.match_id, Verb.HAND), "My hand", BLUE)

    @property
    def auto(self) -> Button:
        """Has the host make the moves of whoever presses it, in a game with no choices."""
        return Button(control(self.match_id, Verb.AUTO), "Auto")
