"""The private panel that each person has at a table: the More menu, and what it leads to."""

from dataclasses import replace

from bot import ids
from bot.draw.naming import match_name, table_number
from bot.draw.screen import GREEN, RED, SLATE, Button, Screen
from bot.draw.text import bold, dotted, listed, names_where, seat_names, when
from bot.draw.voice import Voice
from bot.host.cog import AnyGameCog
from bot.host.scene import scene_of
from bot.messages.screens.match import PAUSE_NEWS, allows_hints, pause_answers, pause_request
from bot.messages.screens.rules import learn_buttons
from bot.refusal import Refusal
from bot.table.pausing import holdouts
from bot.table.snapshot import Snapshot
from games.log import RESIGN
from games.words import joined, say


def more_menu(snapshot: Snapshot, game: AnyGameCog, user_id: int) -> Screen:
    match = snapshot.match
    rules = Button(ids.RulesPage(match.game, match.id).id, say("Rules"))
    learn = learn_buttons(match.game, ids.LearnAside)
    try:
        seat = snapshot.seat_in_play(user_id)
    except Refusal as why_not:
        has_resigned = (match.seat_of(user_id), RESIGN) in snapshot.left.items()
        return _panel(
            snapshot, [say("You resigned.") if has_resigned else why_not.args[0]], [rules, *learn]
        )
    resign = Button(ids.AskToResign(match.id).id, say("Resign"), RED)
    state, pausing = _pausing(snapshot, seat)
    # A game with hands has Hint on those.
    hint = [Button(ids.Hint(match.id).id, say("Hint"))] * (
        allows_hints(snapshot) and not game.has_hands
    )
    if game.is_quick and match.is_running:
        # Every line here pushes the table up its player's screen, and the table says the rest.
        state = state if match.seats[seat].wants_pause else ""
        return Screen(content=state, rows=[[pausing[0], *hint, rules, resign]])
    switch = say("Turn the coach off") if match.has_coach else say("Turn the coach on")
    coach = Button(ids.SetCoach(match.id, int(not match.has_coach)).id, switch)
    coaches = [coach] * (match.is_solo and game.can_be_coached)
    return _panel(snapshot, [state], [*pausing, *hint, *coaches], [rules, *learn, resign])


def resign_question(snapshot: Snapshot, game: AnyGameCog, user_id: int) -> Screen:
    match = snapshot.match
    if not match.is_unfinished:
        return more_menu(snapshot, game, user_id)
    # The way back takes the place of the button that asked, so a double tap resigns nothing.
    resign = Button(ids.Resign(match.id).id, say("Resign now"), RED)
    back = Button(ids.BackToMore(match.id).id, say("No, keep playing this match"))
    question = say("Resign this match? It counts as a loss.")
    if snapshot.position.game.needs_stand_ins and len(snapshot.players) > 1:
        question = say("Resign this match? The computer takes your seat, and you finish last.")
    if game.is_quick and match.is_running:
        return Screen(content=question, rows=[[resign], [back]])
    return _panel(snapshot, [question], [resign], [back])


def details(snapshot: Snapshot, game: AnyGameCog, voice: Voice, user_id: int) -> Screen:
    match = snapshot.match
    seat = match.seat_of(user_id)
    # The cards of a seat that is not theirs to play are hidden from them, as from anyone.
    is_theirs = seat is not None and match.seats[seat].ready and not match.seats[seat].has_left
    drawn = game.details(scene_of(snapshot, voice.faces, seat if is_theirs else None))
    rows = [
        [
            Button(ids.RulesPage(match.game, match.id).id, say("Rules")),
            Button(ids.BackToMore(match.id).id, say("More")),
        ]
    ]
    title = match_name(match)
    return replace(drawn, title=title, rows=rows, colour=SLATE)


def sleeping_panel(snapshot: Snapshot) -> Screen:
    """What a panel becomes when it can no longer be kept up to date."""
    return _panel(snapshot, [], [Button(ids.BackToMore(snapshot.match.id).id, say("More"))])


def notice(snapshot: Snapshot, reason: str, tapped_at: float) -> Screen:
    """Why a tap came to nothing, in as little height as will do. It is dated, since it stays."""
    game = dotted(snapshot.position.game.title, table_number(snapshot.match), when(tapped_at))
    return Screen(content=joined("\n-# ", [reason, game]))


def _pausing(snapshot: Snapshot, seat: int) -> tuple[str, list[Button]]:
    """How a pause stands, and what this seat can do about it."""
    match = snapshot.match
    pause, resume = ids.Pause(match.id).id, ids.Resume(match.id).id
    if match.paused:
        return say("The match is paused."), [Button(resume, say("Resume"), GREEN)]
    if match.seats[seat].wants_pause:
        names = listed([seat_names(match.seats)[n] for n in holdouts(match, snapshot.position)])
        waiting = say("Waiting for {names} to agree. The clock runs until then.", names=names)
        return waiting, [Button(resume, say("Play on"))]
    if asking := names_where(match.seats, lambda each: each.wants_pause):
        return pause_request(asking), pause_answers(match)
    return PAUSE_NEWS[match.pause_news] if match.pause_news else "", [Button(pause, say("Pause"))]


def _panel(snapshot: Snapshot, lines: list[str], *rows: list[Button]) -> Screen:
    return Screen(content=joined("\n", [bold(match_name(snapshot.match)), *lines]), rows=rows)
