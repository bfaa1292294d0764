"""Each kind of reason in The Bidding War, against the rules."""

from collections import Counter
from itertools import chain, islice
from statistics import fmean

import pytest

from games.cards import FULL_PACK, without
from games.computer.question import Question
from games.review import reason
from games.rules.biddingwar import worth
from tests.support.play import played
from tests.support.reasons import all_said, check, turns


def number(said):
    return int(said.move.split()[1])


def opening(said):
    return said.view.battle.guesses[0]


def at_stake(said):
    drawn = said.view.battle.war_cards
    return [hand[1 : 1 + drawn] or hand[:1] for hand in said.position.state.hands]


def total(said):
    return sum(map(worth, at_stake(said)))


def mine(said):
    return worth(at_stake(said)[said.seat])


def unseen(said):
    """What each card that the other seat may hold is worth."""
    seen = filter(None, chain(*said.view.on_table))
    return [worth([card]) for card in without(FULL_PACK, *said.view.shown, *seen)]


def average(said):
    return round(mine(said) + len(at_stake(said)[0]) * fmean(unseen(said)))


def wins(said):
    return (
        said.after.state.battles > said.view.battles and said.after.view(0).last.winner == said.seat
    )


def is_commonest(said, card):
    counts = Counter(unseen(said))
    return counts[card] == max(counts.values())


CHECKS = {
    "known": lambda s: total(s) == s["n"] == number(s),
    "above": lambda s: number(s) == opening(s) + 2 and wins(s) == (total(s) >= s["n"]),
    "below": lambda s: number(s) == opening(s) - 2 and wins(s) == (total(s) <= s["n"]),
    "likeliest": lambda s: is_commonest(s, s["worth"]) and mine(s) + s["worth"] == number(s),
    "near": lambda s: s["n"] == average(s) and abs(number(s) - s["n"]) <= 2,
    "between": lambda s: (
        average(s) == s["usual"] < number(s) < s["n"] and is_commonest(s, s["n"] - mine(s))
    ),
    "read": lambda s: s["worth"] in unseen(s) and s["n"] == mine(s) + s["worth"],
    "within": lambda s: all(s["least"] <= n <= s["most"] for n in (total(s), number(s))),
    "safe": lambda s: number(s) <= s["n"] <= total(s),
    "modest": lambda s: number(s) <= s["n"] == average(s),
    "raise": lambda s: s.move == s.position.legal(s.seat)[0] and mine(s) + s["n"] == number(s),
    "false": lambda s: wins(s) and total(s) <= s["n"],
    "doubt": lambda s: s["known"] == mine(s) and mine(s) + s["n"] == s.view.battle.bids[-1],
}


@pytest.mark.slow
def test_every_reason_is_true():
    def sample(options):
        for n, (position, seat) in enumerate(islice(turns("biddingwar", options), 700)):
            view = position.view(seat)
            if n % 15 == 0 or view.battle.war_cards or view.counts == (1, 1):
                yield position, seat

    check(CHECKS, all_said(chain(sample({}), sample({"rules": "classic"}))))


def test_two_guesses_with_no_merit_between_them_are_compared_card_by_card():
    question = Question.about(played("biddingwar", {"hands": ["KC 2C", "5D 3D"]}), 0)
    # With a king in hand, 12 is the nearer only if their card is an ace or a two.
    assert reason(question, "guess 13", ["guess 12"], None) == (
        "It is nearer the sum than 12 for 43 of the 51 cards that they may hold."
    )
    assert reason(question, "guess 12", ["guess 13"], None) == ""
