"""How each preset lays the pack out."""

from dataclasses import dataclass
from itertools import islice
from random import Random

from games.cards import Hand, Suit, of_suit, read_cards, shuffled, spell
from games.deals import Layout, check_from_pack, check_size, read_hands, read_leader
from games.errors import BadDeal
from games.rules.tarok.pack import PACK
from games.rules.tarok.tableau import Pile, Tableau
from games.tricks import TrickPlay


@dataclass(frozen=True, slots=True)
class Dealing:
    hand: int
    piles: int
    depth: int
    needs_a_trump: bool

    def shuffle(self, leader: int, rng: Random) -> Layout:
        while True:
            cards = iter(shuffled(PACK, rng))
            hands = [tuple(islice(cards, self.hand)) for _ in (0, 1)]
            if not any(map(self._is_void, hands)):
                break
        piles = [[spell(islice(cards, self.depth)) for _ in range(self.piles)] for _ in (0, 1)]
        return {"hands": [spell(hand) for hand in hands], "piles": piles, "leader": leader}

    def read(self, layout: Layout, leader: int | None) -> Tableau:
        """The cards as dealt, with no pile turned. Raises `BadDeal`."""
        hands, piles = read_hands(layout, 2), self._read_piles(layout)
        for hand in hands:
            check_size(hand, self.hand, "A hand")
        check_from_pack([*hands, *(pile.down for row in piles for pile in row)], PACK)
        if any(map(self._is_void, hands)):
            raise BadDeal("A hand with no trump voids the deal, and a void deal is not recorded.")
        return Tableau(TrickPlay(hands, read_leader(layout, "leader", leader)), piles)

    def _is_void(self, hand: Hand) -> bool:
        return self.needs_a_trump and not of_suit(hand, Suit.TRUMPS)

    def _read_piles(self, layout: Layout) -> tuple[tuple[Pile, ...], ...]:
        match layout.get("piles"):
            case [list(first), list(second)] if len(first) == len(second) == self.piles:
                return tuple(tuple(map(self._read_pile, row)) for row in (first, second))
        raise BadDeal(f'A deal needs "piles": for each seat, a list of {self.piles} strings.')

    def _read_pile(self, text: object) -> Pile:
        cards = read_cards(text)
        check_size(cards, self.depth, "A pile")
        return Pile(None, cards)


DEALINGS = {
    "piles": Dealing(hand=7, piles=4, depth=5, needs_a_trump=False),
    "strohmandeln": Dealing(hand=15, piles=3, depth=4, needs_a_trump=True),
}
