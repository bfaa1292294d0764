"""Tarok's computer player: what it knows, and what it does with it."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from games.cards import CARDS, read_cards, without
from games.computer.bits import each
from games.computer.player import Level
from games.computer.players.tarok.cardsets import BIT, EVERY_CARD, SUIT, TRUMPS, set_of
from games.computer.players.tarok.guessing import Guesser, World, ruled_out
from games.computer.players.tarok.habits import usual_card
from games.computer.players.tarok.player import CARD
from games.computer.players.tarok.playout import by_habit, exactly
from games.computer.players.tarok.stakes import MARGIN, Stakes
from games.computer.question import Question
from games.log import Move
from games.position import Position
from games.rules.tarok.game import State, Tarok
from games.rules.tarok.pack import PACK
from games.rules.tarok.tableau import Tableau
from games.tricks import Scoresheet, Trick, TrickPlay
from tests.games.rules.test_tarok import PILES, STRAW, straw
from tests.support.play import played, random_play

every_level = pytest.mark.parametrize("level", Level)
thinking_levels = pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
both_presets = pytest.mark.parametrize("rules", ["piles", "strohmandeln"])


def choice(position, level, effort=1.0):
    question = Question.about(position, position.awaited[0], level)
    return replace(question, effort=effort).rank()[0]


def random_deal(rules, seed):
    return [p for _, p in random_play(Tarok({"rules": rules, "deals": 1}), Random(seed))]


def ending(mine, theirs, lead=None, rules="piles"):
    """Seat 0 to play in the last tricks, with the piles gone and the other cards shared out."""
    hands, lead = (read_cards(mine), read_cards(theirs)), CARDS.get(lead)
    gone = without(PACK, *hands[0], *hands[1], lead)
    pairs = enumerate(zip(gone[::2], gone[1::2], strict=True))
    tricks = tuple(Trick(1, (led, reply), number % 2) for number, (led, reply) in pairs)
    tableau = Tableau(TrickPlay(hands, int(bool(lead)), (lead,) * bool(lead), tricks), ((), ()))
    return Position(Tarok({"rules": rules}), State(tableau, Scoresheet(), 0))


@both_presets
@pytest.mark.parametrize("seed", range(6))
def test_every_guess_is_the_pack_and_the_truth_is_never_ruled_out(rules, seed):
    for position in random_deal(rules, seed)[:-1]:
        seat, tableau = position.awaited[0], position.state.tableau
        view = position.view(seat)
        world = Guesser(view, seat, rules == "strohmandeln", Random(0)).imagine()
        in_hands = set_of(tableau.playable(0) + tableau.playable(1) + tableau.face_down)
        assert world.mine + world.theirs + sum(world.beneath.values()) == in_hands
        if view.is_bidding:
            continue
        assert world.mine == set_of(tableau.playable(seat))
        assert world.theirs.bit_count() == len(tableau.playable(1 - seat))
        unseen = without(tableau.play.hands[1 - seat], *tableau.shown(1 - seat))
        for card, barred in zip(unseen, ruled_out(view, 1 - seat), strict=True):
            assert not BIT[card] & barred


def guessed_for_the_rival(position):
    """Every card that seat 1 can play in some guess of seat 0's."""
    guesser = Guesser(position.view(0), 0, position.game.options.is_strohmandeln, Random(0))
    return sum({card for _ in range(200) for card in each(guesser.imagine().theirs)})


def test_it_remembers_a_failure_to_follow():
    diamonds = SUIT[BIT[CARDS["KD"]]]
    position = played("tarok", PILES, "0 play KD", "1 play 3D")
    assert guessed_for_the_rival(position) & diamonds
    position = position.after(Move(0, "play ND")).after(Move(1, "play t2"))
    assert not guessed_for_the_rival(position) & diamonds


def test_a_bottom_card_may_bring_a_missing_suit_back():
    piles = [STRAW["piles"][0], ["QD KD t21 JH", "t18 KS t19 NH", "t20 t22 KH QH"]]
    moves = ["0 take", "0 play 4D", "1 play QD"]
    position = played("tarok", STRAW | {"piles": piles}, *moves, rules="strohmandeln")
    view = position.view(0)
    failed = replace(view.tricks[0], cards=(CARDS["4H"], CARDS["t7"]))
    *older, newest = ruled_out(replace(view, tricks=(failed,)), 1)
    assert (set(older), newest) == ({SUIT[BIT[CARDS["4H"]]]}, 0)


@thinking_levels
def test_it_counts_trumps_and_draws_the_last_before_its_king(level):
    position = ending("t15 t14 KH QH", "t1 7C 8C 9C")
    assert choice(position, level) in ("play t15", "play t14")


