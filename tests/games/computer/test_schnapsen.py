"""The computer at Schnapsen: what it concludes, when it closes, and that its endings are exact."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from benchmarks.schnapsen_baseline import baseline_move
from games.cards import read_cards
from games.computer.player import Level
from games.computer.players.schnapsen.memory import Memory
from games.computer.players.schnapsen.pack import pack_for
from games.computer.players.schnapsen.sketch import Guess, Sketch
from games.computer.players.schnapsen.stakes import Stakes
from games.computer.question import Question, hint
from games.log import Move
from games.position import Position
from games.record import read_record, replay
from games.rules.schnapsen.game import Schnapsen
from games.tricks import Scoresheet
from tests.support.play import played

CASES = Path(__file__).parents[2] / "cases" / "schnapsen.jsonl"
PRESETS = ["soft", "sharp", "sixty-six"]
DEAL = {
    "hands": ["AS TS KH QH JH", "AD TD KC QC JS"],
    "trump": "AH",
    "stock": "JD TH AC TC JC KS QS KD QD",
    "leader": 0,
}


def at_the_end_of(name):
    cases = map(json.loads, CASES.read_text(encoding="utf-8").splitlines())
    *_, last = replay(*read_record(next(case for case in cases if case["name"] == name)))
    return last.after


def pack_of(position):
    return pack_for(position.game.options.preset, position.state.table.trumps)


def guesses(position, seat, count=200):
    memory, rng = Memory.with_conclusions(pack_of(position), position.view(seat), seat), Random(1)
    return [memory.guess(rng) for _ in range(count)]


def share_holding(cards, position, seat):
    found = [set(read_cards(cards)) <= set(guess.theirs) for guess in guesses(position, seat)]
    return sum(found) / len(found)


def random_deal(options, seed, closing=0.1):
    """Each position of a deal in which every marriage is announced."""
    rng, position = Random(seed), Position.start(Schnapsen({"length": "short", **options}))
    position = position.after(position.shuffle(rng))
    while position.in_play:
        yield position
        seat = position.awaited[0]
        legal = position.legal(seat)
        moves = [m for m in legal if " " in m and (m[:4] != "play" or f"marry{m[4:]}" not in legal)]
        move = "exchange" if "exchange" in legal else rng.choice(moves)
        if "close" in legal and rng.random() < closing:
            move = "close"
        position = position.after(Move(seat, move))


def by_brute_force(position):
    """Seat 0's game points with best play, found through the rules alone."""
    if position.outcome:
        mine, theirs = position.state.sheet.totals
        return mine - theirs
    seat = position.awaited[0]
    values = [by_brute_force(position.after(Move(seat, move))) for move in position.legal(seat)]
    return min(values) if seat else max(values)


def true_sketch(position):
    table = position.state.table
    return Sketch.of(
        pack_of(position), position.view(0), 0, Guess(table.play.hands[1], table.stock)
    )


@pytest.mark.parametrize(
    ("name", "right"),
    [("endgame 1", "KS QC JC"), ("endgame 2", "AC KC"), ("endgame 3", "TH")],
)
@pytest.mark.parametrize("effort", [1, 0.05])
def test_hard_ranks_the_right_leads_of_the_endgames_first(name, right, effort):
    ranking = replace(Question.about(at_the_end_of(name), 0), effort=effort).rank()
    wanted = {f"play {code}" for code in right.split()}
    assert set(ranking[: len(wanted)]) == wanted


@pytest.mark.parametrize("rules", PRESETS)
def test_the_solver_agrees_with_the_rules(rules):
    values = set()
    for seed in range(60):
        for position in random_deal({"rules": rules}, seed):
            table = position.state.table
            if table.is_strict and len(table.hand) <= (4 if seed % 4 == 0 else 3):
                values.add(value := by_brute_force(position))
                assert true_sketch(position).solved(0) == value
    assert values >= {-3, -2, -1, 1, 2}


@pytest.mark.parametrize("claim", ["auto", "manual"])
@pytest.mark.parametrize("rules", PRESETS)
def test_hard_gives_nothing_away_once_the_stock_is_gone(rules, claim):
    tried = 0
    for seed in range(10):
        for position in random_deal({"rules": rules, "claim": claim}, seed, closing=0):
            if not position.state.table.stock and len(position.state.table.hand) == 3:
                seat, tried = position.awaited[0], tried + 1
                chosen = position.after(Move(seat, hint(position, seat)[0]))
                assert by_brute_force(chosen) == by_brute_force(position)
    assert tried


@pytest.mark.parametrize("rules", PRESETS)
def test_a_sketch_allows_what_the_rules_allow(rules):
    for seed in range(30):
        for position in random_deal({"rules": rules}, seed):
            sketch = true_sketch(position)
            hand, legal = sketch.hands[sketch.turn], position.legal(sketch.turn)
            if sketch.lead is None:
                marriages = [card for card in hand if sketch.pack.marriage(hand, card)]
                assert sketch.may_close == ("close" in legal)
                assert sketch.may_exchange == ("exchange" in legal)
                assert [f"marry {card}" for card in marriages if sketch.may_marry] == [
                    move for move in legal if move.startswith("marry")
                ]


