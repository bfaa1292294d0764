"""The lessons' format, and how an attempt is judged."""

import pytest
from pydantic import ValidationError

from games.errors import IllegalMove
from games.lessons.lesson import Lesson
from games.lessons.library import all_lessons
from games.lessons.runner import stages

DEAL = {"hands": ["9C KH", "7D 5S"]}
GUESS = {"text": "Guess.", "task": "Guess 15.", "move": "guess 15", "why": "Not that."}


def lesson(*steps):
    return Lesson(name="mine", game="biddingwar", summary="Mine", steps=steps)


@pytest.mark.parametrize(
    ("first", "fault"),
    [
        ({"deal": None}, "needs a deal"),
        ({"why": ""}, "go together"),
        ({"choices": [1, 2], "answer": 1}, "not both"),
        ({"move": "", "choices": [1, 2], "answer": 3}, "one of the choices"),
        ({"text": "Play {ZZ}."}, "not a suit, a rank or cards"),
        ({"hint": "Typo."}, "Extra inputs"),
    ],
)
def test_a_faulty_file_is_refused_with_the_reason(first, fault):
    with pytest.raises(ValidationError, match=fault):
        lesson({"deal": DEAL} | GUESS | first, {"text": "Done."})


def test_a_lesson_cannot_end_on_a_task():
    with pytest.raises(ValidationError, match="can have no task"):
        lesson({"deal": DEAL} | GUESS, GUESS)


def test_the_rules_refuse_a_scripted_move_that_is_illegal():
    with pytest.raises(IllegalMove):
        stages(lesson({"deal": DEAL} | GUESS, {"before": ["guess 14"], "text": "Too close."}))


def test_an_illegal_move_gets_the_rule_and_an_unwanted_one_the_steps_own_reason():
    nil = stages(all_lessons()["spades"])[8]
    assert nil.objection("play 2S").startswith("You must play the suit that was led")
    assert nil.objection("play QH").startswith("The queen would win")
    assert nil.objection("play 2H").startswith("That loses")
    assert nil.objection("play 9H") is None


def test_cards_may_come_in_any_order_but_places_may_not():
    assert stages(all_lessons()["piquet"])[0].objection("exchange 7D 8D 9D 7C 8C") is None
    assert stages(all_lessons()["spit"])[2].objection("play 0 1")
