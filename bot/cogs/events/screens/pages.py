"""An event's public message at each stage, and the private pages that it leads to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.events import ids
from bot.cogs.events.screens import lines as words
from bot.cogs.events.screens.card import card
from bot.cogs.events.screens.files import picture, spreadsheet
from bot.cogs.events.screens.lines import event_name, fixture_line, place_line
from bot.cogs.events.screens.scene import EventScene
from bot.draw.naming import round_name
from bot.draw.paging import paged
from bot.draw.screen import BLUE, GOLD, GREEN, RED, SLATE, Button, Screen, link_button
from bot.draw.text import bold, dotted, listed, when
from bot.draw.voice import Voice
from bot.ids import ShowEvent
from db.values.events import Event, Fixture, Stage
from games.events.standings import standings
from games.words import joined, say

PLACES_SHOWN, PAIRINGS_SHOWN, PLACES_AT_THE_END = 10, 8, 16
LINES_A_SECTION = 16


def event_screen(scene: EventScene, voice: Voice) -> Screen:
    event = scene.event
    if event.stage is Stage.OPEN:
        return card(scene)
    if event.cancellation:
        return cancelled(event, _look_back(event) if event.fixtures else [])
    return _podium(scene, voice) if event.stage is Stage.OVER else _standings(scene)


def cancelled(event: Event, buttons: Sequence[Button]) -> Screen:
    assert event.cancellation, "it says why"
    lines: list[str] = [say("**Cancelled.** {why}", why=words.WHY_CANCELLED[event.cancellation])]
    if event.series_id:
        lines.insert(0, f"<t:{int(words.date_of(event))}:F>")
    return Screen(event_name(event), lines, [buttons] if buttons else [], colour=SLATE)


def reminder(event: Event, user_ids: Sequence[int], role_id: int | None = None) -> Screen:
    name = bold(event_name(event))
    heading = say("{event} has begun.", event=name)
    if event.stage is Stage.OPEN:
        heading = say("{event} starts {when}.", event=name, when=when(event.starts_at or 0))
    people = [f"<@&{role_id}>"] * bool(role_id) + [f"<@{user_id}>" for user_id in user_ids]
    return Screen(content=joined("\n", [heading, " ".join(people)]))


def call(event: Event, user_ids: Sequence[int]) -> Screen:
    """The ping that begins a daily round."""
    heading = dotted(bold(event_name(event)), round_name(event.round))
    people = " ".join(f"<@{user_id}>" for user_id in user_ids)
    mine = Button(ids.MyTable(event.id).id, say("My table"), BLUE)
    return Screen(content=joined("\n", [heading, people]), rows=[[mine]])


def new_start(event: Event, user_ids: Sequence[int]) -> Screen:
    """The ping for a change of the start time."""
    heading = say("{event} has a new start time.", event=bold(event_name(event)))
    people = " ".join(f"<@{user_id}>" for user_id in user_ids)
    return Screen(content=joined("\n", [heading, words.start_line(event.starts_at or 0), people]))


def all_results(scene: EventScene, page: int) -> Screen:
    """The whole table of points, and then every round, latest first."""
    event = scene.event
    places = _with_tie_breaks(scene)
    sections = in_sections(say("Standings"), places)
    for number in range(event.round, 0, -1):
        played = [each for each in event.fixtures if each.pairing.round == number]
        sections |= in_sections(round_name(number), [fixture_line(scene, f) for f in played])
    screen = paged(event_name(event), sections, page, lambda n: ids.EventPage(event.id, n).id)
    onward = [Button(ShowEvent(event.id).id, say("Back")), _sheet_button(event)]
    key = say(
        "The tie-break adds up the points of everyone a player beat, "
        "and half those of anyone they drew with."
    )
    footer = dotted(screen.footer, key if _tied_points(event) and not page else "")
    return replace(screen, rows=[*screen.rows, onward], footer=footer)


def my_table(scene: EventScene, user_id: int) -> Screen:
    event = scene.event
    player = event.player_of(user_id)
    mine = [f for f in _this_round(event) if player in f.pairing.players]
    url = words.url_of(scene, mine[-1]) if mine else None
    lines = [
        dotted(bold(event_name(event)), round_name(event.round) if event.round else ""),
        *(fixture_line(scene, fixture) for fixture in mine),
        _what_next(scene, player, mine[-1] if mine else None),
    ]
    rows = [[link_button(url, say("Table"))]] if url else []
    return Screen(content=joined("\n", lines), rows=rows)


def withdrawal_question(event: Event) -> Screen:
    text = say(
        "Leave {event} for good? A match that has been dealt is still played out.",
        event=bold(event_name(event)),
    )
    back = Button(ids.MyTable(event.id).id, say("No, stay in"))
    leave = Button(ids.Withdraw(event.id).id, say("Withdraw now"), RED)
    return Screen(content=text, rows=[[back, leave]])


def early_start_question(event: Event) -> Screen:
    text = say(
        "Its players expect it to begin {when}. Start it now?", when=when(event.starts_at or 0)
    )
    back = Button(ShowEvent(event.id).id, say("Back"))
    return Screen(
        content=text, rows=[[back, Button(ids.StartEarly(event.id).id, say("Start now"), RED)]]
    )


def _standings(scene: EventScene) -> Screen:
    event, tournament = scene.event, scene.event.tournament
    this_round = sorted(_this_round(event), key=lambda fixture: fixture.decision is not None)
    lines = [
        bold(say("Round {n} of {rounds}", n=event.round, rounds=event.rounds)),
        *first([fixture_line(scene, fixture) for fixture in this_round], PAIRINGS_SHOWN),
    ]
    if event.rounds < event.rounds_wanted:
        lines.append(say("With so few players, more rounds would repeat a pairing."))
    if scene.round_ends:
        lines.append(say("⏱️ The round ends {when}", when=when(scene.round_ends)))
    places = standings(tournament)
    if not event.format.is_elimination and any(each.points for each in places):
        shown = first([place_line(scene, each) for each in places], PLACES_SHOWN)
        lines += ["", bold(say("Standings")), *shown]
    join = Button(ids.JoinEvent(event.id).id, say("Join late"), GREEN)
    rows = [
        [Button(ids.MyTable(event.id).id, say("My table"), BLUE), _results_button(event)],
        [
            *[join] * tournament.takes_latecomers,
            Button(ids.AskToWithdraw(event.id).id, say("Withdraw")),
        ],
    ]
    return Screen(event_name(event), lines, rows, footer=_footer(event))


def _podium(scene: EventScene, voice: Voice) -> Screen:
    event, places = scene.event, standings(scene.event.tournament)
    champions = event.champions[:PLACES_AT_THE_END]
    verdict: str = say(
        "It ended with no champion. A champion must stay to the end, and score in a real match."
    )
    if champions:
        names = listed([bold(scene.names[player]) for player in champions])
        verdict = say("🏆 The title goes to {names}.", names=names)
    lines = [verdict, *prize(event), *_why_short(event), ""]
    lines += first([place_line(scene, each) for each in places], PLACES_AT_THE_END)
    people = [event.entrants[player].user_id for player in champions]
    screen = Screen(
        event_name(event),
        lines,
        [_look_back(event)],
        content=" ".join(f"<@{user_id}>" for user_id in people if user_id > 0),
        footer=_footer(event),
        colour=GOLD,
    )
    if not scene.takes_files:
        return screen
    footer = joined("\n", [_picture_key(event), screen.footer])
    return replace(
        screen,
        file=picture(event, voice),
        download=spreadsheet(event, scene.results, voice),
        footer=footer,
    )


def _picture_key(event: Event) -> str:
    if event.format.chart == "bracket":
        return ""
    if words.is_pictured_by_round(event):
        return say("A row shows a player's points in each round.")
    return say("A row shows a player's points against those named above.")


def _footer(event: Event) -> str:
    ties = say("Of players level on points, whoever beat stronger ones is ahead.")
    has_ties = event.round > 1 and _tied_points(event)
    return joined("\n", [ties if has_ties else "", words.kind_of(event) if event.name else ""])


def _why_short(event: Event) -> list[str]:
    """Why a Swiss has had fewer rounds than were announced or wanted, if it has."""
    planned = max(event.rounds, event.rounds_wanted)
    if not event.format.is_flexible or event.round >= planned:
        return []
    text = say(
        "It ended after round {n} of {rounds}: those still in could not be paired again "
        "without a repeat.",
        n=event.round,
        rounds=planned,
    )
    return [text]


def prize(event: Event) -> list[str]:
    role = f"<@&{event.role_id}>"
    if not event.role_id or not event.champions:
        return []
    if not all(event.entrants[player].got_prize for player in event.champions):
        return [say("I could not give {role}, so the staff will have to.", role=role)]
    return [say("The prize is {role}.", role=role)]


def _what_next(scene: EventScene, player: int | None, fixture: Fixture | None) -> str:
    event = scene.event
    if not event.is_unfinished:
        return say("That event has ended. `/event list` shows the others.")
    if player is None:
        return say("You are not in this event.")
    if fixture and not fixture.decision:
        return "" if words.url_of(scene, fixture) else say("Your table has not opened yet.")
    won = fixture is not None and fixture.pairing.winner == player
    is_beaten = event.format.is_elimination and event.round and not won
    if event.entrants[player].has_withdrawn or is_beaten:
        return say("You are out of this event.")
    if event.round == event.rounds > 0:
        return say("That was your last round.")
    return say("You play again when the next round begins.")


def _this_round(event: Event) -> list[Fixture]:
    return [each for each in event.fixtures if each.pairing.round == event.round]


def _tied_points(event: Event) -> set[float]:
    """The totals above nothing that players share, where points count at all."""
    totals = Counter(() if event.format.is_elimination else event.tournament.points().values())
    return {points for points, players in totals.items() if points and players > 1}


def _with_tie_breaks(scene: EventScene) -> list[str]:
    """Everyone's place, with the tie-break of those who are level with someone."""
    tied = _tied_points(scene.event)
    return [
        dotted(
            place_line(scene, each),
            say("tie-break {n}", n=words.in_quarters(each.tie_break))
            if each.points in tied
            else "",
        )
        for each in standings(scene.event.tournament)
    ]


def first(lines: Sequence[str], most: int) -> list[str]:
    more = [say("…and {n} more: see **Results**.", n=len(lines) - most)]
    return [*lines[:most], *more * (len(lines) > most)]


def in_sections(heading: str, lines: Sequence[str]) -> dict[str, Sequence[str]]:
    starts = range(0, len(lines), LINES_A_SECTION)
    return {
        dotted(heading, f"{n}/{len(starts)}" if len(starts) > 1 else ""): lines[start:][
            :LINES_A_SECTION
        ]
        for n, start in enumerate(starts, start=1)
    }


def _look_back(event: Event) -> list[Button]:
    return [_results_button(event), _sheet_button(event)]


def _results_button(event: Event) -> Button:
    return Button(ids.EventPage(event.id).id, say("Results"))


def _sheet_button(event: Event) -> Button:
    return Button(ids.EventSheet(event.id).id, say("CSV"))
