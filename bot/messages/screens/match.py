"""A match's messages: the game's own drawings, with the clock, the result and their controls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot import ids
from bot.draw.endings import last_departure, result_caption, result_lines, why_stopped
from bot.draw.naming import match_name, message_url, table_number
from bot.draw.party import head_starts_line, idle_line, stand_in_line
from bot.draw.screen import (
    BLUE,
    GOLD,
    GREEN,
    SLATE,
    Button,
    Menu,
    Row,
    Screen,
    link_button,
    with_buttons,
)
from bot.draw.text import dotted, listed, names_where, seat_names, when
from bot.draw.voice import Voice
from bot.host.cog import AnyGameCog
from bot.host.drawing import draw_scene, illustrated
from bot.host.result import result_picture
from bot.host.scene import scene_of
from bot.messages.screens.challenge import challenge, closed_challenge, event_button
from bot.table.presence import is_party
from bot.table.result import known_unrated
from bot.table.snapshot import HAS_LEFT, Snapshot
from db.values.matches import Dm, Match, PauseNews, Reach, Status
from db.values.ratings import Unrated
from games.catalogue import game_named
from games.computer.question import has_values
from games.words import joined, say, say_n

PAUSE_NEWS = {
    PauseNews.REFUSED: say("▶️ The pause was turned down."),
    PauseNews.LAPSED: say("▶️ Nobody answered about the pause."),
    PauseNews.RESUMED: say("▶️ The pause is over."),
    PauseNews.EXPIRED: say("▶️ The pause is over."),
}


BLANK_LINE = "\N{ZERO WIDTH SPACE}"
"""Discord would drop a last line that is truly empty."""
FRIENDLIES = (
    Unrated.COMPUTER,
    Unrated.HELPED,
    Unrated.WITH_COMPUTER,
    Unrated.FRIENDLY,
    Unrated.OWN_RULES,
)


class Note(NamedTuple):
    """The answer to a seat's last tap: a hint, a warning, or why it came to nothing."""

    text: str = ""
    questioned_move: str = ""
    """A move that waits to be taken back, or played anyway."""


NO_NOTE = Note()


def allows_hints(snapshot: Snapshot) -> bool:
    match, position = snapshot.match, snapshot.position
    is_casual = known_unrated(match, position) in FRIENDLIES
    return is_casual and position.game.has_choices and match.event_id is None


def public_table(snapshot: Snapshot, game: AnyGameCog, voice: Voice, note: str = "") -> Screen:
    """`note` answers a player's last tap, in a game that is played on the table."""
    match = snapshot.match
    if match.status is Status.WAITING:
        return challenge(snapshot, game).said(voice.say)
    if not snapshot.version:
        return closed_challenge(snapshot).said(voice.say)
    scene = scene_of(snapshot, voice.faces, None)
    if match.is_practice and game.has_hands:
        drawn = _practice_table(match, game.table(scene))
    else:
        drawn = draw_scene(game, scene, voice)
    if game.is_quick:
        return _quick_table(snapshot, game, drawn, voice, note).said(voice.say)
    notes = [
        say("📭 I can't DM {name}: press **My hand**.", name=name)
        for name in names_where(match.seats, lambda seat: seat.dm is Dm.CLOSED and seat.is_seated)
        if match.is_unfinished
    ]
    if game.has_hands and match.reach is Reach.CLICKS and match.is_running:
        notes = [say("🃏 Press **My hand** to play.")]
    return _framed(snapshot, game, drawn, [*notes, stand_in_line(snapshot, None), note], None).said(
        voice.say
    )


def note_for(match: Match, seat: int, sign: str, text: str) -> str:
    """A line for one player, on a table that all of them see."""
    return joined(" ", [sign, say("{name}: {note}", name=seat_names(match.seats)[seat], note=text)])


