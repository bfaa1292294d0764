"""An event before its start: what it is, by which rules, and who has joined."""

from math import ceil

from bot import ids
from bot.draw.endings import WHY_UNRATED
from bot.draw.events.lines import event_name, kind_of
from bot.draw.events.scene import EventScene
from bot.draw.options import house_rules
from bot.draw.screen import BLUE, GREEN, Button, Screen
from bot.draw.text import bold, listed, seat_name, when
from db.events import ROUND_DAYS, Event
from db.matches import Pace
from db.ratings import Unrated
from games.events.formats import MOST_ENTRANTS, rounds_for
from games.events.tournament import Format
from games.words import joined, say, say_n

NAMES_SHOWN = 20
LIKELY_ENTRY = 8
MINUTES_TO_SIT_DOWN = 2
POINTS = say("A win or a bye scores 1, and a draw ½.")
RULES = {
    Format.ROUND_ROBIN: [say("Everyone plays everyone."), POINTS],
    Format.SWISS: [say("Each round, you meet someone new who has about your score."), POINTS],
    Format.KNOCKOUT: [say("Lose, and you are out. A draw is played again.")],
}


def card(scene: EventScene) -> Screen:
    event = scene.event
    lines = [
        bold(kind_of(event)) if event.name else "",
        *RULES[event.format],
        say("Each match: {goal}", goal=scene.drawings.goal(scene.game.options)),
        house_rules(scene.game, scene.drawings.house_rule),
        _pace(scene),
        say("Rated.") if event.rated else WHY_UNRATED[Unrated.FRIENDLY],
        say("Hands come by DM.") if scene.drawings.has_hands else "",
        say("🏆 The champion gets {role}.", role=f"<@&{event.role_id}>") if event.role_id else "",
        _length(scene),
        _start(event),
    ]
    rows = [
        [
            Button(ids.JoinEvent(event.id).id, say("Join"), GREEN),
            Button(ids.AskToWithdraw(event.id).id, say("Withdraw")),
        ],
        [
            Button(ids.RulesPage(event.game).id, say("Rules")),
            Button(ids.StartEvent(event.id).id, say("Start"), BLUE),
        ],
    ]
    return Screen(event_name(event), [*filter(None, lines), "", *_entry(event)], rows)


def _pace(scene: EventScene) -> str:
    if scene.event.pace is Pace.LIVE:
        return say("When your table opens, you have 5 minutes to press Ready.")
    return say(
        "You have 24 hours a move, and {n} days a round. Then whoever is ahead wins.", n=ROUND_DAYS
    )


def _length(scene: EventScene) -> str:
    event = scene.event
    players = len(event.entrants) if len(event.entrants) > 1 else LIKELY_ENTRY
    rounds = rounds_for(event.format, players, event.rounds)
    count = say_n(
        "With {players} players: {n} round.",
        "With {players} players: {n} rounds.",
        rounds,
        players=players,
    )
    if event.pace is Pace.DAILY:
        weeks = ceil(rounds * ROUND_DAYS / 7)
        return joined(" ", [count, say_n("Up to {n} week.", "Up to {n} weeks.", weeks)])
    if scene.minutes is None:
        return count
    matches = players - 1 if event.format is Format.KNOCKOUT else rounds * (players // 2)
    minutes = (matches if scene.is_one_at_a_time else rounds) * (
        scene.minutes + MINUTES_TO_SIT_DOWN
    )
    if minutes < 120:
        return joined(" ", [count, say_n("About {n} minute.", "About {n} minutes.", minutes)])
    return joined(" ", [count, say_n("About {n} hour.", "About {n} hours.", round(minutes / 60))])


def _start(event: Event) -> str:
    if event.starts_at:
        date = f"<t:{int(event.starts_at)}:F>"
        return say("⏱️ Starts {date}, {when}", date=date, when=when(event.starts_at))
    if event.organiser_id < 0:
        return say("⏱️ The staff can start it.")
    return say("⏱️ It begins when {name} presses Start.", name=f"<@{event.organiser_id}>")


def _entry(event: Event) -> list[str]:
    names = [seat_name(each.seat) for each in event.entrants]
    if not names:
        return [say("Nobody has joined yet.")]
    if len(names) > NAMES_SHOWN:
        names[: 1 - NAMES_SHOWN] = []
        others = len(event.entrants) - len(names)
        names.append(say_n("{n} other", "{n} others", others))
    most = MOST_ENTRANTS[event.format]
    return [
        say("**Joined: {n}** of {most} at most", n=len(event.entrants), most=most),
        listed(names),
    ]
