"""A match's messages: the game's own drawings, with the clock, the result and their controls."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot import ids
from bot.draw.challenge import challenge, closed_challenge, event_button
from bot.draw.endings import result_lines, why_stopped
from bot.draw.naming import match_name, table_number
from bot.draw.party import head_starts_line, idle_line
from bot.draw.scene import Drawings, scene_of
from bot.draw.screen import (
    BLUE,
    GOLD,
    GREEN,
    MOST_ROWS,
    SLATE,
    Button,
    Row,
    Screen,
    disabled,
    link_button,
    with_buttons,
)
from bot.draw.text import dotted, listed, seat_name, when
from bot.draw.voice import Voice
from bot.table.presence import is_party
from bot.table.snapshot import Snapshot
from db.matches import Dm, Match, PauseNews, Reach, Status
from games.catalogue import game_named
from games.computer.question import has_values
from games.words import joined, marked, say, say_n

PAUSE_NEWS = {
    PauseNews.REFUSED: say("▶️ The pause was turned down."),
    PauseNews.LAPSED: say("▶️ Nobody answered about the pause."),
    PauseNews.RESUMED: say("▶️ The pause is over."),
    PauseNews.EXPIRED: say("▶️ The pause is over."),
}
_VERSION = re.compile(r"#(\d+)$")


def public_table(snapshot: Snapshot, game: Drawings, voice: Voice) -> Screen:
    match = snapshot.match
    if match.status is Status.WAITING:
        return challenge(snapshot, game).said(voice.say)
    if not snapshot.version:
        return closed_challenge(snapshot).said(voice.say)
    drawn = game.table(scene_of(snapshot, voice.faces, None))
    undelivered = [
        say("📭 I can't DM {name}: press **My hand**.", name=seat_name(seat))
        for seat in match.seats
        if seat.dm is Dm.CLOSED and match.is_unfinished
    ]
    if game.has_hands and match.reach is Reach.CLICKS and match.is_running:
        undelivered = [say("🃏 Press **My hand** to play.")]
    # Nobody plays from a thinking game's table, so its buttons can simply go at the end.
    rows = drawn.rows if match.is_running or not game.has_hands else []
    return _framed(snapshot, game, drawn, undelivered, rows).said(voice.say)


def hand(
    snapshot: Snapshot, game: Drawings, voice: Voice, seat: int, table_url: str, note: str = ""
) -> Screen:
    """`note` says why the seat's last tap came to nothing."""
    scene = scene_of(snapshot, voice.faces, seat)
    drawn = game.hand(scene)
    rows = [row for row in drawn.rows if row]
    if snapshot.match.is_running:
        extras = [
            *[link_button(table_url, say("Table"))] * (snapshot.match.reach is not Reach.OWN_DM),
            *[scene.details] * game.has_details,
            scene.more,
        ]
        rows = with_buttons(rows, extras)
    notes = [marked("⚠️ {}", note)] if note else []
    return _framed(snapshot, game, drawn, notes, rows).said(voice.say)


def sleeping_hand(match: Match, voice: Voice) -> Screen:
    """What a private hand becomes when it can no longer be kept up to date."""
    lines = [match_name(match), say("This hand has gone to sleep. Press My hand for a fresh one.")]
    wake = Button(ids.MyHand(match.id).id, say("My hand"), BLUE)
    return Screen(content=joined("\n", lines), rows=[[wake]]).said(voice.say)


def sleeping_table(table: Screen, voice: Voice) -> Screen:
    """A table that only a click can bring up to date again."""
    note = voice.say(say("💤 Here I can redraw only when someone presses a button."))
    return replace(table, lines=[*table.lines, note])


