"""What an event's message says of its weekly series, and the season's table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.events import ids
from bot.cogs.events.screens.lines import event_name, points_words
from bot.cogs.events.screens.pages import in_sections
from bot.cogs.events.series import EMPTY_IN_A_ROW
from bot.draw.paging import paged
from bot.draw.screen import Button, Screen
from bot.draw.text import dotted, plain, seat_names
from bot.ids import ShowEvent
from db.values.events import Event, SeriesEnd, Stage
from db.values.matches import Seat
from games.words import joined, say, say_n

WHY_ENDED = {
    SeriesEnd.STOPPED: say("🔁 The weekly series has been stopped, so this is its last."),
    SeriesEnd.NOBODY_CAME: say(
        "🔁 Nobody played {n} times in a row, so the weekly series has stopped. "
        "`/event create` begins another.",
        n=EMPTY_IN_A_ROW,
    ),
    SeriesEnd.OUT_OF_REACH: say("🔁 The weekly series has stopped too."),
}


def with_series(screen: Screen, event: Event) -> Screen:
    if event.series_id is None:
        return screen
    if event.series_end:
        screen = screen.with_lines(after=["", WHY_ENDED[event.series_end]])
    elif event.stage is Stage.OPEN:
        zone = plain((event.time_zone or "").rpartition("/")[2].replace("_", " "))
        screen = screen.with_lines(after=["", say("🔁 Every week, by {zone} time.", zone=zone)])
    if event.id == event.series_id and event.stage is not Stage.OVER:
        return screen
    season = Button(ids.SeasonPage(event.id).id, say("Season"))
    first, *others = screen.rows or [[]]
    assert isinstance(first, Sequence), "an event's message begins with buttons"
    return replace(screen, rows=[[*first, season], *others])


def season_table(event: Event, season: int, played: Sequence[Event], page: int) -> Screen:
    """The points of these events added up. Whoever withdrew from one has none for it."""
    seats: dict[int, Seat] = {}
    points: dict[int, float] = {}
    titles: Counter[int] = Counter()
    for each in played:
        titles.update(each.entrants[player].user_id for player in each.champions)
        for player, total in each.tournament.points().items():
            entrant = each.entrants[player]
            if total and not entrant.has_withdrawn:
                seats[entrant.user_id] = entrant.seat
                points[entrant.user_id] = points.get(entrant.user_id, 0) + total
    order = sorted(points, key=lambda user_id: -points[user_id])
    totals, names = [points[n] for n in order], seat_names([seats[n] for n in order])
    lines = [
        dotted(
            joined(" ", [f"`{1 + totals.index(total)}.`", name]),
            points_words(total),
            say_n("{n} title", "{n} titles", titles[user_id]) if titles[user_id] else "",
        )
        for user_id, name, total in zip(order, names, totals, strict=True)
    ]
    heading = say_n(
        "Season {season}, after {n} week",
        "Season {season}, after {n} weeks",
        len(played),
        season=season,
    )
    sections = in_sections(heading, lines or [say("Nobody has scored in it yet.")])
    screen = paged(event_name(event), sections, page, lambda n: ids.SeasonPage(event.id, n).id)
    return replace(screen, rows=[*screen.rows, [Button(ShowEvent(event.id).id, say("Back"))]])
