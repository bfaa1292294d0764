"""Crazy Eights' computer: its habits, its memory, its playouts and its reasons."""

from random import Random
from statistics import fmean

import pytest

from benchmarks.strength import Pairing, choose, play_every_side
from games.cards import Suit, read_cards
from games.computer.player import Level
from games.computer.players.eights.cardsets import EIGHTS, OF_SUIT, TWOS, card_set
from games.computer.players.eights.memory import Guess, Memory
from games.computer.players.eights.playout import Playout
from games.computer.question import Question, hint
from games.log import Move
from games.position import Position
from games.review import Choice, reason
from games.rules.eights.game import Eights
from tests.support.eights import after, layout
from tests.support.play import played, random_play

PLAIN_HEARTS = OF_SUIT[Suit.HEARTS] & ~EIGHTS
RUN = "QH QS 2S 2C 5C 9D 9C", "3S 4S 6S 7S 3C 4C KD"
HEARTS = "3H 4H 5H 6H 7H 8S KC", "3S 4S 5S 6S 7S 9S KD"


def dealt(hands, *moves, **more):
    return after(played("eights", layout(*hands, **more)), *moves)


def with_hearts_shed(*then):
    """Seat 0 has played five hearts, while seat 1 could only draw."""
    rounds = [move for rank in "34567" for move in (f"play {rank}H", "draw", "pass")]
    return dealt(HEARTS, *rounds, *then, stock="AC AD TC TD JC")


def choices_of_a_match(seats, seed):
    position, rng = Position.start(Eights({}, seats)), Random(seed)
    while not position.outcome:
        if position.deal_is_due:
            position = position.after(position.shuffle(rng))
            continue
        seat = position.awaited[0]
        move = Move(seat, choose("hard", position, seat, rng))
        if len(position.legal(seat)) > 1:
            yield Choice.at(position, move)
        position = position.after(move)


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_it_saves_an_eight_and_then_names_its_own_suit(level):
    assert Question.about(dealt(HEARTS), 0, level).rank()[0].endswith("H")
    assert "8S" not in Question.about(dealt(HEARTS), 0, level).rank()[0]
    assert Question.about(with_hearts_shed(), 0, level).rank()[0] == "play 8S C"


@pytest.mark.parametrize("level", Level)
def test_no_level_draws_while_a_plain_card_fits(level):
    for seed in range(10):
        assert Question.about(dealt(RUN), 0, level, str(seed)).rank()[-1] == "draw"


def test_hard_draws_early_in_a_deal_to_keep_its_eight():
    position = dealt(("8S 3C 4D 5S KC JD 7S", "3H 4H 5H 6H 7H TH KH"))
    assert hint(position, 0)[0] == "draw"
    assert "Saves your eight" in reason(Question.about(position, 0), "draw", ["play 8S C"], None)


def test_a_draw_shows_what_a_hand_lacks():
    before, later = Memory(dealt(HEARTS).view(0), 0), Memory(with_hearts_shed().view(0), 0)
    assert before.chance_of_none(1, PLAIN_HEARTS) < 0.5
    assert later.chance_of_none(1, PLAIN_HEARTS) == 1
    assert not any(later.guess(Random(n)).hands[1] & PLAIN_HEARTS for n in range(20))


def test_paying_a_debt_shows_only_the_old_cards_to_be_no_twos():
    position = dealt(("2H 3H 4H 5H 6H 7H KC", HEARTS[1]), "play 2H", "draw")
    assert Memory(position.view(0), 0).chance_of_none(1, TWOS) == pytest.approx((41 / 44) ** 2)


def test_a_seat_that_drew_by_choice_is_believed_no_more():
    position = dealt(HEARTS, "draw", "pass", "draw", "pass", "play 3H", stock="AC AD")
    assert Memory(position.view(1), 1).chance_of_none(0, PLAIN_HEARTS) < 0.5


