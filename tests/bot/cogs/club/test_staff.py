"""/settings and /moderate."""

import pytest

from tests.support.results import store_result
from tests.support.sim import choose, controls_of, press, reply_to, text_of, whisper_to


@pytest.fixture
async def staff(sim):
    return sim.member("Sam", manage_guild=True)


def demote(sim, member):
    sim.env.backend.get_guild(sim.guild.id).members[member.id].role_ids.clear()


async def board(sim, **options):
    return text_of((await sim.alice.slash(sim.channel, "leaderboard", **options)).response)


async def test_allowed_channels(sim, staff):
    other = sim.guild.create_text_channel("other")
    await staff.slash(sim.channel, "settings channels", channel=other)
    assert f"only in <#{other.id}>" in whisper_to(await sim.alice.slash(sim.channel, "ratscrew"))
    await sim.challenge("ratscrew", channel=other)
    assert "Channels: any" in whisper_to(await staff.slash(sim.channel, "settings channels"))


async def test_threads_pace_and_house_rules_are_the_defaults_of_a_table(sim, staff):
    await staff.slash(sim.channel, "settings threads", on=True)
    await staff.slash(sim.channel, "settings pace", pace="daily")
    await staff.slash(sim.channel, "settings rules", game="bidding", option="peek", value="Off")
    table = await sim.challenge("biddingwar")
    assert table.channel.is_thread
    assert f"House rules: {sim.games['biddingwar'].house_rule('peek', False)}" in table.text
    assert "24 hours a move" in table.text
    own = await sim.challenge("biddingwar", peek=True, pace="live")
    assert "House rules" not in own.text
    assert "24 hours" not in own.text


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("burn", "9", "0–3"),
        ("brun", "1", "no option 'brun'"),
        ("wrap", "x", "on or off"),
    ],
)
async def test_a_bad_house_rule_is_refused_and_not_kept(sim, staff, option, value, cause):
    asked = {"game": "ratscrew", "option": option, "value": value}
    assert cause in whisper_to(await staff.slash(sim.channel, "settings rules", **asked))
    assert (await sim.core.clubs.get(sim.guild.id)).house_rules == {}


async def test_ending_a_table_asks_first(sim, staff):
    table = await sim.start("biddingwar")
    menu = (await staff.slash(sim.channel, "moderate end")).response
    await choose(staff, menu, str(table.id))
    assert "Alice v Bob" in text_of(menu)
    assert table.is_in_play
    await press(staff, menu, "Back")
    await choose(staff, menu, str(table.id))
    await press(staff, menu, "End it now")
    assert "**Ended with no result.** The staff ended it." in text_of(sim.dms(sim.bob)[0])
    assert "No results yet" in await board(sim)


async def test_tables_to_end_are_told_apart_and_the_one_chosen_ends(sim, staff):
    tables = []
    for rival in (sim.bob, sim.bob, sim.carol):
        tables.append(await sim.start("biddingwar", players=(sim.alice, rival)))
        await sim.wait(1)
    menu = (await staff.slash(sim.channel, "moderate end")).response
    rows = {int(row.value): row for row in controls_of(menu)[0].options}
    assert len({row.label for row in rows.values()}) == 3
    assert [rows[table.id].description for table in tables] == [
        *["Alice v Bob"] * 2,
        "Alice v Carol",
    ]
    await choose(staff, menu, str(tables[1].id))
    await press(staff, menu, "End it now")
    assert [table.is_in_play for table in tables] == [True, False, True]


async def test_a_match_that_ends_before_the_answer_keeps_its_result(sim, staff):
    table = await sim.start("biddingwar")
    menu = (await staff.slash(sim.channel, "moderate end")).response
    await choose(staff, menu, str(table.id))
    await table.resign(sim.bob)
    assert "That match has ended" in whisper_to(await press(staff, menu, "End it now"))
    assert "Alice wins." in table.text


async def test_a_voided_table_shows_no_ratings(sim, staff):
    table = await sim.start("biddingwar", {"hands": ["2C 3C", "2D 3D"]})
    await table.make(sim.alice, "guess 5")
    await table.make(sim.bob, "guess 12")
    await table.resign(sim.bob)
    assert "rating 1605" in table.text
    await sim.wait(2 * 3600)
    hands = [dm.id for dm in sim.dms(sim.bob)]
    listing = (await staff.slash(sim.channel, "moderate void", player=sim.alice)).response
    await press(staff, listing, "Void 1")
    await press(staff, listing, "Void it")
    for text in (table.text, text_of(table.hand(sim.bob))):
        assert "voided this result" in text
        assert "rating" not in text
    assert [dm.id for dm in sim.dms(sim.bob)] == hands


