"""The play of one deal: the upcard, drawing, discarding and knocking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from games.cards import Card, Hand, without
from games.game import with_item
from games.rules.gin.melds import deadwood
from games.words import say

HAND_SIZE = 10
STOCK_SIZE = 31
LAST_STOCK = 2
"""The cards that are never drawn."""
USUAL_LIMIT = 10


class Verb(StrEnum):
    PASS = "pass"
    TAKE = "take"
    DRAW = "draw"
    DISCARD = "discard"
    KNOCK = "knock"


class Phase(Enum):
    """What the seat on turn has to do."""

    TAKE_OR_PASS = auto()
    MUST_DRAW = auto()
    DRAW_OR_TAKE = auto()
    DISCARD = auto()


@dataclass(frozen=True, slots=True)
class Action:
    """A move, as everyone saw it."""

    seat: int
    verb: Verb
    card: Card
    """The card taken, discarded or knocked with. For a pass or a draw, the top discard."""


def phase_after(actions: Sequence[Action]) -> Phase:
    if not actions or actions[-1].verb is Verb.PASS:
        return Phase.TAKE_OR_PASS if len(actions) < 2 else Phase.MUST_DRAW
    return Phase.DISCARD if actions[-1].verb in (Verb.DRAW, Verb.TAKE) else Phase.DRAW_OR_TAKE


def just_taken(actions: Sequence[Action]) -> Card | None:
    """The card that the seat on turn took from the discards, and so may not throw back."""
    return actions[-1].card if actions and actions[-1].verb is Verb.TAKE else None


@dataclass(frozen=True, slots=True)
class Table:
    """A `why_not` method gives the rule that forbids something to the seat on turn, or None."""

    hands: tuple[Hand, ...] = ((), ())
    """Each with its newest card last."""
    stock: Hand = ()
    discards: Hand = ()
    turn: int = 0
    limit: int = USUAL_LIMIT
    """The most deadwood with which a seat may knock."""
    actions: tuple[Action, ...] = ()

    @property
    def hand(self) -> Hand:
        """The hand of the seat on turn."""
        return self.hands[self.turn]

    @property
    def phase(self) -> Phase:
        return phase_after(self.actions)

    def taken_by(self, seat: int) -> Hand:
        """The cards that a seat took from the discards, and still holds."""
        taken = {each.card for each in self.actions if each.verb is Verb.TAKE}
        return tuple(card for card in self.hands[seat] if card in taken)

    def why_not_pass(self) -> str | None:
        if self.phase is not Phase.TAKE_OR_PASS:
            return say("You may pass only the deal's first face-up card.")
        return None

    def why_not_take(self) -> str | None:
        if self.phase is Phase.MUST_DRAW:
            return say("You both passed that card, so you must draw.")
        return self._why_not_another_card()

    def why_not_draw(self) -> str | None:
        if self.phase is Phase.TAKE_OR_PASS:
            return say("Take the face-up card or pass. Nobody draws until you have both passed.")
        return self._why_not_another_card()

    def why_not_discard(self, card: Card) -> str | None:
        if self.phase is not Phase.DISCARD:
            return say("Pick up a card first, and then discard.")
        if card is just_taken(self.actions):
            return say("You may not discard the card that you have just taken.")
        return None

    def why_not_knock(self, card: Card) -> str | None:
        if reason := self.why_not_discard(card):
            return reason
        if (left := deadwood(without(self.hand, card))) > self.limit:
            return say(
                "That leaves {n} deadwood. To knock, you may have {limit} at most.",
                n=left,
                limit=self.limit,
            )
        return None

    def _why_not_another_card(self) -> str | None:
        if self.phase is Phase.DISCARD:
            return say("You have your card for this turn. Now discard one.")
        return None

    def after_pass(self) -> Table:
        return replace(self._after(Verb.PASS, self.discards[0], self.hand), turn=1 - self.turn)

    def after_take(self) -> Table:
        top = self.discards[0]
        return replace(self._after(Verb.TAKE, top, (*self.hand, top)), discards=self.discards[1:])

    def after_draw(self) -> Table:
        table = self._after(Verb.DRAW, self.discards[0], (*self.hand, self.stock[0]))
        return replace(table, stock=self.stock[1:])

    def after_discard(self, card: Card, verb: Verb = Verb.DISCARD) -> Table:
        table = self._after(verb, card, without(self.hand, card))
        return replace(table, discards=(card, *self.discards), turn=1 - self.turn)

    def _after(self, verb: Verb, card: Card, hand: Hand) -> Table:
        actions = (*self.actions, Action(self.turn, verb, card))
        return replace(self, hands=with_item(self.hands, self.turn, hand), actions=actions)
