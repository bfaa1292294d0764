"""Lines on who is away, on head starts, and on how an evening's matches have gone."""

from bot.draw.text import dotted, listed, names_where, seat_names, when
from bot.table.presence import IDLE_SECONDS, on_last_chance
from bot.table.snapshot import Snapshot
from db.values.matches import Match, Seat
from games.log import Move, Race
from games.margins import margin_words
from games.words import decimal, joined, say


def idle_line(snapshot: Snapshot) -> str:
    """Takes the place of the clock, so that the table keeps its height."""
    match, position = snapshot.match, snapshot.position
    names = seat_names(match.seats)
    if leaving := on_last_chance(match, position):
        name, deadline = names[leaving[0]], when(match.wait.deadline)
        return say("⏱️ {name}: flip, or drop out {when}", name=name, when=deadline)
    if away := [names[n] for n in position.playing if match.seats[n].idle_turns]:
        return say("💤 I'm flipping for {names}", names=listed(away))
    return say("⏱️ After {n} s, I flip for you", n=IDLE_SECONDS)


def stand_in_line(snapshot: Snapshot, viewer: int | None) -> str:
    """Says that the computer has stepped in for someone, for about a round of play."""
    match = snapshot.match
    if not (snapshot.position.game.needs_stand_ins and match.is_unfinished):
        return ""
    if viewer is not None and match.seats[viewer].has_missed_turn:
        return say("💤 I played the turn that you missed. Miss the next, and you are out.")
    since = snapshot.version - 2 * len(match.seats)
    if gone := names_where(match.seats, lambda seat: seat.has_left and (seat.left_at or 0) > since):
        return say("🤖 The computer takes over from {names}.", names=listed(gone))
    away = names_where(match.seats, lambda seat: seat.is_covered)
    return say("💤 Time ran out, so I play for {names}.", names=listed(away)) if away else ""


def head_starts_line(match: Match) -> str:
    starts = [
        joined(" ", [name, say("+{n} s", n=decimal(f"{seat.head_start_ms / 1000:g}"))])
        for seat, name in sorted(_named(match), key=lambda each: -each[0].head_start_ms)
        if seat.head_start_ms
    ]
    return say("🐢 Head start: {starts}", starts=dotted(*starts) or say("none yet"))


def tally_line(match: Match) -> str:
    best_first = sorted(_named(match), key=lambda each: -each[0].wins)
    wins = [joined(" ", [name, seat.wins]) for seat, name in best_first if seat.wins]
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
    names = seat_names(snapshot.match.seats)
    if not margin:
        return say(
            "Closest race: a dead heat. {name}'s tap arrived before {rival}'s.",
            name=names[winner],
            rival=names[rival],
        )
    return say(
        "Closest race: {name} beat {rival} by {margin}.",
        name=names[winner],
        rival=names[rival],
        margin=margin_words(margin, is_estimate),
    )


def handicap_advice(match: Match) -> str:
    late = names_where(match.seats, lambda seat: seat.head_start_ms)
    if match.has_handicap or not late:
        return ""
    return say(
        "🐢 Slaps from {names} always came late. `/{game} handicap: True` evens that out.",
        names=listed(late),
        game=match.game,
    )


def _named(match: Match) -> list[tuple[Seat, str]]:
    return list(zip(match.seats, seat_names(match.seats), strict=True))
