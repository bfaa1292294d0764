"""Who is at the table. At a party of three or more, one who walks off must not stall the rest."""

from db.values.matches import Match
from games.position import Position

IDLE_TURNS = 5
"""How many turns in a row are played for someone. At the next, their clock runs out quickly."""
IDLE_SECONDS = 6
KNOWN_IDLE_SECONDS = 3
FIRST_MOVE_SECONDS = 20


def is_party(match: Match) -> bool:
    return len(match.seats) > 2


def has_open_rematch(match: Match) -> bool:
    """Whether its rematch is a table that anyone may join."""
    return (is_party(match) and not match.is_solo) or match.is_party_rematch


def seconds_to_idle(match: Match, seat: int, *, is_first_move: bool) -> float | None:
    """How long to wait before playing a person's turn for them, or None if that is not done."""
    turns = match.seats[seat].idle_turns
    if not is_party(match) or turns >= IDLE_TURNS:
        return None
    return FIRST_MOVE_SECONDS if is_first_move else KNOWN_IDLE_SECONDS if turns else IDLE_SECONDS


def on_last_chance(match: Match, position: Position) -> list[int]:
    """The awaited seats whose turns are no longer played for them."""
    idle = [number for number, seat in enumerate(match.seats) if seat.idle_turns >= IDLE_TURNS]
    return [number for number in idle if number in position.awaited]


def is_present(match: Match, position: Position, seat: int) -> bool:
    """Whether to count on an answer from this seat.

    At a party, someone on Auto or with no cards has no turn by which their absence would show.
    """
    sitter = match.seats[seat]
    if sitter.level or not is_party(match):
        return sitter.level is None
    has_turns = not sitter.is_automatic and not position.game.is_sidelined(position.state, seat)
    return has_turns and sitter.ready and not (sitter.idle_turns or sitter.has_missed_turn)


def seen(match: Match, seat: int) -> Match:
    """The match, once this seat's player has pressed something."""
    sitter = match.seats[seat]
    is_news = sitter.idle_turns or not sitter.ready
    return match.with_seat(seat, idle_turns=0, ready=True) if is_news else match


def played_for(match: Match, seat: int, last_mover: int | None) -> Match:
    """The match, once a move has been made for this seat. A run of moves is one turn."""
    turns = match.seats[seat].idle_turns
    return match if turns and last_mover == seat else match.with_seat(seat, idle_turns=turns + 1)
