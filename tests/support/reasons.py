"""Checks every reason that a player gives against the true cards, through the rules."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count
from random import Random

from games.cards import CARDS, of_suit, read_cards, without
from games.catalogue import game_named
from games.computer.question import Question
from games.log import Move
from games.position import Position
from games.words import Voice
from tests.support.play import random_play


class Listener(Voice):
    """Keeps every template of a sentence, with what filled its blanks."""

    def __init__(self, words):
        self.heard = {}
        self.say(words)

    def say(self, text):
        return text.said_by(self) if hasattr(text, "said_by") else text

    def fill(self, template, blanks):
        self.heard[template] = dict(blanks)
        return super().fill(template, blanks)


@dataclass
class Said:
    """One reason for one move. `said["n"]` is what filled that blank."""

    position: Position
    seat: int
    move: str
    words: str

    def __getitem__(self, blank):
        return next(each[blank] for each in self.heard.values() if blank in each)

    def blanks_of(self, beginning):
        """Those of the part of the sentence whose template begins so, or None."""
        return next((b for text, b in self.heard.items() if text.startswith(beginning)), None)

    @cached_property
    def heard(self):
        return Listener(self.words).heard

    @cached_property
    def view(self):
        return self.position.view(self.seat)

    @cached_property
    def after(self):
        return self.position.after(Move(self.seat, self.move))

    @property
    def card(self):
        return CARDS[self.move.split()[1]]

    @property
    def cards(self):
        return read_cards(self.move.partition(" ")[2])

    @property
    def hand(self):
        return self.hand_of(self.seat)

    @property
    def kept(self):
        return without(self.hand, *(CARDS[word] for word in self.move.split() if word in CARDS))

    @property
    def suit(self):
        """The hand's cards in the suit of the card played."""
        return of_suit(self.hand, self.card.suit)

    @property
    def theirs(self):
        return self.hand_of(1 - self.seat)

    @property
    def replies(self):
        """The cards that may answer a lead, in a game for two."""
        return [CARDS[move.split()[1]] for move in self.after.legal(1 - self.seat) if " " in move]

    @cached_property
    def ends(self):
        """The positions in which the trick may end, in a game for two."""
        if self.view.lead or not self.after.in_play:
            return [self.after]
        return [self.after.after(Move(1 - self.seat, f"play {card}")) for card in self.replies]

    @property
    def outcomes(self):
        """Whether this seat may win the trick, lose it, or either."""
        views = [end.view(self.seat) for end in self.ends]
        return {bool(view.lead) or view.tricks[-1].winner == self.seat for view in views}

    @property
    def wins(self):
        return self.outcomes == {True}

    def hand_of(self, seat):
        return self.position.game.held(self.position.state, seat)[0]


def turns(name, options, seats=None):
    """Each position of endless random matches, with the seat on turn."""
    for seed in count():
        for _, position in random_play(game_named(name)(options, seats), Random(seed), most=120):
            if position.in_play:
                yield position, position.awaited[0]


def all_said(positions, kind_of=Said):
    """Each reason for each legal move, under the first word of its kind."""
    rng = Random(0)
    for position, seat in positions:
        question = Question.about(position, seat)
        for verb in question.legal:
            move = position.game.spelt_out(position.state, seat, verb, rng)
            kinds = {words: kind for kind, words in question.merits(move, {}).items()}
            for words, kind in kinds.items():
                yield kind.split()[0], kind_of(position, seat, move, words)


def check(checks, reasons):
    """Every reason passes the check for its kind, and every check is used."""
    seen, untrue = set(), {}
    for kind, said in reasons:
        seen.add(kind)
        if kind not in untrue and not checks[kind](said):
            untrue[kind] = f"{said.move} from {said.hand}: {said.words}"
    assert not untrue, "\n".join(f"{kind}: {case}" for kind, case in untrue.items())
    assert seen == set(checks), set(checks) - seen
