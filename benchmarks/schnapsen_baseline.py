"""A plain Schnapsen player, to measure the real one against."""

from random import Random

from games.cards import shuffled, without
from games.computer.question import Question
from games.computer.search import average_worth, best_first
from games.rules.schnapsen.game import State, View
from games.rules.schnapsen.table import Table
from games.tricks import TrickPlay

SAMPLES = 16
TRICKS = 4


def baseline_move(question: Question, rng: Random) -> str:
    """The legal move with the best mean score over 16 sampled deals, the same 16 for every move.

    A sample keeps every card that the seat has seen where it is, those shown in the other hand
    too, and deals the rest at random. It concludes nothing from a failure to follow.

    After the move, both seats play at random until 4 more tricks are complete, counting the one
    that the move belongs to. They pick evenly among their legal cards, marriages and exchange, but
    never close or claim. If the deal has ended by then, the score is 1 for a win, 0 for a loss and
    a half for a draw. Otherwise it is the seat's share of both seats' points, marriages included.
    Of moves with equal scores, the first in `legal` is chosen.
    """
    game, seat, view = question.game, question.seat, question.view

    def score(state: State, move: str) -> float:
        state = game.play(state, seat, move)
        while state.in_play and len(state.table.play.tricks) < len(view.tricks) + TRICKS:
            turn = state.table.play.turn
            moves = [move for move in game.legal(state, turn) if move not in ("close", "claim")]
            state = game.play(state, turn, rng.choice(moves))
        shares = state.table.points if state.in_play else state.sheet.totals
        return shares[seat] / sum(shares) if any(shares) else 0.5

    scores = average_worth(question.legal, lambda: _sampled(question, rng), score, SAMPLES)
    return best_first(scores)[0]


def _sampled(question: Question, rng: Random) -> State:
    """A state that fits the view, with a blank scoresheet so that it holds this deal's result."""
    view: View = question.view
    preset, other = question.game.options.preset, 1 - question.seat
    known = TrickPlay(
        (view.hand, view.hand), view.leader, (view.lead,) if view.lead else (), view.tricks
    )
    known = known.holding(other, view.shown[other])
    unseen = shuffled(without(preset.pack, *known.cards, view.turn_up), rng)
    play = known.holding(other, view.shown[other] + unseen[view.stock :])
    stock = unseen[: view.stock]
    table = Table(preset, play, view.turn_up, stock, view.points, view.announcements, view.closing)
    return State(table, in_play=True)
