"""What must hold for every game in the catalogue. A new game is covered without being named."""

import json
import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.catalogue import all_games
from games.computer.player import Level
from games.computer.question import Question, hint
from games.errors import IllegalMove
from games.log import Deal, Move
from games.position import Position
from games.record import Step, read_record, replay, summary, write_record
from games.telling import tell_result, tell_step
from tests.support.play import games, presets, random_play, with_hidden_cards_shuffled

every_preset = pytest.mark.parametrize(("name", "preset"), presets())
seeds = st.integers(0, 2**32)
NONSENSE = ["", "play", "play ZZ", "play 9 9", "guess ²", "bid 007", "exchange AS AS", "take -1"]


@every_preset
@given(data=st.data(), seed=seeds)
def test_random_play_keeps_every_promise_of_the_rules(name, preset, data, seed):
    game, rng = data.draw(games(name, preset)), Random(seed)
    before, log, tried = Position.start(game), [], list(NONSENSE)
    names = [f"P{seat}" for seat in range(game.seats)]
    for entry, position in random_play(game, rng, leaving=0.002):
        log.append(entry)
        hash(position.state)
        assert tell_step(Step(before, entry, position), names)
        if before.is_between_deals and isinstance(entry, Deal):
            dealt = Counter(game.cards(position.state))
            assert dealt, "the game lists no cards"
        elif isinstance(entry, Move):
            tried.append(entry.move if entry.move not in ("resign", "timeout") else "")
        assert Counter(game.cards(position.state)) == dealt, "a card was lost or doubled"
        assert position.awaited or not position.in_play, "nobody is awaited, so the table is stuck"
        check_legal_moves_are_the_ones_allowed(position, rng, tried)
        before = position

    record = json.loads(json.dumps(write_record(game, log)))
    *_, last = replay(*read_record(record))
    assert (last.after.state, last.after.outcome) == (position.state, position.outcome)
    assert summary(last.after) == json.loads(json.dumps(summary(position)))
    assert tell_result(position, names)


def check_legal_moves_are_the_ones_allowed(position, rng, tried):
    as_it_was = summary(position)
    for seat in position.seats:
        legal = position.legal(seat)
        assert len(legal) == len(set(legal))
        for move in rng.sample(legal, min(3, len(legal))):
            position.after(Move(seat, position.game.spelt_out(position.state, seat, move, rng)))
        for move in rng.sample(tried, 3):
            if move not in legal and move.partition(" ")[0] not in legal:
                with pytest.raises(IllegalMove, match=r"\.$"):
                    position.after(Move(seat, move))
    assert summary(position) == as_it_was


@pytest.mark.slow
@every_preset
@settings(max_examples=2)
@given(data=st.data(), seed=seeds)
def test_the_computer_moves_legally_and_never_by_what_it_cannot_see(name, preset, data, seed):
    game, rng = data.draw(games(name, preset)), Random(seed)
    positions = [p for _, p in random_play(game, rng, most=80) if p.in_play]
    for position in rng.sample(positions, min(5, len(positions))):
        seat = rng.choice([seat for seat in position.seats if position.legal(seat)])
        other = with_hidden_cards_shuffled(position, seat, rng)
        level = rng.choice(list(Level))
        question = pickle.loads(pickle.dumps(Question.about(position, seat, level, "seed")))
        plan = question.plan()
        assert plan == Question.about(other, seat, level, "seed").plan()
        if plan:
            position.after(Move(seat, plan.move))
        ranking, legal = hint(position, seat), position.legal(seat)
        assert ranking == hint(other, seat)
        assert {move if move in legal else move.split()[0] for move in ranking} == set(legal)


@pytest.mark.parametrize("game", all_games().values())
def test_a_match_can_be_left_before_the_deal(game):
    position = Position.start(game({})).after(Move(1, "timeout"))
    assert 0 in position.outcome.winners
    assert 1 not in position.outcome.winners
    assert summary(position)["scores"] == [0 for _ in position.seats]
    assert summary(position)["legal"] == [[] for _ in position.seats]
