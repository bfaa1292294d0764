"""A match of Crazy Eights: its deals, its moves, and what each seat knows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from games.cards import FULL_PACK, SUITS, Card, Hand, Rank, Suit, shuffled, spell, without
from games.deals import Layout, check_from_pack, check_size, read_field, read_hands, read_leader
from games.errors import BadDeal, IllegalMove, quoted, refuse_if
from games.game import Game, Outcome, with_item
from games.log import Move
from games.rules.eights.options import GOAL_FOR_EACH_SEAT, Options, hand_size, worth
from games.rules.eights.table import Table, Turn, duty
from games.rules.eights.telling import told
from games.tricks import check_turn, chosen_card
from games.words import by_name, joined, say, say_n


@dataclass(frozen=True, slots=True)
class DealResult:
    winner: int | None
    """None if the deal was void."""
    worths: tuple[int, ...]
    """What each seat was left holding, in points."""

    @property
    def points(self) -> int:
        return 0 if self.winner is None else sum(self.worths)

    @property
    def by_worth(self) -> list[int]:
        """The seats, from the cheapest hand to the dearest."""
        return sorted(range(len(self.worths)), key=self.worths.__getitem__)


@dataclass(frozen=True, slots=True)
class State:
    table: Table
    """The deal in play, or the one that has just ended."""
    scores: tuple[int, ...]
    in_play: bool = False
    leader: int | None = None
    """Who plays first in the deal in play, or in the one that is due."""
    results: tuple[DealResult, ...] = ()


@dataclass(frozen=True, slots=True)
class View:
    hand: Hand
    """In the order that its cards came."""
    hand_sizes: tuple[int, ...]
    pile: Hand
    """Top card first."""
    stock: int
    turn: int
    starter: str
    named: Suit | None
    direction: int
    debt: int
    has_drawn: bool
    turns: tuple[Turn, ...]
    in_play: bool
    left_with: tuple[Hand, ...]
    """Every hand, once the deal has ended."""
    scores: tuple[int, ...]
    results: tuple[DealResult, ...]

    @property
    def top(self) -> Card:
        return self.pile[0]

    @property
    def suit(self) -> Suit:
        """The suit to follow."""
        return self.named or self.top.suit

    @property
    def fitting(self) -> Hand:
        """The cards of the hand that may be played on the pile."""
        return duty(self.hand, self.top, self.suit, self.debt).cards


def moves_with(card: Card) -> list[str]:
    """The ways to play a card: one, or for an eight one for each suit that it may name."""
    if card.rank is Rank.EIGHT:
        return [f"play {card.code} {suit}" for suit in SUITS]
    return [f"play {card.code}"]


class Eights(Game[Options, State, View]):
    name = "eights"
    title = say("Crazy Eights")
    other_names = ("Mau-Mau", "Switch", "huit américain", "huit americain", "8 américain", "Uno")
    players = range(2, 7)
    options_model = Options

    @property
    def goal(self) -> int:
        """The score that wins a full match."""
        return GOAL_FOR_EACH_SEAT * self.seats

    def start(self) -> State:
        table = Table(self.options.has_actions, ((),) * self.seats, (), (), 0)
        return State(table, (0,) * self.seats)

    def deal_is_due(self, state: State) -> bool:
        return not state.in_play or state.table.awaits_reshuffle

    def is_reshuffle(self, state: State) -> bool:
        return state.table.awaits_reshuffle

    def shuffle(self, state: State, rng: Random) -> Layout:
        if self.is_reshuffle(state):
            return {"stock": spell(shuffled(state.table.pile[1:], rng))}
        cards, dealt = shuffled(FULL_PACK, rng), hand_size(self.seats) * self.seats
        starter = rng.choice([card for card in cards[dealt:] if card.rank is not Rank.EIGHT])
        return {
            "hands": [spell(cards[seat : dealt : self.seats]) for seat in range(self.seats)],
            "starter": starter.code,
            "stock": spell(without(cards[dealt:], starter)),
            "leader": rng.randrange(self.seats) if state.leader is None else state.leader,
        }

    def deal(self, state: State, layout: Layout) -> State:
        if self.is_reshuffle(state):
            return replace(state, table=_reshuffled(state.table, read_field(layout, "stock")))
        hands, size = read_hands(layout, self.seats), hand_size(self.seats)
        starter, stock = read_field(layout, "starter"), read_field(layout, "stock")
        for hand in hands:
            check_size(hand, size, "A hand")
        check_size(starter, 1, '"starter"')
        check_size(stock, len(FULL_PACK) - size * self.seats - 1, "The stock")
        check_from_pack((*hands, starter, stock), FULL_PACK)
        if starter[0].rank is Rank.EIGHT:
            raise BadDeal("The starter is never an eight.")
        leader = read_leader(layout, "leader", state.leader, self.seats)
        table = Table(self.options.has_actions, hands, starter, stock, leader, starter[0].code)
        return replace(state, table=table, in_play=True, leader=leader)

    def legal(self, state: State, seat: int) -> list[str]:
        table = state.table
        if seat != table.turn:
            return []
        plays = [move for card in table.duty.cards for move in moves_with(card)]
        return [*plays, "pass" if table.why_not_draw() else "draw"]

    def forced_move(self, state: State, seat: int) -> str | None:
        """The pass after a draw that has left the seat with no card to play."""
        return "pass" if state.table.has_drawn and self.legal(state, seat) == ["pass"] else None

    def play(self, state: State, seat: int, move: str) -> State:
        table = state.table
        check_turn(seat, table.turn)
        match move.split(" "):
            case ["play", code, *suit] if len(suit) <= 1:
                card = chosen_card(code, table.hand, table.duty)
                table = table.after_card(card, _named_suit(card, suit))
            case ["draw"]:
                refuse_if(table.why_not_draw())
                table = table.after_draw()
            case ["pass"]:
                refuse_if(table.why_not_pass())
                table = table.after_pass()
            case _:
                raise IllegalMove(
                    f"{quoted(move)} is not a move. "
                    "Crazy Eights has play 9C, play 8S H, draw and pass."
                )
        state = replace(state, table=table)
        return self._ended(state) if table.winner is not None or table.is_blocked else state

    def _ended(self, state: State) -> State:
        result = DealResult(state.table.winner, tuple(map(worth, state.table.hands)))
        state = replace(state, in_play=False, results=(*state.results, result))
        if result.winner is None:
            return state
        assert state.leader is not None
        total = state.scores[result.winner] + result.points
        scores = with_item(state.scores, result.winner, total)
        return replace(state, scores=scores, leader=(state.leader + 1) % self.seats)

    def view(self, state: State, seat: int | None) -> View:
        table = state.table
        return View(
            hand=() if seat is None else table.hands[seat],
            hand_sizes=tuple(map(len, table.hands)),
            pile=table.pile,
            stock=len(table.stock),
            turn=table.turn,
            starter=table.starter,
            named=table.named,
            direction=table.direction,
            debt=table.debt,
            has_drawn=table.has_drawn,
            turns=table.turns,
            in_play=state.in_play,
            left_with=() if state.in_play else table.hands,
            scores=state.scores,
            results=state.results,
        )

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        table = state.table
        others = [hand for other, hand in enumerate(table.hands) if other != seat and state.in_play]
        return (*(card for hand in others for card in hand), *table.stock)

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        return [state.table.hands[seat]]

    def outcome(self, state: State) -> Outcome | None:
        best = max(state.scores)
        if self.options.length == "short" and best:
            return Outcome((state.scores.index(best),), say("Went out first."))
        if best >= self.goal:
            return Outcome((state.scores.index(best),), say("First to {n} points.", n=self.goal))
        return None

    def scores(self, state: State) -> Sequence[int]:
        return state.scores

    def standing(self, state: State) -> Sequence[tuple[float, ...]]:
        """By score, and then in play by fewest cards, or after a short match by cheapest hand."""
        seats = list(zip(state.scores, state.table.hands, strict=True))
        if state.in_play:
            return [(score, -len(hand), -worth(hand)) for score, hand in seats]
        if self.options.length == "short":
            return [(score, -worth(hand)) for score, hand in seats]
        return super().standing(state)

    def facts(self, state: State) -> dict[str, Any]:
        return {"cards": [len(hand) for hand in state.table.hands]}

    def cards(self, state: State) -> Iterable[Card]:
        return state.table.cards

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        deed = told(before.table, move.move, after.table, names)
        if after.in_play:
            return deed
        result = after.results[-1]
        if result.winner is None:
            return joined("\n", [deed, VOID])
        won = say_n(
            "{name} has no cards left, and scores {n} point.",
            "{name} has no cards left, and scores {n} points.",
            result.points,
            name=names[result.winner],
        )
        score = say("Points: {scores}.", scores=by_name(names, after.scores))
        return joined("\n", [deed, won, score])


VOID = say("Everyone passed with nothing to draw, so the deal is void.")


def _named_suit(card: Card, words: Sequence[str]) -> Suit | None:
    """The suit that follows a card in a move. Raises `IllegalMove` unless just an eight has one."""
    if card.rank is not Rank.EIGHT:
        refuse_if(say("Only an eight names a suit.") if words else None)
        return None
    if not words or words[0] not in SUITS:
        raise IllegalMove(say("An eight must name the suit to follow."))
    return Suit(words[0])


def _reshuffled(table: Table, cards: Hand) -> Table:
    if sorted(cards, key=repr) != sorted(table.pile[1:], key=repr):
        raise BadDeal('A shuffle\'s "stock" must be the cards of the pile, less its top card.')
    return table.after_reshuffle(cards)