@every_level
def test_it_keeps_its_pagat_from_a_higher_trump(level):
    assert choice(played("tarok", PILES), level) != "play t1"
    position = played("tarok", PILES | {"leader": 1}, "1 play t19")
    assert choice(position, level) != "play t1"


@thinking_levels
def test_it_brings_its_pagat_home_when_it_can_trump(level):
    assert choice(ending("t1 t5 7C", "t9 t10", lead="4H"), level) == "play t1"


@thinking_levels
def test_it_catches_the_mond_with_the_fool(level):
    assert choice(ending("t22 t5 7C", "t9 8C", lead="t21"), level) == "play t22"


def test_it_saves_the_pagat_for_the_last_trick_where_that_scores():
    assert choice(ending("t1 t5", "3H", lead="4H", rules="strohmandeln"), Level.HARD) == "play t5"


@every_level
def test_it_takes_on_a_strong_hand_and_passes_on_a_weak_one(level):
    strong = {
        "hands": ["t22 t21 t20 t19 t18 t17 t16 t15 t14 t13 KC KS KD KH QH", STRAW["hands"][1]],
        "piles": [
            ["t1 7C t2 QS", "t3 t4 4H ND", "3H 2H AH t5"],
            ["JH t6 8C 9C", "NH TC 7S 8S", "QD 9S 4D 3D"],
        ],
        "leader": 0,
    }
    assert choice(played("tarok", strong, rules="strohmandeln"), level) == "take"
    assert choice(straw(), level) == "pass"


@pytest.mark.parametrize("seed", range(12))
def test_it_values_a_deal_as_the_rules_score_it(seed):
    state = random_deal("strohmandeln", seed)[-1].state
    play, (mine, theirs) = state.tableau.play, state.sheet.totals
    stakes = Stakes(True, None if state.declarer is None else state.declarer == 0, None)
    won = set_of(card for trick in play.won_by(0) for card in trick.cards)
    margin = MARGIN * (state.tableau.points[0] - 35)
    assert stakes.worth(won, set_of(play.last_trick.cards)) == pytest.approx(mine - theirs + margin)


def as_it_lies(position, seat):
    """The guess that happens to be right."""
    tableau = position.state.tableau
    unseen = without(tableau.play.hands[1 - seat], *tableau.shown(1 - seat))
    piles = tableau.piles[seat] + tableau.piles[1 - seat]
    truth = [BIT[card] for card in (*unseen, *(card for pile in piles for card in pile.down[::-1]))]
    oracle = SimpleNamespace(sample=lambda *_: truth, shuffle=lambda _: None)
    return Guesser(position.view(seat), seat, False, oracle).imagine()


def test_exact_play_agrees_with_trying_every_line_by_the_rules():
    def best(position):
        if position.outcome:
            return position.state.tableau.points[0] - 35
        seat = position.awaited[0]
        return (max, min)[seat](best(position.after(Move(seat, m))) for m in position.legal(seat))

    for seed in range(8):
        position = random_deal("piles", seed)[46 + seed % 2]
        seat, tableau = position.awaited[0], position.state.tableau
        world = as_it_lies(position, seat)
        lead = BIT.get(tableau.play.lead, 0)
        won = set_of(card for trick in tableau.play.won_by(seat) for card in trick.cards)
        for move in position.legal(seat):
            worth = exactly(world, lead, CARD[move], won, Stakes(False, None, None).worth)
            assert worth == best(position.after(Move(seat, move))) * (1, -1)[seat]


def test_a_playout_turns_the_piles_and_plays_every_card():
    rest = EVERY_CARD & ~TRUMPS
    cover, *spare = list(each(rest))[:5]
    world = World(cover + sum(spare), rest - cover - sum(spare), {cover: TRUMPS}, cover)
    won = by_habit(world, 0, usual_card(world, 0), 0, lambda won, _: won)
    assert won & TRUMPS == TRUMPS


@both_presets
@pytest.mark.parametrize(("level", "effort"), [(Level.MEDIUM, 1), (Level.HARD, 0.1)])
def test_it_outscores_the_easy_level_with_the_same_cards(rules, level, effort):
    points = 0
    for seed in range(3):
        for mine in (0, 1):
            position = random_deal(rules, seed)[0]
            while not position.outcome:
                seat = position.awaited[0]
                move = choice(position, level if seat == mine else Level.EASY, effort)
                position = position.after(Move(seat, move))
            points += position.state.tableau.points[mine]
    assert points > 6 * 37
