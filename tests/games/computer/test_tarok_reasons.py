"""Each kind of reason in Tarok, against the rules."""

from itertools import chain, islice

import pytest

from games.cards import Suit, of_suit
from games.rules.tarok.pack import PAGAT, strength, value
from games.rules.tarok.scoring import DECLARED, DEFEATED
from tests.support.reasons import Said, all_said, check, turns


class SaidInTarok(Said):
    def hand_of(self, seat):
        return self.position.state.tableau.playable(seat)


def trumps(cards):
    return of_suit(cards, Suit.TRUMPS)


def is_above(card, other):
    return card.suit is other.suit and strength(card) > strength(other)


def captures(said):
    tricks = [end.view(said.seat).tricks[-1] for end in said.ends]
    return said.wins and all(said["card"] in trick.cards for trick in tricks)


def frees_a_card(said):
    def face_down(position):
        return sum(pile.down for pile in position.view(None).sides[said.seat].piles)

    return all(face_down(end) < face_down(said.position) for end in said.ends)


CHECKS = {
    "count": lambda s: s["n"] == len(trumps(s.hand)) and (s["n"] > 6) == (s.move == "take"),
    "strong": lambda s: all(card in s.hand and value(card) == 5 for card in s["cards"]),
    "promise": lambda s: (s["won"], s["lost"]) == (DECLARED, DEFEATED),
    "pagat": lambda s: s.wins and s.card is PAGAT,
    "home": lambda s: s.wins and s["n"] == value(s.card),
    "capture": lambda s: captures(s) and s["n"] == value(s["card"]),
    "win": lambda s: s.wins,
    "enough": lambda s: (
        s.wins
        and not any(
            SaidInTarok(s.position, s.seat, f"play {card}", "").wins
            for card in s.suit
            if is_above(s.card, card)
        )
    ),
    "draw": lambda s: trumps(s.replies) == tuple(s.replies),
    "hunt": lambda s: (
        trumps([s.card]) and PAGAT not in s.hand + s.position.state.tableau.play.played
    ),
    "force": lambda s: not of_suit(s.theirs, s["suit"]) and trumps(s.replies) == trumps(s.theirs),
    "best": lambda s: not any(is_above(card, s.card) for card in s.theirs),
    "long": lambda s: all(
        len(of_suit(s.hand, card.suit)) <= len(s.suit) for card in s.hand if not trumps([card])
    ),
    "pile": frees_a_card,
    "cheap": lambda s: value(s.card) == 1,
    "keep": lambda s: s["card"] in s.kept and s["n"] == value(s["card"]) > value(s.card),
    "trumps": lambda s: trumps(s.kept) == trumps(s.hand) != (),
    "void": lambda s: not of_suit(s.kept, s["suit"]) and trumps(s.kept),
    "lowest": lambda s: all(is_above(card, s.card) for card in of_suit(s.kept, s["suit"])),
    "higher": lambda s: s["card"] in s.kept and is_above(s["card"], s.card),
    "over": lambda s: is_above(s.card, s["card"]) and s["card"] not in s.hand,
}


@pytest.mark.slow
def test_every_reason_is_true():
    piles = islice(turns("tarok", {}), 0, 540, 5)
    straw = islice(turns("tarok", {"rules": "strohmandeln"}), 900)
    some = (each for n, each in enumerate(straw) if n % 9 == 0 or each[0].view(0).is_bidding)
    check(CHECKS, all_said(chain(piles, some), SaidInTarok))
