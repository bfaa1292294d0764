"""/preferences: what each person chooses for themselves, on every server."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.cogs.base import ClubCog
from bot.cogs.club.looks import (
    AUTOMATIC,
    PACK_NAMES,
    language_choices,
    pack_choices,
    unless_automatic,
)
from bot.draw.language import own_name
from bot.draw.options import on_or_off
from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.host.peers import Peers
from bot.host.readers import Readers
from bot.host.tables import Tables
from db.clubs import Preferences
from db.matches import Pack
from db.unfinished import UnfinishedMatches
from games.words import say

RESTYLE = "restyle"


class PersonalSettings(ClubCog):
    def __init__(
        self, readers: Readers, tables: Tables, unfinished: UnfinishedMatches, peers: Peers
    ) -> None:
        self._peers = peers
        peers.on(RESTYLE, self._restyle)
        self._readers = readers
        self._tables = tables
        self._unfinished = unfinished

    @app_commands.command(description="Choose your language, cards, pings and challenges")
    @app_commands.describe(
        pings="Whether I may notify you of a challenge, a daily turn, or your clock running out",
        challenges="Whether others may challenge you",
        cards="How cards look in the messages that only you see",
        language="The language of the messages that only you see",
    )
    @app_commands.choices(cards=pack_choices(AUTOMATIC), language=language_choices())
    async def preferences(
        self,
        interaction: discord.Interaction,
        pings: bool | None = None,
        challenges: bool | None = None,
        cards: str | None = None,
        language: str | None = None,
    ) -> None:
        click = Click.of(interaction)
        # The whole row is written back, so it must not be one that another process has outdated.
        self._readers.forget(click.user_id)
        old = await self._readers.preferences(click.user_id)
        new = replace(
            old,
            pings=old.pings if pings is None else pings,
            challenges=old.challenges if challenges is None else challenges,
        )
        if cards:
            new = replace(new, cards=None if cards == AUTOMATIC else Pack(cards))
        if language:
            new = replace(new, language=unless_automatic(language))
        if new != old:
            await self._readers.set_preferences(click.user_id, new)
        if cards or language:
            look = await click.look()
            self._peers.tell(RESTYLE, click.user_id, look.language, look.cards)
            await self._restyle(click.user_id, look.language, look.cards)
        await click.whisper(_screen(new))

    async def _restyle(self, user_id: int, language: str, cards: str | None) -> None:
        pack = Pack(cards) if cards else None
        for match_id in await self._unfinished.of(user_id):
            await self._tables.change_seat(match_id, user_id, language=language, cards=pack)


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
        say("Pings: **{setting}**", setting=on_or_off(chosen.pings)),
        say("Challenges: **{setting}**", setting=on_or_off(chosen.challenges)),
        say("A table that you share has the same cards and language for everyone."),
        say("To change one, type `/preferences` again and pick it."),
    ]
    return Screen(say("Your preferences"), lines)
