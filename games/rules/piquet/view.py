"""Who sees what."""

from dataclasses import dataclass, replace

from games.cards import Card, Hand, without
from games.rules.piquet.account import Account
from games.rules.piquet.deal import ELDERS_SHARE, Blanche, DealState, Phase
from games.rules.piquet.declarations import Declaration
from games.rules.piquet.holdings import PACK, Category
from games.rules.piquet.options import Preset
from games.rules.piquet.scoring import Kind, Tally
from games.tricks import Scoresheet, Trick


@dataclass(frozen=True, slots=True)
class State:
    sheet: Scoresheet
    """The deals that have ended."""
    deal: DealState | None = None
    accounts: tuple[Account, ...] = ()
    """The last deal that was played, and any thrown in since."""
    is_abandoned: bool = False

    @property
    def is_blind(self) -> bool:
        """Whether elder has still to lead, and so may not see what younger has declared."""
        deal = self.deal
        if deal is None or deal.phase is Phase.OVER or self.is_abandoned:
            return False
        return not deal.play.lead and not deal.play.tricks


@dataclass(frozen=True, slots=True)
class View:
    phase: Phase
    number: int
    """Which deal of the partie this is, from 1."""
    elder: int
    turn: int
    tally: Tally
    hand: Hand
    discards: Hand
    drawn: Hand
    looked_at: Hand
    """The talon cards that this seat saw without taking them, top first."""
    talon_shown: Hand
    taken: tuple[int | None, ...]
    """How many cards each seat exchanged, or None until it has."""
    most_to_take: tuple[int, ...]
    blanche: Blanche | None
    """It has no cards until the opponent has exchanged."""
    category: Category | None
    declarations: tuple[Declaration, ...]
    is_blind: bool
    leader: int
    lead: Card | None
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...]
    accounts: tuple[Account, ...]
    settlement: int

    def played_by(self, seat: int) -> Hand:
        led = (self.lead,) if self.lead and self.leader == seat else ()
        return (*(trick.card_of(seat) for trick in self.tricks), *led)


def view_of(state: State, seat: int | None, preset: Preset, settlement: int) -> View:
    deal = state.deal
    assert deal
    hand, discards, drawn = ((), (), ()) if seat is None else _own_cards(deal, seat)
    return View(
        phase=deal.phase,
        number=state.accounts[-1].number if deal.phase is Phase.OVER else state.sheet.deals + 1,
        elder=deal.elder,
        turn=deal.turn,
        tally=_blind_tally(deal) if state.is_blind else deal.tally,
        hand=hand,
        discards=discards,
        drawn=drawn,
        looked_at=_looked_at(deal, seat, preset),
        talon_shown=deal.talon_left if deal.is_talon_shown else (),
        taken=tuple(None if cards is None else len(cards) for cards in deal.discards),
        most_to_take=(deal.most_to_take(0), deal.most_to_take(1)),
        blanche=_blanche(deal),
        category=deal.category,
        declarations=tuple(
            replace(declaration, younger_shows=()) if state.is_blind else declaration
            for declaration in deal.declarations
        ),
        is_blind=state.is_blind,
        leader=deal.play.leader,
        lead=deal.play.lead,
        tricks=deal.play.tricks,
        tricks_won=deal.tricks_won,
        accounts=state.accounts,
        settlement=settlement,
    )


def hidden_from(state: State, seat: int | None, preset: Preset) -> Hand:
    deal = state.deal
    if deal is None:
        return ()
    seen = [*without(deal.play.cards, *deal.play.hands[0], *deal.play.hands[1])]
    for each in (0, 1):
        if each == seat or deal.is_thrown_in:
            seen += deal.play.hands[each] + (deal.discards[each] or ())
    seen += _looked_at(deal, seat, preset)
    if deal.is_talon_shown:
        seen += deal.talon_left
    if deal.blanche and deal.discards[1 - deal.blanche.seat] is not None:
        seen += deal.blanche.cards
    for declaration in deal.declarations:
        for holding in declaration.elder_shows + declaration.younger_shows * (not state.is_blind):
            seen += holding.cards
    return without(PACK, *seen)


def _own_cards(deal: DealState, seat: int) -> tuple[Hand, Hand, Hand]:
    """A seat's hand, its discards, and the cards that it drew for them."""
    first = 0 if seat == deal.elder else deal.taken(deal.elder)
    drawn = deal.talon[first : first + deal.taken(seat)]
    return deal.play.hands[seat], deal.discards[seat] or (), drawn


def _looked_at(deal: DealState, seat: int | None, preset: Preset) -> Hand:
    if seat is None or deal.discards[seat] is None:
        return ()
    if seat == deal.younger:
        return deal.talon_left if preset.younger_sees_rest else ()
    taken = deal.taken(seat)
    return deal.talon[taken : preset.elder_sees] if taken < ELDERS_SHARE else ()


def _blanche(deal: DealState) -> Blanche | None:
    if deal.blanche and deal.discards[1 - deal.blanche.seat] is None:
        return replace(deal.blanche, cards=())
    return deal.blanche


def _blind_tally(deal: DealState) -> Tally:
    # Even elder's own repique would tell whether younger had scored after a call of "nothing".
    heard = tuple(
        score
        for score in deal.tally.scores
        if score.kind is Kind.BLANCHE or (score.kind is Kind.HOLDING and score.seat == deal.elder)
    )
    return replace(deal.tally, scores=heard)
