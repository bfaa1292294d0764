"""What a seat can work out about the cards that it has not seen."""

from dataclasses import dataclass
from random import Random

from games.cards import Card, Hand, shuffled, without
from games.computer.players.schnapsen.pack import Pack
from games.computer.players.schnapsen.sketch import Guess
from games.rules.schnapsen import View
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
        return cls(pack, view, held, possible, ruled_out, *_passed_over(pack, view, other))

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


def _passed_over(pack: Pack, view: View, other: int) -> tuple[tuple[Hand, ...], int]:
    leaders = [*(trick.leader for trick in view.tricks), *([view.leader] if view.lead else [])]
    if other not in leaders:
        return (), 0
    preset, closing = pack.preset, view.closing
    latest = max(number for number, leader in enumerate(leaders) if leader == other)
    made = {type(made) for made in view.announcements if made.after_tricks == latest}
    draws = (preset.stock_size - view.stock + 1) // 2
    was_open = closing is None or latest <= closing.after_tricks
    passed: list[Hand] = []
    may_marry = (latest or preset.marriage_on_first_lead) and (
        was_open or preset.marriage_when_strict
    )
    if may_marry and Marriage not in made:
        passed += pack.partner.items()
    was_last_card = preset.stock_size - 2 * latest == 1
    may_exchange = (latest or preset.exchange_on_first_lead) and (
        preset.uses_last_stock_card or not was_last_card
    )
    if was_open and may_exchange and Exchange not in made:
        passed.append((pack.lowest_trump,))
    return tuple(passed), max(0, draws - latest)
