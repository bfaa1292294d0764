"""A match of Schnapsen: its deals, its moves, and what each seat knows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from types import MappingProxyType
from typing import Any

from games.cards import Card, Hand, shuffled, spell, without
from games.deals import Layout, check_from_pack, check_size, read_field, read_hands, read_leader
from games.errors import IllegalMove, quoted, refuse_if
from games.game import Game, Outcome, sole_leader
from games.log import Move
from games.rules.schnapsen.presets import MATCH_GOAL, Options, marriage_points
from games.rules.schnapsen.scoring import Ending, claiming, playing_out, reaching_the_goal
from games.rules.schnapsen.table import Announcement, Closing, Table
from games.tricks import Reckoning, Scoresheet, Trick, TrickPlay, check_turn, chosen_card
from games.words import by_name, joined, say


@dataclass(frozen=True, slots=True)
class State:
    table: Table
    """The deal in play, or the one that has just ended."""
    in_play: bool = False
    opener: int | None = None
    """Who has the first lead of the deal in play, or of the one that is due."""
    sheet: Scoresheet = field(default_factory=Scoresheet)
    last_points: tuple[int, ...] = (0, 0)
    """The points with which the latest finished deal ended."""


@dataclass(frozen=True, slots=True)
class View:
    """All that a perfect memory would hold. The options say how much of it may be shown."""

    hand: Hand
    hand_sizes: tuple[int, ...]
    shown: tuple[Hand, ...]
    """By seat, the cards still in its hand that everyone has seen."""
    turn_up: Card
    stock: int
    """The face-down cards."""
    leader: int
    lead: Card | None
    tricks: tuple[Trick, ...]
    announcements: tuple[Announcement, ...]
    closing: Closing | None
    points: tuple[int, ...]
    in_play: bool
    sheet: Scoresheet
    last_points: tuple[int, ...]

    @property
    def is_strict(self) -> bool:
        return self.closing is not None or not self.stock

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None


class Schnapsen(Game[Options, State, View]):
    name = "schnapsen"
    title = say("Schnapsen")
    other_names = ("Sixty-six", "66", "Sechsundsechzig", "Schnapser", "Snapszer")
    preset_names = MappingProxyType(
        dict.fromkeys(("Sixty-six", "66", "Sechsundsechzig"), "sixty-six")
    )
    options_model = Options

    def start(self) -> State:
        preset = self.options.preset
        return State(Table(preset, TrickPlay(((), ()), 0), preset.pack[0], ()))

    def deal_is_due(self, state: State) -> bool:
        return not state.in_play

    def shuffle(self, state: State, rng: Random) -> Layout:
        size = self.options.preset.hand_size
        turn_up, *cards = shuffled(self.options.preset.pack, rng)
        return {
            "hands": [spell(cards[:size]), spell(cards[size : 2 * size])],
            "trump": turn_up.code,
            "stock": spell(cards[2 * size :]),
            "leader": rng.randrange(2) if state.opener is None else state.opener,
        }

    def deal(self, state: State, layout: Layout) -> State:
        preset = self.options.preset
        hands = read_hands(layout, self.seats)
        turn_up, stock = read_field(layout, "trump"), read_field(layout, "stock")
        for hand in hands:
            check_size(hand, preset.hand_size, "A hand")
        check_size(turn_up, 1, '"trump"')
        check_size(stock, preset.stock_size, "The stock")
        check_from_pack((*hands, turn_up, stock), preset.pack)
        leader = read_leader(layout, "leader", state.opener)
        table = Table(preset, TrickPlay(hands, leader), turn_up[0], stock)
        return replace(state, table=table, in_play=True, opener=leader)

    def legal(self, state: State, seat: int) -> list[str]:
        table = state.table
        if seat != table.play.turn:
            return []
        plays = [f"play {card.code}" for card in table.duty.cards]
        if table.play.lead:
            return plays
        marriages = [f"marry {card.code}" for card in table.hand if not table.why_not_marry(card)]
        forbidden = {
            "exchange": table.why_not_exchange(),
            "close": table.why_not_close(),
            "claim": self._why_not_claim(table),
        }
        return [*marriages, *plays, *(move for move in forbidden if not forbidden[move])]

    def play(self, state: State, seat: int, move: str) -> State:
        table = state.table
        check_turn(seat, table.play.turn)
        match move.split(" "):
            case ["play", code]:
                table = table.after_card(chosen_card(code, table.hand, table.duty))
            case ["marry", code]:
                card = chosen_card(code, table.hand)
                refuse_if(table.why_not_marry(card))
                table = table.after_marriage(card.suit).after_card(card)
            case ["exchange"]:
                refuse_if(table.why_not_exchange())
                table = table.after_exchange()
            case ["close"]:
                refuse_if(table.why_not_close())
                table = table.after_closing()
            case ["claim"]:
                refuse_if(self._why_not_claim(table))
                return self._ended(state, claiming(table, seat))
            case _:
                raise IllegalMove(
                    f"{quoted(move)} is not a move. "
                    "Schnapsen has play AS, marry KH, exchange, close and claim."
                )
        if table.is_played_out:
            return self._ended(state, playing_out(table))
        if self.options.claim == "auto" and table.can_go_out(table.play.leader):
            return self._ended(state, reaching_the_goal(table))
        return replace(state, table=table)

    def _why_not_claim(self, table: Table) -> str | None:
        if self.options.claim == "auto":
            return say("Nobody claims at this table: you go out as soon as you have 66.")
        return table.why_not_claim()

    def _ended(self, state: State, ending: Ending) -> State:
        table, winner = ending.table, ending.winner
        gives_up_lead = state.opener if winner is None or not table.preset.loser_leads else winner
        sheet = state.sheet.after(Reckoning(ending.lines, table.play.last_trick))
        return State(table, False, 0 if gives_up_lead else 1, sheet, table.points)

    def view(self, state: State, seat: int | None) -> View:
        table, play = state.table, state.table.play
        return View(
            hand=() if seat is None else play.hands[seat],
            hand_sizes=tuple(map(len, play.hands)),
            shown=tuple(
                tuple(card for card in dict.fromkeys(table.shown) if card in hand)
                for hand in play.hands
            ),
            turn_up=table.turn_up,
            stock=len(table.stock),
            leader=play.leader,
            lead=play.lead,
            tricks=play.tricks,
            announcements=table.announcements,
            closing=table.closing,
            points=table.points,
            in_play=state.in_play,
            sheet=state.sheet,
            last_points=state.last_points,
        )

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        table = state.table
        held = (card for other in (0, 1) if other != seat for card in table.play.hands[other])
        return without((*held, *table.stock), *table.shown)

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        return [state.table.play.hands[seat]]

    def outcome(self, state: State) -> Outcome | None:
        sheet = state.sheet
        if max(sheet.totals) >= MATCH_GOAL or (self.options.length == "short" and sheet.deals):
            return sheet.higher_score_wins(in_game_points=True)
        return None

    def scores(self, state: State) -> Sequence[int]:
        return state.sheet.totals

    def standing(self, state: State) -> Sequence[tuple[float, ...]]:
        """The deal in play counts a game point for whoever has more card points in it."""
        totals, points = state.sheet.totals, state.table.points
        return [(totals[n] + (n in sole_leader(points)), points[n]) for n in (0, 1)]

    def facts(self, state: State) -> dict[str, Any]:
        return {"points": list(state.table.points)}

    def cards(self, state: State) -> Iterable[Card]:
        return state.table.cards

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        lines, table = [_deed(before.table, move.move, names[move.seat])], after.table
        if before.table.play.lead:
            winner = table.play.leader
            won = say(
                "{name} takes the trick, and has {n} points.",
                name=names[winner],
                n=table.points[winner],
            )
            lines = [joined(" ", [*lines, won])]
            if after.in_play and not before.table.is_strict:
                order = winner, 1 - winner
                drawn = by_name([names[n] for n in order], (table.play.hands[n][-1] for n in order))
                lines.append(say("Drawn: {cards}.", cards=drawn))
        if not after.in_play and after.sheet.last:
            score = say("Game points: {scores}.", scores=by_name(names, after.sheet.totals))
            lines += [*after.sheet.last.told(names), score]
        return joined("\n", lines)


def _deed(table: Table, move: str, name: str) -> str:
    match move.split():
        case ["play", code] if table.play.lead:
            return say("{name} plays {card}.", name=name, card=chosen_card(code, table.hand))
        case ["play", code]:
            return say("{name} leads {card}.", name=name, card=chosen_card(code, table.hand))
        case ["marry", code]:
            card = chosen_card(code, table.hand)
            points = marriage_points(card.suit, table.trumps)
            return say(
                "{name} marries in {suit} for {n} points, and leads {card}.",
                name=name,
                suit=card.suit,
                n=points,
                card=card,
            )
        case ["exchange"]:
            given = table.preset.lowest_trump(table.trumps)
            return say(
                "{name} swaps {given} for {taken}.", name=name, given=given, taken=table.turn_up
            )
        case ["close"]:
            return say("{name} closes the stock.", name=name)
    return say("{name} claims 66.", name=name)