@pytest.mark.parametrize("seats", [2, 5])
def test_a_guess_puts_every_unseen_card_somewhere_once(seats):
    rng, reshuffles = Random(seats), 0
    for _, position in random_play(Eights({"length": "full"}, seats), rng, most=500):
        reshuffles += position.game.is_reshuffle(position.state)
        if position.in_play:
            view = position.view(0)
            guess = Memory(view, 0).guess(rng)
            assert tuple(hand.bit_count() for hand in guess.hands) == view.hand_sizes
            assert sum([*guess.hands, *guess.stock, card_set(view.pile)]) == 2**52 - 1
    assert reshuffles


@pytest.mark.parametrize("rules", ["action", "classic"])
@pytest.mark.parametrize("seats", [2, 4])
def test_a_playout_keeps_to_the_rules(rules, seats):
    """Its moves are made again by the real rules, which must end with the same scores."""
    for seed in range(15):
        rng, start = Random(seed), Position.start(Eights({"rules": rules}, seats))
        position = start.after(start.shuffle(rng))
        view, table = position.view(position.awaited[0]), position.state.table
        guess = Guess(
            tuple(map(card_set, table.hands)), tuple(card_set([c]) for c in table.stock[::-1]), 0
        )
        playout = Recording(view, guess, has_actions=rules == "action")
        scores = playout.scores_after(position.legal(view.turn)[0])
        for seat, move in playout.moves:
            if position.in_play and position.view(None).has_drawn and position.awaited != [seat]:
                position = after(position, "pass")
            if position.in_play:
                position = position.after(Move(seat, move))
        assert position.deal_is_due or list(position.game.scores(position.state)) == scores


class Recording(Playout):
    def __init__(self, *arguments, **named):
        super().__init__(*arguments, **named)
        self.moves = []

    def _play(self, card, suit):
        self.moves.append((self._turn, f"play {card.code}" + f" {suit}" * (card.rank == "8")))
        super()._play(card, suit)

    def _draw(self):
        self.moves.append((self._turn, "draw"))
        super()._draw()


def test_a_review_calls_it_a_mistake_not_to_go_out():
    position = with_hearts_shed("play 8S C", "play AC")
    verdict = Choice.at(position, Move(0, "draw")).judge()
    assert (verdict.best, verdict.best_value.chance) == ("play KC", 1)
    assert verdict.is_mistake
    assert "last card" in reason(Question.about(position, 0), "play KC", ["draw"], None)


def test_a_run_of_queens_and_twos_is_seen():
    hands = "QH QS 2S 5S 3H 4H 5H", HEARTS[1].replace("5S", "KS")
    rounds = [move for rank in "345" for move in (f"play {rank}H", "draw", "pass")]
    question = Question.about(dealt(hands, *rounds, stock="AC AD TC"), 0)
    assert question.view.hand == read_cards("QH QS 2S 5S")
    assert question.rank()[0] == "play QH"
    assert "run" in question.merits("play QH", {})
    assert "run" not in question.merits("play 5S", {})


@pytest.mark.parametrize("level", Level)
def test_a_draw_and_its_pass_take_little_longer_than_a_card(level):
    stuck = dealt(("3C 4C 5C 6C 7C TC KC", HEARTS[1]), stock="AC")
    plans = [Question.about(each, 0, level).plan() for each in (stuck, after(stuck, "draw"))]
    card = Question.about(dealt(HEARTS), 0, level).plan()
    assert [plan.move for plan in plans] == ["draw", "pass"]
    assert card.seconds < sum(plan.seconds for plan in plans) < 1.3 * card.seconds


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4])
def test_hint_and_review_nearly_always_agree_and_have_a_reason(seats):
    choices = list(choices_of_a_match(seats, seed=7))
    agreed = [choice.judge().best == choice.move for choice in choices]
    reasons = [
        reason(c.question, c.move, [move for move in c.question.legal if move != c.move], None)
        for seed in range(10)
        for c in choices_of_a_match(seats, seed)
    ]
    assert fmean(agreed) > 0.85
    assert fmean(map(bool, reasons)) > 0.9


@pytest.mark.slow
@pytest.mark.parametrize(("player", "rival"), [("hard", "medium"), ("medium", "easy")])
def test_each_level_beats_the_one_below(player, rival):
    deals = (play_every_side(Pairing("eights", 2, player, rival), {}, deal) for deal in range(150))
    assert fmean(each.win for deal in deals for each in deal) > 0.54
