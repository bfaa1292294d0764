"""What the host adds to a cog's drawings: the clock, notices, the result and their controls."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import discord

from bot.draw.faces import Faces
from bot.draw.screen import GOLD, GREEN, SLATE, Button, Row, Screen, link_button
from bot.draw.text import listed, name, when
from bot.host.challenge import challenge, withdrawn
from bot.host.ids import Verb, control, replay_id
from bot.host.scene import Scene
from bot.host.story import Story
from db.matches import Dm, Match, Status
from db.ratings import Result, Unrated
from games.game import Outcome

if TYPE_CHECKING:
    from bot.host.table import Table

WHY_UNRATED = {
    Unrated.COMPUTER: "it was against the computer",
    Unrated.LUCK: "this game is all luck",
    Unrated.FRIENDLY: "it was a friendly",
    Unrated.LEFT_EARLY: "it was left before everyone had moved",
    Unrated.REPEATED: "these players have had five rated matches of this game in a day",
}
_VERSION = re.compile(r"#(\d+)$")


def scene(match: Match, story: Story, faces: Faces, seat: int | None) -> Scene[Any, Any]:
    position = story.position
    return Scene(
        view=position.view(seat),
        options=position.game.options,
        seat=seat,
        legal=() if seat is None or not match.is_live else position.legal(seat),
        picks=() if seat is None else match.seats[seat].picks,
        names=[name(sitter.name) for sitter in match.seats],
        faces=faces,
        over=not match.is_live,
        races=story.races,
        cut=story.cut,
        on_auto=[sitter.auto or sitter.level is not None for sitter in match.seats],
        controls=match.controls,
        match_id=match.id,
        version=position.version,
    )


def public(table: Table) -> Screen:
    match = table.match
    if match.status is Status.WAITING:
        return challenge(table)
    if not table.position.version:
        return withdrawn(table)
    drawn = table.cog.table(scene(match, table.story, table.host.faces, None))
    undelivered = [
        f"📭 I can't DM {name(seat.name)}: press **My hand**."
        for seat in match.seats
        if seat.dm is Dm.CLOSED and match.is_live
    ]
    return _framed(table, replace(drawn, lines=[*drawn.lines, *undelivered]))


def hand(table: Table, seat: int, *, in_dm: bool = False) -> Screen:
    mine = scene(table.match, table.story, table.host.faces, seat)
    screen = _framed(table, table.cog.hand(mine), f" · <#{table.match.channel_id}>" * in_dm)
    rows = [row for row in screen.rows if row]
    extras = [link_button(table.display.table.url, "Table")]
    if table.match.is_live and not table.match.paused:
        extras.append(mine.more)
    # Labelled buttons wrap after three on a phone, so a fuller row is joined only if it must be.
    last = rows[-1] if rows else None
    if isinstance(last, Sequence) and (len(rows) == 5 or (len(last) == 1 and last[0].label)):
        return replace(screen, rows=[*rows[:-1], [*last, *extras]])
    return replace(screen, rows=[*rows, extras])


def reminder(table: Table, seat: int) -> Screen:
    sitter = table.match.seats[seat]
    where = " Press **My hand** on the table." if sitter.dm is not Dm.OPEN else ""
    return Screen(
        content=f"<@{sitter.user_id}> it's your move in {table.cog.game.title}. "
        f"Time runs out {when(table.match.wait.deadline)}.{where}",
        rows=[[link_button(table.display.table.url, "Table")]],
    )


def table_url(match: Match, message_id: int | None) -> str:
    channel = f"https://discord.com/channels/{match.guild_id}/{match.channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def version_shown(message: discord.Message | None) -> int:
    """Which position a message shows, or 0. Discord sends the message along with a click."""
    footer = message.embeds[0].footer.text if message and message.embeds else None
    found = _VERSION.search(footer or "")
    return int(found[1]) if found else 0


def result_lines(match: Match, outcome: Outcome, result: Result | None) -> list[str]:
    names = [name(seat.name) for seat in match.seats]
    winners = listed([names[seat] for seat in outcome.winners])
    lines = [f"{f'🏆 **{winners} wins.**' if winners else '🤝 **A draw.**'} {outcome.reason}"]
    if result and result.voided:
        lines.append("The staff have voided this result.")
    elif result and result.unrated:
        lines.append(f"Not rated: {WHY_UNRATED[result.unrated]}.")
    elif result:
        for player, placing in zip(names, result.placings, strict=True):
            before, after = placing.rating_before or 0, placing.rating_after or 0
            lines.append(f"{player} · rating {after} ({after - before:+})")
    return lines


def _framed(table: Table, drawn: Screen, place: str = "") -> Screen:
    match, outcome = table.match, table.position.outcome
    rows: Sequence[Row] = drawn.rows
    colour = drawn.colour
    if outcome:
        lines, colour = result_lines(match, outcome, table.result), GOLD
        rematch = Button(control(match.id, Verb.REMATCH), "Rematch", GREEN)
        rows = [[rematch, Button(replay_id(match.id), "Replay")]]
    elif not match.is_live:
        lines, colour, rows = [f"**Ended with no result.** {match.stop_reason}"], SLATE, []
    elif match.paused:
        lines, colour = [f"⏸️ **Paused.** Play resumes {when(match.wait.deadline)}{place}"], SLATE
        resume = Button(control(match.id, Verb.RESUME), "Resume", GREEN)
        rows = [[resume, Button(control(match.id, Verb.MORE), "More")]]
    else:
        lines = [f"⏱️ Time runs out {when(match.wait.deadline)}{place}"]
        if all(map(table.autopilot.drives, table.position.playing)):
            lines = ["⏱️ No clock while everyone is on Auto"]
        if asking := [name(seat.name) for seat in match.seats if seat.wants_pause]:
            lines.append(f"⏸️ {listed(asking)} would like to pause: see **More**.")
    footer = " · ".join(filter(None, (drawn.footer, f"#{table.position.version}")))
    return Screen(drawn.title, [*drawn.lines, *lines], rows, drawn.content, footer, colour)
