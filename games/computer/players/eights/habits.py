"""How much the hard player likes each move: a weighted sum of what the move leads to."""

from dataclasses import dataclass
from math import inf

from games.cards import Rank
from games.computer.players.eights.cardsets import EIGHTS, TWOS
from games.computer.players.eights.memory import Memory
from games.computer.players.eights.prospect import Prospect, read_play
from games.rules.eights.options import points_of

NEARLY_OUT = 2
"""Once a rival has so few cards, an eight is too dear to keep by drawing."""


@dataclass(frozen=True, slots=True)
class Weights:
    """Fitted by self-play. Those ending `_near` are divided by the cards that a rival has left."""

    keeping_an_eight: float
    """The worth of a draw or a pass, when only eights fit."""
    eight: float
    eight_near: float
    spare_eight: float
    only_eights_left: float
    run: float
    own_share: float
    unseen_share: float
    each_suit_left: float
    split_pair: float
    each_point: float
    block: float
    block_near: float
    two: float
    two_near: float
    two_answered: float
    two_followed: float
    queen_near: float
    queen_unfollowed: float
    ace_near: float


FOR_TWO = Weights(
    keeping_an_eight=-27,
    eight=-35,
    eight_near=35,
    spare_eight=13,
    only_eights_left=2,
    run=10,
    own_share=14,
    unseen_share=-22,
    each_suit_left=-9,
    split_pair=-7,
    each_point=0.26,
    block=6,
    block_near=30,
    two=-11,
    two_near=43,
    two_answered=-32,
    two_followed=6,
    queen_near=19,
    queen_unfollowed=-11,
    ace_near=0,
)
FOR_A_GROUP = Weights(
    keeping_an_eight=-22,
    eight=-38,
    eight_near=19,
    spare_eight=14,
    only_eights_left=20,
    run=14,
    own_share=12,
    unseen_share=-35,
    each_suit_left=1,
    split_pair=2,
    each_point=0.13,
    block=7,
    block_near=31,
    two=-3,
    two_near=34,
    two_answered=-34,
    two_followed=0,
    queen_near=11,
    queen_unfollowed=0,
    ace_near=36,
)


def taste(memory: Memory, move: str, *, has_actions: bool) -> float:
    view = memory.view
    weights = FOR_TWO if len(view.hand_sizes) == 2 else FOR_A_GROUP
    if (play := read_play(move)) is None:
        has_plain_card = any(card.rank is not Rank.EIGHT for card in view.fitting)
        is_late = memory.fewest_cards <= NEARLY_OUT
        return -inf if has_plain_card or is_late else weights.keeping_an_eight
    if len(view.hand) == 1:
        return inf
    prospect = Prospect(memory, has_actions, *play)
    return sum(part(prospect, weights) for part in (_for_the_rest, _for_the_card, _for_blocking))


def _for_the_rest(prospect: Prospect, weights: Weights) -> float:
    return (
        weights.only_eights_left * (not prospect.plain_rest)
        + weights.run * prospect.starts_a_run
        + weights.own_share * prospect.followers / prospect.rest.bit_count()
        + weights.each_suit_left * prospect.suits_left
        + weights.split_pair * prospect.splits_a_pair
    )


def _for_the_card(prospect: Prospect, weights: Weights) -> float:
    if prospect.card.rank is Rank.EIGHT:
        spare = weights.spare_eight * bool(prospect.rest & EIGHTS)
        return weights.eight + weights.eight_near / prospect.memory.fewest_cards + spare
    return weights.each_point * points_of(prospect.card) + _for_its_action(prospect, weights)


def _for_its_action(prospect: Prospect, weights: Weights) -> float:
    nearness = 1 / prospect.cards_of(prospect.neighbour)
    if prospect.acts_as(Rank.TWO):
        answered = 1 - prospect.memory.chance_of_none(prospect.neighbour, TWOS)
        return (
            weights.two
            + weights.two_near * nearness
            + weights.two_answered * answered
            + weights.two_followed * bool(prospect.plain_rest & prospect.answers)
        )
    if prospect.acts_as(Rank.QUEEN):
        unfollowed = weights.queen_unfollowed * (not prospect.rest & prospect.answers)
        return weights.queen_near * nearness + unfollowed
    if prospect.acts_as(Rank.ACE):
        return weights.ace_near * (nearness - 1 / prospect.cards_of(prospect.next_seat))
    return 0


def _for_blocking(prospect: Prospect, weights: Weights) -> float:
    block = weights.block + weights.block_near / prospect.cards_of(prospect.next_seat)
    return weights.unseen_share * prospect.unseen_share + block * prospect.chance_of_block
