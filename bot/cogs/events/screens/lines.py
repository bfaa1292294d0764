"""An event's name, places and pairings, in words."""

from collections.abc import Callable
from math import ceil

from bot.cogs.events.screens.scene import EventScene
from bot.draw.naming import message_url, table_url
from bot.draw.rulings import DECISIONS
from bot.draw.text import MEDALS, bold, dotted, plain, seat_names, when
from bot.timing import made_at
from db.values.events import FORFEITS, Cancellation, Decision, Event, Fixture, Stage
from db.values.matches import Status
from games.catalogue import game_named
from games.events.standings import Placed
from games.events.tournament import Pairing, Verdict
from games.words import joined, marked, say, say_n

WHY_CANCELLED = {
    Cancellation.CALLED_OFF: say("Its organiser or the staff called it off."),
    Cancellation.TOO_FEW: say("Fewer than two players had joined by the start."),
    Cancellation.NOT_STARTED: say("Nobody started it within two weeks."),
    Cancellation.OUT_OF_REACH: say("I could no longer reach its channel."),
    Cancellation.SKIPPED: say("This week is skipped."),
    Cancellation.MISSED: say("I was offline when it was due."),
}
PLAYERS_PICTURED = 12


def kind_of(event: Event) -> str:
    game = "" if event.format.is_drop_in else game_named(event.game).title
    return dotted(game, event.format.title)


def event_name(event: Event, shown: Callable[[str], str] = plain) -> str:
    """`shown` makes the organiser's own words safe for where they are going."""
    return shown(event.name) or kind_of(event)


def date_of(event: Event) -> float:
    """Of its start, or if it has none, of its creation."""
    return event.starts_at or made_at(event.id)


def start_line(starts_at: float) -> str:
    return say("⏱️ Starts {date}, {when}", date=f"<t:{int(starts_at)}:F>", when=when(starts_at))


def stage_of(event: Event) -> str:
    return {
        Stage.OPEN: say("open to join"),
        Stage.RUNNING: say("in play"),
        Stage.OVER: say("finished"),
        Stage.CANCELLED: say("cancelled"),
    }[event.stage]


def player_name(event: Event, player: int) -> str:
    return seat_names([each.seat for each in event.entrants])[player]


def in_quarters(points: float) -> str:
    whole, quarters = divmod(round(4 * points), 4)
    return f"{whole or ''}{'¼½¾'[quarters - 1]}" if quarters else str(whole)


def points_words(points: float) -> str:
    figure = in_quarters(points)
    return say_n("**{figure}** point", "**{figure}** points", ceil(points), figure=figure)


def is_pictured_by_round(event: Event) -> bool:
    """Whether a crosstable's columns are rounds, since most of the leaders' rivals have no row."""
    return event.format.chart == "rounds" and len(event.entrants) > PLAYERS_PICTURED


def place_line(scene: EventScene, placed: Placed) -> str:
    event = scene.event
    has_left = event.entrants[placed.player].has_withdrawn
    is_over = event.stage is Stage.OVER
    has_medal = is_over and placed.rank <= len(MEDALS) and not has_left and event.champions
    place = MEDALS[placed.rank - 1] if has_medal else f"`{placed.rank}.`"
    return dotted(
        joined(" ", [place, scene.names[placed.player]]),
        "" if event.format.is_elimination else points_words(placed.points),
        *_without_play(event, placed.player),
        say("withdrew") if has_left else "",
    )


def _without_play(event: Event, player: int) -> list[str]:
    """How many of a player's results were awarded or forfeited."""
    theirs = [each for each in event.fixtures if player in each.pairing.players]
    awards = sum(each.decision is Decision.AWARDED for each in theirs)
    forfeits = [each.pairing.winner == player for each in theirs if each.decision in FORFEITS]
    won, lost = forfeits.count(True), forfeits.count(False)
    return [
        say_n("{n} result awarded", "{n} results awarded", awards) if awards else "",
        say_n("{n} win by forfeit", "{n} wins by forfeit", won) if won else "",
        say_n("{n} loss by forfeit", "{n} losses by forfeit", lost) if lost else "",
    ]


def fixture_line(scene: EventScene, fixture: Fixture) -> str:
    event, pairing = scene.event, fixture.pairing
    one = scene.names[pairing.first]
    if pairing.second is None:
        return _bye_line(event, pairing, one)
    other = scene.names[pairing.second]
    if pairing.verdict and fixture.decision:
        return dotted(_result(pairing.verdict, one, other), DECISIONS.get(fixture.decision, ""))
    players = say("{one} v {other}", one=one, other=other)
    if url := url_of(scene, fixture):
        is_dealt = scene.matches[fixture.match_id or 0].status is not Status.WAITING
        return dotted(marked(f"[{{}}]({url})", players), say("in play") if is_dealt else "")
    is_queued = scene.is_one_at_a_time and event.stage is Stage.RUNNING
    return dotted(players, say("waiting for a free table") if is_queued else "")


def _bye_line(event: Event, pairing: Pairing, name: str) -> str:
    if pairing.winner is None:
        return say("{name} has no opponent", name=name)
    if event.format.is_elimination:
        return say("{name} has no opponent, and goes through", name=name)
    return say("{name} has no opponent, and gets 1 point", name=name)


def _result(verdict: Verdict, one: str, other: str) -> str:
    if verdict is Verdict.DRAW:
        return say("{one} drew with {other}", one=one, other=other)
    if verdict is Verdict.NEITHER:
        return say("{one} v {other}: nobody scores", one=one, other=other)
    winner, loser = (one, other) if verdict is Verdict.FIRST else (other, one)
    return say("{winner} beat {loser}", winner=bold(winner), loser=loser)


def url_of(scene: EventScene, fixture: Fixture) -> str | None:
    """The way to a pairing's table. A thread of its own is a link that outlasts any repost."""
    match = scene.matches.get(fixture.match_id or 0)
    if match is None or fixture.decision:
        return None
    has_thread = match.channel_id != scene.event.channel_id
    return table_url(match, None if has_thread else match.message_id)


def event_url(event: Event) -> str:
    return message_url(event.guild_id, event.channel_id, event.message_id)
