"""Playing Hearts and Spades through the rules alone."""

from dataclasses import replace

from games.computer.player import Level
from games.computer.question import Question
from games.log import Move
from games.tricks import Scoresheet


def after_cards(position, codes):
    """Each card is played by whoever is on turn."""
    for code in codes.split():
        position = position.after(Move(position.awaited[0], f"play {code}"))
    return position


def with_scores(position, *totals):
    """As if earlier deals had left these scores."""
    return replace(position, state=replace(position.state, sheet=Scoresheet(totals, deals=3)))


def first_legal(position, seat):
    return position.legal(seat)[0]


def computer(level, effort=1.0):
    def choose(position, seat):
        question = Question.about(position, seat, Level(level), f"move {position.version}")
        return replace(question, effort=effort).rank()[0]

    return choose


def turns(position, *players):
    """Each position of the deal's remainder, with its move. One player may take every seat."""
    while position.in_play:
        seat = position.awaited[0]
        move = Move(seat, players[seat % len(players)](position, seat))
        yield position, move
        position = position.after(move)


def to_the_end(position, *players):
    *_, (position, move) = turns(position, *(players or [first_legal]))
    return position.after(move)
