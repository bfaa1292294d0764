"""Players on the stand-in, who go only by what their screens show."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing

import psycopg
from psycopg.types.json import set_json_loads

from bot.demo.standin.ids import now_ms
from bot.lobby.controls.moves import DOUBLE_TAP
from games.cards import CARDS
from games.catalogue import game_named
from games.computer.players.gin.habits import burdens
from games.computer.players.gin.masks import BIT
from games.log import read_own_entry
from games.position import Position
from games.rules.spit.view import is_next_to

_MATCH = re.compile(r"table:(\d+):")
_VERSION = re.compile(r"#(\d+)$")
FACE = re.compile(r"card_([A-Za-z0-9]+)_\d+")
SHORT = {"ratscrew": {"limit": 12}, "war": {"limit": 12}, "beggar": {"limit": 12}}


def version_of(picture):
    """Which position a table or a hand shows, or 0 before the deal."""
    found = _VERSION.search(picture.text)
    return int(found[1]) if found else 0


def match_id_of(picture):
    for control in picture.controls:
        if found := _MATCH.match(control.custom_id or ""):
            return int(found[1])
    return None


def query(file, sql, *values):
    """`file` may also be the address of a PostgreSQL database."""
    if str(file).startswith("postgresql://"):
        with psycopg.connect(file, autocommit=True) as connection:
            # As SQLite does, give JSON as text.
            set_json_loads(bytes.decode, connection)
            cursor = connection.execute(sql.replace("?", "%s"), values or None)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(file, timeout=30)) as connection:
        return connection.execute(sql, values).fetchall()


def stored_positions(file, match_id):
    """Every position of a stored match, by version, read without any of the bot's storage code."""
    seats = "SELECT count(*) FROM seats WHERE match_id = id"
    ((name, options, seats),) = query(
        file, f"SELECT game, options, ({seats}) FROM matches WHERE id = ?", match_id
    )
    positions = [Position.start(game_named(name)(json.loads(options), seats))]
    log = query(file, "SELECT entry FROM entries WHERE match_id = ? ORDER BY number", match_id)
    for (entry,) in log:
        positions.append(positions[-1].after(read_own_entry(json.loads(entry))))
    return positions


def _sensible(controls):
    """Those that lead towards the end of a deal, which at Gin or Eights random play seldom does."""
    moves = {each.custom_id.rpartition(":")[2]: each for each in controls}
    if discards := {BIT[CARDS[m[-2:]]]: c for m, c in moves.items() if m.startswith("discard ")}:
        knocks = [control for move, control in moves.items() if move.startswith("knock")]
        return knocks or [discards[next(iter(burdens(sum(discards), sum(discards))))]]
    if "take" in moves:
        return [moves.get("draw") or moves.get("pass") or moves["take"]]
    return [control for move, control in moves.items() if move not in ("draw", "pass")] or controls


def _has_only_an_eight(hand):
    """Whether the only card that it can play is one to pick, for its suit to be named."""
    ids = [each.custom_id or "" for each in hand.controls if not each.disabled]
    return any(":pick:" in each for each in ids) and not any(":play " in each for each in ids)


class Crowd:
    """Keeps each party's table and hands current, as those are posted afresh."""

    def __init__(self, discord, rng):
        self.discord, self.rng = discord, rng
        self.parties = {}
        discord.on_message(self._notice)

    def _notice(self, message):
        if party := self.parties.get(match_id_of(message)):
            party.notice(message)

    def challenge(self, game, channel=None, *, computer=False, players=None, **options):
        discord = self.discord
        players = players or [discord.user("Ann"), *([] if computer else [discord.user("Bob")])]
        opponent = discord.bot if computer else players[1]
        channel = channel or discord.channel()
        command = discord.make_slash(players[0], channel, game, opponent=opponent, **options)
        party = self.parties[command.id] = Party(self, command.id, game, players, channel)
        command.deliver()
        return party

    async def start(self, game, channel=None, **options):
        party = self.challenge(game, channel, **options)
        await self.discord.until(lambda: party.table, 20)
        if party.table.button("Accept"):
            self.discord.click(party.players[1], party.table, "Accept")
        await self.discord.until(lambda: version_of(party.table), 20)
        return party

    def check_pictures(self, file):
        """No picture was of an unsaved move, or showed a card that was hidden from its viewer."""
        positions, checked = {}, 0
        for message, picture in self.discord.history:
            party, version = self.parties.get(match_id_of(picture)), version_of(picture)
            if not party or not version:
                continue
            if party.id not in positions:
                positions[party.id] = stored_positions(file, party.id)
            assert version < len(positions[party.id]), "a move was shown and then lost"
            position = positions[party.id][version]
            viewers = [n for n, player in enumerate(party.players) if message.is_visible_to(player)]
            seat = viewers[0] if len(viewers) == 1 else None
            hidden = {card.code for card in position.game.hidden(position.state, seat)}
            shown = set(FACE.findall(f"{picture.text} {picture.components}"))
            # The rules of Hearts name this card, wherever it is.
            shown -= {"QS"} if party.game == "hearts" else set()
            # The cards of the cut, and of a deal that was thrown in, have gone back in the pack.
            if position.in_play and not re.search(r"\b[Cc]ut\b|hrown in", picture.text):
                assert not shown & hidden, picture
                checked += 1
        return checked