@pytest.mark.parametrize("rules", PRESETS)
def test_the_truth_is_never_ruled_out(rules):
    for seed in range(40):
        for position in random_deal({"rules": rules}, seed, closing=0.3):
            table = position.state.table
            memory = Memory.with_conclusions(pack_of(position), position.view(0), 0)
            theirs = set(table.play.hands[1])
            assert set(memory.held) <= theirs <= {*memory.held, *memory.possible}
            assert set(memory.ruled_out) <= set(table.stock)
            assert len(memory.guess(Random(seed)).theirs) == len(theirs)


def test_it_remembers_the_other_half_of_a_marriage():
    assert share_holding("KH", played("schnapsen", DEAL, "0 marry QH"), 1) == 1
    assert share_holding("KH", played("schnapsen", DEAL, "0 play QH"), 1) < 0.5


def test_it_remembers_the_card_taken_in_an_exchange():
    position = played("schnapsen", DEAL, "0 exchange", "0 play AS")
    assert share_holding("AH", position, 1) == 1
    assert share_holding("JH", position, 1) == 0


def test_a_discard_shows_neither_the_suit_nor_trumps():
    position = played("schnapsen", DEAL, "0 close", "0 play AS", "1 play JS", "0 play TS")
    assert all(share_holding(card, position, 0) > 0 for card in ("KS", "QS", "TH"))
    position = position.after(Move(1, "play QC"))
    assert all(share_holding(card, position, 0) == 0 for card in ("KS", "QS", "TH"))


def test_following_low_shows_no_higher_card():
    deal = DEAL | {"hands": ["AS TS KC QH JH", "AD TD KH JC JS"]}
    deal["stock"] = "JD TH AC TC QC KS QS KD QD"
    position = played("schnapsen", deal, "0 close", "0 play KC", "1 play JC")
    assert share_holding("AC", position, 0) == share_holding("TC", position, 0) == 0
    assert share_holding("QC", position, 0) > 0
    assert share_holding("TH", position, 0) > 0


def test_a_reply_to_an_open_stock_rules_nothing_out():
    assert share_holding("KS", played("schnapsen", DEAL, "0 play AS", "1 play QC"), 0) > 0.2


def test_a_lead_with_no_exchange_makes_the_jack_unlikely_where_one_was_allowed():
    assert share_holding("JH", played("schnapsen", DEAL, "0 play AS"), 1) < 0.15
    assert share_holding("JH", played("schnapsen", DEAL, "0 play AS", rules="sharp"), 1) > 0.2


def test_hard_makes_three_of_an_unbeatable_hand():
    deal = DEAL | {"hands": ["AH TH KH QH AS", "AD TD KC QC JS"], "trump": "JH"}
    deal["stock"] = "JD TS AC TC JC KS QS KD QD"
    position = played("schnapsen", deal)
    while position.in_play:
        seat = position.awaited[0]
        position = position.after(Move(seat, hint(position, seat)[0]))
    assert position.state.sheet.totals == (3, 0)


def test_hard_closes_to_cash_side_aces_and_not_on_a_poor_hand():
    deal = DEAL | {"hands": ["AH TH AS TS AD", "KH TD KC QC JS"], "trump": "JH"}
    deal["stock"] = "AC QH JD TC JC KS QS KD QD"
    assert hint(played("schnapsen", deal, "0 play AD", "1 play TD"), 0)[0] == "close"
    assert hint(played("schnapsen", DEAL | {"leader": 1}), 1)[0] != "close"


@pytest.mark.parametrize("level", Level)
def test_every_level_swaps_and_claims_when_it_should_and_only_then(level):
    def ranking(*moves):
        return Question.about(played("schnapsen", DEAL, *moves, claim="manual"), 0, level).rank()

    assert ranking()[0] == "exchange"
    assert ranking("0 play AS", "1 play JS")[-1] == "claim"
    assert ranking("0 play AS", "1 play JS", "0 play TS", "1 play QC")[0] == "claim"


def test_a_deal_is_worth_what_it_does_for_the_match():
    position = played("schnapsen", DEAL)

    def stakes(*totals):
        view = replace(position.view(0), sheet=Scoresheet(totals))
        return Stakes(position.game.options, view, 0)

    assert stakes(0, 0).worth(3) > stakes(0, 0).worth(1) > 0.5 > stakes(0, 0).worth(-1)
    assert stakes(6, 5).worth(3) == stakes(6, 5).worth(1) == 1
    assert stakes(6, 5).worth(-1) == pytest.approx(0.5)
    assert stakes(6, 5).bounds == (-2, 1)


@pytest.mark.parametrize("rules", PRESETS)
def test_the_baseline_moves_legally(rules):
    for position in random_deal({"rules": rules, "claim": "manual"}, seed=3):
        seat = position.awaited[0]
        assert baseline_move(Question.about(position, seat), Random(1)) in position.legal(seat)


def test_the_baseline_takes_a_win_that_is_there():
    position = played("schnapsen", DEAL, "0 play AS", "1 play JS", "0 play TS", "1 play QC")
    assert baseline_move(Question.about(position, 0), Random(1)).startswith("marry")
