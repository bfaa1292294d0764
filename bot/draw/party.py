"""Lines on who is away, on head starts, and on how an evening's matches have gone."""

from bot.draw.text import dotted, listed, seat_name, when
from bot.table.presence import IDLE_SECONDS, on_last_chance
from bot.table.snapshot import Snapshot
from db.matches import Match
from games.log import Move, Race
from games.words import decimal, joined, say


def idle_line(snapshot: Snapshot) -> str:
    """Takes the place of the clock, so that the table keeps its height."""
    match, position = snapshot.match, snapshot.position
    if leaving := on_last_chance(match, position):
        name, deadline = seat_name(match.seats[leaving[0]]), when(match.wait.deadline)
        return say("⏱️ {name}: flip, or drop out {when}", name=name, when=deadline)
    if away := [seat_name(match.seats[n]) for n in position.playing if match.seats[n].idle_turns]:
        return say("💤 I'm flipping for {names}", names=listed(away))
    return say("⏱️ After {n} s, I flip for you", n=IDLE_SECONDS)


def head_starts_line(match: Match) -> str:
    starts = [
        joined(" ", [seat_name(seat), say("+{n} s", n=decimal(f"{seat.head_start_ms / 1000:g}"))])
        for seat in sorted(match.seats, key=lambda seat: -seat.head_start_ms)
        if seat.head_start_ms
    ]
    return say("🐢 Head start: {starts}", starts=dotted(*starts) or say("none yet"))


def tally_line(match: Match) -> str:
    best_first = sorted(match.seats, key=lambda seat: -seat.wins)
    wins = [joined(" ", [seat_name(seat), seat.wins]) for seat in best_first if seat.wins]
    return say("🏆 Wins so far: {wins}", wins=dotted(*wins)) if wins else ""


def closest_race_line(snapshot: Snapshot) -> str:
    races = [
        (race.margin_ms, entry.seat, race.rival, race.estimated)
        for entry in snapshot.log.entries
        if isinstance(entry, Move) and isinstance(race := entry.race, Race)
        if race.margin_ms is not None and race.rival is not None
    ]
    if not races:
        return ""
    margin, winner, rival, is_estimate = min(races)
    return say(
        "Closest race: {name} beat {rival} by {margin}.",
        name=seat_name(snapshot.match.seats[winner]),
        rival=seat_name(snapshot.match.seats[rival]),
        margin=say("about {n} ms", n=margin) if is_estimate else say("{n} ms", n=margin),
    )


def handicap_advice(match: Match) -> str:
    late = [seat_name(seat) for seat in match.seats if seat.head_start_ms]
    if match.has_handicap or not late:
        return ""
    return say(
        "🐢 Slaps from {names} always came late. `/{game} handicap: True` evens that out.",
        names=listed(late),
        game=match.game,
    )
