"""Counts the turns at which a match's messages were out of date, and by how long."""

import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, quantiles
from typing import Any

from bot.demo.standin.entities import Message
from bot.demo.standin.standin import StandIn
from tests.support.crowd import Party, match_id_of, stored_positions, version_of


@dataclass(frozen=True)
class Turn:
    match_id: int
    version: int
    """The newest that any message of the match has shown."""
    stale_hands: set[int]
    """By seat."""
    table_lag: float
    """The seconds since a hand first showed something newer than the public table, or 0."""


class Staleness:
    def __init__(self, discord: StandIn) -> None:
        self._first_shown: defaultdict[int, dict[int, float]] = defaultdict(dict)
        """By match, when each version first appeared."""
        self._turns: list[Turn] = []
        discord.on_message(self._notice)

    def take_turn(self, party: Party) -> Any:
        """Note what the party's messages show, and make its next click."""
        shown = self._first_shown[party.id]
        version, on_table = max(shown, default=0), version_of(party.table)
        hands = [party.hands.get(player) for player in party.players]
        stale = {seat for seat, hand in enumerate(hands) if not hand or version_of(hand) < version}
        lags = [time.monotonic() - at for each, at in shown.items() if each > on_table]
        self._turns.append(Turn(party.id, version, stale, max(lags, default=0)))
        return party.next_click()

    def report(self, database: Path) -> str:
        """Whose turn it was is read from the database, since a stale hand would not say."""
        turns = self._turns
        positions = {each: stored_positions(database, each) for each in self._first_shown}
        own = mean(
            not each.stale_hands.isdisjoint(positions[each.match_id][each.version].awaited)
            for each in turns
        )
        either = mean(bool(each.stale_hands) for each in turns)
        anything = mean(bool(each.stale_hands or each.table_lag) for each in turns)
        lags = [each.table_lag for each in turns]
        percentiles = quantiles(lags, n=100, method="inclusive")
        return (
            f"  out of date at {len(turns)} turns: the mover's hand {own:.1%}, "
            f"either hand {either:.1%}, any message {anything:.1%}\n"
            f"  the public table's lag: median {percentiles[49]:.1f} s, "
            f"95th percentile {percentiles[94]:.1f} s, longest {max(lags):.1f} s"
        )

    def _notice(self, message: Message) -> None:
        if match_id := match_id_of(message):
            self._first_shown[match_id].setdefault(version_of(message), time.monotonic())
