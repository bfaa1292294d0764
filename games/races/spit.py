"""What a tap means in Spit, given that the table may have changed since it was drawn."""

from games.errors import IllegalMove
from games.races.taps import LOCKED_OUT, TOO_LATE, Automatic, Misfit, Sight
from games.rules.spit.view import PILE_NAMES, View
from games.words import say

NOT_YOUR_CARD = (say("Use the blue buttons."), say("Use the green buttons."))


def slot_action(seat: int, slot: int) -> str:
    return f"slot {seat} {slot}"


def prize_name(view: View, pile: int, size: int) -> str:
    """A pile at one height in one round, so that an old margin is never taken for a new one."""
    return f"{PILE_NAMES[pile]}-{view.rounds}-{size}"


def aim(sight: Sight[View], seat: int, action: str) -> str:
    """People tap slots and piles. The computer and the host send whole moves."""
    if sight.seen.rounds != sight.now.rounds:
        raise IllegalMove(say("That round is over."))
    match action.split():
        case ["slot", owner, _] if int(owner) != seat:
            raise IllegalMove(NOT_YOUR_CARD[seat])
        case ["slot", _, slot]:
            _check_shown(sight, seat, int(slot))
            return _slot_move(sight, seat, int(slot))
        case ["play" | "move", slot, _]:
            _check_shown(sight, seat, int(slot))
        case _ if sight.seen != sight.now:
            raise IllegalMove(TOO_LATE)
    return action


def contested_pile(view: View, seat: int, action: str) -> int | None:
    """The pile that a tap is headed for, if the other seat could play on it too."""
    match action.split():
        case ["slot", owner, slot] if int(owner) == seat:
            piles = view.piles_for(seat, int(slot))[:1]
        case ["play", _, pile]:
            piles = [int(pile)]
        case _:
            return None
    return next((pile for pile in piles if view.can_play_on(1 - seat, pile)), None)


def _check_shown(sight: Sight[View], seat: int, slot: int) -> None:
    card = sight.now.rows[seat].tops[slot]
    if card is None:
        raise IllegalMove(say("That card has gone."))
    if card is not sight.seen.rows[seat].tops[slot]:
        raise IllegalMove(say("New card: look first."))


def _slot_move(sight: Sight[View], seat: int, slot: int) -> str:
    now, earlier = sight.now, (sight.seen, *sight.lately)
    card, moves = now.rows[seat].tops[slot], now.moves_from(seat, slot)
    if now.chooser is not None:
        raise IllegalMove(say("Play has stopped."))
    # A card that was meant for a pile should not end up in a gap instead.
    missed_its_pile = not now.piles_for(seat, slot) and any(
        view.rows[seat].tops[slot] is card and view.piles_for(seat, slot) for view in earlier
    )
    if moves and not missed_its_pile:
        return moves[0]
    if any(view.moves_from(seat, slot) for view in earlier):
        raise IllegalMove(TOO_LATE)
    raise Misfit(LOCKED_OUT)


def prize(view: View, seat: int, action: str) -> str | None:
    pile = contested_pile(view, seat, action)
    return None if pile is None else prize_name(view, pile, view.pile_sizes[pile])


def automatic(view: View) -> Automatic | None:
    # Logged for the other seat, it would change which of the two has been idle longer.
    return Automatic(view.last_mover, "spit", countdown(view)) if view.is_stuck else None


def countdown(view: View) -> int:
    """Seconds until a stuck table spits. A new round has a whole layout to be read first."""
    return 2 if any(view.piles) else 4
