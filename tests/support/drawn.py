"""A match's screens, drawn as the host draws them but with no bot, database or Discord."""

from dataclasses import replace

import bot.cogs.games
from bot.draw import art
from bot.draw.faces import Faces
from bot.draw.language import Language
from bot.draw.naming import table_url
from bot.draw.voice import Voice
from bot.host.cog import GameCog
from bot.messages.screens import match as draw
from bot.messages.screens import panels
from bot.table.log import MatchLog
from bot.table.snapshot import Snapshot
from db.values.matches import Match, Pack, Seat, Status, Wait
from games.catalogue import classes_in
from tests.support.play import random_play

LONGEST_ID = 2**63 - 1
EMOJI = {design.key: f"<:{design.name}:{LONGEST_ID}>" for design in art.designs()}
NAMES = ["Alice", "Bob", "Carol", "Dev", "Eve", "Finn"]
COGS = {cog.game.name: cog(None) for cog in classes_in(bot.cogs.games, GameCog)}
PLAYED_ANYWHERE = [
    name for name, cog in COGS.items() if not any(c.guild_only for c in cog.get_app_commands())
]
"""All but the games that write a guild-only command of their own."""


class Drawn:
    """With the longest ids, and unless others are given the most awkward names."""

    def __init__(self, game, emoji=(), names=None, language=None, pack=Pack.FOUR_COLOUR):
        names = names or ["*_" * 16] * game.seats
        seats = tuple(Seat(n + 1, names[n]) for n in range(game.seats))
        ids = [LONGEST_ID] * 3
        match = Match(*ids, game.name, game.spelt_options, seats, Wait.starting(2e9, 60))
        self.snapshot = Snapshot(match, MatchLog.replay(game))
        self.cog = COGS[game.name]
        self.voice = Voice(language or Language(), Faces(pack))
        self.voice.faces.emoji = dict(emoji)

    @property
    def position(self):
        return self.snapshot.position

    def advance(self, entry, position=None):
        position = position or self.position.after(entry)
        status = Status.OVER if position.outcome else Status.PLAYING
        log = self.snapshot.log.extended([entry], position)
        self.snapshot = Snapshot(replace(self.snapshot.match, status=status), log)

    def pretend(self, position):
        """Swap the position for another, and leave the log alone."""
        self.snapshot = replace(self.snapshot, log=self.snapshot.log.extended([], position))

    def public(self):
        return draw.public_table(self.snapshot, self.cog, self.voice)

    def hand(self, seat):
        url = table_url(self.snapshot.match, LONGEST_ID)
        return draw.hand(self.snapshot, self.cog, self.voice, seat, url)

    def details(self, seat):
        user_id = 0 if seat is None else seat + 1
        return panels.details(self.snapshot, self.cog, self.voice, user_id).said(self.voice.say)


def as_it_is_played(table, rng, most):
    """Each position of a random match that players would be shown.

    A group has more screens to draw at each, so it gets fewer.
    """
    most = most * 2 // table.position.game.seats
    for entry, position in random_play(table.position.game, rng, most, leaving=0.002):
        table.advance(entry, position)
        if not position.deal_is_due:
            yield position
