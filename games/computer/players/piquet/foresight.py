"""What a card would win in the rest of the deal, if the opponent's hand were known."""

from collections.abc import Sequence

from games.cards import Card
from games.computer.players.piquet.endgame import Endgame
from games.computer.players.piquet.masks import BIT, Mask, mask_of, place_of, suits_of
from games.computer.players.piquet.playout import play_out
from games.rules.piquet.scoring import BONUS_AT, PIQUE, for_the_cards
from games.rules.piquet.view import View


def solved(endgame: Endgame, view: View, theirs: Mask, card: Card) -> int:
    """The further margin that playing `card` wins against this hand, with perfect play."""
    mine, won = mask_of(view.hand), view.tricks_won[view.leader]
    if view.lead is None:
        return endgame.after_lead(mine, theirs, won, BIT[card])
    # The opponent's point for this lead is on the score already.
    return 1 - endgame.after_trick(theirs, mine, won, BIT[view.lead], BIT[card])


def played_out(view: View, theirs: Mask, card: Card) -> int:
    """The further margin that playing `card` wins against this hand, by rule of thumb."""
    seat = view.turn
    hands = [bytearray(suits_of(hand)) for hand in (mask_of(view.hand), theirs)]
    lead, reply = (place_of(view.lead), place_of(card)) if view.lead else (place_of(card), None)
    points = _points_to_come(
        view, play_out(hands[::-1] if seat else hands, view.leader, lead, reply)
    )
    return points[seat] - points[1 - seat]


def _points_to_come(view: View, winners: Sequence[int]) -> list[int]:
    """Each seat's further points in this deal, if the tricks that are left go to `winners`."""
    before = view.tally.points
    points, leader = list(before), view.leader
    points[leader] -= view.lead is not None
    may_pique = before[view.elder] < BONUS_AT
    for winner in winners:
        points[leader] += 1
        if may_pique and points[view.elder] >= BONUS_AT and not points[1 - view.elder]:
            points[view.elder] += PIQUE
            may_pique = False
        points[winner] += winner != leader
        leader = winner
    points[leader] += 1
    tricks = tuple(won + winners.count(seat) for seat, won in enumerate(view.tricks_won))
    for score in for_the_cards(tricks):
        points[score.seat] += score.points
    return [points[0] - before[0], points[1] - before[1]]
