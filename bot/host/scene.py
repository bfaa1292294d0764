"""What a game's cog is given to draw from: one viewer's view, and never the state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from bot import ids
from bot.draw.faces import Faces
from bot.draw.screen import BLUE, Button
from bot.draw.text import seat_labels, seat_names
from bot.table.reading import position_shown
from bot.table.snapshot import Snapshot
from db.values.matches import Controls, Match
from games.cards import Hand
from games.game import OptionsT, ViewT
from games.log import Race
from games.words import Blank, say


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
    left: Mapping[int, str] = field(default_factory=dict)
    """Each seat that has gone, with `RESIGN` or `TIMEOUT`."""
    is_paused: bool = False
    labels: Sequence[str] = ()
    """The names with no backslashes, for a picture or a button."""
    revealed: Mapping[int, Sequence[Hand]] = field(default_factory=dict)
    """In a replay or a puzzle, the hidden cards that may be shown, by seat, as `Game.held`."""
    near_seat: int = 0
    """Whom a picture has at the bottom: the viewer, if they are a player."""

    def about(self, seat: int, mine: str, theirs: str, /, **blanks: Blank) -> str:
        """As `say`, with one template for the viewer, and one with `{name}` for anyone else."""
        return say(mine if seat == self.seat else theirs, name=self.names[seat], **blanks)

    def move(self, move: str) -> str:
        """An id that makes `move`, in this position only. On a menu, the value is the move."""
        return ids.Play(self.match_id, self.version, move).id

    def tap(self, action: str) -> str:
        """An id that never changes, so that no redraw loses a click. `GameCog.aim` reads it."""
        return ids.QuickTap(self.match_id, action).id

    def pick(self, item: str) -> str:
        """An id that ticks `item`, one word, or unticks it if it is in `picks`."""
        kind = ids.Unpick if item in self.picks else ids.Pick
        return kind(self.match_id, self.version, item).id

    @property
    def more(self) -> Button:
        return Button(ids.More(self.match_id).id, say("More"))

    @property
    def details(self) -> Button:
        return Button(ids.Details(self.match_id).id, say("Details"))

    @property
    def my_hand(self) -> Button:
        return Button(ids.MyHand(self.match_id).id, say("My hand"), BLUE)

    @property
    def auto(self) -> Button:
        """Has the host make the moves of whoever presses it, in a game with no choices."""
        return Button(ids.Auto(self.match_id).id, say("Auto"))


def scene_of(snapshot: Snapshot, faces: Faces, seat: int | None) -> Scene[Any, Any]:
    """Build the scene that one seat may see, or for None a spectator."""
    match, log, position = snapshot.match, snapshot.log, position_shown(snapshot, seat)
    is_latest = position is snapshot.position
    return Scene(
        view=position.public_view if seat is None else position.view(seat),
        options=position.game.options,
        seat=seat,
        legal=() if seat is None or not match.is_unfinished else position.legal(seat),
        picks=() if seat is None else match.seats[seat].picks,
        names=_with_stand_ins(match, position.version, seat_names(match.seats)),
        faces=faces,
        over=not match.is_unfinished,
        races=log.races,
        cut=log.cut if is_latest else (),
        on_auto=[sitter.is_automatic for sitter in match.seats],
        controls=match.controls,
        match_id=match.id,
        version=position.version,
        left=log.left,
        is_paused=match.paused,
        labels=_with_stand_ins(match, position.version, seat_labels(match.seats)),
        near_seat=seat or 0,
    )


def _with_stand_ins(match: Match, version: int, names: Sequence[str]) -> list[str]:
    """The names, marked for each seat that the computer had taken over by this version."""
    return [
        say("{name} (bot)", name=name) if seat.is_taken_over_at(version) else name
        for seat, name in zip(match.seats, names, strict=True)
    ]
