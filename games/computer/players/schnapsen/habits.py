"""Rules of thumb, which play out a guessed deal. Each uses only what the seat on turn can see.

The figures are in card points. They were tuned by playing these rules against themselves.
"""

from games.cards import Card, Hand, Rank
from games.computer.players.schnapsen.sketch import Sketch
from games.rules.schnapsen.presets import GOAL


def _by_rank(*figures: int) -> dict[Rank, int]:
    return dict(zip(map(Rank, "ATKQJ9"), figures, strict=True))


KEEPING_PLAIN = _by_rank(13, -2, 1, -3, -8, -9)
KEEPING_TRUMP = _by_rank(33, 19, 16, 15, 23, 22)
KEEPING_MARRIAGE = 25
KEEPING_HALF_MARRIAGE = 2
KEEPING_TOP_TEN = 5
HAVING_THE_LEAD = 5
HAVING_THE_LEAD_TO_MARRY = 16

LEADING_PLAIN = _by_rank(-18, -5, 0, 2, 1, 2)
LEADING_TRUMP = _by_rank(-27, -27, -22, -22, -22, -21)
LEADING_HALF_MARRIAGE = -13
LEADING_TOP_CARD = 14

CLOSING_TRUMP = 4
CLOSING_SHORT_OF_A_TRUMP = -6
ENOUGH_TO_CLOSE = 58

LEAST_REPLY = 2
DECISIVE = 100


def play_on(sketch: Sketch) -> None:
    """Play until somebody is out, or the stock is closed or gone."""
    while sketch.stock and not sketch.leader_is_out:
        if sketch.lead is None and sketch.may_close:
            if sketch.may_exchange:
                sketch.exchange()
            if should_close(sketch):
                sketch.close()
                return
        liked = tastes(sketch)
        sketch.play(max(liked, key=liked.__getitem__))


def tastes(sketch: Sketch) -> dict[Card, int]:
    """How much the seat on turn would like to play each of its cards."""
    return _replies(sketch, sketch.lead) if sketch.lead else _leads(sketch)


def _replies(sketch: Sketch, lead: Card) -> dict[Card, int]:
    """Win a trick that is worth the card it takes, and keep trumps and marriages."""
    pack, played, seat = sketch.pack, sketch.played, 1 - sketch.leader
    hand = sketch.hands[seat]
    marriage = pack.best_marriage(hand)
    needed, they_need = GOAL - sketch.points[seat], GOAL - sketch.points[sketch.leader]
    liked = {}
    for card in hand:
        keeping = (KEEPING_TRUMP if card in pack.all_trumps else KEEPING_PLAIN)[card.rank]
        partner = pack.partner.get(card)
        if partner in hand:
            keeping += KEEPING_MARRIAGE
        elif partner and partner not in played and partner is not lead:
            keeping += KEEPING_HALF_MARRIAGE
        elif card.rank is Rank.TEN and pack.above[card] <= played:
            keeping += KEEPING_TOP_TEN
        trick = pack.points[lead] + pack.points[card]
        if card in pack.beaters[lead]:
            to_come = 0 if partner in hand else marriage
            gain = trick + (HAVING_THE_LEAD_TO_MARRY if to_come else HAVING_THE_LEAD)
            liked[card] = gain + DECISIVE * (trick + to_come >= needed) - keeping
        else:
            liked[card] = -trick - DECISIVE * (trick >= they_need) - keeping
    return liked


def _leads(sketch: Sketch) -> dict[Card, int]:
    """Cash top trumps if they reach 66, else marry, else lead a card that will not be missed."""
    pack, hand = sketch.pack, sketch.hands[sketch.leader]
    seen = _seen(sketch, hand)
    liked = {}
    top_trumps = []
    for card in hand:
        is_trump = card in pack.all_trumps
        taste = (LEADING_TRUMP if is_trump else LEADING_PLAIN)[card.rank]
        partner = pack.partner.get(card)
        if partner in hand:
            taste += 2 * pack.marriage(hand, card) if sketch.may_marry else -KEEPING_MARRIAGE
        elif partner and partner not in sketch.played:
            taste += LEADING_HALF_MARRIAGE
        if pack.above[card] <= seen:
            taste += 0 if card.rank is Rank.ACE else LEADING_TOP_CARD
            if is_trump and partner not in hand:
                top_trumps.append(card)
        liked[card] = taste
    if top_trumps:
        needed = GOAL - sketch.points[sketch.leader] - _marriage_to_come(sketch, hand)
        if 0 < needed <= sum(pack.points[card] + LEAST_REPLY for card in top_trumps):
            liked[top_trumps[0]] += DECISIVE
    return liked


def should_close(sketch: Sketch) -> bool:
    """Count the points in sight: a marriage, the top cards, and something for each trump."""
    pack, hand = sketch.pack, sketch.hands[sketch.leader]
    marriage, seen = _marriage_to_come(sketch, hand), _seen(sketch, hand)
    if marriage and not pack.preset.marriage_when_strict:
        return False
    trumps = len(pack.all_trumps.intersection(hand))
    in_sight = sketch.points[sketch.leader] + marriage + CLOSING_TRUMP * trumps
    in_sight += CLOSING_SHORT_OF_A_TRUMP * max(0, len(pack.all_trumps - seen) - trumps)
    for card in hand:
        if pack.above[card] <= seen:
            in_sight += pack.points[card]
    return in_sight >= ENOUGH_TO_CLOSE


def _seen(sketch: Sketch, hand: Hand) -> set[Card]:
    return sketch.played.union(hand, sketch.stock[-1:])


def _marriage_to_come(sketch: Sketch, hand: Hand) -> int:
    marriage = sketch.pack.best_marriage(hand)
    return marriage if marriage and sketch.may_marry else 0
