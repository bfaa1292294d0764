"""A partie of Piquet: the cut, which moves are allowed, and how it ends."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType
from typing import Any

from games.cards import Card, Hand, shuffled, spell
from games.deals import Layout, check_from_pack, check_size, read_field, read_hands, read_leader
from games.errors import IllegalMove, quoted, refuse_if
from games.game import Game, Outcome, sole_leader
from games.log import Deal, Move
from games.rules.piquet.account import account_of
from games.rules.piquet.deal import HAND_SIZE, TALON_SIZE, DealState, Phase
from games.rules.piquet.holdings import PACK, strength
from games.rules.piquet.options import Options
from games.rules.piquet.scoring import Kind, Tally, by_seat, settlement
from games.rules.piquet.telling import tell
from games.rules.piquet.view import State, View, hidden_from, view_of
from games.tricks import Scoresheet, TrickPlay, check_turn, chosen_card, duty_to_follow
from games.words import say

WISH_TO_LEAD = "lead"
TIE_BREAK_DEALS = 2
VERBS = {
    "exchange": Phase.EXCHANGE,
    "stand": Phase.EXCHANGE,
    "declare": Phase.DECLARE,
    "sink": Phase.DECLARE,
    "show": Phase.PLAY,
    "play": Phase.PLAY,
}
IS_DUE = {
    "point": say("First call your longest suit, or hide it."),
    "sequence": say("Now call your best run, or hide it."),
    "set": say("Now call your best set, or hide it."),
}
FIRST_THINGS = {
    Phase.EXCHANGE: say("The exchange comes first."),
    Phase.DECLARE: say("The exchange is over, and the calls come before the tricks."),
    Phase.PLAY: say("The exchange and the calls are over. Play a card."),
}


class Piquet(Game[Options, State, View]):
    name = "piquet"
    title = say("Piquet")
    other_names = ("Picquet", "Piket", "Rubicon Piquet", "Piquet au cent", "Cent")
    preset_names = MappingProxyType(
        {"Rubicon Piquet": "classic", "Piquet au cent": "cent", "Cent": "cent"}
    )
    options_model = Options

    def start(self) -> State:
        return State(Scoresheet())

    def deal_is_due(self, state: State) -> bool:
        return state.deal is None or state.deal.phase is Phase.OVER

    def shuffle(self, state: State, rng: Random) -> Layout:
        cards, elder = shuffled(PACK, rng), _next_elder(state)
        return {
            "hands": [spell(cards[:HAND_SIZE]), spell(cards[HAND_SIZE:-TALON_SIZE])],
            "talon": spell(cards[-TALON_SIZE:]),
            "elder": rng.randrange(2) if elder is None else elder,
        }

    def first_deal(self, rng: Random, wishes: Sequence[Collection[str]]) -> Deal:
        # The shuffle has tossed for elder already. That toss says whose card wins the cut.
        layout = self.shuffle(self.start(), rng)
        winner = 1 - layout["elder"]
        lower_wins = self.options.preset.lower_cut_deals
        winning, losing = sorted(_cut(rng), key=strength, reverse=not lower_wins)
        if WISH_TO_LEAD in wishes[winner] and not lower_wins:
            layout = {**layout, "elder": winner}
        return Deal(layout, cut=(losing, winning) if winner else (winning, losing))

    def deal(self, state: State, layout: Layout) -> State:
        hands, talon = read_hands(layout, self.seats), read_field(layout, "talon")
        for hand in hands:
            check_size(hand, HAND_SIZE, "A hand")
        check_size(talon, TALON_SIZE, "The talon")
        check_from_pack((*hands, talon), PACK)
        elder, preset = read_leader(layout, "elder", _next_elder(state)), self.options.preset
        tally = Tally(state.sheet.totals, preset.goal)
        deal = DealState(elder, TrickPlay(hands, elder), talon, tally)
        return _with_deal(state, deal.with_blanche(throws_in=preset.throws_in_blanche))

    def legal(self, state: State, seat: int) -> list[str]:
        deal = state.deal
        if deal is None or seat != deal.turn:
            return []
        if deal.phase is Phase.EXCHANGE:
            return ["exchange"] if self._why_not_stand(deal) else ["exchange", "stand"]
        if deal.phase is Phase.DECLARE:
            return [f"declare {deal.category}", f"sink {deal.category}"]
        duty = duty_to_follow(deal.play.hands[seat], deal.play.lead)
        plays = [f"play {card.code}" for card in duty.cards]
        return plays if self._why_not_show(deal) else [*plays, "show"]

    def spelt_out(self, state: State, seat: int, move: str, rng: Random) -> str:
        if move != "exchange" or state.deal is None:
            return move
        number = rng.randint(1, state.deal.most_to_take(seat))
        return f"exchange {spell(rng.sample(state.deal.play.hands[seat], number))}"

    def play(self, state: State, seat: int, move: str) -> State:
        deal = state.deal
        assert deal
        verb, _, rest = move.partition(" ")
        if verb not in VERBS or (verb in ("stand", "show") and move != verb):
            raise IllegalMove(f"{quoted(move)} is not a move. Piquet has {', '.join(VERBS)}.")
        check_turn(seat, deal.turn)
        if VERBS[verb] is Phase.DECLARE and self.options.declare == "auto":
            raise IllegalMove(say("At this table, your calls are made automatically."))
        if VERBS[verb] is not deal.phase:
            raise IllegalMove(FIRST_THINGS[deal.phase])
        deal = self._after(deal, verb, rest)
        while deal.phase is Phase.DECLARE and self.options.declare == "auto":
            deal = deal.after_declaring()
        return _with_deal(state, deal)

    def _after(self, deal: DealState, verb: str, rest: str) -> DealState:
        hand = deal.play.hands[deal.turn]
        match verb:
            case "exchange":
                return deal.after_exchange(_discards(deal, rest.split()))
            case "stand":
                refuse_if(self._why_not_stand(deal))
                return deal.after_exchange(())
            case "show":
                refuse_if(self._why_not_show(deal))
                return replace(deal, is_talon_shown=True)
            case "play":
                duty = duty_to_follow(hand, deal.play.lead)
                return deal.after_card(chosen_card(rest, hand, duty))
        if rest != deal.category:
            raise IllegalMove(IS_DUE[str(deal.category)])
        return deal.after_declaring(sinks=verb == "sink")

    def _why_not_stand(self, deal: DealState) -> str | None:
        if deal.turn == deal.elder or not self.options.preset.younger_may_stand:
            return say("You must exchange at least one card.")
        return None

    def _why_not_show(self, deal: DealState) -> str | None:
        if self.options.preset.younger_sees_rest:
            return say("At this table, the rest of the talon is never shown.")
        if deal.turn != deal.younger or deal.play.tricks:
            return say("Only the dealer may show the talon, just before their first card.")
        if deal.is_talon_shown:
            return say("The talon has been shown already.")
        return None if deal.talon_left else say("No cards are left in the talon.")

    def abandoned(self, state: State) -> State:
        return replace(state, is_abandoned=True)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat, self.options.preset, self._settlement(state))

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        return hidden_from(state, seat, self.options.preset)

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        return [state.deal.play.hands[seat]] if state.deal else []

    def outcome(self, state: State) -> Outcome | None:
        sheet, deals = state.sheet, self.options.preset.deals
        if state.deal is None or state.deal.phase is not Phase.OVER:
            return None
        if state.deal.tally.has_reached_goal:
            score = f"{max(sheet.totals)}–{min(sheet.totals)}"
            return Outcome(
                sole_leader(sheet.totals),
                say("First to {goal}, {score}.", goal=state.deal.tally.goal or 0, score=score),
            )
        if self.options.length == "short":
            return sheet.higher_score_wins() if sheet.deals else None
        if deals is None:
            return None
        is_decided = sheet.deals == deals and bool(sole_leader(sheet.totals))
        is_last = sheet.deals == deals + TIE_BREAK_DEALS
        return sheet.higher_score_wins() if is_decided or is_last else None

    def _settlement(self, state: State) -> int:
        if self.options.length == "short" or self.outcome(state) is None:
            return 0
        return settlement(self.options.preset, state.sheet.totals)

    def scores(self, state: State) -> Sequence[int]:
        return state.deal.tally.totals if state.deal else state.sheet.totals

    def facts(self, state: State) -> dict[str, Any]:
        scores = state.deal.tally.scores if state.deal else ()
        return {
            "deal": list(by_seat(scores)),
            "declared": list(by_seat(scores, Kind.HOLDING)),
            "bonus": list(by_seat(scores, Kind.BONUS)),
            "tricks": list(state.deal.tricks_won if state.deal else (0, 0)),
            "deals": state.sheet.deals,
            "settlement": self._settlement(state),
        }

    def cards(self, state: State) -> Iterable[Card]:
        deal = state.deal
        if deal is None:
            return ()
        discards = [card for cards in deal.discards for card in cards or ()]
        return (*deal.play.cards, *discards, *deal.talon_left)

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        return tell(before, move, after, names, self.options.preset)


def _cut(rng: Random) -> list[Card]:
    """Two cards of different ranks, since equal ranks cut again."""
    while True:
        cards = rng.sample(PACK, 2)
        if cards[0].rank is not cards[1].rank:
            return cards


def _next_elder(state: State) -> int | None:
    if state.deal is None:
        return None
    return state.deal.elder if state.deal.is_thrown_in else state.deal.younger


def _discards(deal: DealState, codes: Sequence[str]) -> Hand:
    most = deal.most_to_take(deal.turn)
    if not 1 <= len(codes) <= most:
        raise IllegalMove(
            say("You may exchange 1 to {most} cards, not {n}.", most=most, n=len(codes))
        )
    cards = tuple(chosen_card(code, deal.play.hands[deal.turn]) for code in codes)
    if len(set(cards)) < len(cards):
        raise IllegalMove(say("A card can be discarded only once."))
    return cards


def _with_deal(state: State, deal: DealState) -> State:
    """The partie with its deal moved on, and entered on the sheet if it has ended."""
    if deal.phase is not Phase.OVER:
        return replace(state, deal=deal)
    account = account_of(deal, state.sheet.deals + 1)
    # Nobody has yet seen the accounts that came just before a deal that is thrown in.
    unread = state.accounts if deal.is_thrown_in else ()
    return State(state.sheet.after(account, counts=deal.is_played_out), deal, (*unread, account))
