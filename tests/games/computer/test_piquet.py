"""The computer's Piquet: its exchange, what it makes of the calls, and its card play."""

from dataclasses import replace
from random import Random

import pytest

from games.cards import read_cards, spell, without
from games.computer.player import Level
from games.computer.players.piquet.endgame import Endgame
from games.computer.players.piquet.masks import NOTHING, cards_in, claims, mask_of
from games.computer.players.piquet.reading import likely_hands
from games.computer.question import Question, hint
from games.log import Move
from games.position import Position
from games.rules.piquet.deal import Phase
from games.rules.piquet.game import Piquet
from games.rules.piquet.holdings import PACK, Category, holdings
from tests.support.play import played, random_play

TEACHING = {
    "hands": ["AS KS JS AH QH JH 8H JC 8C 7C 9D 8D", "TS 7S TH 9H 7H KC QC TC AD QD JD TD"],
    "talon": "9S 8S KH 9C KD QS AC 7D",
    "elder": 0,
}
EXCHANGES = ("0 exchange KS 8C 7C 9D 8D", "1 exchange 7S 9H 7H")


def elder_holding(hand):
    rest = without(PACK, *read_cards(hand))
    layout = {"hands": [hand, spell(rest[8:])], "talon": spell(rest[:8]), "elder": 0}
    return played("piquet", layout, rules="classic")


def hands_imagined(position, seat):
    return likely_hands(position.view(seat), seat, Random(0), 10_000)


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize(
    ("hand", "kept"),
    [
        ("AS KS JS 9S 8S 7S QH 9H JC 9C QD TD", "AS KS JS 9S 8S 7S"),
        ("JH TH 9H 8H 7H KS QS 9S QC 9C KD JD", "JH TH 9H 8H 7H"),
        ("TC TD TH TS KS 8S QH 7H KC 8C QD 7D", "TC TD TH TS"),
    ],
    ids=["point", "sequence", "set"],
)
def test_it_keeps_low_cards_that_score(level, hand, kept):
    verb, *discards = Question.about(elder_holding(hand), 0, level).rank()[0].split()
    assert verb == "exchange"
    assert len(discards) >= 3
    assert not set(discards) & set(kept.split())


def test_it_stands_on_a_hand_in_which_every_card_scores():
    hands = ["KC QC JC 8C 7C KD QD JD 8D 7D 9H 9S", "AC AD AH KH QH JH TH AS KS QS JS TS"]
    layout = {"hands": hands, "talon": "TC 9C TD 9D 8H 7H 8S 7S", "elder": 0}
    position = played("piquet", layout, "0 exchange 7C", rules="cent")
    stand, exchange = hint(position, 1)
    assert stand == "stand"
    assert position.after(Move(1, exchange)).version == 3


def test_masks_are_valued_as_the_rules_value_hands():
    rng = Random(0)
    for _ in range(200):
        hand = tuple(rng.sample(PACK, 12))
        held = [holdings(hand, category) for category in Category]
        expected = [(h[0].merit, sum(each.points for each in h)) if h else NOTHING for h in held]
        assert list(claims(mask_of(hand))) == expected


def test_it_deduces_a_beaten_holding_from_the_call():
    # Elder's three jacks were called but never shown, and younger holds the fourth.
    position = played("piquet", TEACHING, *EXCHANGES, "0 play AH")
    for hand in hands_imagined(position, 1):
        assert set(read_cards("JC JH JS AH KH QH 8H")) <= set(cards_in(hand))


def test_leading_blind_it_deduces_a_better_set_from_the_answer():
    hands = hands_imagined(played("piquet", TEACHING, *EXCHANGES), 0)
    assert all(claims(hand)[2][0] > (3, 4) for hand in hands)
    assert all(claims(hand)[0][0][0] == 5 for hand in hands)


@pytest.mark.parametrize("rules", ["house", "classic", "cent"])
def test_the_real_hand_is_always_among_those_imagined(rules):
    for seed in range(6):
        for _, position in random_play(Piquet({"rules": rules}), Random(seed), most=26):
            deal = position.state.deal
            if deal.phase is Phase.PLAY and (position.version + seed) % 5 == 0:
                seat, view = deal.turn, position.view(deal.turn)
                real = deal.play.hands[1 - seat] + view.played_by(1 - seat)
                assert mask_of(real) in likely_hands(view, seat, Random(0), 10**6)


def test_what_was_declared_changes_its_play():
    differences = 0
    for _, position in random_play(Piquet({"length": "short"}), Random(3), most=14):
        if position.view(None).phase is Phase.PLAY:
            question = Question.about(position, position.awaited[0])
            deaf = replace(question, view=replace(question.view, declarations=()))
            differences += question.rank() != deaf.rank()
    assert differences


def best_margin(position, seat):
    if position.outcome:
        scores = position.game.scores(position.state)
        return scores[seat] - scores[1 - seat]
    (turn,) = position.awaited
    margins = [best_margin(position.after(Move(turn, m)), seat) for m in position.legal(turn)]
    return max(margins) if turn == seat else min(margins)


@pytest.mark.parametrize("seed", range(12))
def test_the_endgame_agrees_with_trying_every_card_under_the_rules(seed):
    game = Piquet({"rules": "classic", "length": "short"})
    plays = random_play(game, Random(seed))
    position = next(p for _, p in plays if len(p.state.deal.play.tricks) == 8)
    deal, scores = position.state.deal, game.scores(position.state)
    seat, hands = deal.turn, [mask_of(hand) for hand in deal.play.hands]
    to_come = Endgame().margin(hands[seat], hands[1 - seat], deal.tricks_won[seat])
    assert scores[seat] - scores[1 - seat] + to_come == best_margin(position, seat)


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("rules", ["house", "classic", "cent"])
def test_it_finishes_a_deal_against_a_player_who_sinks_even_when_short_of_time(rules, level):
    game, rng = Piquet({"rules": rules, "declare": "manual", "length": "short"}), Random(rules)
    position = Position.start(game)
    while not position.outcome:
        if position.deal_is_due:
            position = position.after(position.shuffle(rng))
        elif position.awaited == [0]:
            move = replace(Question.about(position, 0, level), effort=0.02).rank()[0]
            assert not move.startswith("sink")
            position = position.after(Move(0, move))
        else:
            move = game.spelt_out(position.state, 1, position.legal(1)[-1], rng)
            position = position.after(Move(1, move))