def hand(
    snapshot: Snapshot,
    game: AnyGameCog,
    voice: Voice,
    seat: int,
    table_url: str,
    note: Note = NO_NOTE,
) -> Screen:
    if snapshot.match.seats[seat].has_left and snapshot.match.is_unfinished:
        return _without_cards(snapshot.match, HAS_LEFT, [_to_channel(snapshot.match)]).said(
            voice.say
        )
    match, scene = snapshot.match, scene_of(snapshot, voice.faces, seat)
    drawn = draw_scene(game, scene, voice)
    rows, is_reading = drawn.rows, scene.version != snapshot.version
    if is_reading:
        rows = [[Button(ids.NextDeal(match.id, scene.version).id, say("Next deal"), GREEN)]]
    elif note.questioned_move:
        anyway = ids.PlayAnyway(match.id, scene.version, note.questioned_move)
        take_back = Button(ids.TakeBack(match.id).id, say("Take it back"), GREEN)
        rows = [[take_back, Button(anyway.id, say("Play it anyway"))]]
    hint = Button(ids.Hint(match.id).id, say("Hint"), enabled=bool(scene.legal))
    extras = [
        *[scene.details] * game.has_details,
        scene.more,
        *[hint] * allows_hints(snapshot),
        *[link_button(table_url, say("Table"))] * (match.reach is not Reach.OWN_DM),
    ]
    drawn = replace(drawn, rows=with_buttons(rows, extras))
    return _framed(snapshot, game, drawn, [stand_in_line(snapshot, seat), note.text], seat).said(
        voice.say
    )


def sleeping_hand(match: Match, voice: Voice) -> Screen:
    """What a private hand becomes when it can no longer be kept up to date."""
    why = say("Discord no longer lets me update this hand. Press My hand for a fresh one.")
    wake = Button(ids.MyHand(match.id).id, say("My hand"), BLUE)
    return _without_cards(match, why, [wake]).said(voice.say)


def resting_hand(match: Match, voice: Voice) -> Screen:
    """What a hand in the DMs becomes, once its owner plays in the channel."""
    why = say("Your hand is in the channel now. Press My hand to have it here again.")
    wake = Button(ids.MyHand(match.id).id, say("My hand"), BLUE)
    return _without_cards(match, why, [wake, _to_channel(match)]).said(voice.say)


def _to_channel(match: Match) -> Button:
    """A link to the table's own message would need an edit whenever that is posted afresh."""
    return link_button(message_url(match.guild_id, match.channel_id, None), say("Table"))


def _without_cards(match: Match, why: str, buttons: Row) -> Screen:
    return Screen(content=joined("\n", [match_name(match), why]), rows=[buttons])


def sleeping_table(table: Screen, voice: Voice) -> Screen:
    """A table that only a click can bring up to date again."""
    note = voice.say(say("💤 Here I can update the table only when someone presses a button."))
    return table.with_lines(after=[note])


