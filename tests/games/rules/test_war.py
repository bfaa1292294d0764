"""War's rules, where the cases leave off."""

from random import Random

import pytest

from games.cards import CARDS, read_cards
from games.errors import BadDeal, BadOptions, IllegalMove
from games.log import Move
from games.position import Position
from games.record import play_out, summary
from games.rules.war import War
from games.telling import tell_step
from tests.support.play import played

BATTLE = ("0 flip", "1 flip")


def war(first, second, *moves, **options):
    return played("war", {"hands": [first, second]}, *moves, **options)


def finished(position):
    return [step.after for step in play_out(position)][-1]


def test_cards_on_the_table_count_for_nobody():
    position = war("7C 2C 3C 4C 5C 6C", "7D 2D 3D 4D KD 8D", *BATTLE, "1 flip")
    assert summary(position)["scores"] == [5, 1]
    assert summary(position)["legal"] == [["flip"], []]


@pytest.mark.parametrize(("down", "left"), [(1, 3), (2, 2), (3, 1)])
def test_a_war_lays_the_chosen_number_face_down(down, left):
    view = war("7C 2C 3C 4C 5C 6C", "7D 2D", *BATTLE, "0 flip", down=down).view(None)
    assert view.counts[0] == left
    assert view.shown[0] == (CARDS["7C"], *[None] * down, CARDS[f"{2 + down}C"])


@pytest.mark.parametrize("seat", [0, 1, None])
def test_face_down_cards_stay_hidden_even_once_they_are_won(seat):
    position = war("7C 2C 3C 4C 5C", "7D 2D 3D 4D KD", *BATTLE * 2)
    buried = read_cards("2C 3C 4C 2D 3D 4D")
    assert set(position.game.hidden(position.state, seat)) == set(buried)
    assert not [card for card in buried if card.code in repr(position.view(seat))]


def test_a_card_that_was_face_up_before_is_hidden_when_laid_face_down():
    position = war("KC 7C", "3D 7D 2D", *BATTLE * 2, "0 flip")
    assert position.view(None).shown[0] == (CARDS["7C"], None, CARDS["3D"])


def test_a_tied_card_can_stand_through_two_wars():
    position = war("9C", "9D 2D 9H 3D KD 4D", *BATTLE, "1 flip", down=1)
    assert summary(position)["legal"] == [[], ["flip"]]
    with pytest.raises(IllegalMove, match="No cards left"):
        position.after(Move(0, "flip"))
    end = summary(position.after(Move(1, "flip")))
    assert end["facts"] == {
        "flips": 4,
        "battles": 1,
        "wars": 2,
        "hands": ["", "4D 9D 2D 9H 3D KD 9C"],
    }


def test_a_standing_card_that_ties_with_the_last_card_draws():
    position = war("9C", "9D 2D 9H", *BATTLE, "1 flip")
    assert position.outcome.winners == ()
    assert summary(position)["facts"]["wars"] == 1


def test_jokers_tie_with_each_other():
    assert war("X1 2C", "X2 3D", *BATTLE, jokers=True).view(None).wars == 1


def test_jokers_make_27_cards_each():
    game = War({"jokers": True})
    position = Position.start(game).after(game.first_deal(Random(0), ()))
    assert position.view(None).counts == (27, 27)


def test_the_limit_never_ends_a_match_in_the_middle_of_a_war():
    position = war("7C 2C 3C 4C", "7D 2D KD 4D 5D", *BATTLE, limit=1, down=1)
    assert position.outcome is None
    assert finished(position).outcome.reason == "Most cards after 4 flips."


def test_a_full_match_ignores_the_limit():
    assert war("KC 2C", "3D 4D", *BATTLE, limit=1, length="full").outcome is None


def test_suits_do_not_count_towards_a_repeat():
    end = finished(war("2D 5C 3D 4C 2C", "4D 3C", length="full"))
    assert end.outcome.winners == ()
    assert summary(end)["facts"]["hands"] == ["2C 5C 3C 4C 2D", "4D 3D"]


@pytest.mark.parametrize(
    ("hands", "fault"),
    [(["X1", "2D"], "not in this game's pack"), (["2D", "2D"], "twice"), (["", "2D"], "one card")],
)
def test_bad_deals_are_refused(hands, fault):
    with pytest.raises(BadDeal, match=fault):
        war(*hands)


@pytest.mark.parametrize(
    "options", [{"down": 0}, {"down": 4}, {"down": True}, {"jokers": 1}, {"rules": "house"}]
)
def test_options_are_strict(options):
    with pytest.raises(BadOptions):
        War(options)


def test_a_replay_tells_the_war_and_its_buried_cards():
    steps = play_out(war("7C 2C AC", "7D 2D 3D", down=1))
    assert [tell_step(step, ["Ann", "Bob"]) for step in steps] == [
        "Ann flips 7♣.",
        "Bob flips 7♦. War!",
        "Ann lays 2♣ face down and flips A♣.",
        "Bob lays 2♦ face down and flips 3♦. Ann wins 6 cards, and now has 6.",
    ]
