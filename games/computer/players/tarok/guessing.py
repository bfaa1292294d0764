"""Guessing where the hidden cards lie, in keeping with all that a seat has seen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from random import Random

from games.cards import Suit
from games.computer.bits import Cards, each
from games.computer.players.tarok.cardsets import BIT, EVERY_CARD, KINGS, SUIT, TRUMPS, set_of
from games.rules.tarok.game import PileView, View


@dataclass(frozen=True, slots=True)
class World:
    """One way that the cards may lie."""

    mine: Cards
    theirs: Cards
    """The cards that each seat can play now."""
    beneath: Mapping[Cards, Cards]
    """What becomes playable once a pile card has been played."""
    covers: Cards
    """The keys of `beneath`."""


def ruled_out(view: View, rival: int) -> list[Cards]:
    """For each unseen card in the rival's hand, what it cannot be. The most is ruled out first.

    A failure to follow tells of the hand as it was then, not of bottom cards that came later.
    """
    side = view.sides[rival]
    arrivals = [p.after_tricks for p in view.pickups if p.seat == rival and not p.shown]
    unseen = side.held - len(side.shown)
    held_since = ([0] * unseen + arrivals)[len(arrivals) :]
    barred = [0] * unseen
    for number, trick in enumerate(view.tricks):
        if trick.leader != rival and trick.reply.suit is not trick.lead.suit:
            lacked = SUIT[BIT[trick.lead]] | (0 if trick.reply.suit is Suit.TRUMPS else TRUMPS)
            for place, since in enumerate(held_since):
                if since <= number:
                    barred[place] |= lacked
    return barred


class Guesser:
    def __init__(self, view: View, seat: int, blind_bottoms: bool, rng: Random) -> None:
        self._rng, self._blind_bottoms = rng, blind_bottoms
        mine, theirs = view.sides[seat], view.sides[1 - seat]
        self._piles = mine.piles, theirs.piles
        self._known = set_of(view.hand + mine.face_up), set_of(theirs.shown + theirs.face_up)
        self.lead = BIT[view.lead] if view.lead else 0
        played = set_of(card for trick in view.tricks for card in trick.cards)
        self._unseen = list(each(EVERY_CARD - played - self.lead - sum(self._known)))
        self._ruled_out = ruled_out(view, 1 - seat)

    @property
    def is_certain(self) -> bool:
        """Whether the unseen cards can lie in only one way."""
        return len(self._unseen) <= max(1, len(self._ruled_out))

    def imagine(self) -> World:
        unseen = self._rng.sample(self._unseen, len(self._unseen))
        playable = list(self._known)
        for barred in self._ruled_out:
            card = next(card for card in unseen if not card & barred)
            unseen.remove(card)
            playable[1] |= card
        if any(self._ruled_out):
            # The cards that were passed over have gathered at the front.
            self._rng.shuffle(unseen)
        rest = iter(unseen)
        beneath: dict[Cards, Cards] = {}
        for owner, piles in enumerate(self._piles):
            for pile in piles:
                playable[owner] |= self._stack(pile, rest, beneath)
        return World(playable[0], playable[1], beneath, sum(beneath))

    def _stack(self, pile: PileView, rest: Iterator[Cards], beneath: dict[Cards, Cards]) -> Cards:
        """Fill a pile from the bottom. Returns what it gives up at once, as after the bidding."""
        freed = 0
        for card in islice(rest, pile.down):
            if card & (TRUMPS | KINGS) or (self._blind_bottoms and not freed):
                freed |= card
                continue
            if freed:
                beneath[card] = freed
            freed = card
        # A pile with cards but none face up has just been led from, or has yet to be turned.
        if freed and (top := BIT[pile.up] if pile.up else self.lead):
            beneath[top] = freed
            return 0
        return freed
