"""A night's card, board and podium, and the private pages that they lead to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cogs.events import ids
from bot.cogs.events.screens import card as cards
from bot.cogs.events.screens import pages
from bot.cogs.events.screens.lines import event_name, kind_of, points_words
from bot.draw import sheets
from bot.draw.endings import WHY_UNRATED
from bot.draw.naming import players_of, table_url
from bot.draw.paging import paged
from bot.draw.screen import GOLD, GREEN, SLATE, Attachment, Button, Choice, Menu, Row, Screen
from bot.draw.text import MEDALS, bold, dotted, full_names, listed, names_where, seat_names, when
from bot.draw.voice import Voice
from bot.ids import ShowEvent
from db.values.events import Event, Stage
from db.values.matches import Match, Pace, Status
from db.values.ratings import Unrated
from games.catalogue import all_games, game_named
from games.events import night_scoring as scoring
from games.events.seating import IN_A_GROUP, IN_TWOS
from games.events.standings import Placed, standings
from games.words import joined, marked, say, say_in, say_n

TABLES_SHOWN, WAITERS_SHOWN = 6, 8
ANY_GAME = {IN_TWOS: say("Any game for two"), IN_A_GROUP: say("Any game for a group")}
WORTH = say(
    "A win scores {n} points, or {long} in a long match. "
    "In a group you get a share for each person that you finish ahead of.",
    n=scoring.WIN,
    long=scoring.LONG_WIN,
)
SMALL_PRINT = (
    say(
        "A long match is one that usually takes {n} minutes or more. A draw scores half, "
        "and leaving a match scores nothing. Computers neither score nor give points.",
        n=scoring.LONG_MINUTES,
    ),
    say(
        "Two people can share {n} points at most. After that, more matches between them "
        "only change the split, so find someone new.",
        n=scoring.MOST_BETWEEN_TWO,
    ),
    say("Of matches of pure luck, only the first between two people scores."),
    say("A match that is in play when the time is up is played out, and counts."),
)


@dataclass(frozen=True, slots=True)
class NightScene:
    event: Event
    tables: Sequence[Match] = ()
    takes_files: bool = True


def night_screen(scene: NightScene, voice: Voice) -> Screen:
    event = scene.event
    if event.cancellation:
        return pages.cancelled(event, [_results_button(event)] * bool(event.night_matches))
    if event.stage is Stage.OPEN:
        return _card(event)
    return _podium(scene, voice) if event.stage is Stage.OVER else _board(scene)


def places(event: Event) -> list[Placed]:
    """Of those who have finished a match."""
    played = scoring.records(event.night_matches)
    ranked = [each for each in standings(event.tournament) if each.player in played]
    ranks = [each.rank for each in ranked]
    return [replace(each, rank=1 + ranks.index(each.rank)) for each in ranked]


def waiting_page(event: Event, user_id: int, *, has_pings: bool) -> Screen:
    wish = next((each.wish for each in event.entrants if each.user_id == user_id), None)
    choices = [*(Choice(*each) for each in ANY_GAME.items()), *_game_choices()]
    menu_id = ids.WaitFor(event.id, event.version).id
    if wish is None:
        text = say("What would you like to play? I'll seat you with others who would too.")
        return Screen(content=text, rows=[Menu(menu_id, say("Choose a game"), choices)])
    lines = [
        say("You asked for: **{wish}**.", wish=_wish_words(wish)),
        say("I'll ping you when there are enough people. Then press **Accept** at your table.")
        if has_pings
        else say("Your pings are off, so keep an eye on it, or see `/preferences`."),
    ]
    buttons = [
        Button(ids.WithComputers(event.id).id, say("Fill with computers")),
        Button(ids.StopWaiting(event.id).id, say("Stop waiting")),
    ]
    rows: list[Row] = [Menu(menu_id, say("Choose another game"), choices), buttons]
    return Screen(content=joined("\n", lines), rows=rows)


def all_results(event: Event, page: int) -> Screen:
    """The whole board, how it is scored, and then every match, latest first."""
    names = _names(event)
    played = [_match_line(each, names) for each in reversed(event.night_matches) if each.finishes]
    sections = pages.in_sections(say("Standings"), _place_lines(event))
    sections[say("Scoring")] = [WORTH, *SMALL_PRINT]
    sections |= pages.in_sections(say("Matches"), played)
    screen = paged(event_name(event), sections, page, lambda n: ids.NightPage(event.id, n).id)
    onward = [Button(ShowEvent(event.id).id, say("Back")), *[_sheet_button(event)] * bool(played)]
    return replace(screen, rows=[*screen.rows, onward])


def spreadsheet(event: Event, voice: Voice) -> Attachment:
    names = full_names([each.seat for each in event.entrants])
    records = scoring.records(event.night_matches)
    figures = say_in("column", "Points"), say("Matches"), sheets.WINS
    rows: list[sheets.Cells] = [(sheets.RANK, sheets.PLAYER, *figures)]
    for each in places(event):
        record = records[each.player]
        rows.append((each.rank, names[each.player], each.points, record.played, record.won))
    return Attachment("night.csv", sheets.sheet(rows, voice))


def _card(event: Event) -> Screen:
    lines = [
        bold(kind_of(event)) if event.name else "",
        *event.format.rules,
        "" if event.rated else WHY_UNRATED[Unrated.FRIENDLY],
        cards.prize_line(event),
        cards.start(event),
        _length(event.minutes),
        say("Press **Join** for a reminder, or just turn up."),
    ]
    rules = Button(ids.NightPage(event.id).id, say("Scoring"))
    joined_so_far = cards.entry(event, _names(event), shows_limit=False)
    return Screen(
        event_name(event), [*filter(None, lines), "", *joined_so_far], cards.rows(event, rules)
    )


def _length(minutes: int) -> str:
    if minutes % 60:
        return say_n("It lasts {n} minute.", "It lasts {n} minutes.", minutes)
    return say_n("It lasts {n} hour.", "It lasts {n} hours.", minutes // 60)


def _board(scene: NightScene) -> Screen:
    event = scene.event
    counted = {each.match_id for each in event.night_matches}
    tables = [
        match
        for match in scene.tables
        if match.is_unfinished
        and (match.id in counted if event.is_closing else match.is_open or not match.is_solo)
    ]
    clock: str = say("⏱️ Time is up. The podium follows the last match.")
    rows: list[Row] = [[_results_button(event)]]
    if not event.is_closing:
        clock = say("⏱️ Ends {when}", when=when(event.ends_at or 0))
        newest = max((match.id for match in scene.tables), default=0)
        rows = [
            [Button(ids.SeatMe(event.id).id, say("Seat me"), GREEN), _results_button(event)],
            Menu(ids.OpenTable(event.id, newest).id, say("Open a table…"), _game_choices()),
        ]
    board = pages.first(_place_lines(event), pages.PLACES_SHOWN)
    lines = [
        clock,
        *(["", *board] if board else [*event.format.rules, WORTH]),
        *_section(say("Tables"), [_table_line(match) for match in tables], TABLES_SHOWN),
        *_section(say("Waiting for a seat"), _waiter_lines(event), WAITERS_SHOWN),
    ]
    return Screen(event_name(event), lines, rows, footer=kind_of(event) if event.name else "")


def _podium(scene: NightScene, voice: Voice) -> Screen:
    event, names = scene.event, _names(scene.event)
    if not (board := _place_lines(event)):
        lines = [say("It is over. No match between people was finished.")]
        return Screen(event_name(event), lines, colour=SLATE)
    champions = event.champions[: pages.PLACES_AT_THE_END]
    verdict: str = say("It ended with no champion. A champion must score in a game of skill.")
    if champions:
        verdict = say(
            "🏆 The title goes to {names}.", names=listed([bold(names[n]) for n in champions])
        )
    people = [event.entrants[player].user_id for player in champions]
    screen = Screen(
        event_name(event),
        [verdict, *pages.prize(event), "", *pages.first(board, pages.PLACES_AT_THE_END)],
        [[_results_button(event), _sheet_button(event)]],
        content=" ".join(f"<@{user_id}>" for user_id in people if user_id > 0),
        colour=GOLD,
    )
    if not scene.takes_files:
        return screen
    # Pillow is loaded only when there is something to draw.
    from bot.cogs.events.night.picture import podium

    alt_text = say("The podium of the night. The message has the same places in words.")
    picture = podium(event, places(event), voice.say)
    return replace(screen, file=Attachment("podium.png", picture, alt_text))


def _place_lines(event: Event) -> list[str]:
    names, records, lines = _names(event), scoring.records(event.night_matches), []
    has_medals = bool(event.champions)
    for each in places(event):
        record, is_out = records[each.player], event.entrants[each.player].has_withdrawn
        has_medal = has_medals and each.rank <= len(MEDALS) and each.points and not is_out
        place = MEDALS[each.rank - 1] if has_medal else f"`{each.rank}.`"
        lines.append(
            dotted(
                joined(" ", [place, names[each.player]]),
                points_words(each.points),
                say("won {n} of {played}", n=record.won, played=record.played),
                say("withdrew") if is_out else "",
            )
        )
    return lines


def _table_line(match: Match) -> str:
    link = marked(f"[{{}}]({table_url(match, match.message_id)})", game_named(match.game).title)
    if match.pace is Pace.DAILY:
        return dotted(link, players_of(match), say("daily pace, so it does not count"))
    if match.status is Status.WAITING and match.is_open:
        return dotted(link, say("open to join"))
    if len(match.seats) > 2:
        return dotted(link, listed(names_where(match.seats, lambda seat: not seat.has_left)))
    return dotted(link, players_of(match))


def _waiter_lines(event: Event) -> list[str]:
    return [
        dotted(name, _wish_words(each.wish))
        for name, each in zip(_names(event), event.entrants, strict=True)
        if each.wish
    ]


def _match_line(match: scoring.NightMatch, names: Sequence[str]) -> str:
    in_order = sorted(match.finishes, key=lambda each: each.order)
    orders = [each.order for each in in_order]
    placed = [joined(" ", [f"`{1 + orders.index(f.order)}.`", names[f.player]]) for f in in_order]
    return dotted(game_named(match.game).title, joined(" ", placed))


def _section(heading: str, lines: Sequence[str], most: int) -> list[str]:
    more = len(lines) - most
    rest = [say_n("{n} other", "{n} others", more)] if more > 0 else []
    return ["", bold(heading), *lines[:most], *rest] if lines else []


def _game_choices() -> list[Choice]:
    return [
        Choice(name, game.title, note=_players_words(game.players))
        for name, game in all_games().items()
    ]


def _players_words(players: range) -> str:
    if len(players) == 1:
        return say("For {n} players", n=players[0])
    return say("For {fewest} to {most} players", fewest=players[0], most=players[-1])


def _wish_words(wish: str) -> str:
    return ANY_GAME.get(wish) or game_named(wish).title


def _names(event: Event) -> list[str]:
    return seat_names([each.seat for each in event.entrants])


def _results_button(event: Event) -> Button:
    return Button(ids.NightPage(event.id).id, say("Results"))


def _sheet_button(event: Event) -> Button:
    return Button(ids.NightSheet(event.id).id, say("CSV"))
