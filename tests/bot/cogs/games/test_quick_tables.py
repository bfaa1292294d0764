"""What the four quick games share: a table that keeps its height, and a picture at the end."""

from random import Random

import pytest

from bot.draw.language import language
from bot.messages.screens.match import BLANK_LINE, note_for
from bot.messages.table_note import NOTE_SECONDS
from games.catalogue import game_named
from games.errors import IllegalMove
from games.log import Move
from games.races.taps import Sight
from tests.support.drawn import EMOJI, NAMES, Drawn, as_it_is_played
from tests.support.phone import LINE_LETTERS, as_read
from tests.support.sim import controls_of, labels_of, text_of

QUICK = ["ratscrew", "spit", "war", "beggar"]
DOUBLE = {"hands": ["7C 2C 3C 9C", "7D 4D 8D KD"]}


def shape(table):
    return table.text.count("\n"), len(table.message.components)


def plates(painted):
    return [(rank, p.name, p.score, p.note) for rank, p in painted[-1].picture.finishers]


async def test_a_refusal_takes_the_clocks_line_for_a_few_seconds(sim):
    table = await sim.start("ratscrew", DOUBLE)
    before = table.text
    await table.press(sim.bob, "Flip")
    clock = next(line for line in before.splitlines() if "Time runs out" in line)
    assert table.text == before.replace(clock, "⚠️ Bob: Not your turn.")
    await sim.wait(NOTE_SECONDS + 0.1)
    assert table.text == before


async def test_against_the_computer_a_blank_line_keeps_the_room(sim):
    table = await sim.challenge("ratscrew", opponent=sim.me)
    before = table.text
    await table.press(sim.alice, "Slap")
    assert table.text == before.replace(BLANK_LINE, "⚠️ Alice: Nothing to slap yet.") != before


@pytest.mark.parametrize("game", QUICK)
async def test_a_request_for_a_pause_is_answered_on_the_table_at_the_same_height(sim, game):
    table = await sim.start(game)
    at_the_deal, buttons = shape(table), labels_of(table.message)
    assert table.message.embeds[0].footer.text.startswith("Table ")
    for answer, news in [("Refuse", "turned down"), ("Pause too", "Paused.")]:
        await table.more(sim.alice, "Pause")
        assert "⏸️ Alice asks to pause.\n" in table.text
        assert labels_of(table.message) == [*buttons, "Pause too", "Refuse"]
        assert shape(table) == at_the_deal
        await table.press(sim.bob, answer)
        assert news in table.text
    await table.press(sim.bob, "Resume")
    assert (shape(table), labels_of(table.message)) == (at_the_deal, buttons)
    assert sim.whispers(sim.alice) == sim.whispers(sim.bob) == []


async def test_a_request_for_a_pause_replaces_a_refusal_and_the_clock_returns_at_half_time(sim):
    table = await sim.start("ratscrew", DOUBLE)
    await table.press(sim.bob, "Flip")
    await table.more(sim.alice, "Pause")
    assert "asks to pause" in table.text
    await table.press(sim.bob, "Refuse")
    await sim.wait(31)
    assert "Time runs out" in table.text
    reminder, last = sim.channel.history()[-2:]
    assert ("it's your move" in text_of(reminder), last.id) == (True, table.message.id)
    assert controls_of(reminder) == []


@pytest.mark.parametrize("code", ["en", "de", "fr"])
@pytest.mark.parametrize(
    ("name", "options"), [*((each, {}) for each in QUICK), ("spit", {"rules": "stacks"})]
)
def test_every_refusal_of_a_tap_fits_on_one_line(name, options, code):
    table = Drawn(game_named(name)(options), EMOJI, NAMES, language(code))
    refusals, seen = set(), None
    for position in as_it_is_played(table, Random(1), most=150):
        now, rows = position.view(None), table.public().rows
        taps = [b.id.rpartition(":")[2] for row in rows[:-1] for b in row if b.enabled]
        for action in set(taps) - {"auto", ""}:
            for sight in (Sight(now, now, [now]), Sight(seen or now, now, [now])):
                try:
                    position.after(Move(0, table.cog.aim(sight, 0, action)))
                except IllegalMove as refusal:
                    refusals.add(refusal.args[0])
        seen = now
    lines = [table.voice.say(note_for(table.snapshot.match, 0, "⚠️", each)) for each in refusals]
    assert len(lines) > 1
    assert [line for line in lines if len(as_read(line)) > LINE_LETTERS] == []


async def test_nothing_is_painted_until_the_end_and_then_each_figure_has_its_unit(sim, painted):
    table = await sim.start("ratscrew", DOUBLE, limit=2)
    for player, label in [(sim.alice, "Flip"), (sim.bob, "Flip"), (sim.bob, "Slap")]:
        await table.press(player, label)
    await sim.wait(0.1)
    await table.press(sim.alice, "Slap")
    assert (painted, table.message.attachments) == ([], [])
    await sim.wait(0.2)
    assert plates(painted) == [
        (1, "Bob", "5 cards", "1 slap won"),
        (2, "Alice", "3 cards", "0 slaps won"),
    ]
    assert table.message.embeds[0].description.count("\n") == 3
    assert "[7C] [7D] double\nBob beat Alice to it by 100 ms.\n🏆 **Bob wins.**" in table.text
    assert sim.whispers(sim.alice) == []


async def test_a_resignation_is_on_the_plate_and_spit_counts_cards_left(sim, painted):
    table = await sim.start("spit")
    await table.resign(sim.alice)
    assert plates(painted) == [
        (1, "Bob", "52 cards left", ""),
        (2, "Alice", "52 cards left", "resigned"),
    ]
    assert "52" not in table.message.embeds[0].description.partition("rating")[0]


async def test_a_draw_shares_first_place_and_shows_the_cards_that_tied(sim, painted):
    table = await sim.start("war", {"hands": ["9C", "9D"]})
    for player in (sim.alice, sim.bob):
        await table.press(player, "Flip")
    assert [plate[0] for plate in plates(painted)] == [1, 1]
    assert "[9C] 💥 [9D] · The last cards tied.\n🤝 **A draw.**" in table.text


async def test_a_partys_order_is_in_the_picture_and_not_beside_it(sim, painted):
    players = [sim.alice, sim.bob, sim.carol, *map(sim.member, ("Dan", "Eve"))]
    hands = {"hands": ["JC 2C", "3D 4D 5D", "4H 5H", "2S", "9S"]}
    table = await sim.start("beggar", hands, players=players, limit=1)
    await table.resign(players[4])
    for player in players[:2]:
        await table.press(player, "Flip")
    assert plates(painted) == [
        (1, "Alice", "4 cards", ""),
        (2, "Bob", "2 cards", ""),
        (2, "Carol", "2 cards", ""),
        (4, "Dan", "", "1 card"),
        (5, "Eve", "", "resigned"),
    ]
    assert "Carol" not in table.text


async def test_taps_that_the_last_move_overtakes_get_no_notice_under_the_result(sim):
    table = await sim.start("ratscrew", DOUBLE, limit=2)
    for player, label in [(sim.alice, "Flip"), (sim.bob, "Flip"), (sim.bob, "Slap")]:
        await table.press(player, label)
    flip = await table.press(sim.alice, "Flip")
    await sim.wait(0.3)
    assert "Bob wins" in table.text
    assert (flip.followups, sim.whispers(sim.alice)) == ([], [])
