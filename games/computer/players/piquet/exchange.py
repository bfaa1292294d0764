"""What to discard: by rule of thumb, or by imagining the draw and the opponent's hand."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import tanh
from random import Random

from games.cards import Hand, spell
from games.computer.players.piquet.masks import (
    BIT,
    Claim,
    Mask,
    cards_in,
    claims,
    mask_of,
    suits_of,
)
from games.computer.players.piquet.playout import lead_out
from games.rules.piquet.deal import HAND_SIZE, TALON_SIZE
from games.rules.piquet.holdings import RANKS, SET_RANKS
from games.rules.piquet.scoring import BONUS_AT, PIQUE, REPIQUE
from games.rules.piquet.view import View

HEIGHT_WORTH = (0, 0.2, 0.5, 1.2, 1.8, 2.6, 4, 7)
"""From the seven up to the ace."""
CAPOT_MARGIN = 52
"""Forty, and about a point for each trick."""
LOWEST_SET = RANKS.index(SET_RANKS[0])


def sparest_first(hand: Mask) -> list[Mask]:
    """A hand's cards, ending with those that do most for its tricks, point, runs and sets."""
    suits = suits_of(hand)
    worths = []
    for place, suit in enumerate(suits):
        for height, worth in _worths_in_suit(suit):
            if height >= LOWEST_SET:
                worth += (0, 0, 0.3, 2.5, 9)[sum(other >> height & 1 for other in suits)]
            worths.append((worth, 1 << (place * len(RANKS) + height)))
    return [card for _, card in sorted(worths)]


@cache
def _worths_in_suit(suit: Mask) -> list[tuple[int, float]]:
    def runs(cards: Mask) -> int:
        return claims(cards)[1][1]

    length = (0, 0, 0, 0.7, 2.8, 5, 7, 8, 8)[suit.bit_count()]
    return [
        (height, worth + length + (runs(suit) - runs(suit - (1 << height))) / 2)
        for height, worth in enumerate(HEIGHT_WORTH)
        if suit >> height & 1
    ]


def candidates(hand: Mask, most: int, *, may_stand: bool) -> dict[str, Mask]:
    """The exchanges that are worth a thought, each with its discards."""
    spare = sparest_first(hand)
    return {
        as_move(sum(cards)): sum(cards)
        for size in range(most, -1 if may_stand else 0, -1)
        for cards in combinations(spare[: _in_question(size, most)], size)
    }


def as_move(discards: Mask) -> str:
    return f"exchange {spell(cards_in(discards))}" if discards else "stand"


def _in_question(size: int, most: int) -> int:
    """Among how many of the sparest cards to choose. Leaving several behind is seldom right."""
    return max(size + 4, 9) if size >= most - 1 else size + 2


@dataclass(frozen=True, slots=True)
class Prospect:
    """How an imagined exchange turns out, if a certain number of cards are taken."""

    drawn: Mask
    opponent: Mask
    claims: tuple[Claim, ...]
    """The opponent's."""


def imagine(view: View, seat: int, sizes: list[int], rng: Random) -> dict[int, Prospect]:
    """One lie of the unseen cards, for each size of exchange. The opponent goes by thumb."""
    dealt, talon = _unseen(view, seat, rng)
    spare, prospects = sparest_first(sum(dealt)), {}
    for size in sizes:
        if seat == view.elder:
            mine, theirs = talon[:size], talon[size:]
        else:
            taken = TALON_SIZE - view.most_to_take[seat]
            mine, theirs = talon[taken : taken + size], talon[:taken]
        opponent = sum(spare[len(theirs) :]) + sum(theirs)
        prospects[size] = Prospect(sum(mine), opponent, claims(opponent))
    return prospects


def _unseen(view: View, seat: int, rng: Random) -> tuple[list[Mask], list[Mask]]:
    """The opponent's hand as dealt, and the talon."""
    known: Hand = view.blanche.cards if view.blanche and view.blanche.seat != seat else ()
    seen = mask_of(view.hand + known)
    rest = [card for card in BIT.values() if not card & seen]
    rng.shuffle(rest)
    return [BIT[card] for card in known] + rest[TALON_SIZE:], rest[:TALON_SIZE]


def margin(kept: Mask, prospect: Prospect, *, is_elder: bool) -> float:
    """By how much the deal is likely to be won."""
    hand = kept + prospect.drawn
    if is_elder:
        return elders_margin(hand, claims(hand), prospect.opponent, prospect.claims)
    return -elders_margin(prospect.opponent, prospect.claims, hand, claims(hand))


def elders_margin(
    elder: Mask, elders: tuple[Claim, ...], younger: Mask, youngers: tuple[Claim, ...]
) -> float:
    ahead = behind = bonus = 0
    for (merit, points), (rival, rivals_points) in zip(elders, youngers, strict=True):
        if merit > rival:
            ahead += points
        elif merit < rival:
            behind += rivals_points
        if ahead >= BONUS_AT and not behind:
            bonus = REPIQUE
        elif behind >= BONUS_AT and not ahead:
            bonus = -REPIQUE
    runs_off, stops = _top_tricks(elder, younger), _top_tricks(younger, elder)
    if not behind and not bonus and ahead + runs_off + 1 >= BONUS_AT:
        bonus = PIQUE
    # Elder's tricks over six. A least-squares fit to play-outs, good to about one trick.
    edge = 0.62 * runs_off - 0.21 * stops - 1.25
    in_play = 2 * edge + 10 * tanh(edge)
    if runs_off >= HAND_SIZE - 1:
        in_play = CAPOT_MARGIN
    elif stops == HAND_SIZE and not runs_off:
        in_play = -CAPOT_MARGIN
    return ahead - behind + bonus + in_play


def _top_tricks(hand: Mask, other: Mask) -> int:
    a, b, c, d = map(lead_out, suits_of(hand), suits_of(other))
    return a[0] + b[0] + c[0] + d[0]