def reminder(
    snapshot: Snapshot, drawings: Drawings, seats: Sequence[int], table_url: str, voice: Voice
) -> Screen:
    """Tells these seats that someone has joined, that a pause is over, or that they are to move."""
    match = snapshot.match
    who = " ".join(f"<@{match.seats[seat].user_id}>" for seat in seats)
    game = dotted(snapshot.position.game.title, table_number(match))
    text = say(
        "{who} it's your move: {game}. Time runs out {when}.",
        who=who,
        game=game,
        when=when(match.wait.deadline),
    )
    was_paused = match.pause_news in (PauseNews.RESUMED, PauseNews.EXPIRED)
    if match.status is Status.WAITING:
        text = say("{who} someone has joined your table: {game}", who=who, game=game)
    elif was_paused and not match.wait.is_past_half_time:
        text = say("{who} the pause is over, and the clock is running: {game}", who=who, game=game)
    has_no_dm = any(match.seats[seat].dm is not Dm.OPEN for seat in seats)
    has_button = drawings.has_hands and match.reach is not Reach.OWN_DM
    where = say("Press **My hand** on the table.") if has_no_dm and has_button else ""
    rows = [[link_button(table_url, say("Table"))]]
    return Screen(content=joined("\n", [text, where]), rows=rows).said(voice.say)


def version_in(footer: str) -> int:
    """Which position a table or a hand with this footer shows, or 0."""
    found = _VERSION.search(footer)
    return int(found[1]) if found else 0


def _framed(
    snapshot: Snapshot, game: Drawings, drawn: Screen, notes: Sequence[str], rows: Sequence[Row]
) -> Screen:
    match, colour = snapshot.match, drawn.colour
    if snapshot.position.outcome:
        lines, colour, rows = result_lines(snapshot), GOLD, _last_rows(match, game, rows)
    elif not match.is_unfinished:
        lines = [say("**Ended with no result.** {why}", why=why_stopped(match))]
        about = Button(ids.HelpPage(match.game).id, say("About this game"))
        colour, rows = SLATE, [[event_button(match) if match.event_id else about]]
    elif match.paused:
        lines = [say("⏸️ **Paused.** Play resumes {when}", when=when(match.wait.deadline))]
        resume = Button(ids.Resume(match.id).id, say("Resume"), GREEN)
        colour, rows = SLATE, [[resume, Button(ids.More(match.id).id, say("More"))]]
    else:
        lines = _clock_lines(snapshot, game)
    place = dotted(table_number(match), f"#{snapshot.version}")
    footer = joined("\n", [drawn.footer if match.is_unfinished else "", place])
    return Screen(drawn.title, [*drawn.lines, *notes, *lines], rows, drawn.content, footer, colour)


def _last_rows(match: Match, game: Drawings, rows: Sequence[Row]) -> list[Row]:
    """The game's buttons stay where they were, dead. Rematch takes the place of More's row."""
    look_back = Button(ids.RulesPage(match.game, match.id).id, say("Rules"))
    if game.has_details:
        look_back = Button(ids.Details(match.id).id, say("Details"))
    replay = Button(ids.OpenReplay(match.id).id, say("Replay"))
    review = Button(ids.OpenReview(match.id).id, say("Review"), BLUE)
    again = Button(ids.Rematch(match.id).id, say("Rematch"), GREEN)
    again = event_button(match) if match.event_id else again
    onward = [[look_back, replay, again]]
    if has_values(game_named(match.game)):
        onward = [[look_back, replay], [review, again]]
    more = ids.More(match.id).id
    dead = [row for row in disabled(rows) if [button.id for button in row] != [more]]
    return [*dead[: MOST_ROWS - len(onward)], *onward]


def _clock_lines(snapshot: Snapshot, game: Drawings) -> list[str]:
    match = snapshot.match
    lines: list[str] = [say("⏱️ Time runs out {when}", when=when(match.wait.deadline))]
    if all(match.seats[seat].is_automatic for seat in snapshot.position.playing):
        lines = [say("⏱️ No clock while everyone is on Auto")]
    elif game.idle_move and is_party(match):
        lines = [idle_line(snapshot)]
    if match.has_handicap:
        lines.insert(0, head_starts_line(match))
    if asking := [seat_name(seat) for seat in match.seats if seat.wants_pause]:
        lines.append(
            say_n(
                "⏸️ {names} asks to pause: see **More**.",
                "⏸️ {names} ask to pause: see **More**.",
                len(asking),
                names=listed(asking),
            )
        )
    elif match.pause_news:
        lines.append(PAUSE_NEWS[match.pause_news])
    return lines
