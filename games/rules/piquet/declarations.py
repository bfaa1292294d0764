"""Elder's call and younger's answer in one category, and the cards that are shown for it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from games.cards import Hand
from games.rules.piquet.holdings import Call, Category, Holding
from games.words import say_in


class Answer(Enum):
    GOOD = auto()
    EQUAL = auto()
    NOT_GOOD = auto()


@dataclass(frozen=True, slots=True)
class Declaration:
    category: Category
    call: Call | None
    """None is the call of "nothing", which gets no answer."""
    is_settled: bool = False
    answer: Answer | None = None
    elder_shows: tuple[Holding, ...] = ()
    younger_shows: tuple[Holding, ...] = ()

    @property
    def cards(self) -> Hand:
        shown = self.elder_shows + self.younger_shows
        return tuple(card for holding in shown for card in holding.cards)

    @property
    def points(self) -> int:
        """What the cards on show score for their owner."""
        shown = () if self.answer is Answer.EQUAL else self.elder_shows + self.younger_shows
        return sum(holding.points for holding in shown)

    def answer_word(self, not_good: str) -> str:
        words = {
            Answer.GOOD: say_in("answer to a call", "good"),
            Answer.EQUAL: say_in("answer to a call", "equal"),
            Answer.NOT_GOOD: not_good,
        }
        return words[self.answer] if self.answer else ""


def called(category: Category, elder: tuple[Holding, ...]) -> Declaration:
    """Elder calls the best of these holdings."""
    return Declaration(category, elder[0].call_without_pips if elder else None)


def answered(
    declaration: Declaration, elder: tuple[Holding, ...], younger: tuple[Holding, ...]
) -> Declaration:
    """Compare what the two seats declared. The loser shows nothing."""
    settled = replace(declaration, is_settled=True)
    if not elder:
        return replace(settled, younger_shows=younger)
    if younger and len(younger[0].cards) == len(elder[0].cards):
        settled = replace(settled, call=elder[0].call)
    if not younger or elder[0].merit > younger[0].merit:
        return replace(settled, answer=Answer.GOOD, elder_shows=elder)
    if elder[0].merit < younger[0].merit:
        return replace(settled, answer=Answer.NOT_GOOD, younger_shows=younger)
    return replace(settled, answer=Answer.EQUAL, elder_shows=elder[:1], younger_shows=younger[:1])
