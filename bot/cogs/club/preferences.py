"""/preferences: what each person chooses for themselves, on every server."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog
from bot.cogs.club.display_choices import (
    AUTOMATIC,
    PACK_NAMES,
    language_choices,
    pack_choices,
    unless_automatic,
)
from bot.cogs.club.time_zones import find_zone, suggest_zones
from bot.draw.language import own_name
from bot.draw.options import on_or_off
from bot.draw.screen import Screen
from bot.draw.text import plain
from bot.gateway.click import Click
from bot.lobby.tables import Tables
from bot.services.peers import Peers
from bot.services.preferences import PreferenceCache
from bot.services.workers import WorkerPool
from db.clubs.store import Preferences
from db.matches.unfinished import UnfinishedMatches
from db.values.matches import Pack
from games.words import say

RESTYLE = "restyle"


class PersonalSettings(FeatureCog):
    def __init__(
        self,
        preferences: PreferenceCache,
        tables: Tables,
        unfinished: UnfinishedMatches,
        peers: Peers,
        workers: WorkerPool,
    ) -> None:
        self._workers = workers
        self._peers = peers
        peers.on(RESTYLE, self._restyle)
        self._preferences = preferences
        self._tables = tables
        self._unfinished = unfinished

    @app_commands.command(description="Choose your language, cards, pictures, pings and challenges")
    @app_commands.describe(
        pings="Whether I may notify you of a challenge, a daily turn, or your clock running out",
        challenges="Whether others may challenge you",
        cards="How cards look in the messages that only you see",
        pictures="Whether those messages show the table as a picture, or as text",
        language="The language of the messages that only you see",
        timezone="For the start times that you type, on a server that has no time zone",
    )
    @app_commands.choices(cards=pack_choices(AUTOMATIC), language=language_choices())
    async def preferences(
        self,
        interaction: discord.Interaction,
        pings: bool | None = None,
        challenges: bool | None = None,
        cards: str | None = None,
        language: str | None = None,
        timezone: str | None = None,
        pictures: bool | None = None,
    ) -> None:
        click = Click.of(interaction)
        # The whole row is written back, so it must not be one that another process has outdated.
        self._preferences.forget(click.user_id)
        old = await self._preferences.preferences(click.user_id)
        new = replace(
            old,
            pings=old.pings if pings is None else pings,
            challenges=old.challenges if challenges is None else challenges,
            pictures=old.pictures if pictures is None else pictures,
        )
        if cards:
            new = replace(new, cards=None if cards == AUTOMATIC else Pack(cards))
        if language:
            new = replace(new, language=unless_automatic(language))
        if timezone:
            new = replace(new, time_zone=await find_zone(self._workers, timezone))
        if new != old:
            await self._preferences.set_preferences(click.user_id, new)
        if cards or language or pictures is not None:
            display = (await click.display()).seat_fields
            self._peers.tell(RESTYLE, click.user_id, display)
            await self._restyle(click.user_id, display)
        await click.send_private(_screen(new))

    @preferences.autocomplete("timezone")
    async def _suggest_zones(
        self, _: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_zones(self._workers, text)

    async def _restyle(self, user_id: int, display: dict[str, Any]) -> None:
        # From another process, the pack comes as a string.
        display = display | {"cards": display["cards"] and Pack(display["cards"])}
        for match_id in await self._unfinished.of(user_id):
            await self._tables.change_seat(match_id, user_id, **display)


def _screen(chosen: Preferences) -> Screen:
    lines = [
        say(
            "Language: **{language}**",
            language=own_name(chosen.language) if chosen.language else say("as in your Discord"),
        ),
        say(
            "Cards: **{pack}**",
            pack=PACK_NAMES[chosen.cards] if chosen.cards else say("as at the table"),
        ),
        say(
            "Pictures: **{setting}**",
            setting=say("as at the table")
            if chosen.pictures is None
            else on_or_off(chosen.pictures),
        ),
        say("Pings: **{setting}**", setting=on_or_off(chosen.pings)),
        say("Challenges: **{setting}**", setting=on_or_off(chosen.challenges)),
        *([say("Time zone: **{zone}**", zone=plain(chosen.time_zone))] if chosen.time_zone else []),
        say("A table that you share has the same cards and language for everyone."),
        say("To change one, type `/preferences` again and pick it."),
    ]
    return Screen(say("Your preferences"), lines)
