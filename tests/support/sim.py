"""The real bot on simcord, with a server, a channel and three members ready to play."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from math import inf
from random import Random

import discord
import simcord

from bot.client import Parlour
from bot.draw import art
from bot.draw.footer import version_in
from bot.refusal import Refusal
from bot.settings import Settings
from db.clubs import welcomes
from db.connection.database import Database
from db.connection.errors import Unavailable
from db.events.store import EventStore
from db.values.matches import ENGLISH, Pack
from games.catalogue import game_named
from games.errors import RuleError

_FACE = re.compile(r"<:card_([^_]+)_\w+:\d+>")


class _StillEnv(simcord.Env):
    """Time passes only when a test says so, however slow the machine is."""

    async def _settle_internal(self, **options):
        """Look more often than simcord would, and for longer: a worker may have to start."""
        await self._run_what_is_ready()
        await super()._settle_internal(**options | {"timeout": 60, "idle": 0.002})

    async def _run_what_is_ready(self):
        """simcord would examine every task and timer between these turns, and sleep."""
        for _ in range(200):
            await asyncio.sleep(0)
            if not self._loop._ready:
                return

    def _capture_errors(self):
        """simcord calls this once it has hooked the loop, for each new bot."""
        super()._capture_errors()
        tracked, plain = self._loop.call_soon, self._runtime.call_soon

        def call_soon(callback, *arguments, context=None):
            # It follows the bot's tasks themselves, so it need not follow each of their steps.
            is_step = isinstance(getattr(callback, "__self__", None), asyncio.Task)
            return (plain if is_step else tracked)(callback, *arguments, context=context)

        self._loop.call_soon = call_soon

    def _schedule_timer(self, record, *rest):
        # simcord makes "at once" a microsecond from now, and would spin until that has passed.
        if record.when - self._virtual_time < 0.00001:
            record.when = self._virtual_time
        if record.when - self._virtual_time < 0.01:
            super()._schedule_timer(record, *rest)


def text_of(message):
    """All of a message's text, with each card face spelt as `[AS]`."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return _FACE.sub(r"[\1]", "\n".join(filter(None, parts)))


def version_on(message):
    """Which position a table or a hand shows, or 0."""
    return version_in(text_of(message))


def controls_of(message):
    message = getattr(message, "message", message)
    return [control for row in message.components for control in row.children]


def labels_of(message):
    return [control.label for control in controls_of(message) if getattr(control, "label", None)]


def reply_to(result):
    """The last message that an interaction was answered with."""
    return (result.followups or [result.response])[-1]


def whisper_to(result):
    """The text of an interaction's private answer."""
    reply = reply_to(result)
    assert reply.ephemeral, text_of(reply)
    return text_of(reply)


async def press(player, message, label):
    """Press the one button whose label holds `label`."""
    buttons = [c for c in controls_of(message) if label in (getattr(c, "label", None) or "")]
    assert len(buttons) == 1, f"{label!r} is not one of {labels_of(message)}"
    result = await player.click(message, custom_id=buttons[0].custom_id)
    assert result.acknowledged
    return result


async def choose(player, message, value):
    """Pick from a message's first menu."""
    menu = next(control for control in controls_of(message) if hasattr(control, "options"))
    return await player.select(message, [value], custom_id=menu.custom_id)


