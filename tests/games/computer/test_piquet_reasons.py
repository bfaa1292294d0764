"""Each kind of reason in Piquet, against the rules."""

from itertools import chain, islice
from random import Random

import pytest

from games.cards import Rank, of_suit, read_cards, spell, without
from games.computer.question import Question
from games.log import Move
from games.position import Position
from games.review import hint_reason, reason
from games.rules.piquet.game import Piquet
from games.rules.piquet.holdings import PACK, Category, holdings, strength
from tests.support.play import played
from tests.support.reasons import Said, all_said, check, turns


def above(card, cards):
    return [each for each in of_suit(cards, card.suit) if strength(each) > strength(card)]


def is_guarded(card, kept, theirs):
    lower = [each for each in of_suit(kept, card.suit) if strength(each) < strength(card)]
    return card in kept and len(above(card, theirs)) <= len(lower)


def longest(hand):
    return max(len(of_suit(hand, card.suit)) for card in hand)


def scores(said, hand):
    """Whether a hand has the holding that is named, for the points that are named."""
    named = said.blanks_of("{what}")
    found = (each for category in Category for each in holdings(hand, category))
    return (named["cards"], named["n"]) in [(each.cards, each.points) for each in found]


def makes_the_difference(said, other):
    """The reason for an exchange is true of it, and not of one that keeps `other`."""
    kept = said.kept
    saved, thrown = set(kept) - set(other), set(other) - set(kept)
    if both := said.blanks_of("Keep {saved}"):
        assert (set(both["saved"]), set(both["thrown"])) == (saved, thrown)
    else:
        assert set((said.blanks_of("Keep ") or said.blanks_of("Throw"))["cards"]) == saved | thrown
    if said.blanks_of("That leaves"):
        return scores(said, kept) and not scores(said, other)
    if drawn := said.blanks_of("Drawing"):
        card = drawn["card"]
        assert card not in said.hand
        return scores(said, (*kept, card)) and not scores(said, (*other, card))
    if ace := said.blanks_of("{card} is the best"):
        return ace["card"] in saved and ace["card"].rank is Rank.ACE
    if guard := said.blanks_of("{card} guards"):
        top = guard["other"]
        now, before = (is_guarded(top, hand, without(PACK, *hand)) for hand in (kept, other))
        return guard["card"] in saved and now and not before
    if long := said.blanks_of("It leaves you"):
        return long["n"] == len(of_suit(kept, long["suit"])) > len(of_suit(other, long["suit"]))
    if more := said.blanks_of("You then draw"):
        return more["n"] == len(other) - len(kept)
    return min(map(strength, saved)) > max(map(strength, thrown))


def beats_throwing_the_lowest(said):
    by_height = sorted(said.hand, key=lambda card: (strength(card), card in said.kept))
    return makes_the_difference(said, tuple(by_height[said.view.most_to_take[said.seat] :]))


def hiding_scores_nothing(said):
    hidden = said.position.after(Move(said.seat, said.move.replace("declare", "sink")))
    category = Category(said.move.split()[1])
    calls = hidden.state.deal.declarations[list(Category).index(category) :]
    shown = [c.elder_shows if said.seat == said.view.elder else c.younger_shows for c in calls[:1]]
    return holdings(said.hand, category) and not any(shown)


CHECKS = {
    "lowest": lambda s: (
        max(map(strength, s.cards)) <= min(map(strength, s.kept)) and scores(s, s.kept)
    ),
    "odd": beats_throwing_the_lowest,
    "whole": lambda s: scores(s, s.kept),
    "declare": hiding_scores_nothing,
    "seventh": lambda s: s.wins and s.view.tricks_won[s.seat] == 6,
    "win": lambda s: s.wins,
    "enough": lambda s: s.wins and set(s["cards"]) == set(above(s.card, s.kept)),
    "run": lambda s: s["n"] == sum(c in s.hand and not above(c, s.theirs) for c in s["cards"]),
    "top": lambda s: s.wins,
    "drive": lambda s: all(
        c in s.kept and set(above(c, s.theirs)) <= set(s["card"]) for c in s["cards"]
    ),
    "long": lambda s: len(s.suit) == longest(s.hand),
    "outlast": lambda s: len(s.suit) > len(of_suit(s.theirs, s["suit"])),
    "idle": lambda s: not of_suit(s.theirs, s.card.suit),
    "guard": lambda s: is_guarded(s["card"], s.kept, s.theirs),
    "master": lambda s: s["card"] in s.kept and not above(s["card"], s.theirs),
    "lowest-of-suit": lambda s: len(above(s.card, s.kept)) == len(s.suit) - 1 > 0,
    "highest": lambda s: not above(s.card, s.hand),
    "length": lambda s: len(of_suit(s.kept, s["suit"])) == longest(s.hand),
    "low": lambda s: all(strength(c) >= strength(s.card) for c in s.hand),
}
LAYOUT = {
    "hands": ["KH QH JH 9H AS KS 9S AC 8C KD 9D 7D", "AH 8H 7H QS JS TS KC QC JC AD QD JD"],
    "talon": "TH 8S 7S TC 9C 7C TD 8D",
    "elder": 0,
}


@pytest.mark.slow
def test_every_reason_is_true():
    rules = [{}, {"rules": "classic", "declare": "manual"}]
    positions = chain.from_iterable(islice(turns("piquet", each), 200) for each in rules)
    opening, tidy = played("piquet", LAYOUT), "exchange 7D 8C 9D 9S 9H"
    lowest = Said(opening, 0, tidy, Question.about(opening, 0).merits(tidy, {})["lowest"])
    check(CHECKS, chain(all_said(positions), [("lowest", lowest)]))


@pytest.mark.slow
def test_two_exchanges_are_told_apart_by_something_true():
    rng, start, endings = Random(0), Position.start(Piquet({})), set()
    for _ in range(250):
        position = start.after(start.shuffle(rng))
        if not position.in_play:
            continue
        question = Question.about(position, position.awaited[0])
        cards = rng.sample(question.view.hand, 5)
        move, rival = (f"exchange {spell(rng.sample(cards, rng.randint(3, 4)))}" for _ in range(2))
        if words := question.contrast(move, rival):
            said = Said(position, question.seat, move, words)
            assert makes_the_difference(said, without(said.hand, *read_cards(rival[9:]))), words
            endings.add(list(said.heard)[1])
    assert len(endings) == 7


def test_a_review_names_the_card_that_differs_and_what_it_makes():
    question = Question.about(played("piquet", LAYOUT), 0)
    assert reason(question, "exchange 7D 8C 9D", ["exchange 8C QH 7D"], None) == (
        "Keep Q♥ rather than 9♦. That leaves you a run of 3 (K♥ Q♥ J♥), which can score 3."
    )


def test_a_hint_explains_why_a_low_card_stays_and_a_higher_one_goes():
    question = Question.about(played("piquet", LAYOUT), 0)
    assert hint_reason(question, ["exchange 7D 8C 9D 9S KS"], None) == (
        "Keep 9♥ rather than K♠. "
        "Drawing 10♥ would make a run of 5 (K♥ Q♥ J♥ 10♥ 9♥), which can score 15."
    )
