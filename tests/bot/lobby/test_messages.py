"""Hands, and what happens when a message is stale, buried, deleted or forbidden."""

import pytest

from db.connection.errors import Unavailable
from games.computer.question import hint
from games.log import Move
from tests.support.sim import (
    controls_of,
    labels_of,
    press,
    reply_to,
    text_of,
    version_on,
    whisper_to,
)

CARDS = {"hands": ["KC 2C 3C 4C", "5D 6D 7D 8D"]}


def requests_since(sim, mark):
    return [(request.method, request.path) for request in sim.env.http_requests[mark:]]


async def save_without_showing(sim, table, move):
    """As if the bot were killed between a commit and its redraw."""
    hosted = await sim.core.tables.get(table.id)
    hosted.messages.table_changed = lambda: None
    async with hosted.held() as held:
        await held.play(move)
    hosted.messages._id_saver._confirming.cancel()


async def test_each_player_gets_one_dm_that_is_edited_in_place(sim):
    table = await sim.start("biddingwar", CARDS)
    first = table.hand(sim.bob)
    await table.make(sim.alice, "guess 12")
    assert [dm.id for dm in sim.dms(sim.bob)] == [first.id]
    assert version_on(table.hand(sim.bob)) == 2
    assert controls_of(table.hand(sim.bob))[-1].url.endswith(f"/{table.message.id}")


async def test_two_matches_at_once_never_mix(sim):
    one = await sim.start("biddingwar", CARDS)
    two = await sim.start("biddingwar", {"hands": ["AH 2H", "9S 2S"]})
    await two.make(sim.alice, "guess 3")
    assert text_of(one.hand(sim.bob)).startswith("[5D]")
    assert text_of(two.hand(sim.bob)).startswith("[9S]")
    assert [(await table.position()).version for table in (one, two)] == [1, 2]


async def test_my_hand_is_private_follows_the_match_and_is_always_fresh(sim):
    table = await sim.start("biddingwar", CARDS, pace="daily")
    assert "You're watching" in whisper_to(await table.press(sim.carol, "My hand"))
    old = await table.my_hand(sim.bob)
    assert old.ephemeral
    await sim.wait(20 * 60)
    await table.make(sim.alice, "guess 12")
    assert version_on(old) != 2
    fresh = await table.my_hand(sim.bob)
    await table.make(sim.bob, "guess 16", on=fresh)
    assert version_on(fresh) == 3


@pytest.mark.parametrize("closed", ["before the deal", "in mid-match"])
async def test_with_dms_closed_the_table_says_where_the_hand_is(sim, closed):
    if closed == "before the deal":
        sim.close_dms(sim.bob)
    table = await sim.start("biddingwar", CARDS)
    sim.close_dms(sim.bob)
    await table.make(sim.alice, "guess 12")
    assert table.text.count("I can't DM Bob: press **My hand**.") == 1
    await sim.wait(151)
    assert "Press **My hand** on the table." in sim.channel.last_message.content
    mark = len(sim.env.http_requests)
    await table.make(sim.bob, "guess 16", on=await table.my_hand(sim.bob))
    assert "can't DM" not in table.text
    dm = str(sim.bob.user.dm_channel.id)
    assert not [path for _, path in requests_since(sim, mark) if dm in path]


async def test_a_dm_opened_too_fast_is_tried_again(sim):
    sim.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=2)
    table = await sim.start("biddingwar", CARDS)
    await sim.wait(2)
    assert text_of(table.hand(sim.alice)).startswith("[KC]")


async def test_a_stale_click_changes_nothing_and_redraws_the_table_and_the_hand(sim):
    table = await sim.start("biddingwar", CARDS, pace="daily")
    await save_without_showing(sim, table, Move(0, "guess 12"))
    await sim.core.matches.mark_shown(table.id)
    await sim.restart()
    assert version_on(table.message) == 1
    await table.make(sim.alice, "guess 5")
    assert "had moved on" in text_of(table.hand(sim.alice))
    assert (version_on(table.message), version_on(table.hand(sim.alice))) == (2, 2)
    assert (await table.stored()).log[1:] == [Move(0, "guess 12")]