class Sim:
    def __init__(self, env, database, settings):
        self.env, self.database, self.settings = env, database, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.alice, self.bob, self.carol = map(self.member, ("Alice", "Bob", "Carol"))
        self._seed = 0
        self._real_shuffles = {}

    @property
    def core(self):
        return self.env.bot.core

    @property
    def faces(self):
        """The usual pack's."""
        return self.core.emoji.voice(ENGLISH, Pack.FOUR_COLOUR).faces

    @property
    def games(self):
        return self.core.games

    @property
    def events(self):
        return EventStore(self.database)

    @property
    def tables(self):
        """Those in memory."""
        return list(self.core.tables)

    @property
    def me(self):
        """The bot, to name as an opponent."""
        return simcord.UserHandle(self.env, self.env.backend.bot_user)

    def member(self, name, guild=None, **permissions):
        guild = guild or self.guild
        allowed = discord.Permissions(**permissions)
        roles = [guild.create_role(name, permissions=allowed)] if permissions else []
        return guild.add_member(self.env.create_user(name), roles=roles)

    def stack(self, name, *layouts):
        """The game's next deals will be these, and after them random ones."""
        game, waiting = game_named(name), list(layouts)
        real = self._real_shuffles.setdefault(game, game.shuffle)
        game.shuffle = lambda *arguments: waiting.pop(0) if waiting else real(*arguments)

    def unstack(self):
        for game, shuffle in self._real_shuffles.items():
            game.shuffle = shuffle

    async def set_house_rules(self, game, **rules):
        """As the staff would, so that tables with these rules are rated."""
        await self.core.clubs.change(
            self.guild.id, lambda club: replace(club, house_rules={game: rules})
        )

    async def forget(self, player):
        await press(player, reply_to(await player.slash(self.channel, "forget-me")), "Delete")

    async def behind_its_back(self, change):
        """Change simcord's backend, as Discord or another client would."""
        with self.env.time_context():
            changed = change(self.env.backend)
        await self.env.settle()
        return changed

    async def new_thread(self, parent=None, kind=discord.ChannelType.public_thread):
        parent_id = (parent or self.channel).id
        thread = await self.behind_its_back(
            lambda it: it.create_thread(parent_id, "ours", self.alice.id, type=kind.value)
        )
        return simcord.ChannelHandle(self.env, self.guild, thread)

    async def challenge(self, game, by=None, channel=None, **options):
        """Type the game's command, and return the table that it opens."""
        result = await (by or self.alice).slash(channel or self.channel, game, **options)
        table = self.tables[-1] if self.tables else None
        assert table is not None, text_of(result.response)
        assert table.match.id == result._interaction.id, text_of(result.response)
        return SimTable(self, table.match.id, table.match.channel_id)

    async def start(self, game, *layouts, players=None, channel=None, **options):
        """A dealt match: Alice, in seat 0, against Bob, unless `players` says otherwise."""
        first, *others = players or (self.alice, self.bob)
        self.stack(game, *layouts)
        if len(others) == 1:
            table = await self.challenge(game, first, channel, opponent=others[0], **options)
            await table.press(others[0], "Accept")
        else:
            table = await self.challenge(game, first, channel, **options)
            for player in others:
                await table.press(player, "Join")
            if "Start" in labels_of(table.message):
                await table.press(first, "Start")
        return table

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def dispatch(self, event, *arguments):
        """Give the bot an event that simcord cannot make."""
        with self.env._bot_scope():
            self.env.bot.dispatch(event, *arguments)
        await self.env.settle()

    @asynccontextmanager
    async def held(self, match_id):
        """Hold a table as the bot would. From a test's own context, its timers would be real."""
        with self.env._bot_scope():
            async with (await self.core.tables.get(match_id)).held() as held:
                yield held

    async def restart(self, downtime=0):
        """Stop the bot with no warning, and start a new one on the same database."""
        self.core.suspend()
        self.core.uptime.cancel()
        self.core.end_workers()
        self.env.backend.advance_clock(downtime)
        self._seed += 1
        await self.env.restart_bot(_bot(self.settings, self.database, self._seed))

    def dms(self, player):
        return player.user.dm_channel.history()

    def picture_on(self, message):
        """With the `painted` fixture, the description of a message's one picture, or None."""
        message = getattr(message, "message", message)
        assert len(message.attachments) <= 1
        urls = [attachment.url for attachment in message.attachments]
        return self.env.backend.cdn.get(urls[0]).decode() if urls else None

    def whispers(self, player):
        """The private messages that the player still has in the channel, oldest first."""
        return [m for m in self.channel.history(viewer=player) if m.flags.ephemeral]

    def close_dms(self, player):
        path = f"/channels/{player.user.dm_channel.id}/messages*"
        self.env.inject_error("*", path, status=403, code=50007, times=None)


