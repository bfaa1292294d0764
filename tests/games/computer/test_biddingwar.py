from functools import partial
from random import Random

from games.computer.player import Level
from games.computer.players.biddingwar import BiddingWarPlayer
from games.computer.question import Question, hint
from tests.support.play import played

DEAL = {"hands": ["KC 2C", "5D 3D"]}


def best_guess(position, seat, level=Level.HARD, seed="hint"):
    return int(Question.about(position, seat, level, seed).rank()[0].split()[1])


def test_hard_reads_a_low_card_from_a_low_guess_and_medium_does_not():
    position = played("biddingwar", DEAL, "0 guess 11")
    assert best_guess(position, 1) <= 9
    assert best_guess(position, 1, Level.MEDIUM) >= 13


def test_hard_sometimes_opens_with_a_guess_that_misleads():
    position = played("biddingwar", DEAL)
    guesses = [best_guess(position, 0, seed=str(seed)) for seed in range(24)]
    honest = {best_guess(position, 0, Level.MEDIUM, str(seed)) for seed in range(24)}
    assert 2 <= sum(guess not in honest for guess in guesses) <= 12


def test_hard_remembers_cards_that_come_round_again():
    moves = ("0 guess 5", "1 guess 20", "1 guess 17", "0 guess 2")
    position = played("biddingwar", {"hands": ["AC 9C", "3D 7D"]}, *moves, length="full")
    assert hint(position, 0)[0] == "guess 8"


def test_it_calls_a_bid_that_cannot_be_true():
    moves = ("0 guess 9", "1 guess 11", "0 bid 15")
    assert hint(played("biddingwar", {"hands": ["5C KC", "5D 2D"]}, *moves), 1)[0] == "call"


def test_a_hint_never_bluffs():
    question = Question.about(played("biddingwar", DEAL), 0)
    player = partial(BiddingWarPlayer, question.game, 0, Level.HARD)
    hinted = {player(Random(seed)).hint(question.view, question.legal)[0] for seed in range(24)}
    assert len(hinted) == 1
