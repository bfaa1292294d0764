"""An event's name, places and pairings, in words."""

from collections.abc import Callable

from bot.draw.events.scene import EventScene
from bot.draw.naming import message_url, table_url
from bot.draw.text import MEDALS, bold, dotted, plain, seat_name
from bot.timing import made_at
from db.events import Cancellation, Decision, Event, Fixture, Stage
from db.matches import Status
from games.catalogue import game_named
from games.events.standings import Placed
from games.events.tournament import Format, Verdict
from games.words import joined, marked, say

FORMATS = {
    Format.ROUND_ROBIN: say("round robin"),
    Format.SWISS: say("Swiss"),
    Format.KNOCKOUT: say("knockout"),
}
WHY_CANCELLED = {
    Cancellation.CALLED_OFF: say("Its organiser or the staff called it off."),
    Cancellation.TOO_FEW: say("Fewer than two players had joined by the start."),
    Cancellation.NOT_STARTED: say("Nobody started it within two weeks."),
    Cancellation.OUT_OF_REACH: say("I could no longer reach its channel."),
}
HOW = {
    Decision.NO_SHOW: say("no-show"),
    Decision.WITHDRAWAL: say("withdrawal"),
    Decision.DEADLINE: say("at the deadline"),
    Decision.AWARDED: say("awarded"),
    Decision.VOIDED: say("voided"),
    Decision.ABANDONED: say("abandoned"),
}
SCORES = {Verdict.FIRST: "1–0", Verdict.SECOND: "0–1", Verdict.DRAW: "½–½", Verdict.NEITHER: "0–0"}


def kind_of(event: Event) -> str:
    return dotted(game_named(event.game).title, FORMATS[event.format])


def event_name(event: Event, shown: Callable[[str], str] = plain) -> str:
    """`shown` makes the organiser's own words safe for where they are going."""
    return shown(event.name) or kind_of(event)


def date_of(event: Event) -> float:
    """Of its start, or if it has none, of its creation."""
    return event.starts_at or made_at(event.id)


def stage_of(event: Event) -> str:
    return {
        Stage.OPEN: say("open to join"),
        Stage.RUNNING: say("in play"),
        Stage.OVER: say("finished"),
        Stage.CANCELLED: say("cancelled"),
    }[event.stage]


def player_name(event: Event, player: int) -> str:
    return seat_name(event.entrants[player].seat)


def in_quarters(points: float) -> str:
    whole, quarters = divmod(round(4 * points), 4)
    return f"{whole or ''}{'¼½¾'[quarters - 1]}" if quarters else str(whole)


def place_line(event: Event, placed: Placed) -> str:
    """A finished event's have each player's seed, by which the picture knows them."""
    is_over = event.stage is Stage.OVER
    has_medal = is_over and placed.rank <= len(MEDALS) and event.champions
    parts = [
        MEDALS[placed.rank - 1] if has_medal else f"`{placed.rank}.`",
        player_name(event, placed.player),
        f"`#{placed.player + 1}`" if is_over else "",
    ]
    has_left = event.entrants[placed.player].has_withdrawn
    points = say("**{points}** pt", points=in_quarters(placed.points))
    return dotted(
        joined(" ", parts),
        "" if event.format is Format.KNOCKOUT else points,
        say("withdrew") if has_left else "",
    )


def fixture_line(scene: EventScene, fixture: Fixture) -> str:
    event, pairing = scene.event, fixture.pairing
    one = player_name(event, pairing.first)
    if pairing.second is None:
        return say("{name} has a bye", name=one)
    other = player_name(event, pairing.second)
    if pairing.verdict and fixture.decision:
        result = joined(" ", [one, bold(SCORES[pairing.verdict]), other])
        return dotted(result, HOW.get(fixture.decision, ""))
    players = say("{one} v {other}", one=one, other=other)
    if url := url_of(scene, fixture):
        is_dealt = scene.matches[fixture.match_id or 0].status is not Status.WAITING
        return dotted(marked(f"[{{}}]({url})", players), say("in play") if is_dealt else "")
    is_queued = scene.is_one_at_a_time and event.stage is Stage.RUNNING
    return dotted(players, say("in the queue") if is_queued else "")


def url_of(scene: EventScene, fixture: Fixture) -> str | None:
    """The way to a pairing's table. A thread of its own is a link that outlasts any repost."""
    match = scene.matches.get(fixture.match_id or 0)
    if match is None or fixture.decision:
        return None
    has_thread = match.channel_id != scene.event.channel_id
    return table_url(match, None if has_thread else match.message_id)


def event_url(event: Event) -> str:
    return message_url(event.guild_id, event.channel_id, event.message_id)
