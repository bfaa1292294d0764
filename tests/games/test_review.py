"""Values, verdicts and reasons."""

import os
from collections import Counter
from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from games.catalogue import all_games, game_named
from games.computer.player import Level, Player
from games.computer.players.piquet.solver import Count, margin_of
from games.computer.question import Question, all_players, has_values, hint
from games.computer.values import Sampling, Value, Values, estimate
from games.log import Move
from games.record import steps_of
from games.review import (
    MOST_LISTED,
    Choice,
    Report,
    Verdict,
    advise,
    choices,
    hinted_line,
    losses,
    perfect_line,
    reason,
)
from games.rules.piquet.scoring import Kind
from tests.support.plain_search import is_worth, margin
from tests.support.play import played, random_play, with_hidden_cards_shuffled

ENDGAMES = int(os.environ.get("ENDGAMES", "60"))
"""For each set of rules. `make soak` asks for 1,000."""

RULES = [
    ("schnapsen", {"rules": "soft"}),
    ("schnapsen", {"rules": "sharp", "claim": "manual"}),
    ("schnapsen", {"rules": "sixty-six"}),
    ("schnapsen", {"rules": "sixty-six", "claim": "manual"}),
    ("piquet", {"rules": "house"}),
    ("piquet", {"rules": "classic", "declare": "manual"}),
    ("piquet", {"rules": "cent"}),
    ("tarok", {"rules": "piles"}),
    ("tarok", {"rules": "strohmandeln"}),
    ("biddingwar", {}),
]
under_all_rules = pytest.mark.parametrize(("name", "options"), RULES, ids=str)


def positions(name, options):
    """Those of endless random matches, with the seat on turn."""
    for seed in count():
        for _, position in random_play(game_named(name)(options), Random(seed)):
            if position.in_play:
                yield position, position.awaited[0]


def endgames(name, options, most_cards):
    for position, seat in positions(name, options):
        question = Question.about(position, seat)
        held = position.game.held(position.state, seat)
        if len(question.legal) > 1 and sum(map(len, held)) <= most_cards and question.solve():
            yield position, seat


@pytest.mark.slow
@under_all_rules
def test_exact_values_agree_with_a_plain_search_through_the_rules(name, options):
    for position, seat in islice(endgames(name, options, most_cards=5), ENDGAMES):
        values = Question.about(position, seat).values()
        assert values.is_exact
        assert sorted(values.moves) == sorted(position.legal(seat))
        for move, value in values.moves.items():
            assert is_worth(position.after(Move(seat, move)), seat, values.lead + value.worth), move


@under_all_rules
def test_the_line_that_follows_ends_the_deal_on_the_exact_value(name, options):
    ways = [perfect_line] * 6 + [hinted_line] * 2
    for follow, (position, seat) in zip(ways, endgames(name, options, most_cards=6), strict=False):
        values = Question.about(position, seat).values()
        for move in follow(position, Move(seat, values.best)):
            position = position.after(move)
        assert not position.in_play
        assert margin(position, seat) == values.lead + values.moves[values.best].worth