class SimTable:
    """One match, as its players find it: by looking at the channel and at their DMs."""

    def __init__(self, sim, match_id, channel_id):
        self.sim, self.id = sim, match_id
        channel = sim.env.backend.get_channel(channel_id)
        guild = next(guild for guild in sim.env._guilds if guild.id == channel.guild_id)
        self.channel = simcord.ChannelHandle(sim.env, guild, channel)
        self._message_id = None
        assert self.message

    def _is_mine(self, message):
        ids = (control.custom_id or "" for control in controls_of(message))
        return any(f":{self.id}:" in custom_id for custom_id in ids)

    @property
    def message(self):
        public = [m for m in self.channel.history() if not m.flags.ephemeral]
        mine = [m for m in public if self._is_mine(m) or m.id == self._message_id]
        self._message_id = mine[-1].id
        return mine[-1]

    @property
    def text(self):
        return text_of(self.message)

    @property
    def is_in_play(self):
        """Whether the table shows a dealt match that is neither paused nor over."""
        labels = labels_of(self.message)
        return "More" in labels and "Resume" not in labels

    def hand(self, player):
        """The player's DM for this match."""
        return [message for message in self.sim.dms(player) if self._is_mine(message)][-1]

    async def my_hand(self, player):
        """A fresh private hand in the channel. It follows its own edits."""
        return reply_to(await self.press(player, "My hand"))

    async def position(self):
        return (await self.sim.core.tables.get(self.id)).snapshot.position

    async def names(self):
        """Who is in each seat."""
        return [seat.name for seat in (await self.stored()).match.seats]

    async def stored(self):
        return await self.sim.core.matches.load(self.id)

    async def press(self, player, label):
        return await press(player, self.message, label)

    async def more(self, player, label):
        return await press(player, reply_to(await self.press(player, "More")), label)

    async def resign(self, player):
        asked = await self.more(player, "Resign")
        return await press(player, asked.response, "Resign")

    async def next_deal(self, player, on=None):
        hand = on or self.hand(player)
        return await press(player if on and on.flags.ephemeral else player.user, hand, "Next deal")

    async def make(self, player, move, on=None):
        """Make a move by its one button or menu choice, in the player's DM unless `on` is given."""
        message = on or self.hand(player)
        actor = player.user if message.id in {dm.id for dm in self.sim.dms(player)} else player
        for control in controls_of(message):
            if move in [option.value for option in getattr(control, "options", ())]:
                return await actor.select(message, [move], custom_id=control.custom_id)
            if (control.custom_id or "").endswith(f":{move}") and not control.disabled:
                return await actor.click(message, custom_id=control.custom_id)
        raise AssertionError(f"Nothing offers {move!r} on:\n{text_of(message)}")


def _bot(settings, database, seed):
    return Parlour(settings, database, rng=Random(seed), shard_count=1)


@asynccontextmanager
async def simulated(database_url, *, has_faces=True, **settings):
    # The throttle frees its slots on a clock that stands still here.
    chosen = Settings.model_construct(**{"requests_a_second": 10**6} | settings)
    async with Database.owned(database_url) as database:
        # simcord has the bot join each server as it is made, which would put a welcome in it.
        await database.set_note(welcomes.SINCE, repr(inf))
        env = _StillEnv(_bot(chosen, database, 0), settle_timeout=60)
        for design in art.designs() if has_faces else ():
            env.backend.create_application_emoji(design.name)
        await env.start()
        sim = None
        try:
            env.backend.edit_bot_profile("Parlour")
            sim = Sim(env, database, chosen)
            await env.settle()
            yield sim
        finally:
            if sim:
                sim.unstack()
            env.bot.core.end_workers()
            await env.shutdown()
        # simcord counts a command's refusal as an error, though the tree has answered it.
        unexpected = [error for error in env.errors if not _is_refusal(error)]
        if unexpected:
            raise ExceptionGroup("The bot raised errors.", unexpected)


def _is_refusal(error):
    return isinstance(getattr(error, "original", error), Refusal | RuleError | Unavailable)