def reminder(
    snapshot: Snapshot, cog: AnyGameCog, seats: Sequence[int], table_url: str, voice: Voice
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
    has_button = cog.has_hands and match.reach is not Reach.OWN_DM
    where = say("Press **My hand** on the table.") if has_no_dm and has_button else ""
    # A quick table is posted afresh just below this, so the link would be dead.
    rows = [] if cog.is_quick and match.is_running else [[link_button(table_url, say("Table"))]]
    return Screen(content=joined("\n", [text, where]), rows=rows).said(voice.say)


def _practice_table(match: Match, table: Screen) -> Screen:
    """Its one player has all of it on their hand, so the channel gets only its buttons."""
    (player,) = names_where(match.seats, lambda seat: not seat.level)
    line = say("{name} is playing the computer.", name=player)
    return Screen(table.title, [line] * match.is_unfinished, table.rows)


def _quick_table(
    snapshot: Snapshot, game: AnyGameCog, drawn: Screen, voice: Voice, note: str
) -> Screen:
    """In play it keeps its height: a note, a pause's news and the clock all share one line."""
    match, framed = snapshot.match, _framed(snapshot, game, drawn, [], None)
    if snapshot.position.outcome and voice.shows_pictures:
        # The picture takes the cards' place, so the caption has to show the last move.
        scene = scene_of(snapshot, voice.faces, None)
        finish = [] if last_departure(snapshot) else game.caption(scene)
        caption = [*finish, *result_caption(snapshot)]
        return illustrated(framed, result_picture(snapshot, game), caption, voice)
    if not match.is_running:
        return framed
    clock = _clock_line(snapshot, game, None)
    news = PAUSE_NEWS[match.pause_news] if match.pause_news else ""
    status = clock if match.wait.is_past_half_time else news or clock
    if asking := names_where(match.seats, lambda each: each.wants_pause):
        status = joined(" ", ["⏸️", pause_request(asking)])
        # These go beside More, since opening that would push the table up the screen.
        *others, last = drawn.rows
        if not isinstance(last, Menu) and len(last) <= 3:
            framed = replace(framed, rows=[*others, [*last, *pause_answers(match)]])
    starts = [head_starts_line(match)] if match.has_handicap else []
    return framed.with_lines(after=[*starts, note or status or BLANK_LINE])


def pause_request(names: Sequence[str]) -> str:
    return say_n("{names} asks to pause.", "{names} ask to pause.", len(names), names=listed(names))


def pause_answers(match: Match) -> list[Button]:
    return [
        Button(ids.Pause(match.id).id, say("Pause too"), BLUE),
        Button(ids.Resume(match.id).id, say("Refuse")),
    ]


def _framed(
    snapshot: Snapshot, game: AnyGameCog, drawn: Screen, notes: Sequence[str], seat: int | None
) -> Screen:
    """A game's drawing for a seat or the table, with the clock, the pause or the result."""
    match, colour, rows = snapshot.match, drawn.colour, drawn.rows
    if snapshot.position.outcome:
        lines, colour, rows = result_lines(snapshot), GOLD, _last_rows(match, game)
    elif not match.is_unfinished:
        lines = [say("**Ended with no result.** {why}", why=why_stopped(match))]
        about = Button(ids.HelpPage(match.game).id, say("About this game"))
        colour, rows = SLATE, [[event_button(match) if match.event_id else about]]
    elif match.paused:
        lines = [say("⏸️ **Paused.** Play resumes {when}", when=when(match.wait.deadline))]
        resume = Button(ids.Resume(match.id).id, say("Resume"), GREEN)
        colour, rows = SLATE, [[resume, Button(ids.More(match.id).id, say("More"))]]
    else:
        lines = [] if game.is_quick else _clock_lines(snapshot, game, seat)
    # Its challenge may have said "Rated", before other tables used up the day's limit.
    unrated = say("not rated") if match.is_repeat else ""
    coach = say("coach on") if match.has_coach and match.is_unfinished else ""
    place = dotted(table_number(match), unrated, coach, f"#{snapshot.version}")
    footer = joined("\n", [drawn.footer if match.is_unfinished else "", place])
    framed = replace(drawn, rows=rows, footer=footer, colour=colour)
    lines = [*filter(None, notes), *lines]
    return framed.with_lines(after=lines) if lines else framed


def _last_rows(match: Match, game: AnyGameCog) -> list[Row]:
    """Rematch is in the last row, where More was and no thumb was tapping."""
    look_back = Button(ids.RulesPage(match.game, match.id).id, say("Rules"))
    if game.has_details:
        look_back = Button(ids.Details(match.id).id, say("Details"))
    replay = Button(ids.OpenReplay(match.id).id, say("Replay"))
    review = Button(ids.OpenReview(match.id).id, say("Review"), BLUE)
    again = Button(ids.Rematch(match.id).id, say("Rematch"), GREEN)
    again = event_button(match) if match.event_id else again
    if has_values(game_named(match.game)):
        return [[look_back, replay], [review, again]]
    return [[look_back, replay, again]]


def _clock_line(snapshot: Snapshot, game: AnyGameCog, seat: int | None) -> str:
    match = snapshot.match
    is_reading = seat is not None and match.seats[seat].is_reading
    if match.is_solo and not match.wait.is_past_half_time:
        # The computer is in no hurry, so the clock is shown only once it is running low.
        return ""
    if is_reading and seat not in snapshot.position.awaited:
        return ""
    if all(match.seats[each].is_automatic for each in snapshot.position.playing):
        return say("⏱️ No clock while everyone is on Auto")
    if game.idle_move and is_party(match):
        return idle_line(snapshot)
    deadline = when(match.wait.deadline)
    if not snapshot.position.game.needs_stand_ins:
        return say("⏱️ Time runs out {when}", when=deadline)
    people = snapshot.people_to_move
    if not people:
        return say("⏱️ The computer is thinking")
    if len(people) > 1 or seat in people:
        return say("⏱️ Time runs out {when}", when=deadline)
    # A mention in an embed notifies nobody, but stands out to the one whom it names.
    return say(
        "⏱️ {who} must move {when}", who=f"<@{match.seats[people[0]].user_id}>", when=deadline
    )


def _clock_lines(snapshot: Snapshot, game: AnyGameCog, seat: int | None) -> list[str]:
    match = snapshot.match
    lines = list(filter(None, [_clock_line(snapshot, game, seat)]))
    if asking := names_where(match.seats, lambda each: each.wants_pause):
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
