"""What a new table plays by, what it says of itself, and what it is called."""

import re

import pytest

from db.matches.limits import DAY
from tests.support.results import match_of
from tests.support.sim import reply_to, text_of, whisper_to


@pytest.fixture
async def staff(sim):
    return sim.member("Sam", manage_guild=True)


def number_in(text):
    return re.search(r"Table \d+", text)[0]


async def use_up_rated_matches(sim, count=5):
    for _ in range(count):
        match = match_of(sim.guild.id, [sim.alice.id, sim.bob.id])
        assert await sim.core.limits.count_rated(match, sim.env.now().timestamp())


async def test_a_challenge_that_the_daily_limit_leaves_unrated_says_so(sim):
    async def is_called_rated(game, opponent):
        text = (await sim.challenge(game, opponent=opponent)).text
        assert ("Rated." in text) != ("five rated matches" in text)
        await sim.wait(601)
        return "Rated." in text

    await use_up_rated_matches(sim, 4)
    assert await is_called_rated("ratscrew", sim.bob)
    await use_up_rated_matches(sim, 1)
    assert not await is_called_rated("ratscrew", sim.bob)
    assert await is_called_rated("ratscrew", sim.carol)
    assert await is_called_rated("biddingwar", sim.bob)
    await sim.wait(DAY)
    assert await is_called_rated("ratscrew", sim.bob)


async def test_an_open_table_is_called_unrated_only_while_such_a_pair_sits_at_it(sim):
    await use_up_rated_matches(sim)
    table = await sim.challenge("ratscrew")
    assert "Rated." in table.text
    await table.press(sim.bob, "Join")
    assert "five rated matches" in table.text
    await table.press(sim.bob, "Leave")
    assert "Rated." in table.text


async def test_only_a_live_challenge_promises_minutes(sim):
    live, daily = [await sim.challenge("schnapsen", pace=pace) for pace in ("live", "daily")]
    assert re.search(r"About \d+ minutes", live.text)
    assert "minute" not in daily.text
    assert "can take days" in daily.text


async def test_a_tables_own_preset_beats_the_house_rules_that_it_covers(sim, staff):
    for option, value in (("chances", "one"), ("slaps", "tens"), ("limit", "40")):
        await staff.slash(sim.channel, "settings rules", game="ers", option=option, value=value)
    classic = sim.games["ratscrew"].game({"rules": "classic", "limit": 40})
    table = await sim.challenge("ratscrew", rules="classic")
    assert (await table.stored()).match.options == classic.spelt_options
    usual = await sim.challenge("ratscrew")
    assert (await usual.stored()).match.options["slaps"] == ["tens"]


@pytest.mark.parametrize("is_in_thread", [False, True])
async def test_an_option_that_can_do_nothing_opens_the_table_and_says_so(sim, staff, is_in_thread):
    await staff.slash(sim.channel, "settings threads", on=is_in_thread)
    opened = await sim.alice.slash(sim.channel, "ratscrew", slaps="joker", jokers=False)
    assert "`jokers: True`" in whisper_to(opened)
    (table,) = sim.tables
    assert table.messages.public_id
    assert (table.match.channel_id != sim.channel.id) == is_in_thread


async def test_options_that_all_do_something_pass_without_a_word(sim):
    await sim.challenge("ratscrew", slaps="joker", jokers=True)
    assert sim.whispers(sim.alice) == []


async def test_two_matches_against_one_person_are_told_apart(sim):
    numbers = set()
    for _ in range(2):
        table = await sim.start("biddingwar")
        question = reply_to(await table.more(sim.alice, "Resign"))
        (number,) = {
            number_in(text_of(m)) for m in (table.message, table.hand(sim.alice), question)
        }
        assert number in whisper_to(await sim.alice.slash(sim.channel, "games"))
        numbers.add(number)
        await sim.wait(1)
    assert len(numbers) == 2


async def test_a_thread_is_named_after_its_match(sim, staff):
    await staff.slash(sim.channel, "settings threads", on=True)
    names = set()
    for _ in range(2):
        table = await sim.challenge("schnapsen", opponent=sim.bob)
        assert table.channel.name == f"Schnapsen · {number_in(table.text)}"
        names.add(table.channel.name)
        await sim.wait(1)
    assert len(names) == 2
