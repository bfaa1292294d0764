"""Each kind of reason in Hearts and Spades, against the rules."""

from functools import cached_property
from itertools import chain, islice
from random import Random

import pytest

from games.cards import CARDS, Suit, of_suit, without
from games.log import Move
from games.rules.hearts.scoring import JACK, QUEEN, points_of
from games.rules.spades.game import partner_of
from games.rules.spades.scoring import NIL
from games.tricks import beats, best_card
from games.whist import SEATS, strength
from tests.support.play import played
from tests.support.reasons import Said, all_said, check, turns

CATCHERS = {CARDS["AS"], CARDS["KS"]}


class SaidOfFour(Said):
    @cached_property
    def tricks(self):
        """A few of the ways in which the trick may end."""
        found = []
        for rng in map(Random, range(3)):
            end = self.after
            while end.view(None).laid:
                turn = end.awaited[0]
                end = end.after(Move(turn, rng.choice(end.legal(turn))))
            found.append(end.view(None).last_trick)
        return found

    @property
    def wins(self):
        return all(trick.winner == self.seat for trick in self.tricks)

    @property
    def loses(self):
        return all(trick.winner != self.seat for trick in self.tricks)

    @property
    def theirs(self):
        return sum((self.hand_of(seat) for seat in range(SEATS) if seat != self.seat), ())

    @property
    def trumps(self):
        return Suit.SPADES if self.position.game.name == "spades" else None

    @property
    def best(self):
        return best_card(self.view.laid, self.trumps, strength)

    @property
    def winner(self):
        """The seat that is winning the trick so far."""
        return (self.view.leader + self.view.laid.index(self.best)) % SEATS

    def beats(self, card):
        return not self.view.laid or beats(card, self.best, self.trumps, strength)


def above(card, cards):
    return [each for each in of_suit(cards, card.suit) if strength(each) > strength(card)]


def is_lowest(said):
    return len(above(said.card, said.suit)) == len(said.suit) - 1


def holds(said):
    if said.blanks_of("Your cards of that suit are equal") is not None:
        low, high = min(said.suit, key=strength), max(said.suit, key=strength)
        return above(low, said.theirs + said.view.laid) == above(high, said.theirs + said.view.laid)
    if said.blanks_of("Gets rid"):
        return not above(said.card, said.hand)
    if said.blanks_of("Keeps both"):
        low, high = said["low"], said["high"]
        return {low, high} <= set(said.kept) and above(low, said.cards) and above(said.card, [high])
    return said["card"] in above(said.card, said.kept)


def scorers(said):
    return {
        seat for seat, taken in enumerate(said.view.taken) if points_of(without(taken, JACK)) > 0
    }


def is_moon(said):
    if said.view.is_passing:
        return all(strength(card) < 9 for card in said.cards)
    return said.wins and scorers(said) <= {said.seat}


def stops_a_moon(said):
    (shooter,) = scorers(said) - {said.seat}
    has_points = points_of(without((*said.view.laid, said.card), JACK)) > 0
    return has_points and (said.beats(said.card) or said.winner != shooter)


def is_nil(said, seat):
    return said.view.bids[seat] == NIL and not said.view.tricks_won[seat]


def is_needed(said):
    side = (said.seat + ("other side" in said.words)) % 2
    return said.wins and not said.view.results[side].is_made


SHARED = {
    "void": lambda s: of_suit(s.hand, s["suit"]) and not of_suit(s.kept, s["suit"]),
    "highest": lambda s: s.loses and all(map(s.beats, above(s.card, s.hand))),
    "low": lambda s: is_lowest(s) and s.beats(s.card) and len(s.view.laid) < SEATS - 1,
    "holding": holds,
}
HEARTS = SHARED | {
    "moon": is_moon,
    "queen": lambda s: QUEEN in s.cards and (s.view.is_passing or s.loses),
    "catcher": lambda s: CATCHERS & set(s.cards) and QUEEN not in s.view.played,
    "high": lambda s: all(card in s.cards and strength(card) >= 9 for card in s["cards"]),
    "jack": lambda s: s.wins and all(JACK in trick.cards for trick in s.tricks),
    "stop": stops_a_moon,
    "starve": lambda s: s.loses and points_of((s.card,)) <= 0 and len(scorers(s)) == 1,
    "fish": lambda s: QUEEN in above(s.card, s.theirs),
    "exit": lambda s: (
        s.loses and len(above(s.card, s.theirs)) == len(of_suit(s.theirs, s.card.suit))
    ),
    "heart": lambda s: s.loses and s.card.suit is Suit.HEARTS,
    "duck": lambda s: s.loses and s["card"] is s.best,
    "free": lambda s: s.wins and all(points_of(trick.cards) <= 0 for trick in s.tricks),
}
SPADES = SHARED | {
    "nil": lambda s: s.move == f"bid {NIL}" and CARDS["AS"] not in s.hand,
    "bid": lambda s: (
        ("Falling short" in s.words, "extra one only" in s.words)
        == (int(s.move[4:]) < s["n"], int(s.move[4:]) > s["n"])
    ),
    "cover": lambda s: is_nil(s, partner_of(s.seat)) and s.beats(s.card),
    "catch": lambda s: s.loses and is_nil(s, s.winner) and s.winner % 2 != s.seat % 2,
    "press": lambda s: is_lowest(s) and is_nil(s, (s.seat + 1) % SEATS),
    "duck": lambda s: (
        s.loses
        and (is_nil(s, s.seat) if "no tricks" in s.words else s.view.results[s.seat % 2].is_made)
    ),
    "top": lambda s: not above(s.card, s.theirs),
    "ruff": lambda s: not of_suit(s.hand_of(partner_of(s.seat)), s["suit"]),
    "force": lambda s: above(s.card, s.theirs) == [s["card"]],
    "partner": lambda s: s.loses and s.winner == partner_of(s.seat),
    "cheap": lambda s: (
        is_lowest(s) and not any(s.beats(CARDS[m[5:]]) for m in s.position.legal(s.seat))
    ),
    "win": is_needed,
    "trump": lambda s: s.beats(s.card) and s.card.suit is s.trumps is not s.view.lead.suit,
    "push": lambda s: s.beats(s.card) and s["card"] is s.best,
    "cheapest": lambda s: (
        s.beats(s.card) and not any(s.beats(c) and above(c, [s.card]) for c in s.suit)
    ),
}


@pytest.mark.slow
def test_every_reason_in_hearts_is_true():
    hands = [
        "AC KC QC JC 2C AD KD QD AH KH QH AS KS",
        "3C 4C 5C 2D 3D 4D 2H 3H 4H 2S 3S 4S 5S",
        "6C 7C 8C 5D 6D 7D 5H 6H 7H 8H 6S 7S 8S",
        "9C TC 8D 9D TD JD 9H TH JH 9S TS JS QS",
    ]
    tricks = "0 play 2C", "1 play 3C", "2 play 6C", "3 play 9C", "3 play 8D"
    strong = played("hearts", {"hands": hands, "pass": "none"}, *tricks)
    positions = chain(islice(turns("hearts", {"jack": True}), 0, 3000, 7), [(strong, 0)])
    check(HEARTS, all_said(positions, SaidOfFour))


@pytest.mark.slow
def test_every_reason_in_spades_is_true():
    check(SPADES, all_said(islice(turns("spades", {}), 0, 3000, 7), SaidOfFour))
