"""Gin Rummy's computer: its counting, its choices, and its reasons."""

from dataclasses import replace
from random import Random

import pytest

from games.cards import CARDS, FULL_PACK, pack_of, without
from games.computer.player import Level
from games.computer.players.gin import masks
from games.computer.players.gin.memory import Memory
from games.computer.question import Question, hint
from games.log import Move
from games.position import Position
from games.review import Choice, advise, reason
from games.rules.gin.game import Gin
from games.rules.gin.melds import best_discard, deadwood
from tests.support.gin import after_drawing, deal
from tests.support.play import played

THREE_MELDS = "AC 2C 3C 5D 5H 5S TS JS QS"
TWO_MELDS = "AC 2C 3C 5D 5H 5S"


def choice(position, level=Level.HARD, seed="0"):
    return Question.about(position, position.awaited[0], level, seed).rank()[0]


def hinted(position):
    question = Question.about(position, position.awaited[0])
    (best, *rivals), values = advise(question)
    return best, reason(question, best, rivals, values)


def turns(levels, seed, **options):
    """Each position of one deal between these levels, and last of all its end."""
    position = Position.start(Gin(options))
    position = position.after(position.shuffle(Random(seed)))
    while position.in_play:
        yield position
        seat = position.awaited[0]
        position = position.after(Move(seat, choice(position, levels[seat], str(position.version))))
    yield position


@pytest.mark.parametrize("pack", [FULL_PACK, pack_of("A2345"), pack_of("9TJQK")], ids=len)
def test_its_quick_count_agrees_with_the_rules(pack):
    rng = Random(2)
    for _ in range(40):
        hand = tuple(rng.sample(pack, 11))
        mask = masks.mask_of(hand)
        assert masks.total(masks.unmatched(mask)) == deadwood(hand)
        least = min(deadwood(without(hand, card)) for card in hand)
        assert masks.total(masks.unmatched_after_discard(mask)) == least


def test_it_reads_what_its_opponent_takes_and_discards():
    layout = deal(f"{TWO_MELDS} 7S 9D TH QC", upcard="8D", leader=1)
    memory = Memory(played("gin", layout, "1 take", "1 discard KC").view(0), 0)
    held = {code: memory.held[masks.BIT[CARDS[code]]] for code in ("8D", "8H", "4H", "KS", "KC")}
    assert 1 == held["8D"] > held["8H"] > held["4H"] > held["KS"] > held["KC"] == 0
    assert sum(memory.held.values()) == pytest.approx(10, abs=0.1)
    assert sum(memory.next_card.values()) == pytest.approx(1)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("length", ["short", "full"])
def test_every_level_takes_its_gin(level, length):
    position = after_drawing(deal(f"{THREE_MELDS} KD", draws="4C"), length=length)
    assert choice(position, level) == "knock KD"


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize(("upcard", "move"), [("9H", "take"), ("KS", "pass")])
def test_it_takes_a_card_that_makes_a_meld_and_leaves_a_useless_one(level, upcard, move):
    assert choice(played("gin", deal(f"{TWO_MELDS} 9C 9D 7S 4H", upcard=upcard)), level) == move


def test_easy_is_careless_but_never_breaks_a_meld():
    position = after_drawing(deal(f"{TWO_MELDS} 9C 9D 7S TH", draws="KD"))
    chosen = {choice(position, Level.EASY, str(seed))[-2:] for seed in range(30)}
    assert {"KD", "9C"} <= chosen <= {"9C", "9D", "7S", "TH", "KD"}


def test_hard_holds_back_a_card_that_its_opponent_is_collecting():
    theirs = "KC KH 9S 8C 7D 6H 4S 2D 3D AD"
    for upcard, wanted in (("KS", "KD"), ("JS", "JH")):
        hand = theirs if upcard == "KS" else theirs.replace("KC KH", "JC JD")
        layout = deal(f"{TWO_MELDS} KD JH 3H AS", hand, upcard, "2S", leader=1)
        position = played("gin", layout, "1 take", "1 discard 9S", "0 draw")
        assert choice(position)[-2:] in {"KD", "JH"} - {wanted}


def test_hard_knocks_early_and_takes_the_knock_that_the_button_offers():
    position = after_drawing(deal("AC 2C 3C 5D 5H 5S AD AH 3S 3H", draws="2S"))
    hand = position.view(0).hand
    # Either two leaves 2 deadwood.
    assert hint(position, 0)[0] == f"knock {best_discard(hand, hand).code}" == "knock 2S"


def test_under_overload_it_still_takes_a_card_that_makes_a_meld():
    position = played("gin", deal(f"{TWO_MELDS} 9C 9D 7S 4H", upcard="9H"))
    assert replace(Question.about(position, 0), effort=0.2).rank()[0] == "take"


@pytest.mark.parametrize(
    ("position", "move", "why"),
    [
        (played("gin", deal(f"{TWO_MELDS} 9C 9D 7S 4H", upcard="9H")), "take", "meld 9♣ 9♦ 9♥"),
        (played("gin", deal(f"{TWO_MELDS} 9C 9D 7S 4H", upcard="KS")), "pass", "none of your"),
        (after_drawing(deal(f"{THREE_MELDS} KD", draws="4C")), "knock KD", "That is gin"),
    ],
)
def test_a_hint_gives_its_reason(position, move, why):
    best, words = hinted(position)
    assert best == move
    assert why in words


def test_breaking_a_meld_is_a_mistake():
    position = after_drawing(deal(f"{TWO_MELDS} 9C 9D 7S TH", draws="KD"))
    verdict = Choice.at(position, Move(0, "discard 5H")).judge()
    assert verdict.is_mistake
    question = Question.about(position, 0)
    assert (
        reason(question, verdict.best, [verdict.move], verdict.values) == "Keeps your melds whole."
    )


@pytest.mark.slow
@pytest.mark.parametrize(("length", "seed"), [("short", 0), ("full", 1)])
def test_every_hint_has_a_reason_and_is_the_best_move_of_a_review(length, seed):
    *positions, _ = turns([Level.MEDIUM, Level.EASY], seed, length=length)
    for position in positions:
        seat = position.awaited[0]
        best, why = hinted(position)
        assert Choice.at(position, Move(seat, best)).judge().is_best
        assert why, position.view(seat)


@pytest.mark.slow
@pytest.mark.parametrize(("level", "deals"), [(Level.MEDIUM, 40), (Level.HARD, 8)])
def test_it_outscores_easy(level, deals):
    lead = 0
    for seed in range(deals):
        for seat, levels in enumerate([(level, Level.EASY), (Level.EASY, level)]):
            *_, end = turns(levels, seed)
            lead += end.game.lead(end.view(None).sheet.totals, seat)
    assert lead > 0
