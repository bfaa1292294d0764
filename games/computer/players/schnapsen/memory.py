"""What a seat can work out about the cards that it has not seen."""

from dataclasses import dataclass
from random import Random

from games.cards import Card, Hand, shuffled, without
from games.computer.players.schnapsen.pack import Pack
from games.computer.players.schnapsen.sketch import Guess
from games.rules.schnapsen.game import View
from games.rules.schnapsen.table import Exchange, Marriage
from games.tricks import Trick

# A player can pass over a marriage or the exchange, so such a guess is made rare, not impossible.
SECOND_GUESSES = 2


@dataclass(frozen=True, slots=True)
class Memory:
    pack: Pack
    view: View
    held: Hand
    """Certainly in the other hand."""
    possible: Hand
    """Either there or in the stock."""
    ruled_out: Hand = ()
    """Certainly in the stock."""
    passed_over: tuple[Hand, ...] = ()
    """Cards that the other seat would have announced at its latest lead, had it held them."""
    drawn_since: int = 0
    """How many unseen cards it has drawn since that lead."""

    @classmethod
    def of_cards_played(cls, pack: Pack, view: View) -> "Memory":
        """Which cards have gone, and nothing more."""
        gone = [card for trick in view.tricks for card in trick.cards]
        on_view = [*([view.lead] if view.lead else []), *([view.turn_up] if view.stock else [])]
        return cls(pack, view, (), without(pack.cards, *view.hand, *gone, *on_view))

    @classmethod
    def with_conclusions(cls, pack: Pack, view: View, seat: int) -> "Memory":
        other = 1 - seat
        held = view.shown[other]
        unseen = without(cls.of_cards_played(pack, view).possible, *held)
        strict = view.tricks[view.closing.after_tricks :] if view.closing else ()
        replies = [trick for trick in strict if trick.leader == seat]
        ruled_out = tuple(
            card for card in unseen if any(_rules_out(pack, trick, card) for trick in replies)
        )
        possible = without(unseen, *ruled_out)
        if (tricks := _latest_lead(view, other)) is None:
            return cls(pack, view, held, possible, ruled_out)
        draws = (pack.preset.stock_size - view.stock + 1) // 2
        passed_over = _passed_over(pack, view, tricks)
        return cls(pack, view, held, possible, ruled_out, passed_over, max(0, draws - tricks))

    @property
    def is_certain(self) -> bool:
        """Whether the other hand is known, and no card is still to be drawn."""
        in_stock = self.view.stock - len(self.ruled_out)
        return self.view.is_strict and in_stock in (0, len(self.possible))

    @property
    def certain_hand(self) -> Hand | None:
        """The other hand, if `is_certain`."""
        if not self.is_certain:
            return None
        return self.held + self.possible[self.view.stock - len(self.ruled_out) :]

    def guess(self, rng: Random) -> Guess:
        in_stock = self.view.stock - len(self.ruled_out)
        for _ in range(1 + SECOND_GUESSES):
            cards = shuffled(self.possible, rng)
            at_the_lead = {*self.held, *cards[in_stock + self.drawn_since :]}
            if not any(map(at_the_lead.issuperset, self.passed_over)):
                break
        stock = () if self.view.is_strict else cards[:in_stock]
        return Guess(self.pack.in_order(self.held + cards[in_stock:]), stock)


def _rules_out(pack: Pack, trick: Trick, card: Card) -> bool:
    """Whether a strict reply would have been forbidden to a seat that also held `card`."""
    return trick.reply not in pack.allowed((trick.reply, card), trick.lead)


def _latest_lead(view: View, seat: int) -> int | None:
    """How many tricks came before the latest one that `seat` led to."""
    leaders = [*(trick.leader for trick in view.tricks), *([view.leader] if view.lead else [])]
    return max((tricks for tricks, leader in enumerate(leaders) if leader == seat), default=None)


def _passed_over(pack: Pack, view: View, tricks: int) -> tuple[Hand, ...]:
    """What might have been announced with the lead after that many tricks, and was not."""
    preset = pack.preset
    was_open = view.closing is None or tricks <= view.closing.after_tricks
    was_last_card = preset.stock_size - 2 * tricks == 1
    could_marry = was_open or preset.marriage_when_strict
    could_exchange = was_open and (preset.uses_last_stock_card or not was_last_card)
    if not tricks:
        could_marry &= preset.marriage_on_first_lead
        could_exchange &= preset.exchange_on_first_lead
    made = {type(made) for made in view.announcements if made.after_tricks == tricks}
    couples = pack.partner.items() if could_marry and Marriage not in made else ()
    lowest = [(pack.lowest_trump,)] if could_exchange and Exchange not in made else []
    return (*couples, *lowest)
