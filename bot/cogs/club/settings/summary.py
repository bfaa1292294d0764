"""A server's settings in words."""

from collections.abc import Mapping

from bot.cogs.club.display_choices import (
    PACK_NAMES,
)
from bot.draw.language import own_name
from bot.draw.options import on_or_off
from bot.draw.screen import Screen
from bot.draw.text import bold, listed, plain
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.lobby.venues import NO_CHANNEL_LEFT
from db.clubs.store import Club
from db.values.matches import Pace
from games.words import joined, marked, say


def summary(click: Click, club: Club, games: Mapping[str, AnyGameCog]) -> Screen:
    house_rules = [
        say(
            "{game}: {rules}",
            game=games[game].game.title,
            rules=joined("; ", (games[game].house_rule(*rule) for rule in rules.items())),
        )
        for game, rules in club.house_rules.items()
        if rules
    ]
    idle = [
        marked("⚠️ {}", warning)
        for game, rules in club.house_rules.items()
        for warning in games[game].idle_options(games[game].game(rules).options, rules)
    ]
    channels = listed([f"<#{channel}>" for channel in click.venue.still_there(club.channels)])
    pace = say("24 hours a move") if club.pace is Pace.DAILY else say("Up to 5 minutes a move")
    lines = [
        marked("⚠️ {}", NO_CHANNEL_LEFT)
        if club.channels and not channels
        else say("Channels: {channels}", channels=channels or say("any")),
        say("Tables in threads: {setting}", setting=on_or_off(club.threads)),
        say("Thinking games: {pace}", pace=pace),
        say(
            "Language: **{language}**",
            language=own_name(club.language) if club.language else say("the opener's"),
        ),
        say("Cards: **{pack}**", pack=PACK_NAMES[club.cards]),
        say("Pictures: **{setting}**", setting=on_or_off(club.pictures)),
        say("Time zone: **{zone}**", zone=plain(club.time_zone or "") or say("none")),
        say("Events: only the staff organise them")
        if club.only_staff_organise
        else say("Events: anyone may organise one"),
        say("Open tables may ping {role}", role=f"<@&{club.player_role_id}>")
        if club.player_role_id
        else say("Open tables ping no role"),
        say("Season {n}", n=club.season),
        "",
        bold(say("House rules")),
        *(house_rules or [say("None yet.")]),
        *idle,
    ]
    return Screen(say("Server settings"), lines, footer=say("A table's own options come first"))