@pytest.mark.slow
@under_all_rules
def test_cards_that_the_seat_could_not_see_change_no_verdict(name, options, monkeypatch):
    monkeypatch.setattr(Player, "budget", lambda _, work: max(1, work // 10))
    rng = Random(1)
    log = [entry for entry, _ in random_play(game_named(name)(options), rng, most=60)]
    steps = [step for step in steps_of(game_named(name)(options), log) if list(choices([step]))]
    for step in [*steps[:2], *rng.sample(steps, min(4, len(steps)))]:
        other = with_hidden_cards_shuffled(step.before, step.entry.seat, rng)
        here, there = (Choice.at(each, step.entry) for each in (step.before, other))
        verdict = here.judge()
        assert verdict == there.judge()
        assert verdict.loss >= 0
        step.before.after(Move(verdict.seat, verdict.best))
        assert isinstance(reason(here.question, verdict.best, [verdict.move], verdict.values), str)


@pytest.mark.parametrize("rules", ["classic", "cent"])
def test_piquets_count_scores_as_the_rules_do_with_pique_and_the_goal(rules):
    endings = Counter()
    for seed in range(40):
        for _, position in random_play(game_named("piquet")({"rules": rules}), Random(seed)):
            deal = position.state.deal
            if deal.play.lead and not deal.play.tricks:
                start = deal.tally
            elif not position.in_play and deal.play.tricks:
                captures = [trick.winner != trick.leader for trick in deal.play.tricks]
                gained = margin_of(Count.of(start, (0, 0), deal.elder), captures)
                before = start.totals[deal.elder] - start.totals[deal.younger]
                assert before + gained == margin(position, deal.elder)
                later = deal.tally.scores[len(start.scores) :]
                endings.update(pique=any(each.kind is Kind.BONUS for each in later))
                endings.update(cut_short=not deal.is_played_out)
    assert endings["cut_short" if rules == "cent" else "pique"]


def test_a_gap_within_the_noise_is_no_mistake_and_a_steady_one_is():
    rng = Random(0)
    means = {"best": 1.0, "close": 0.95, "bad": 0.0}

    def outcome(world, line):
        return means[line] + Random(f"{world}{line}").gauss(0, 1)

    sampling = Sampling(((50, 2), (200, 1)), checks=200, slack=0)
    values = estimate({m: [m] for m in means}, rng.random, outcome, sampling, list(means), 0)
    top = values.moves[values.best].worth
    assert [m for m, v in values.moves.items() if top - v.worth > v.doubt] == ["bad"]


def test_only_moves_with_an_alternative_are_choices():
    game = game_named("piquet")({"length": "short"})
    steps = list(steps_of(game, [entry for entry, _ in random_play(game, Random(3))]))
    found = [choice.entry for choice in choices(steps)]
    assert found[:2] == [1, 2]
    assert found[-1] < len(steps) - 2


def test_a_player_with_only_rank_gives_hints_and_no_review(monkeypatch):
    game = game_named("biddingwar")({})
    monkeypatch.setitem(all_players(), type(game), Player)
    steps = list(steps_of(game, [entry for entry, _ in random_play(game, Random(3))]))
    assert list(choices(steps)) == []
    question = Question.about(steps[0].after, 0, Level.HARD)
    ranked, values = advise(question)
    assert (sorted(ranked), values) == (sorted(question.legal), None)
    assert reason(question, ranked[0], ranked[1:], None) == ""


def test_a_result_is_luck_less_ones_own_cost_plus_the_opponents():
    def verdict(entry, seat, loss, doubt=0.5):
        best = "best" if loss else "move"
        return Verdict(entry, seat, "move", Value(1 - loss, 0, doubt), best, Value(1, 0), 2, False)

    verdicts = [verdict(1, 0, 0), verdict(2, 1, 1), verdict(3, 0, 3, doubt=4), verdict(4, 0, 2)]
    report = Report.of(game_named("schnapsen")({}), verdicts, 0, margin=-7)
    assert (report.best, report.cost, report.their_cost, report.luck) == (1, 5, 1, -3)
    assert [each.entry for each in report.costliest(3)] == [4, 3]
    assert Report.of(game_named("schnapsen")({}), verdicts, 0, margin=None).margin == 1


SCHNAPSEN = {
    "hands": ["KH QH AS JD TC", "AD TD KC QC JS"],
    "trump": "JH",
    "stock": "AH TH AC TS JC KS QS KD QD",
    "leader": 1,
}
PIQUET = {
    "hands": ["AS KS QS JS 9S 8S AH KH QH 7H 7C 7D", "TS 7S JH TH 9H AC KC 9C AD KD 9D 8C"],
    "talon": "8H QC JC TC QD JD TD 8D",
    "elder": 0,
}
BIDS = {"hands": ["KC 2C 3C", "AD 3D 4D"]}


@pytest.mark.parametrize(
    ("name", "layout", "moves", "better", "worse", "why"),
    [
        ("schnapsen", SCHNAPSEN, ["1 play JS"], "play AS", "play JD", "marry in hearts for 40"),
        ("schnapsen", SCHNAPSEN, ["1 play QC"], "play TC", "play KH", "marry in hearts for 40"),
        ("schnapsen", SCHNAPSEN, ["1 play AD"], "play JD", "play TC", "as cheaply as it can"),
        ("schnapsen", SCHNAPSEN, [], "marry KC", "play KC", "20 points for your marriage in clubs"),
        ("schnapsen", SCHNAPSEN, [], "play JS", "play AD", "it risks only 2 points"),
        ("piquet", PIQUET, [], "exchange 7C", "exchange JS", "6 spades"),
        ("piquet", PIQUET, [], "exchange 7C", "exchange 7H", "Keep 7♥ rather than 7♣"),
        ("biddingwar", BIDS, [], "guess 17", "guess 5", "the sum averages 16."),
        ("biddingwar", BIDS, [], "guess 20", "guess 5", "worth 10 than anything else"),
    ],
)
def test_a_reason_holds_for_the_better_move_and_not_the_worse(
    name, layout, moves, better, worse, why
):
    position = played(name, layout, *moves)
    given = reason(Question.about(position, position.awaited[0]), better, [worse], None)
    assert why in given if why else given == ""


def test_a_forced_move_is_given_no_other_reason():
    position, seat = next(
        (position, seat)
        for position, seat in positions("tarok", {})
        if len(position.legal(seat)) == 1
    )
    question = Question.about(position, seat)
    assert reason(question, question.legal[0], [], None) == "It is your only move."


def test_what_most_moves_do_is_a_reason_only_if_the_next_best_does_not():
    question = Question.about(played("biddingwar", BIDS), 0)
    rivals = [f"guess {n}" for n in range(13, 21)]
    assert reason(question, "guess 12", [*rivals, "guess 5"], None) == ""
    assert reason(question, "guess 12", ["guess 5", *rivals], None) == "The sum is from 11 to 20."


def test_a_close_is_explained_by_the_cards_that_reach_66():
    layout = SCHNAPSEN | {"hands": ["AH TH KH QH AS", "AD TD KC QC JS"], "leader": 0}
    layout["stock"] = "AC JD TC TS JC KS QS KD QD"
    question = Question.about(played("schnapsen", layout), 0)
    assert reason(question, "close", ["play AS"], None) == (
        "Close the stock, then lead A♥ A♠ and marry in hearts: that makes 66 or more."
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, game in all_games().items() if has_values(game)])
def test_a_review_names_the_hinted_move_and_never_faults_it(name, monkeypatch):
    monkeypatch.setattr(Player, "budget", lambda self, work: max(1, round(work * self.effort / 20)))
    game = game_named(name)({})
    steps = steps_of(game, [entry for entry, _ in random_play(game, Random(2), most=50)])
    for step in islice((step for step in steps if list(choices([step]))), 0, 30, 6):
        position, seat = step.before, step.entry.seat
        hinted = hint(position, seat)[0]
        assert advise(replace(Question.about(position, seat), effort=0.1))[0][0] == hinted
        assert Choice.at(position, step.entry).judge().best == hinted
        verb, *cards = hinted.split()
        respelt = hinted if hinted in position.legal(seat) else " ".join([verb, *cards[::-1]])
        followed = Choice.at(position, Move(seat, respelt)).judge()
        assert (followed.best, followed.loss, followed.is_mistake) == (hinted, 0, False)


@under_all_rules
def test_where_values_are_exact_the_hint_is_worth_the_most(name, options):
    for position, seat in islice(endgames(name, options, most_cards=5), 6):
        worths = Question.about(position, seat).solve()
        assert worths[hint(position, seat)[0]] == max(worths.values())


def test_a_move_that_is_estimated_above_the_hint_counts_as_its_equal():
    moves = {"lucky": Value(3, 1), "hinted": Value(2, 1), "poor": Value(0, 0)}
    values = Values(moves, 0).headed_by("hinted")
    assert {move: each.worth for move, each in values.moves.items()} == {
        "hinted": 2,
        "lucky": 2,
        "poor": 0,
    }
    assert (values.best, values.worse_than("hinted")) == ("hinted", ["poor"])


def test_each_moves_loss_is_listed_once_with_the_verdicts_figure():
    choice = Choice.at(played("piquet", PIQUET), Move(0, "exchange KS AS"))
    choice = replace(choice, question=replace(choice.question, effort=0.02))
    verdict = choice.judge()
    listed = losses(choice.question, verdict)
    assert next(iter(listed.items())) == (verdict.best, 0)
    assert list(listed.items())[-1] == (verdict.move, verdict.loss)
    assert len({frozenset(move.split()) for move in listed}) == MOST_LISTED
