"""A way to 66 that no defence can stop, as a player would count it out."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.cards import SUITS, Card, Hand, Suit, without
from games.computer.players.schnapsen.memory import Memory
from games.computer.players.schnapsen.pack import Pack, less
from games.rules.schnapsen.presets import GOAL, couple, marriage_points


@dataclass(frozen=True, slots=True)
class SureLine:
    leads: Hand
    """Each wins its trick."""
    marriage: Suit | None
    """Announced after those leads."""
    points: int
    is_exact: bool
    """False if the opponent's replies may add more."""


def sure_line(memory: Memory, seat: int, verb: str, card: Card | None) -> SureLine | None:
    """The shortest that begins with this move. If the move is a lead, it is the first of them."""
    pack, view = memory.pack, memory.view
    hand, points = view.hand, view.points[seat]
    has_trick = any(trick.winner == seat for trick in view.tricks)
    if points >= GOAL or not (card or verb == "close"):
        return None
    starts: list[Hand] = [()]
    if card and view.lead:
        if card not in pack.beaters[view.lead]:
            return None
        hand, has_trick = less(hand, card), True
        points += pack.points[view.lead] + pack.points[card]
    elif card:
        points += pack.marriage(hand, card) if verb == "marry" else 0
        starts = [() if has_trick and points >= GOAL else (card,)]
    is_strict = view.is_strict or verb == "close"
    while starts:
        sure = {leads: added for leads in starts if (added := _added(memory, leads, is_strict))}
        for leads, added in sure.items():
            total = points + sum(map(pack.points.__getitem__, leads)) + min(added)
            is_open = not is_strict and view.stock > 2 * (len(leads) + bool(view.lead))
            may_marry = is_open or pack.preset.marriage_when_strict
            for suit, more in _endings(pack, without(hand, *leads) if may_marry else ()):
                if total + more >= GOAL and (has_trick or leads):
                    return SureLine(leads, suit, total + more, len(added) == 1)
        starts = [(*leads, each) for leads in sure for each in pack.in_order(without(hand, *leads))]
    return None


def _endings(pack: Pack, hand: Hand) -> Iterator[tuple[Suit | None, int]]:
    """No marriage, and then each that the hand holds, with its points."""
    yield None, 0
    for suit in SUITS:
        if set(couple(suit)) <= set(hand):
            yield suit, marriage_points(suit, pack.trumps)


def _added(memory: Memory, leads: Hand, is_strict: bool) -> set[int]:
    """What the replies may add, the least among it. Empty if one of them may win."""
    pack, view = memory.pack, memory.view
    if (theirs := memory.certain_hand) is not None:
        return _added_from(pack, theirs, leads)
    pool = (*memory.held, *memory.possible, *[view.turn_up] * (not is_strict))
    trumps = len(pack.all_trumps.intersection(pool))
    for lead in leads:
        is_trump = lead in pack.all_trumps
        if not pack.above[lead].isdisjoint(pool) or (trumps > 0 and not is_trump):
            return set()
        trumps -= is_trump and is_strict
    points = sorted(map(pack.points.__getitem__, pool))
    return {sum(points[: len(leads)]), sum(points[::-1][: len(leads)])}


def _added_from(pack: Pack, theirs: Hand, leads: Hand) -> set[int]:
    ways = {(theirs, 0)}
    for lead in leads:
        replies = [(hand, n, reply) for hand, n in ways for reply in pack.allowed(hand, lead)]
        if any(reply in pack.beaters[lead] for *_, reply in replies):
            return set()
        ways = {(less(hand, reply), n + pack.points[reply]) for hand, n, reply in replies}
    return {n for _, n in ways}
