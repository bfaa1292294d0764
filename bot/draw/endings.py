"""How a match ended, in words."""

from collections.abc import Sequence
from itertools import groupby

from bot.draw.party import closest_race_line, handicap_advice
from bot.draw.text import bold, dotted, listed, names_where, seat_names
from bot.table.presence import is_party
from bot.table.snapshot import Snapshot
from db.values.matches import Match, StopReason
from db.values.ratings import Place, Placing, Result, Unrated
from games.log import LEAVING, RESIGN, Move
from games.words import joined, say

WHY_UNRATED = {
    Unrated.COMPUTER: say("Not rated: it is against the computer."),
    Unrated.HELPED: say("Not rated: it is against the computer, and helped by the coach."),
    Unrated.WITH_COMPUTER: say("Not rated: the computer has a seat."),
    Unrated.LUCK: say("Not rated: this game is all luck."),
    Unrated.FRIENDLY: say("Not rated: it is a friendly."),
    Unrated.OWN_RULES: say(
        "Not rated: it is a friendly, since its rules are neither a preset nor this server's."
    ),
    Unrated.LEFT_EARLY: say("Not rated: it ended before everyone had moved."),
    Unrated.REPEATED: say("Not rated: these players have had five rated matches of it in a day."),
    Unrated.NO_SERVER: say("Not rated: it is outside my servers."),
    Unrated.HANDICAP: say("Not rated: it has a handicap."),
}


def why_stopped(match: Match) -> str:
    assert match.stop, "only a stopped match has a reason"
    if match.event_id and match.stop.reason is StopReason.EXPIRED:
        absent = listed(names_where(match.seats, lambda seat: not seat.ready))
        return say("Not ready in time: {names}.", names=absent)
    has_company = len(match.people) > 1 and match.rematch_of is None
    if match.stop.reason is StopReason.EXPIRED and has_company and not match.seats[0].ready:
        opener, joiner = seat_names(match.people)[:2]
        return say(
            "{joiner} came, but {opener} was not back in time.", joiner=joiner, opener=opener
        )
    name = "" if match.stop.seat is None else seat_names(match.seats)[match.stop.seat]
    return {
        StopReason.DECLINED: say("{name} declined.", name=name),
        StopReason.CANCELLED: say("{name} cancelled it.", name=name),
        StopReason.PLAYER_LEFT: say("A player left."),
        StopReason.NOT_ALLOWED: say("{name} can't play here.", name=name),
        StopReason.EXPIRED: say("Nobody took it up in time."),
        StopReason.STAFF: say("The staff ended it."),
        StopReason.CHANNEL_DELETED: say("Its channel was deleted."),
        StopReason.THREAD_DELETED: say("Its thread was deleted."),
        StopReason.THREAD_LOCKED: say("Its thread was locked."),
        StopReason.BOT_REMOVED: say("I was removed from its server."),
        StopReason.OUT_OF_REACH: say("I could no longer show it to its players."),
        StopReason.UNREADABLE: say("Its saved moves could not be read."),
        StopReason.MADE_WAY: say("It made way for a match between people."),
        StopReason.EVENT_SETTLED: say("Its event has settled it: see **Standings**."),
        StopReason.EVENT_CANCELLED: say("Its event was cancelled."),
    }[match.stop.reason]


def departure(name: str, move: str) -> str:
    """How a seat left: `move` is `RESIGN` or `TIMEOUT`."""
    return (
        say("{name} resigned.", name=name)
        if move == RESIGN
        else say("{name} ran out of time.", name=name)
    )


def last_departure(snapshot: Snapshot) -> Move | None:
    """The newest entry of a dealt match, if it is someone's leaving."""
    last = snapshot.log.entries[-1]
    return last if isinstance(last, Move) and last.move in LEAVING else None


def result_lines(snapshot: Snapshot) -> list[str]:
    """Nothing, until the match has an outcome."""
    return _result(snapshot, shows_order=True)


def result_caption(snapshot: Snapshot) -> list[str]:
    """As `result_lines`, to go with a picture that has the order of finishing."""
    return _result(snapshot, shows_order=False)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _result(snapshot: Snapshot, *, shows_order: bool) -> list[str]:
    outcome = snapshot.position.outcome
    if outcome is None:
        return []
    names, reason = seat_names(snapshot.match.seats), outcome.reason
    if last := last_departure(snapshot):
        reason = departure(names[last.seat], last.move)
    winners: Sequence[int] = outcome.winners
    if snapshot.result and snapshot.left:
        winners = [n for n, each in enumerate(snapshot.result.placings) if each.place is Place.WON]
    if not (last or set(winners) <= set(outcome.winners)):
        reason = say("The computer came first in a leaver's seat, and leavers finish last.")
    lines = [
        joined(" ", [_verdict([names[n] for n in winners], is_draw=not outcome.winners), reason]),
        *_placings(names, snapshot.result, shows_order=shows_order),
        closest_race_line(snapshot) if is_party(snapshot.match) else "",
        handicap_advice(snapshot.match),
    ]
    return list(filter(None, lines))


def _verdict(winners: Sequence[str], *, is_draw: bool) -> str:
    if is_draw:
        return joined(" ", ["🤝", bold(say("A draw."))])
    if not winners:
        return bold(say("Everyone has left."))
    names = listed(winners)
    won = say("{names} win.", names=names) if winners[1:] else say("{name} wins.", name=names)
    return joined(" ", ["🏆", bold(won)])


def _placings(names: list[str], result: Result | None, *, shows_order: bool) -> list[str]:
    """The order of finishing, among three or more, and what it did to each rating."""
    if result is None:
        return []
    note = WHY_UNRATED[result.unrated] if result.unrated else ""
    note = say("The staff have voided this result.") if result.voided else note
    players = list(zip(names, result.placings, strict=True))
    is_ranked = result.placings[0].rank is not None
    if is_ranked:
        players.sort(key=lambda player: player[1].order)
    if not (is_ranked and shows_order):
        return [note] if note else [_rated(*player) for player in players]
    if note:
        # With no ratings to show, those who share a rank share a line.
        by_rank = groupby(players, key=lambda player: player[1].rank)
        ranked = [(rank, listed([_rated(*each) for each in group])) for rank, group in by_rank]
    else:
        ranked = [(each.rank, _rated(name, each)) for name, each in players]
    return [*(joined(" ", [f"`{rank}.`", who]) for rank, who in ranked), note]


def _rated(name: str, placing: Placing) -> str:
    before, after = placing.rating_before, placing.rating_after
    if before is None or after is None:
        return dotted(name, say("did not play") if placing.was_absent else "")
    change = signed(after - before)
    return say("{name} · rating {rating} ({change})", name=name, rating=after, change=change)
