"""An event before its start: what it is, by which rules, and who has joined."""

from collections.abc import Sequence
from math import ceil

from bot.cogs.events import ids
from bot.cogs.events.screens.lines import event_name, kind_of, start_line
from bot.cogs.events.screens.scene import EventScene
from bot.draw.endings import WHY_UNRATED
from bot.draw.options import house_rules
from bot.draw.screen import BLUE, GREEN, Button, Screen
from bot.draw.text import bold, listed
from db.values.events import ROUND_DAYS, Event
from db.values.matches import Pace
from db.values.ratings import Unrated
from games.words import joined, say, say_n

NAMES_SHOWN = 20
LIKELY_ENTRY = 8
MINUTES_TO_SIT_DOWN = 2


def card(scene: EventScene) -> Screen:
    event = scene.event
    lines = [
        bold(kind_of(event)) if event.name else "",
        *event.format.rules,
        say("Each match: {goal}", goal=scene.cog.untimed_length(scene.game.options)),
        house_rules(scene.game, scene.cog.house_rule),
        _pace(scene),
        say("Rated.") if event.rated else WHY_UNRATED[Unrated.FRIENDLY],
        say("Hands come by DM.") if scene.cog.has_hands else "",
        prize_line(event),
        _length(scene),
        start(event),
    ]
    buttons = rows(event, Button(ids.EventRules(event.id).id, say("Rules")))
    return Screen(
        event_name(event), [*filter(None, lines), "", *entry(event, scene.names)], buttons
    )


def rows(event: Event, rules: Button) -> list[list[Button]]:
    return [
        [
            Button(ids.JoinEvent(event.id).id, say("Join"), GREEN),
            Button(ids.AskToWithdraw(event.id).id, say("Withdraw")),
        ],
        [rules, Button(ids.StartEvent(event.id).id, say("Start"), BLUE)],
    ]


def prize_line(event: Event) -> str:
    return say("🏆 The champion gets {role}.", role=f"<@&{event.role_id}>") if event.role_id else ""


def _pace(scene: EventScene) -> str:
    if scene.event.pace is Pace.LIVE:
        return say(
            "When your table opens, press **Ready** within 5 minutes, or you lose that match."
        )
    return say(
        "You have 24 hours a move, and {n} days a round. If a match is still going then, "
        "whoever took over two thirds of its time loses. Otherwise whoever is ahead wins.",
        n=ROUND_DAYS,
    )


def _length(scene: EventScene) -> str:
    event = scene.event
    players = len(event.entrants) if len(event.entrants) > 1 else LIKELY_ENTRY
    rounds = event.format.rounds_for(players, event.rounds_wanted)
    count = say_n(
        "With {players} players: {n} round.",
        "With {players} players: {n} rounds.",
        rounds,
        players=players,
    )
    if event.pace is Pace.DAILY:
        weeks = ceil(rounds * ROUND_DAYS / 7)
        return joined(" ", [count, say_n("Up to {n} week.", "Up to {n} weeks.", weeks)])
    if (match_minutes := scene.cog.minutes(scene.game.options)) is None:
        return count
    matches = event.format.matches_for(players, rounds)
    minutes = (matches if scene.is_one_at_a_time else rounds) * (
        match_minutes + MINUTES_TO_SIT_DOWN
    )
    if minutes < 120:
        return joined(" ", [count, say_n("About {n} minute.", "About {n} minutes.", minutes)])
    return joined(" ", [count, say_n("About {n} hour.", "About {n} hours.", round(minutes / 60))])


def start(event: Event) -> str:
    if event.starts_at:
        return start_line(event.starts_at)
    if event.organiser_id < 0:
        return say("⏱️ The staff can start it.")
    return say("⏱️ It begins when {name} presses **Start**.", name=f"<@{event.organiser_id}>")


def entry(event: Event, entrants: Sequence[str], *, shows_limit: bool = True) -> list[str]:
    names = list(entrants)
    if not names:
        return [say("Nobody has joined yet.")]
    if len(names) > NAMES_SHOWN:
        names[: 1 - NAMES_SHOWN] = []
        others = len(event.entrants) - len(names)
        names.append(say_n("{n} other", "{n} others", others))
    most = event.format.most_entrants
    return [
        say("**Joined: {n}** of {most} at most", n=len(event.entrants), most=most)
        if shows_limit
        else say("**Joined: {n}**", n=len(event.entrants)),
        listed(names),
    ]
