"""Reads an event's start time, and asks the organiser if it is ambiguous."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import TypeAlias

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.draw.screen import Button, Choice, Menu, Screen
from bot.draw.text import one_line, plain
from bot.draw.voice import Voice
from bot.gateway.click import TOKEN_LIFE, Click
from bot.ids import Control
from bot.lobby.router import Router
from bot.refusal import Refusal
from bot.services.preferences import PreferenceCache
from bot.services.workers import WorkerPool
from bot.start_times.labels import describe
from bot.start_times.reader import read_time
from bot.start_times.types import Moment, Problem, Reading, TypedTime
from bot.start_times.zones import find_zones
from bot.timing import Scheduler, made_at
from db.clubs.store import Clubs
from games.words import joined, say

DAYS_AHEAD = 60
MOST_BUTTONS = 5
OWN_ZONE = say("If yours is not listed, set it with `/preferences timezone`, and ask again.")
SERVERS_ZONE = say("If yours is not listed, set it with `/settings timezone`, and ask again.")

OnSettled: TypeAlias = Callable[[Click, float], Awaitable[None]]


@dataclass(frozen=True)
class PickZone(Control):
    """A menu, whose value is the zone."""

    id_format = "starts-zone:{question}"
    question: int


@dataclass(frozen=True)
class PickTime(Control):
    """On a menu, the value chosen is the timestamp."""

    id_format = "starts-time:{question}:{timestamp}"
    question: int
    timestamp: int = 0


class StartQuestions:
    def __init__(
        self, workers: WorkerPool, clubs: Clubs, preferences: PreferenceCache, scheduler: Scheduler
    ) -> None:
        self._workers = workers
        self._clubs = clubs
        self._preferences = preferences
        self._questions = TTLCache[int, tuple[str, OnSettled]](inf, TOKEN_LIFE, scheduler.now)
        """What was typed, and what is to be done with it, by the id of the click that asked."""

    def route(self, router: Router) -> None:
        router.add(PickZone, self._zone_picked)
        router.add(PickTime, self._time_picked)

    async def settle_weekly(self, click: Click, text: str, on_settled: OnSettled) -> None:
        """As `settle`, but the server must have a zone, even for a time that names its own."""
        if (await self._clubs.get(click.guild_id)).time_zone:
            await self.settle(click, text, on_settled)
            return
        self._questions[click.id] = text, on_settled
        await click.show(_which_zone(click, text, await self._workers.run(find_zones, "")))

    async def settle(self, click: Click, text: str, on_settled: OnSettled) -> None:
        """Call back with the time, now or once a question is answered. Raises `Refusal`."""
        reading, labels = await self._read(click.interaction, text, await click.voice())
        if len(reading.moments) == 1:
            await on_settled(click, reading.moments[0].timestamp)
            return
        if reading.moments:
            question = _which_time(click.id, text, reading.moments, labels)
        elif reading.problem is Problem.NEEDS_ZONE:
            question = _which_zone(click, text, await self._workers.run(find_zones, ""))
        else:
            raise Refusal(joined(" ", [_problem(reading, plain), EXAMPLES]))
        self._questions[click.id] = text, on_settled
        await click.show(question)

    async def suggest(
        self, interaction: discord.Interaction, text: str, voice: Voice
    ) -> list[app_commands.Choice[str]]:
        """Each reading in full, or else what is wrong so far."""
        if not text.strip():
            return []
        reading, labels = await self._read(interaction, text, voice)
        if not reading.moments:
            why = voice.say(_problem(reading, one_line))
            return [app_commands.Choice(name=why[:100], value=text[:100])]
        return [
            app_commands.Choice(name=label, value=f"<t:{int(moment.timestamp)}>")
            for moment, label in zip(reading.moments[:25], labels, strict=False)
        ]

    async def _read(
        self, interaction: discord.Interaction, text: str, voice: Voice
    ) -> tuple[Reading, list[str]]:
        zone = (await self._clubs.get(interaction.guild_id or 0)).time_zone
        zone = zone or (await self._preferences.preferences(interaction.user.id)).time_zone
        typed = TypedTime(text, made_at(interaction.id), zone, DAYS_AHEAD)
        return await self._workers.run(partial(read_and_describe, voice.language.code), typed)

    async def _zone_picked(self, click: Click, menu: PickZone) -> None:
        text, on_settled = self._take(menu.question)
        if click.is_by_staff:
            await self._clubs.change(click.guild_id, partial(replace, time_zone=click.choice))
        else:
            chosen = await self._preferences.preferences(click.user_id)
            await self._preferences.set_preferences(
                click.user_id, replace(chosen, time_zone=click.choice)
            )
        await self.settle(click, text, on_settled)

    async def _time_picked(self, click: Click, control: PickTime) -> None:
        _, on_settled = self._take(control.question)
        await self.settle(click, f"<t:{int(click.choice or control.timestamp)}>", on_settled)

    def _take(self, question: int) -> tuple[str, OnSettled]:
        if asked := self._questions.pop(question, None):
            return asked
        raise Refusal(say("That question is closed. If you still need to, type the command again."))


def read_and_describe(language: str, typed: TypedTime) -> tuple[Reading, list[str]]:
    reading = read_time(typed)
    return reading, [describe(moment, language) for moment in reading.moments]


EXAMPLES = say("Try `Friday 19:30`, `tomorrow 8pm London` or `in 2h`.")


def _problem(reading: Reading, shown: Callable[[str], str]) -> str:
    """`shown` makes the typed words safe for where they are going."""
    assert reading.problem, "a reading has moments or a problem"
    words = shown(reading.words[:40])
    return {
        Problem.NOT_UNDERSTOOD: say("I don't understand “{words}” in that time.", words=words),
        Problem.NEEDS_ZONE: say("Add a place, or send it and I'll ask for your time zone."),
        Problem.NEEDS_TIME: say("That needs a time of day, such as 19:30."),
        Problem.CONTRADICTION: say("The parts of “{words}” contradict each other.", words=words),
        Problem.NO_SUCH_TIME: say("There is no such date or time as “{words}”.", words=words),
        Problem.SKIPPED_HOUR: say("The clocks go forward then, and skip “{words}”.", words=words),
        Problem.PAST: say("That time has passed."),
        Problem.TOO_FAR: say("That is more than {n} days ahead.", n=DAYS_AHEAD),
    }[reading.problem]


def _which_time(
    question: int, text: str, moments: Sequence[Moment], labels: Sequence[str]
) -> Screen:
    content = say("“{words}” has more than one meaning. Which is yours?", words=plain(text))
    times = {int(each.timestamp): label for each, label in zip(moments, labels, strict=True)}
    if len(times) <= MOST_BUTTONS:
        # A phone cuts a long label short, so the readings are also in the text.
        numbered = {time: f"{n}. {label}" for n, (time, label) in enumerate(times.items(), 1)}
        buttons = [[Button(PickTime(question, time).id, label)] for time, label in numbered.items()]
        return Screen(content=joined("\n", [content, *map(plain, numbered.values())]), rows=buttons)
    choices = [Choice(str(time), label) for time, label in times.items()][:25]
    return Screen(
        content=content, rows=[Menu(PickTime(question).id, say("Choose a time"), choices)]
    )


def _which_zone(click: Click, text: str, zones: Sequence[str]) -> Screen:
    lines = [
        say("In which time zone is “{words}”? I'll remember it.", words=plain(text)),
        SERVERS_ZONE if click.is_by_staff else OWN_ZONE,
    ]
    choices = [Choice(zone, zone.replace("_", " ")) for zone in zones]
    menu = Menu(PickZone(click.id).id, say("Choose a time zone"), choices)
    return Screen(content=joined("\n", lines), rows=[menu])