async def test_a_start_redraws_only_the_daily_matches_that_a_crash_cut_short(sim):
    await sim.start("biddingwar", pace="daily")
    table = await sim.start("biddingwar", CARDS, pace="daily")
    await sim.wait(2)
    await save_without_showing(sim, table, Move(0, "guess 12"))
    await sim.restart()
    assert version_on(table.hand(sim.bob)) == 2
    assert [awake.match.id for awake in sim.tables] == [table.id]
    await sim.wait(2)
    await sim.restart()
    assert sim.tables == []


async def test_a_result_that_was_never_shown_is_shown_at_the_next_start(sim):
    table = await sim.start("ratscrew")
    await save_without_showing(sim, table, Move(1, "resign"))
    await sim.restart()
    assert "Alice wins." in table.text
    await sim.wait(2)
    assert (sim.tables, (await table.stored()).unshown) == ([], False)


async def test_a_click_straight_after_the_end_posts_nothing_a_second_time(sim):
    table = await sim.start("schnapsen", pace="daily")
    await sim.wait(3600)
    await table.resign(sim.bob)
    messages = [*sim.channel.history(), *sim.dms(sim.alice), *sim.dms(sim.bob)]
    await press(sim.alice.user, table.hand(sim.alice), "Details")
    await sim.wait(2)
    after = [*sim.channel.history(), *sim.dms(sim.alice), *sim.dms(sim.bob)]
    assert [each.id for each in after] == [each.id for each in messages]
    assert sim.tables == []


async def test_a_deleted_table_comes_back(sim):
    table = await sim.start("ratscrew")
    old = table.message
    await sim.member("Mod", manage_messages=True).delete(old)
    assert table.message.id != old.id
    await sim.restart()
    await table.press(sim.alice, "Flip")
    assert [text_of(message) for message in sim.channel.history()] == [table.text]
    assert [reaction.emoji for reaction in table.message.reactions] == ["👋"]


async def test_a_deleted_table_comes_back_though_the_database_cannot_be_read(sim, monkeypatch):
    async def fail(_):
        raise Unavailable("it is restarting")

    table = await sim.start("ratscrew")
    old = table.message
    monkeypatch.setattr(sim.core.unfinished, "shown_in", fail)
    await sim.member("Mod", manage_messages=True).delete(old)
    assert table.message.id != old.id
    sim.env.errors.clear()


async def test_a_buried_table_is_posted_afresh_but_only_between_piles(sim):
    table = await sim.start("ratscrew", CARDS)
    await table.press(sim.alice, "Flip")
    buried = table.message.id
    for _ in range(10):
        await sim.carol.send(sim.channel, "chatter")
    await table.press(sim.bob, "Flip")
    assert table.message.id == buried
    await sim.wait(2)
    assert sim.channel.last_message.id == table.message.id
    assert buried not in [message.id for message in sim.channel.history()]


async def test_a_refusal_is_not_retried_and_play_goes_on_in_the_dms(sim):
    table = await sim.start("biddingwar", CARDS, pace="daily")
    await sim.restart()
    path = f"/channels/{sim.channel.id}/messages*"
    sim.env.inject_error("*", path, status=403, code=50001, times=None)
    mark = len(sim.env.http_requests)
    await table.make(sim.alice, "guess 12")
    await table.make(sim.bob, "guess 16")
    await sim.wait(30)
    assert sum(str(sim.channel.id) in path for _, path in requests_since(sim, mark)) == 1
    sim.env.backend.faults.clear()
    await sim.wait(20)
    await table.make(sim.bob, "guess 8")
    assert version_on(table.message) == 4


async def test_a_table_that_can_never_be_drawn_again_ends_with_no_result(sim):
    table = await sim.start("ratscrew")
    for path in ("/channels/*", "/interactions/*"):
        sim.env.inject_error("*", path, status=403, code=50001, times=None)
    await sim.alice.click(table.message, label="Flip the next card")
    await sim.wait(15 * 60)
    stored = await table.stored()
    assert (stored.match.status, stored.result, sim.tables) == ("stopped", None, [])