class Party:
    def __init__(self, crowd, match_id, game, players, channel):
        self._discord, self._rng = crowd.discord, crowd.rng
        self.id, self.game, self.players, self.channel = match_id, game, players, channel
        self.table = None
        self.hands = {}
        self._last_taps = {}
        """For each player, the position, the kind and the stamp of their last move."""

    def notice(self, message):
        if not message.ephemeral and message.channel.recipient is None:
            if self.table is None or message.id >= self.table.id:
                self.table = message
        elif any(c.label == "Table" for c in message.controls) and not message.button("My hand"):
            (owner,) = (player for player in self.players if message.is_visible_to(player))
            self.hands[owner] = message

    @property
    def is_over(self):
        return self.table is not None and self.table.button("Rematch") is not None

    def next_click(self):
        """A sensible click, made but not delivered, or None if there is nothing to do."""
        table = self.table
        if table is None or self.is_over:
            return None
        if table.button("Accept"):
            return self._discord.make_click(self.players[1], table, "Accept")
        if table.button("My hand"):
            return self._from_a_hand()
        if table.button("Flip"):
            # A line with something in bold begins with whoever is to do it.
            named = re.findall(r"^(?=.*\*\*)\W*(\w+)", table.text, re.MULTILINE)
            awaited = [player for player in self.players if player.name in named]
            if "takes the pile" in table.text:
                return None
            return self._discord.make_click(
                self._rng.choice(awaited or self.players), table, "Flip"
            )
        return self._at_spit()

    async def move(self):
        """Click until the table shows a new position, and return whoever clicked last."""
        version, mover = version_of(self.table), None
        while version_of(self.table) == version:
            if click := self.next_click():
                mover = (await click.deliver().answered()).user
            await asyncio.sleep(0.3)
        return mover

    def _from_a_hand(self):
        players = self._rng.sample(self.players, len(self.players))
        if self._rng.random() < 0.8:
            players.sort(key=lambda each: each in self.hands and "▶" not in self.hands[each].text)
        for player in players:
            hand = self.hands.get(player)
            if hand is None or hand.deleted or version_of(hand) < version_of(self.table):
                has_no_dm = f"DM {player.name}" in self.table.text or not self.channel.has_bot
                # The bot never hears of a deletion that falls between two of its sessions.
                gives_up = hand and hand.deleted and self._rng.random() < 0.05
                if has_no_dm or gives_up or (hand and hand.ephemeral):
                    return self._discord.make_click(player, self.table, "My hand")
                continue
            if any(control.label.startswith("Wait") for control in hand.controls):
                continue
            # Piquet can exchange one card, but Hearts must pass three.
            ticked = sum(":unpick:" in (each.custom_id or "") for each in hand.controls)
            needs_more = self.game == "hearts" and ticked < 3
            ticks = [":pick:"] if needs_more else [":unpick:", ":pick:"]
            for verb in (":next:", ":move:", *ticks):
                usable = [
                    c for c in hand.controls if verb in (c.custom_id or "") and not c.disabled
                ]
                if verb == ":move:" and self.game == "eights" and _has_only_an_eight(hand):
                    continue
                if usable:
                    is_move = verb in (":next:", ":move:")
                    at_ms = self._stamp(player, version_of(hand), verb) if is_move else None
                    return self._use(player, hand, self._rng.choice(_sensible(usable)), at_ms)
        return None

    def _stamp(self, player, version, verb):
        """Now, or for a second move in a row just late enough to be no double tap."""
        last_version, last_verb, stamp = self._last_taps.get(player, (-9, "", 0))
        # A move that ends a deal brings the next deal with it.
        is_next = version - last_version == (2 if verb == ":next:" else last_verb == ":move:")
        is_next &= (version, verb) != (last_version, last_verb)
        stamp = max(now_ms(), stamp + is_next * (round(1000 * DOUBLE_TAP) + 10))
        self._last_taps[player] = version, verb, stamp
        return stamp

    def _at_spit(self):
        piles = [CARDS.get(code) for code in FACE.findall(self.table.current.content)]
        taps = [
            (player, control)
            for seat, player in enumerate(self.players)
            for control in self.table.controls
            if f":slot {seat} " in control.custom_id and not control.disabled
        ]

        def fits(control):
            face = FACE.match(control.raw.get("emoji", {}).get("name", ""))
            return face is None or any(is_next_to(CARDS[face[1]], pile) for pile in piles)

        fitting = [(player, control) for player, control in taps if fits(control)]
        if not fitting:
            return None
        player, control = self._rng.choice(fitting)
        return self._use(player, self.table, control)

    def _use(self, player, message, control, at_ms=None):
        details = {"custom_id": control.custom_id, "at_ms": at_ms}
        if control.is_menu:
            value = self._rng.choice(list(control.options))
            return self._discord.make_select(player, message, value, **details)
        return self._discord.make_click(player, message, **details)

    async def more(self, player, *labels):
        """Press More, and then each of these in the panel that it opens."""
        click = await self._discord.click(player, self.table, "More").answered()
        panel = await click.private_reply()
        # No thumb is so quick that it presses before the bot has heard of its own reply.
        await asyncio.sleep(0.1)
        for label in labels:
            await self._discord.until(lambda label=label: panel.button(label))
            await self._discord.click(player, panel, label).answered()
        return panel

    async def resign(self, player):
        await self.more(player, "Resign", "Resign now")
