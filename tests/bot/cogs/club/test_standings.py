"""/leaderboard, /profile, /history and Replay."""

import json
from io import BytesIO

from PIL import Image

from games.record import read_record, replay
from tests.support.results import NEW_YEAR, store_result
from tests.support.sim import choose, press, reply_to, text_of, whisper_to

DOUBLE = {"hands": ["7C 2C 3C", "7D 4D 8D"]}
DAY = 86400


async def alice_beats_bob(sim, **options):
    table = await sim.start("ratscrew", DOUBLE, **options)
    for player in (sim.alice, sim.bob):
        await table.press(player, "Flip")
    await table.press(sim.alice, "Slap")
    await sim.wait(0.05)
    await table.press(sim.bob, "Slap")
    await sim.wait(0.3)
    await table.resign(sim.bob)
    return table


async def look(sim, command, by=None, **options):
    return reply_to(await (by or sim.alice).slash(sim.channel, command, **options))


async def test_every_list_has_a_useful_empty_state(sim):
    assert "</help:" in text_of(await look(sim, "leaderboard"))
    for command in ("profile", "history", "games"):
        offered = await press(sim.alice, await look(sim, command), "New match")
        assert "How many of you" in whisper_to(offered)


async def test_a_result_reaches_the_leaderboard_and_outlives_a_restart(sim):
    table = await alice_beats_bob(sim)
    assert "Alice · rating 1605 (+105)\nBob · rating 1395 (−105)" in table.text
    await sim.restart()
    board = text_of(await look(sim, "leaderboard", by=sim.bob, game="ERS"))
    assert "Provisional" in board
    assert "🥇 1605? Alice · 1–0\n🥈 1395? Bob · 0–1\n\nYou: 🥈 1395? Bob · 0–1" in board


async def test_the_result_says_why_a_match_was_not_rated(sim):
    assert "Not rated: it is a friendly." in (await alice_beats_bob(sim, rated=False)).text
    for _ in range(5):
        assert "Not rated" not in (await alice_beats_bob(sim)).text
    assert "five rated matches of it in a day" in (await alice_beats_bob(sim)).text
    await sim.wait(DAY)
    assert "Not rated" not in (await alice_beats_bob(sim)).text
    assert "Provisional" not in text_of(await look(sim, "leaderboard"))


async def test_the_leaderboard_is_paged_and_finds_me(sim):
    for rival in range(1, 25):
        await store_result(sim.database, sim.guild.id, [rival, sim.alice.id])
    board = await look(sim, "leaderboard")
    # Alice's is the only settled rating, however low it is.
    assert "Page 1 of 3" in text_of(board)
    assert text_of(board).splitlines()[1].endswith("· 0–24")
    await press(sim.alice, board, "Next")
    assert "`11.`" in text_of(board)
    theirs = reply_to(await press(sim.bob, board, "Next"))
    assert (theirs.ephemeral, "Page 3" in text_of(theirs)) == (True, True)
    await press(sim.alice, board, "Me")
    assert "Page 1" in text_of(board)
    await choose(sim.alice, board, "biddingwar")
    assert "Be the first: try </biddingwar:" in text_of(board)


async def test_players_who_are_level_share_a_medal(sim):
    for pair in ([sim.alice.id, 1], [2, 3]):
        await store_result(sim.database, sim.guild.id, pair)
    lines = text_of(await look(sim, "leaderboard")).splitlines()
    assert [line[0] for line in lines[2:6]] == ["🥇", "🥇", "🥉", "🥉"]
    assert lines[7].startswith("You: 🥇")


async def test_this_month_leaves_out_last_month(sim):
    await store_result(sim.database, sim.guild.id, [sim.bob.id, sim.alice.id], at=NEW_YEAR - DAY)
    await alice_beats_bob(sim)
    board = await look(sim, "leaderboard")
    assert "Alice · 1–1" in text_of(board)
    await press(sim.alice, board, "Month")
    assert "This month" in text_of(board)
    assert "1605? Alice · 1–0" in text_of(board)


async def test_one_servers_results_stay_out_of_another(sim):
    await alice_beats_bob(sim)
    await sim.start("biddingwar")
    elsewhere = sim.env.create_guild("Elsewhere")
    channel, alice = elsewhere.create_text_channel("cards"), elsewhere.add_member(sim.alice.user)
    for command in ("leaderboard", "profile", "history", "games"):
        text = text_of(reply_to(await alice.slash(channel, command)))
        assert "Bob" not in text
        assert "1605" not in text


async def test_a_profile(sim):
    for _ in range(2):
        await alice_beats_bob(sim)
    profile = await look(sim, "profile", by=sim.bob, player=sim.alice)
    text = text_of(profile)
    assert "Wins in a row: 2 · best 2\nRaces won: 2 · best by 50 ms" in text
    assert "Your record against them: 0–2" in text
    assert "Egyptian Ratscrew **1686?** · 2–0" in text
    assert Image.open(BytesIO(await profile.attachments[0].read())).size == (720, 420)


async def test_a_profiles_chart_has_alt_text(sim):
    await store_result(sim.database, sim.guild.id, [sim.alice.id, sim.bob.id])
    (chart,) = (await look(sim, "profile")).attachments
    assert "Egyptian Ratscrew 1605" in chart.description


async def test_history_is_paged_both_ways(sim):
    for rival in range(1, 13):
        await store_result(sim.database, sim.guild.id, [sim.alice.id, rival])
    history = await look(sim, "history")
    for label, top in [("Older", 7), ("Older", 2), ("Newer", 7), ("Newer", 12)]:
        await press(sim.alice, history, label)
        assert f"Won against Player {top} ·" in text_of(history).splitlines()[2]


async def test_a_replay_steps_through_in_private_and_gives_the_record(sim):
    await alice_beats_bob(sim)
    stepper = reply_to(
        await press(sim.carol, await look(sim, "history", sim.carol, player=sim.bob), "Replay 1")
    )
    assert stepper.ephemeral
    assert "Alice: [7C] [2C] [3C]" in text_of(stepper)
    for _ in range(3):
        await press(sim.carol, stepper, "Next")
    assert "by 50 ms" in text_of(stepper)
    await press(sim.carol, stepper, "Last")
    assert "Bob resigns.\n🏆 **Alice wins.**" in text_of(stepper)
    file = reply_to(await press(sim.carol, stepper, "Download")).attachments[0]
    *_, last = replay(*read_record(json.loads(await file.read())))
    assert last.after.outcome.winners == (0,)


async def test_nothing_is_replayed_from_a_match_in_play(sim):
    ended, live = await alice_beats_bob(sim), await sim.start("biddingwar")
    stored = sim.env.backend.get_message(sim.channel.id, ended.message.id)
    for route in ("replay", "record"):
        stored.components[-1]["components"][1]["custom_id"] = f"{route}:{live.id}"
        assert "must wait until the match has ended" in whisper_to(
            await ended.press(sim.bob, "Replay")
        )