async def test_a_deleted_channel_frees_the_seats_and_tells_the_players(sim):
    table = await sim.start("biddingwar", CARDS, rated=False)
    with sim.env.time_context():
        sim.env.backend.delete_channel(sim.channel.id)
    await sim.env.settle()
    assert "Its channel was deleted." in text_of(sim.dms(sim.bob)[0])
    assert await sim.core.unfinished.of(sim.bob.id) == []
    assert (await table.stored()).result is None


async def test_cards_are_text_if_the_faces_cannot_be_uploaded(sim):
    sim.env.inject_error("GET", "/applications/*/emojis", status=403, times=None)
    await sim.restart()
    table = await sim.start("ratscrew", CARDS)
    await table.press(sim.alice, "Flip")
    assert table.message.content.endswith("`K♣\ufe0e`")


async def test_a_restart_uploads_and_syncs_nothing_again(sim):
    mark = len(sim.env.http_requests)
    await sim.restart()
    assert {method for method, _ in requests_since(sim, mark)} == {"GET"}
    assert len(sim.faces.emoji) == 86


async def test_moves_are_drawn_without_the_bots_own_token(sim):
    table = await sim.start("ratscrew", CARDS)
    mark = len(sim.env.http_requests)
    await table.press(sim.alice, "Flip")
    await table.press(sim.bob, "Flip")
    await sim.wait(2)
    assert version_on(table.message) == 4
    assert not [path for _, path in requests_since(sim, mark) if path.startswith("/channels")]


async def test_finished_matches_leave_nothing_behind(sim):
    for game in ("ratscrew", "biddingwar"):
        await (await sim.start(game)).resign(sim.alice)
    await sim.wait(2)
    assert (sim.tables, sim.core.scheduler.task_count, sim.env.bot.persistent_views) == ([], 0, [])


async def test_a_hint_is_only_for_an_unrated_match(sim):
    rated = await sim.start("biddingwar", CARDS)
    assert "Hint" not in labels_of(rated.hand(sim.alice))
    friendly = await sim.start("biddingwar", CARDS, rated=False)
    await press(sim.alice.user, friendly.hand(sim.alice), "Hint")
    best = hint(await friendly.position(), 0)[0]
    assert f"would choose: **{best}**" in text_of(friendly.hand(sim.alice))
    assert "would choose" not in friendly.text + text_of(friendly.hand(sim.bob))
    await friendly.make(sim.alice, best)
    assert "would choose" not in text_of(friendly.hand(sim.alice))


async def test_a_hint_says_slap_only_when_there_is_a_pattern(sim):
    table = await sim.start("ratscrew", {"hands": ["7C 2C 3C", "7D 4D 8D"]}, rated=False)
    await table.press(sim.alice, "Flip")
    await table.more(sim.alice, "Hint")
    assert "Alice: Nothing to do yet." in table.text
    await table.press(sim.bob, "Flip")
    await table.more(sim.bob, "Hint")
    assert "Bob: **Slap!** Pattern: double." in table.text


@pytest.mark.parametrize(
    "name", ["**b**_x_", "@everyone", "<@1> <#2>", "[a](http://b)", "`x`||y||"]
)
async def test_a_name_cannot_format_or_ping(sim, name):
    rogue = sim.member(name)
    table = await sim.start("ratscrew", players=(rogue, sim.bob))
    await table.press(rogue, "Flip")
    await table.resign(sim.bob)
    screens = [table.message, reply_to(await table.press(sim.bob, "Replay"))]
    for command in ("leaderboard", "profile", "history"):
        screens.append((await rogue.slash(sim.channel, command)).response)
    for screen in screens:
        text = text_of(screen)
        assert name not in text
        assert name in text.replace("\\", "").replace("\u200b", "")
    assert not table.message.mention_everyone


async def test_against_the_computer_the_clock_is_shown_only_from_half_time(sim):
    table = await sim.challenge("biddingwar", opponent=sim.me, pace="live")
    await sim.wait(5)
    assert "Time runs out" not in text_of(table.hand(sim.alice))
    await sim.wait(3 * 60)
    assert "Time runs out" in text_of(table.hand(sim.alice))
