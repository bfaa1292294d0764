"""The computer at Hearts: the queen, the pass and the moon."""

from random import Random

import pytest

from games.computer.player import Level
from games.computer.question import Question
from games.position import Position
from games.review import reason
from games.rules.hearts.game import Hearts
from tests.games.rules.test_hearts import NO_CLUBS, dealt
from tests.support.four_hands import after_cards, computer, to_the_end
from tests.support.whist import MIXED

every_level = pytest.mark.parametrize("level", Level)

THREAT = [
    "AC QC AH KH QH TH 9H AS KS QS AD KD QD",
    "2C 3C 4C 5C JH 4H 3H 2H 2S 3S 2D 3D 4D",
    "KC JC TC 9C 8C 7C 8H 7H 4S 5S 5D 6D 7D",
    "6C 6H 5H 6S 7S 8S 9S TS JS 8D 9D TD JD",
]
HEARTS_RUN = "AH 2H 7H 5H KH 3H 8H 6S TH"
ALL_TO_ONE = f"2C 7C 6C AC QC 3C 8C 6H {HEARTS_RUN}"
SHARED = f"2C 7C 6C AC QC 3C KC 6H 5D 8D AD 2D {HEARTS_RUN}"
STRONG = [
    "AC KC AH KH QH JH TH AS KS QS AD KD 2D",
    "2C 3C 4C 5C 9H 4H 3H 2H 2S 3S QD 3D 4D",
    "QC JC TC 9C 8C 8H 7H 4S 5S 6S 5D 6D 7D",
    "7C 6C 6H 5H 7S 8S 9S TS JS 8D 9D TD JD",
]


def choice(position, level):
    return computer(level)(position, position.awaited[0])


@every_level
def test_it_takes_a_trick_to_stop_an_obvious_moon(level):
    assert choice(after_cards(dealt(THREAT), ALL_TO_ONE), level) == "play JH"


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_it_ducks_the_same_trick_once_the_points_are_shared(level):
    assert choice(after_cards(dealt(THREAT), SHARED), level) == "play 4H"


def test_a_hint_says_that_it_stops_the_moon():
    question = Question.about(after_cards(dealt(THREAT), ALL_TO_ONE), 1)
    assert reason(question, "play JH", ["play 4H"], None).startswith("Helps to stop")


def test_hard_keeps_a_strong_hand_and_shoots_the_moon_with_it():
    position = dealt(STRONG, "left")
    assert "2D" in choice(position, "hard")
    assert not {"AH", "KH", "AS"} & set(choice(position, "hard").split())
    hands = [STRONG[0].replace("2D", "QD"), STRONG[1].replace("QD", "2D"), *STRONG[2:]]
    ended = to_the_end(dealt(hands), computer("hard"), *[computer("medium")] * 3)
    assert ended.view(0).accounts[-1].shooter == 0


@pytest.mark.slow
def test_hard_shoots_the_moon_now_and_then():
    start, shooters = Position.start(Hearts({})), []
    for seed in range(30):
        position = start.after(start.shuffle(Random(seed)))
        ended = to_the_end(position, computer("hard", effort=0.25), *[computer("easy")] * 3)
        shooters.append(ended.view(0).accounts[-1].shooter)
    assert 1 <= shooters.count(0) <= 10


@every_level
def test_it_passes_a_queen_that_has_no_low_spades_to_guard_it(level):
    assert "QS" in computer(level)(dealt(NO_CLUBS, "left"), 1)


@every_level
def test_it_drops_the_queen_under_a_higher_spade(level):
    position = after_cards(dealt(MIXED), "2C 3C 4C 8C 6S AS")
    assert choice(position, level) == "play QS"


@every_level
def test_it_does_not_take_its_own_queen(level):
    assert choice(after_cards(dealt(MIXED), "2C 3C 4C 8C 7S 4S"), level) != "play QS"


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_it_plays_the_jack_only_when_that_takes_it(level):
    cards = "2C AC 4C 8C 4D 5D 2D"
    assert choice(after_cards(dealt(MIXED, jack=True), cards), level) == "play JD"
    kept = after_cards(dealt(MIXED, jack=True), "2C AC 4C 8C 4D 5D AD")
    assert choice(kept, level) != "play JD"
