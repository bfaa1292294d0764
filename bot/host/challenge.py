"""How a table looks before the deal: a challenge, an open table or a rematch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.draw.options import differences
from bot.draw.pages import game_page
from bot.draw.screen import BLUE, GREEN, RED, SLATE, Button, Row, Screen
from bot.draw.text import count, listed, name, when
from bot.host.ending import known_unrated
from bot.host.ids import Verb, control, rules_id
from db.matches import Controls, Match, Pace

if TYPE_CHECKING:
    from bot.host.table import Table


def challenge(table: Table) -> Screen:
    match, game, cog = table.match, table.position.game, table.cog
    house_rules = differences(game)
    if match.controls is not Controls.BOTH:
        house_rules.append(f"{match.controls} only")
    terms = ["Not rated" if known_unrated(match, table.position) else "Rated"]
    if match.pace is Pace.DAILY:
        terms.append("24 hours a move")
    if cog.has_hands:
        terms.append("hands come by DM")
    lines = [
        game_page(game.name, game.spelt_options).summary,
        _who(match, game.players),
        cog.length(game.options),
        f"House rules: {' · '.join(house_rules)}" if house_rules else "",
        " · ".join(terms),
        *(
            f"{name(s.name)}: {cog.wishes(game.options)[wish]}"
            for s in match.seats
            for wish in s.picks
        ),
        f"⏱️ Expires {when(match.wait.deadline)}",
    ]
    invited = " ".join(f"<@{seat.user_id}>" for seat in match.seats if not seat.ready)
    title = f"{game.title} · {'open table' if match.is_open else 'challenge'}"
    if match.rematch_of:
        title = f"{game.title} · rematch"
    return Screen(title, list(filter(None, lines)), _controls(table), invited)


def withdrawn(table: Table) -> Screen:
    again = f"Open another with `/{table.match.game}`."
    title = f"{table.cog.game.title} · closed"
    return Screen(title, [table.match.stop_reason, again], colour=SLATE)


def _who(match: Match, players: range) -> str:
    ready = listed([f"**{name(seat.name)}**" for seat in match.seats if seat.ready])
    invited = listed([f"**{name(seat.name)}**" for seat in match.seats if not seat.ready])
    if match.is_open:
        return f"Seated: {ready} · {count(players[-1] - len(match.seats), 'seat')} free"
    if len(match.seats) > 2:
        return f"Ready: {ready}. Waiting for {invited}."
    return f"{ready} challenges {invited}."


def _controls(table: Table) -> list[Row]:
    match = table.match
    if match.is_open:
        answers = [Button(control(match.id, Verb.JOIN), "Join", GREEN)]
        # A table for two deals as soon as it is full, so it has nothing to start.
        if len(table.cog.game.players) > 1:
            answers.append(Button(control(match.id, Verb.START), "Start", BLUE))
    else:
        answers = [
            Button(control(match.id, Verb.ACCEPT), "Accept", GREEN),
            Button(control(match.id, Verb.DECLINE), "Decline", RED),
        ]
    leave = "Leave or Cancel" if match.is_open and len(match.seats) > 1 else "Cancel"
    return [
        answers,
        [
            Button(control(match.id, Verb.CANCEL), leave),
            Button(rules_id(match.game, match.id), "Rules"),
        ],
        [
            Button(control(match.id, Verb.WISH, wish), label)
            for wish, label in table.cog.wishes(table.position.game.options).items()
        ],
    ]
