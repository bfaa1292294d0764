"""What Hearts and Spades share, as games of the whist family: four hands of 13, with aces high."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from games.cards import Card, Hand, Rank, Suit, of_suit, pack_of, without
from games.deals import Layout, check_from_pack, check_size, read_hands
from games.game import Game, OptionsT, ViewT
from games.tricks import Duty, Scoresheet, Trick, TrickPlay, duty_to_follow, figure
from games.words import by_name, joined, say

SEATS = 4
HAND_SIZE = 13
PACK = pack_of("23456789TJQKA")
NO_PLAY = TrickPlay(((),) * SEATS, leader=0)
"""The table before the first deal."""


def strength(card: Card) -> int:
    return 14 if card.rank is Rank.ACE else card.number


def read_full_hands(layout: Layout) -> tuple[Hand, ...]:
    """The whole pack, in four even hands. Raises `BadDeal`."""
    hands = read_hands(layout, SEATS)
    for hand in hands:
        check_size(hand, HAND_SIZE, "A hand")
    check_from_pack(hands, PACK)
    return hands


def duty_to_reply(hand: Hand, lead: Card) -> Duty:
    rule = say("You must play the suit that was led, since you hold it: {suit}.", suit=lead.suit)
    return Duty(duty_to_follow(hand, lead).cards, rule)


def duty_to_lead(hand: Hand, played: Hand, held_back: Suit, rule: str) -> Duty:
    """`held_back` may not be led until it has been played, unless the hand holds nothing else."""
    if of_suit(played, held_back):
        return Duty(hand)
    return Duty(without(hand, *of_suit(hand, held_back)) or hand, rule)


def count_tricks(tricks: Sequence[Trick]) -> tuple[int, ...]:
    """How many each seat has won."""
    return tuple(sum(trick.winner == seat for trick in tricks) for seat in range(SEATS))


@dataclass(frozen=True, slots=True)
class WhistState:
    play: TrickPlay
    """The deal in play, or the one that has just ended."""
    sheet: Scoresheet

    @property
    def in_play(self) -> bool:
        return any(self.play.hands)

    @property
    def turn(self) -> int | None:
        """The one seat that is to move, if there is one."""
        return self.play.turn if self.in_play else None


@dataclass(frozen=True, slots=True)
class WhistView:
    """All that a perfect memory would hold. Of the finished tricks, screens show only the last."""

    hand: Hand
    hand_sizes: tuple[int, ...]
    turn: int | None
    """None once the deal is over, and while all four are passing."""
    leader: int
    laid: Hand
    """The cards of the trick in play, from the leader's on."""
    tricks: tuple[Trick, ...]
    sheet: Scoresheet

    @property
    def in_play(self) -> bool:
        return any(self.hand_sizes)

    @property
    def lead(self) -> Card | None:
        return self.laid[0] if self.laid else None

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None

    @property
    def played(self) -> Hand:
        return (*(card for trick in self.tricks for card in trick.cards), *self.laid)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """By seat."""
        return count_tricks(self.tricks)

    def laid_by(self, seat: int) -> Card | None:
        """A seat's card in the trick in play."""
        place = (seat - self.leader) % SEATS
        return self.laid[place] if place < len(self.laid) else None


WhistStateT = TypeVar("WhistStateT", bound=WhistState)


class WhistGame(Game[OptionsT, WhistStateT, ViewT]):
    players = range(SEATS, SEATS + 1)

    @abstractmethod
    def winners(self, sheet: Scoresheet) -> tuple[int, ...] | None:
        """As in `Outcome`, or None if these scores do not end the match."""

    def deal_is_due(self, state: WhistStateT) -> bool:
        return not state.in_play

    def forced_move(self, state: WhistStateT, seat: int) -> str | None:
        hand = state.play.hands[seat]
        return f"play {hand[0].code}" if seat == state.turn and len(hand) == 1 else None

    def hidden(self, state: WhistStateT, seat: int | None) -> Iterable[Card]:
        hands = state.play.hands
        return [card for other in range(SEATS) if other != seat for card in hands[other]]

    def held(self, state: WhistStateT, seat: int) -> Sequence[Hand]:
        return [state.play.hands[seat]]

    def cards(self, state: WhistStateT) -> Iterable[Card]:
        return state.play.cards


def tell_card(before: TrickPlay, after: TrickPlay, names: Sequence[str]) -> str:
    """The card that was played, and who took the trick if it was the fourth."""
    name, card = names[before.turn], after.played[-1]
    if not before.laid:
        return say("{name} leads {card}.", name=name, card=card)
    won = "" if after.laid else say("{name} takes the trick.", name=names[after.leader])
    return joined(" ", [say("{name} plays {card}.", name=name, card=card), won])


def tell_scores(sheet: Scoresheet, sides: Sequence[str]) -> list[str]:
    """How the last deal was scored, and the totals."""
    assert sheet.last
    totals = by_name(sides, map(figure, sheet.totals))
    return [*sheet.last.told(sides), say("Points in all: {scores}.", scores=totals)]