async def test_voiding_works_the_ratings_out_afresh(sim, staff):
    people = [sim.alice.id, sim.bob.id]
    await store_result(sim.database, sim.guild.id, people, winner=0, channel_id=sim.channel.id)
    await store_result(sim.database, sim.guild.id, people, winner=1, channel_id=sim.channel.id)
    listing = (await staff.slash(sim.channel, "moderate void", player=sim.alice)).response
    await press(staff, listing, "Void 2")
    await press(staff, listing, "Void it")
    assert f"🥇 1605? Player {str(sim.bob.id)[:6]}… · 1–0" in await board(sim)
    history = whisper_to(await sim.bob.slash(sim.channel, "history"))
    assert "· rating +105" in history
    assert "· voided" in history
    await press(staff, listing, "Back")
    await press(staff, listing, "Restore 2")
    assert "· 1–1" in await board(sim)
    assert "voided" not in whisper_to(await sim.bob.slash(sim.channel, "history"))


async def test_back_from_a_void_leads_to_the_same_players_results(sim, staff):
    await (await sim.start("spit", players=[sim.alice, sim.carol])).resign(sim.carol)
    await (await sim.start("war")).resign(sim.bob)
    listing = (await staff.slash(sim.channel, "moderate void", player=sim.bob)).response
    before = text_of(listing)
    await press(staff, listing, "Void 1")
    await press(staff, listing, "Back")
    assert text_of(listing) == before
    assert "Bob" in before
    assert "Spit" not in before


async def test_nobody_is_sent_to_a_channel_that_has_been_deleted(sim, staff):
    only = sim.guild.create_text_channel("only")
    await staff.slash(sim.channel, "settings channels", channel=only)
    await sim.behind_its_back(lambda it: it.delete_channel(only.id))
    for command, person in (("war", sim.alice), ("settings show", staff)):
        answer = whisper_to(await person.slash(sim.channel, command))
        assert "have all been deleted" in answer
        assert str(only.id) not in answer


async def test_a_barred_player_cannot_sit_down(sim, staff):
    table = await sim.challenge("biddingwar", opponent=sim.bob)
    await staff.slash(sim.channel, "moderate bar", player=sim.bob)
    assert "barred" in whisper_to(await table.press(sim.bob, "Accept"))
    assert "barred" in whisper_to(await sim.bob.slash(sim.channel, "ratscrew"))
    refusal = whisper_to(await sim.carol.slash(sim.channel, "ratscrew", opponent=sim.bob))
    assert "can't play on this server" in refusal
    await staff.slash(sim.channel, "moderate unbar", player=sim.bob)
    await table.press(sim.bob, "Accept")
    assert table.is_in_play


async def test_a_new_season_leaves_the_old_one_readable(sim, staff):
    await store_result(sim.database, sim.guild.id, [1, 2], channel_id=sim.channel.id)
    questions = [(await staff.slash(sim.channel, "moderate season")).response for _ in range(2)]
    for question in questions:
        await press(staff, question, "Start season")
    assert "Season 2\nNo results yet" in await board(sim)
    assert "Player 1 · 1–0" in await board(sim, season=1)


async def test_permission_is_checked_when_the_action_is_carried_out(sim, staff):
    table = await sim.start("ratscrew")
    await store_result(sim.database, sim.guild.id, [sim.alice.id, 2], channel_id=sim.channel.id)
    season = (await staff.slash(sim.channel, "moderate season")).response
    tables = (await staff.slash(sim.channel, "moderate end")).response
    results = (await staff.slash(sim.channel, "moderate void", player=sim.alice)).response
    await press(staff, results, "Void 1")
    question = (await staff.slash(sim.channel, "moderate end")).response
    await choose(staff, question, str(table.id))
    demote(sim, staff)
    for refused in (
        await press(staff, season, "Start season"),
        await choose(staff, tables, str(table.id)),
        await press(staff, question, "End it now"),
        await press(staff, results, "Void it"),
    ):
        assert "Manage Server" in text_of(reply_to(refused))
    assert "All time" in await board(sim)
    assert "1–0" in await board(sim)
    assert "Time runs out" in table.text
