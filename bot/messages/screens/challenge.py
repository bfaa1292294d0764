"""How a table looks before the deal: a challenge, an open table, a rematch or an event's."""

from collections.abc import Mapping
from dataclasses import replace

from bot import ids
from bot.draw.endings import WHY_UNRATED, why_stopped
from bot.draw.naming import players_of, round_name, table_number, table_url
from bot.draw.options import house_rules
from bot.draw.pages import game_page
from bot.draw.party import tally_line
from bot.draw.screen import BLUE, GREEN, RED, SLATE, Button, Choice, Menu, Row, Screen, link_button
from bot.draw.text import bold, dotted, listed, name, names_where, seat_names, when
from bot.host.cog import AnyGameCog
from bot.messages.screens.rules import learn_buttons
from bot.table.handicap import LONGEST_HEAD_START_MS
from bot.table.presence import is_party
from bot.table.result import known_unrated
from bot.table.snapshot import Snapshot
from db.values.matches import COMPUTERS, Controls, Match, Pace, Reach, StopReason
from games.catalogue import game_named
from games.computer.player import Level
from games.game import AnyGame
from games.words import joined, say, say_n

LEVELS = {Level.EASY: say("easy"), Level.MEDIUM: say("medium"), Level.HARD: say("hard")}
ONLY_BY = {
    Controls.BUTTON: say("Slap with the button only."),
    Controls.REACTION: say("Slap with the reaction only."),
}


def challenge(snapshot: Snapshot, cog: AnyGameCog) -> Screen:
    match, game = snapshot.match, snapshot.position.game
    wishes, unrated = cog.wishes(game.options), known_unrated(match, snapshot.position)
    is_daily, deadline = match.pace is Pace.DAILY, when(match.wait.deadline)
    lines = [
        *_who(match, game.players),
        *_seating(match, game),
        tally_line(match),
        game_page(game.name, game.spelt_options).summary,
        *cog.primer(game.options),
        cog.untimed_length(game.options) if is_daily else cog.length(game.options),
        say("You have 24 hours a move, so it can take days.") if is_daily else "",
        house_rules(game, cog.house_rule),
        ONLY_BY.get(match.controls, ""),
        _handicap(match),
        WHY_UNRATED[unrated] if unrated else _rated(match, cog),
        _where_hands_are(match, cog) if cog.has_hands and match.club_id else "",
        *(
            say("{name}: {wish}", name=wisher, wish=wishes[wish])
            for seat, wisher in zip(match.seats, seat_names(match.seats), strict=True)
            for wish in seat.wishes
        ),
        say("⏱️ Press **Ready**, or forfeit {when}", when=deadline)
        if match.event_id
        else say("⏱️ Expires {when}", when=deadline),
    ]
    is_invitation = match.is_party_rematch or not match.is_open
    invited = [seat for seat in match.seats if is_invitation and not seat.ready]
    return Screen(
        title=dotted(game.title, _kind(match)),
        lines=list(filter(None, lines)),
        rows=_controls(match, cog, wishes),
        content=" ".join(f"<@{seat.user_id}>" for seat in invited),
        footer=table_number(match),
    )


def closed_challenge(snapshot: Snapshot) -> Screen:
    match, title = snapshot.match, snapshot.position.game.title
    if match.event_id:
        lines = [players_of(match), why_stopped(match)]
        return Screen(dotted(title, _kind(match)), lines, [[event_button(match)]], colour=SLATE)
    lines = [why_stopped(match), say("Open another with `/{game}`.", game=match.game)]
    # After any other ending, a thumb has just been where these would be.
    has_expired = match.stop is not None and match.stop.reason is StopReason.EXPIRED
    rows = [start_buttons(match.game, match.reach)] if has_expired else []
    return Screen(dotted(title, say("closed")), lines, rows, colour=SLATE)


def call_for_players(match: Match, caller: str, role_id: int) -> Screen:
    text = say(
        "{role} {name} is looking for players: {game}",
        role=f"<@&{role_id}>",
        name=name(caller),
        game=dotted(game_named(match.game).title, table_number(match)),
    )
    return Screen(
        content=text, rows=[[link_button(table_url(match, match.message_id), say("Table"))]]
    )


def start_buttons(game: str, reach: Reach = Reach.SERVER) -> list[Button]:
    computer = Button(ids.QuickStart(game, "computer").id, say("Play the computer"), GREEN)
    table = Button(ids.QuickStart(game, "open").id, say("Open a table"), BLUE)
    return [computer] if reach is Reach.OWN_DM else [computer, table]


def event_button(match: Match) -> Button:
    return Button(ids.ShowEvent(match.event_id or 0).id, say("Standings"), BLUE)


def _kind(match: Match) -> str:
    if match.event_round:
        return round_name(match.event_round)
    if match.rematch_of:
        return say("rematch")
    return say("open table") if match.is_open else say("challenge")


def _handicap(match: Match) -> str:
    if not match.has_handicap:
        return ""
    most = LONGEST_HEAD_START_MS // 1000
    return say("🐢 Whoever's slaps come late gets a head start, of up to {n} s.", n=most)


def _rated(match: Match, cog: AnyGameCog) -> str:
    if match.is_open and cog.takes_computers:
        return say("Rated, unless the computer has a seat.")
    return say("Rated.")


