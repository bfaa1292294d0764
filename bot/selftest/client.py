"""The self-test's own link to Discord, which notes what the gateway says and when."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any

import discord

from bot.gateway.payloads import MessageSummary, listen_for_edits, summarise_clicked_messages

INTENTS = discord.Intents(guilds=True, guild_reactions=True, guild_messages=True)


@dataclass(frozen=True)
class Reaction:
    message_id: int
    user_id: int
    emoji: str
    is_added: bool
    arrived: float


class Listener(discord.Client):
    """It has no commands and answers nothing by itself, so a running bot keeps its own clicks."""

    def __init__(self, now: Callable[[], float], **options: Any) -> None:
        super().__init__(
            intents=INTENTS,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        summarise_clicked_messages(self)
        listen_for_edits(self, self._note_edit)
        self._now = now
        self.on_click: Callable[[discord.Interaction], None] = lambda _: None
        self.own_posts: list[discord.Message] = []
        """Those of a running bot are among them."""
        self.footers: dict[int, str] = {}
        """By message, the footer that its latest edit reported."""
        self.deleted: set[int] = set()
        self.reactions: list[Reaction] = []
        self._linked_since = inf

    def has_been_linked_since(self, moment: float) -> bool:
        return self._linked_since <= moment

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            self.on_click(interaction)

    async def on_message(self, message: discord.Message) -> None:
        if message.author == self.user and not message.flags.ephemeral:
            self.own_posts.append(message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.deleted.add(event.message_id)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        self._note_reaction(event, is_added=True)

    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        self._note_reaction(event, is_added=False)

    async def on_connect(self) -> None:
        self._linked_since = self._now()

    on_resumed = on_connect

    async def on_disconnect(self) -> None:
        self._linked_since = inf

    def _note_edit(self, message: MessageSummary) -> None:
        self.footers[message.id] = message.footer

    def _note_reaction(self, event: discord.RawReactionActionEvent, *, is_added: bool) -> None:
        reaction = Reaction(
            event.message_id, event.user_id, event.emoji.name, is_added, self._now()
        )
        self.reactions.append(reaction)
