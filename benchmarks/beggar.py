"""How long the rules take over the longest published game of Beggar-my-neighbour.

A bare loop plays the same deal in the same run, so the ratio means the same on any machine.
"""

import json
import sys
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from games.record import play_out, read_record, replay

CASES = Path(__file__).parent.parent / "tests" / "cases" / "beggar.jsonl"
PRICES = {"A": 4, "K": 3, "Q": 2, "J": 1}
RUNS = 5

Record = dict[str, Any]
Counts = dict[str, int]


def longest_record() -> Record:
    records: list[Record] = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
    return max(records, key=lambda record: record["expect"].get("facts", {}).get("cards", 0))


def by_the_rules(record: Record) -> Counts:
    *_, dealt = replay(*read_record(record))
    end = deque(play_out(dealt.after), maxlen=1)[0].after
    return end.game.facts(end.state)


def by_a_bare_loop(record: Record) -> Counts:
    """For two seats. It checks no move, and would play an endless deal for ever."""
    hands = [
        deque(PRICES.get(card[0], 0) for card in hand.split())
        for hand in record["log"][0]["deal"]["hands"]
    ]
    seat = cards = tricks = 0
    while all(hands):
        pile: list[int] = []
        owed = 0
        while hands[seat]:
            pile.append(hands[seat].popleft())
            if pile[-1] or not owed:
                seat, owed = 1 - seat, pile[-1]
            elif not (owed := owed - 1):
                break
        seat = 1 - seat
        hands[seat].extend(pile)
        cards, tricks = cards + len(pile), tricks + 1
    return {"cards": cards, "tricks": tricks}


def best_seconds(play: Callable[[Record], Counts], record: Record) -> float:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        counts = play(record)
        times.append(time.perf_counter() - began)
        if counts != record["expect"]["facts"]:
            sys.exit(f"{play.__name__} counts {counts}, which is not what was published.")
    return min(times)


def main() -> None:
    record = longest_record()
    rules, bare = best_seconds(by_the_rules, record), best_seconds(by_a_bare_loop, record)
    print(
        f"{record['name']}, {record['expect']['facts']['cards']} cards, best of {RUNS}: "
        f"the rules take {rules:.3f} s and a bare loop {bare:.4f} s, "
        f"a ratio of {rules / bare:.0f}"
    )


if __name__ == "__main__":
    main()