def _where_hands_are(match: Match, cog: AnyGameCog) -> str:
    if cog.takes_computers and (match.is_open or is_party(match)):
        return say("Play here with **My hand**, or by DM.")
    return say("Hands come by DM.")


def _seating(match: Match, game: AnyGame) -> list[str]:
    """The computers' levels, and in a game for four who sits where."""
    names = seat_names(match.seats)
    computers = [
        say("{name} ({level})", name=name, level=LEVELS[seat.level])
        for seat, name in zip(match.seats, names, strict=True)
        if seat.level
    ]
    lines: list[str] = [joined(" ", ["🤖", listed(computers)])] if computers else []
    if game.players[0] > 2:
        seats = [*names, *["?"] * (game.seats - len(names))]
        if game.has_partners and len(names) > 1:
            sides = say("{one} v {other}", one=listed(seats[::2]), other=listed(seats[1::2]))
            lines.append(joined(" ", ["🤝", sides]))
        elif len(match.people) > 1:
            lines.append(say("Round the table: {names}", names=joined(" → ", names)))
        if len(names) < game.seats:
            lines.append(say("**Start** gives the free seats to the computer."))
    return lines


def _who(match: Match, players: range) -> list[str]:
    ready = listed(
        list(map(bold, names_where(match.seats, lambda seat: seat.ready and not seat.level)))
    )
    invited = listed(list(map(bold, names_where(match.seats, lambda seat: not seat.ready))))
    if match.is_open:
        return _seated(match, players[-1] - len(match.people), invited)
    if not ready:
        return [bold(players_of(match))]
    if len(match.people) > 2 or match.event_id or match.is_unattended:
        return [say("Ready: {ready}. Waiting for {invited}.", ready=ready, invited=invited)]
    if is_party(match):
        return [say("{ready} invites {invited}.", ready=ready, invited=invited)]
    return [say("{ready} challenges {invited}.", ready=ready, invited=invited)]


def _seated(match: Match, free: int, away: str) -> list[str]:
    names = listed(list(map(bold, names_where(match.seats, lambda seat: not seat.level))))
    seated = say_n(
        "Seated: {names} · {n} seat free", "Seated: {names} · {n} seats free", free, names=names
    )
    seated = seated if free else say("Seated: {names}", names=names)
    if not away:
        return [seated]
    if match.is_party_rematch:
        return [seated, say("Kept from the last match, and yet to press Join: {names}", names=away)]
    return [seated, say("I'll call {name} when someone joins.", name=away)]


def _controls(match: Match, cog: AnyGameCog, wishes: Mapping[str, str]) -> list[Row]:
    players = cog.game.players
    rules = Button(ids.RulesPage(match.game, match.id).id, say("Rules"))
    # Anyone may come to an open table, so it cannot know that they have played before.
    learn = learn_buttons(match.game, ids.LearnAside) * (match.has_newcomer or match.is_open)
    asks = [Button(ids.Wish(match.id, wish).id, label) for wish, label in wishes.items()]
    if match.event_id:
        return [[Button(ids.Ready(match.id).id, say("Ready"), GREEN), rules, *learn], asks]
    if cog.takes_computers and players[0] > 2:
        change = say("Change partners") if cog.game.has_partners else say("Change seats")
        asks.append(Button(ids.ChangeSeats(match.id).id, change))
    leave = Button(ids.Cancel(match.id).id, say("Cancel"))
    if not match.is_open:
        accept = Button(ids.Accept(match.id).id, say("Accept"), GREEN)
        decline = Button(ids.Decline(match.id).id, say("Decline"), RED)
        return [[accept, decline], [leave, rules, *learn], asks]
    join = Button(ids.Join(match.id).id, say("Join"), GREEN)
    # A table for two deals as soon as it is full, so it has nothing to start.
    start = [Button(ids.Start(match.id).id, say("Start"), BLUE)] * (players[-1] > 2)
    computers = [_computer_menu(match)] * (cog.takes_computers and len(match.people) < players[-1])
    if match.is_party_rematch:
        return [[join, *start], [replace(leave, label=say("Leave")), rules], asks, *computers]
    if len(match.people) > 1:
        leave = replace(leave, label=say("Leave or Cancel"))
    rows: list[Row] = [
        [join, *start],
        [leave, rules, *learn],
        asks,
        *computers,
        *_while_waiting(match, cog),
    ]
    return [row for row in rows if row]


def _computer_menu(match: Match) -> Menu:
    choices = [Choice(level, COMPUTERS[level]) for level in Level]
    if match.has_computer:
        choices.append(Choice("remove", say("Remove a computer")))
    return Menu(ids.ChooseComputer(match.id).id, say("Add a computer…"), choices)


def _while_waiting(match: Match, cog: AnyGameCog) -> list[Row]:
    keep = Button(ids.Keep(match.id).id, say("Keep for a day"))
    call = Button(ids.CallPlayers(match.id).id, say("Call players"))
    computer = Button(ids.Meanwhile(match.id).id, say("Play the computer meanwhile"))
    can_keep = match.pace is Pace.LIVE and not match.is_kept
    return [
        [*[keep] * can_keep, *[call] * bool(match.role_to_call)],
        [computer] * (len(match.seats) == 1 and not cog.takes_computers),
    ]
