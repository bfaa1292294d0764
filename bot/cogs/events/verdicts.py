"""How an event's pairings are settled. Each function gives the event after a change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.events.entries import cancelled, without
from bot.gateway.members import Access
from bot.refusal import Refusal
from bot.table.waits import DAY
from db.values.events import Cancellation, Decision, Event, Fixture, Stage
from db.values.matches import Match, Status, StopReason
from db.values.ratings import Place, Result
from games.events.tournament import Pairing, Verdict, verdict_for
from games.game import with_item
from games.words import say

MOST_TABLES = 3
NO_SHOWS_IN_A_ROW = 2
STALLING_SHARE = 2 / 3


class Unfinished(NamedTuple):
    """A match that is still being played at its round's deadline. Each field is by seat."""

    standing: Sequence[tuple[float, ...]]
    seconds_used: Sequence[float]


def staller(seconds_used: Sequence[float]) -> int | None:
    """The seat that has used over two thirds of a match's time, if any has."""
    # A table that opened late, or was paused all week, says nothing about who is slow.
    total = max(sum(seconds_used), DAY)
    return next((n for n, used in enumerate(seconds_used) if used > STALLING_SHARE * total), None)


def settled(event: Event, matches: Mapping[int, Match], results: Mapping[int, Result]) -> Event:
    """Record the results of the event's matches, which are given by their ids."""
    for number, old in enumerate(event.fixtures):
        restored = results.get(old.voided_id or 0)
        if restored and not restored.voided and not old.decision:
            old = replace(old, match_id=old.voided_id, voided_id=None)
        match, result = matches.get(old.match_id or 0), results.get(old.match_id or 0)
        if old.decision is Decision.PLAYED and result and result.voided:
            event = _with_fixture(event, number, _voided(event, old))
        elif old.decision is Decision.VOIDED and result and not result.voided:
            event = _with_fixture(event, number, _played(event, old, match, result))
        elif event.stage is Stage.RUNNING and not old.decision:
            event = _with_fixture(event, number, _played(event, old, match, result))
            event = _with_consequences(event, event.fixtures[number], match)
    return event


def adjudicated(event: Event, unfinished: Mapping[int, Unfinished]) -> Event:
    """End the round. `unfinished` has each match that is still being played, by its id."""
    for number, fixture in enumerate(event.fixtures):
        if event.stage is Stage.RUNNING and not fixture.decision:
            decided = fixture.decided(Verdict.NEITHER, Decision.ABANDONED)
            if match := unfinished.get(fixture.match_id or 0):
                decided = fixture.decided(_on_position(event, fixture, match), Decision.DEADLINE)
            event = _with_fixture(event, number, decided)
    return event


def admitted(event: Event, access: Mapping[int, Access]) -> Event:
    """Withdraw the players who are gone. One who is timed out forfeits a table that is due."""
    gone = [player for player, found in access.items() if found is Access.GONE]
    event = without(event, {event.entrants[player].user_id for player in gone})
    for number, fixture in enumerate(event.fixtures):
        may_sit = [access.get(player) is not Access.TIMED_OUT for player in fixture.pairing.players]
        if not fixture.decision and not all(may_sit):
            decided = fixture.decided(verdict_for(*may_sit), Decision.NO_SHOW)
            event = _with_fixture(event, number, decided)
    return event


def awarded(event: Event, number: int, verdict: Verdict) -> Event:
    """Set one fixture's verdict by hand. Raises `Refusal`."""
    fixture = event.fixtures[number]
    if event.stage is Stage.CANCELLED:
        raise Refusal(say("That event was cancelled, so its results no longer matter."))
    changed = _with_fixture(event, number, fixture.decided(verdict, Decision.AWARDED))
    if not event.format.is_elimination or verdict is fixture.pairing.verdict:
        return changed
    if _is_in_play(event, fixture.pairing):
        return changed
    if verdict is Verdict.DRAW:
        raise Refusal(say("That knockout round is over, so it can't be replayed. Name a winner."))
    return _with_bracket_mended(changed, fixture.pairing)


def with_pairings(event: Event, pairings: Sequence[Pairing]) -> Event:
    return replace(event, fixtures=(*event.fixtures, *map(_fixture, pairings)))


def booked(event: Event, new_ids: Iterator[int]) -> Event:
    """Add the replay of each drawn knockout match, and give each pairing to be played its id."""
    if event.stage is not Stage.RUNNING:
        return event
    event = with_pairings(event, event.format.replays(event.tournament))
    fixtures = (
        each if each.decision or each.match_id else replace(each, match_id=next(new_ids))
        for each in event.fixtures
    )
    return replace(event, fixtures=tuple(fixtures))


