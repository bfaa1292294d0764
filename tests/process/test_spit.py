"""Spit against the real process, where taps truly overlap and pictures truly lag."""

import asyncio
import json
import re
import time
from collections import Counter
from random import Random

import pytest

from bot.demo.standin.ids import now_ms
from bot.demo.standin.process import BotProcess
from bot.draw import art
from db.connection.database import Database
from db.matches.export import every_match
from games.cards import CARDS, FULL_PACK, read_cards, shuffled, spell
from games.deals import deal_out
from games.position import Position
from games.rules.spit.game import Spit
from games.rules.spit.view import is_next_to
from tests.support.crowd import FACE, version_of

DELAY = (0.05, 0.3)
TAPS_A_SECOND = 3
CARELESS = 0.1

# The bot as it is, except that the deal is known.
STACKED_BOT = """
import json, os, runpy
from games.rules.spit.game import Spit

Spit.shuffle = lambda game, state, rng: json.loads(os.environ["DEALS"])[game.options.rules]
runpy.run_module("bot", run_name="__main__", alter_sys=True)
"""


@pytest.fixture
def start_bot(discord, tmp_path, sqlite_url):
    async def start(**deals):
        (tmp_path / "stacked.py").write_text(STACKED_BOT)
        env = {"DEALS": json.dumps(deals)}
        bot = BotProcess(discord, tmp_path, module="stacked", env=env, database_url=sqlite_url)
        bot.env["PYTHONPATH"] += f":{tmp_path}"
        await bot.start()
        faces = len(list(art.designs()))
        await discord.until(lambda: discord.commands and len(discord.emojis) == faces, 30)

    return start


async def open_table(discord, **options):
    players = discord.user("Ann"), discord.user("Bob")
    command = discord.slash(players[0], discord.channel(), "spit", opponent=players[1], **options)
    table = (await command.answered()).response
    await discord.until(lambda: table.button("Accept"), 20)
    await discord.click(players[1], table, "Accept").answered()
    await discord.until(lambda: row_on(table, 0))
    return table, players


async def stored_log(url, table):
    async with Database.open_read_only(url) as database:
        stored = [found async for found in every_match(database, unfinished=True)]
    return next((s.match, s.log) for s in stored if s.match.channel_id == table.channel.id)


def piles_on(picture):
    return tuple(CARDS.get(code) for code in FACE.findall(picture.content))


def row_on(picture, seat):
    return [button for button in picture.controls if f":slot {seat} " in button.custom_id]


def card_on(button):
    return CARDS.get(FACE.match(button.raw["emoji"]["name"])[1])


def choose(picture, seat, rng):
    """With nothing to play, a restless thumb lands on the other row, or sometimes its own."""
    mine, theirs = (
        [button for button in row_on(picture, owner) if not button.disabled]
        for owner in (seat, 1 - seat)
    )
    piles = piles_on(picture)
    fitting = [b for b in mine if any(is_next_to(card_on(b), pile) for pile in piles)]
    takes = [b for b in picture.controls if ":take " in b.custom_id and not b.disabled]
    tries_its_own = "fill the gap" in picture.text or rng.random() < CARELESS
    buttons = takes or fitting or (mine if tries_its_own else theirs)
    return rng.choice(buttons) if buttons else None


async def tap_away(discord, table, player, seat):
    rng, clicks = Random(seat), []
    while not table.button("Rematch"):
        shown_by = time.monotonic() - rng.uniform(*DELAY)
        pictures = [version for version in table.versions if version.at <= shown_by]
        if pictures and (button := choose(pictures[-1], seat, rng)):
            clicks.append(discord.click(player, table, custom_id=button.custom_id))
        await asyncio.sleep(1 / TAPS_A_SECOND)
    return clicks


def check_cards_and_pictures(table, game, log):
    positions = [Position.start(game)]
    for entry in log:
        positions.append(positions[-1].after(entry))
    dealt = Counter(read_cards(" ".join(log[0].layout["hands"])))
    for position in positions[1:]:
        assert Counter(game.cards(position.state)) == dealt

    pictures = [picture for picture in table.versions if piles_on(picture)]
    versions = [version_of(picture) for picture in pictures]
    assert versions == sorted(versions), "an old picture landed after a newer one"
    for picture in pictures:
        view = positions[version_of(picture)].view(None)
        assert piles_on(picture) == view.piles
        for seat, row in enumerate(view.rows):
            assert re.search(rf"{('Ann', 'Bob')[seat]}.*\*\*{row.cards_left}\*\*", picture.text)
            shown = tuple(map(card_on, row_on(picture, seat)))
            assert shown == row.tops[: len(shown)]
            assert not shown or not any(row.tops[len(shown) :])
    assert version_of(table.current) == len(log)
    winners = positions[-1].outcome.winners
    assert (f"{('Ann', 'Bob')[winners[0]]} wins." if winners else "A draw.") in table.text


async def play_a_match(discord, url, **options):
    table, players = await open_table(discord, **options)
    taps = await asyncio.gather(*(tap_away(discord, table, p, n) for n, p in enumerate(players)))
    match, log = await stored_log(url, table)
    check_cards_and_pictures(table, Spit(match.options), log)
    assert sum(move.move.startswith("play") for move in log[1:]) > 5

    for player, clicks in zip(players, taps, strict=True):
        assert any(f"⚠️ {player.name}: " in picture.text for picture in table.versions)
        for click in clicks:
            assert (await click.answered()).errors == []
            assert click.private_replies == []


async def test_whole_matches_at_three_taps_a_second(discord, start_bot, sqlite_url):
    house = {"hands": [spell(shuffled(FULL_PACK, Random(seat))) for seat in (0, 1)]}
    await start_bot(house=house, stacks=deal_out(FULL_PACK, 2, Random(47)))
    discord.options.delay = DELAY
    async with asyncio.timeout(500):
        await asyncio.gather(
            play_a_match(discord, sqlite_url, rules="house"),
            play_a_match(discord, sqlite_url, rules="stacks", limit=1),
        )


async def race(discord, url, winner, *, winner_arrives_first):
    table, players = await open_table(discord)
    await discord.until(lambda: version_of(table) == 2, 10)
    loser, stamp = 1 - winner, now_ms() - 100

    def tap(seat, slot, later_ms):
        button = row_on(table, seat)[slot].custom_id
        return discord.make_click(players[seat], table, custom_id=button, at_ms=stamp + later_ms)

    early, late = tap(winner, 0, 0), tap(loser, 0, 40)
    for click in (early, late) if winner_arrives_first else (late, early):
        click.deliver()
    await discord.until(lambda: "first by 40 ms" in table.text)
    assert f"{players[winner].name} played" in table.text

    # A lockout would last a second by Discord's clock, however slowly this test runs.
    again = tap(loser, 1, 500).deliver()
    await discord.until(lambda: version_of(table.current) == 4 or again.private_replies)
    _, log = await stored_log(url, table)
    assert [(move.seat, move.move) for move in log[2:]] == [
        (winner, "play 0 0"),
        (loser, "play 1 0"),
    ]
    assert log[2].race.margin_ms == 40


async def test_the_earlier_stamp_wins_a_pile_in_either_order(discord, start_bot, sqlite_url):
    await start_bot(house={"hands": ["6C 7C 9D 9H 5C KS KH", "6D 7D JS JC 2D QS QH"]})
    await asyncio.gather(
        *(
            race(discord, sqlite_url, winner, winner_arrives_first=first)
            for winner in (0, 1)
            for first in (True, False)
        )
    )