def _played(event: Event, fixture: Fixture, match: Match | None, result: Result | None) -> Fixture:
    if result and not result.voided:
        first, second = (placing.place is not Place.LOST for placing in result.placings)
        return fixture.decided(verdict_for(first, second), Decision.PLAYED)
    if result:
        return Fixture(fixture.pairing)
    staying = [not event.entrants[player].has_withdrawn for player in fixture.pairing.players]
    # A match that has been dealt is played out, or withdrawing would be a way to save a rating.
    is_dealt = match is not None and match.status in (Status.PLAYING, Status.OVER)
    if not all(staying) and not is_dealt:
        return fixture.decided(verdict_for(*staying), Decision.WITHDRAWAL)
    if match is None or match.stop is None:
        return fixture
    if match.stop.reason is StopReason.EXPIRED:
        return fixture.decided(verdict_for(*(seat.ready for seat in match.seats)), Decision.NO_SHOW)
    again = replace(fixture, match_id=None, tables_stopped=fixture.tables_stopped + 1)
    if again.tables_stopped < MOST_TABLES:
        return again
    return again.decided(Verdict.NEITHER, Decision.ABANDONED)


def _with_consequences(event: Event, fixture: Fixture, match: Match | None) -> Event:
    """Withdraw whoever has now missed too many, and give up if the tables cannot be shown."""
    reason = match.stop.reason if match and match.stop else None
    if fixture.decision is Decision.ABANDONED and reason is StopReason.OUT_OF_REACH:
        return cancelled(event, Cancellation.OUT_OF_REACH)
    if fixture.decision is not Decision.NO_SHOW:
        return event
    absent = [player for player in fixture.pairing.players if _keeps_away(event, player)]
    return without(event, {event.entrants[player].user_id for player in absent})


def _keeps_away(event: Event, player: int) -> bool:
    misses = [
        each.decision is Decision.NO_SHOW and not each.pairing.points_of(player)
        for each in event.fixtures
        if player in each.pairing.players
        and each.decision not in (Decision.BYE, Decision.WITHDRAWAL)
    ]
    return sum(misses[-NO_SHOWS_IN_A_ROW:]) == NO_SHOWS_IN_A_ROW


def _voided(event: Event, fixture: Fixture) -> Fixture:
    pairing = fixture.pairing
    if _is_in_play(event, pairing):
        return Fixture(replace(pairing, verdict=None), voided_id=fixture.match_id)
    is_built_on = pairing.round < event.round or pairing.verdict is Verdict.DRAW
    if event.format.is_elimination and is_built_on:
        return fixture
    return fixture.decided(Verdict.NEITHER, Decision.VOIDED)


def _is_in_play(event: Event, pairing: Pairing) -> bool:
    """Whether its round is still going on, and no replay has taken its place."""
    if event.stage is not Stage.RUNNING or pairing.round != event.round:
        return False
    return pairing in event.tournament.deciders(pairing.round).values()


def _with_bracket_mended(event: Event, corrected: Pairing) -> Event:
    """Pair afresh the match that a corrected result leads to. Raises `Refusal`."""
    if corrected.round == event.rounds:
        return event
    next_round, next_board = corrected.round + 1, corrected.board // 2

    def follows_from_it(pairing: Pairing) -> bool:
        later = pairing.round - corrected.round
        return later > 0 and pairing.board == corrected.board >> later

    stale = [each for each in event.fixtures if follows_from_it(each.pairing)]
    kept = [each for each in event.fixtures if each not in stale]
    is_played = any(fixture.decision not in (None, Decision.BYE) for fixture in stale)
    if is_played or kept[-1].pairing.round > next_round:
        raise Refusal(say("The knockout has moved on from that match, so its result must stand."))
    earlier = [each.pairing for each in kept if each.pairing.round < next_round]
    fresh = event.format.pair(replace(event.tournament, pairings=tuple(earlier)))
    # With nobody left to meet, a bye in the final may have ended it.
    reopened = replace(event, fixtures=tuple(kept), stage=Stage.RUNNING, has_old_scoring=False)
    return with_pairings(reopened, [each for each in fresh if each.board == next_board])


def _on_position(event: Event, fixture: Fixture, match: Unfinished) -> Verdict:
    """A knockout needs a winner, so there the quicker player breaks a tie, and then the seed."""
    first, second = match.standing
    if event.format.is_elimination:
        first, second = (
            (*match.standing[seat], -match.seconds_used[seat], -player)
            for seat, player in enumerate(fixture.pairing.players)
        )
    return verdict_for(first >= second, second >= first)


def _fixture(pairing: Pairing) -> Fixture:
    return Fixture(pairing, Decision.BYE if pairing.is_bye else None)


def _with_fixture(event: Event, number: int, fixture: Fixture) -> Event:
    if fixture is event.fixtures[number]:
        return event
    return replace(event, fixtures=with_item(event.fixtures, number, fixture))
