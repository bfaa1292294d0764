"""At a table each person has one notice, one panel and one private hand."""

import pytest

from bot.gateway.click import TOKEN_LIFE
from bot.messages.private_registry import STILL_IN_SIGHT
from tests.support.sim import labels_of, press, reply_to, text_of, version_on

CARDS = {"hands": ["KC 2C 3C 4C", "5D 6D 7D 8D"]}


def kept(sim, player):
    return [message.id for message in sim.whispers(player)]


async def test_a_run_of_refused_taps_shares_one_notice_with_the_latest_reason(sim):
    table = await sim.challenge("ratscrew", opponent=sim.bob)
    notice = reply_to(await table.press(sim.carol, "Accept"))
    for label in ("Decline", "Accept", "Cancel"):
        await table.press(sim.carol, label)
    assert kept(sim, sim.carol) == [notice.id]
    assert "can cancel it" in text_of(notice)


async def test_a_notice_that_may_have_been_dismissed_is_replaced(sim):
    table = await sim.start("ratscrew")
    await table.press(sim.carol, "Flip")
    await sim.wait(STILL_IN_SIGHT + 1)
    newer = reply_to(await table.press(sim.carol, "Flip"))
    assert kept(sim, sim.carol) == [newer.id]


async def test_each_person_and_each_table_has_a_notice_of_its_own(sim):
    one, two = await sim.start("ratscrew"), await sim.start("beggar")
    watchers = sim.carol, sim.member("Dev")
    for table in (one, two):
        for player in watchers:
            await table.press(player, "Flip")
    for player in watchers:
        at_one, at_two = map(text_of, sim.whispers(player))
        assert ("Egyptian Ratscrew" in at_one, "Beggar" in at_two) == (True, True)


async def test_a_finished_table_still_keeps_to_one_notice(sim):
    table = await sim.start("ratscrew")
    await table.resign(sim.bob)
    for _ in range(3):
        await table.press(sim.carol, "Rematch")
    assert len(kept(sim, sim.carol)) == 1


async def test_more_and_details_share_one_panel(sim):
    table = await sim.start("schnapsen")
    theirs = reply_to(await table.press(sim.bob, "More"))
    for label in ("More", "Details", "More"):
        panel = reply_to(await table.press(sim.alice, label))
        assert (kept(sim, sim.alice), kept(sim, sim.bob)) == ([panel.id], [theirs.id])


@pytest.mark.parametrize("label", ["Pause", "Hint", "Rules", None])
async def test_nothing_private_stays_under_a_quick_table_once_play_goes_on(sim, label):
    table = await sim.start("ratscrew", rated=False)
    await (table.more(sim.bob, label) if label else table.press(sim.bob, "More"))
    assert len(kept(sim, sim.bob)) == (label in ("Rules", None))
    await table.press(sim.bob, "Flip")
    assert kept(sim, sim.bob) == []


async def test_a_move_does_not_draw_over_the_rules_that_a_panel_has_turned_to(sim):
    table = await sim.start("biddingwar", CARDS)
    panel = reply_to(await table.more(sim.alice, "Rules"))
    page = text_of(panel)
    await table.make(sim.alice, "guess 12")
    assert text_of(panel) == page
    newer = reply_to(await table.press(sim.alice, "More"))
    assert kept(sim, sim.alice) == [newer.id]


async def test_more_on_a_private_hand_leaves_the_hand_alone(sim):
    table = await sim.start("biddingwar", CARDS)
    hand = await table.my_hand(sim.bob)
    panel = reply_to(await press(sim.bob, hand, "More"))
    await table.make(sim.alice, "guess 12")
    assert (kept(sim, sim.bob), version_on(hand)) == ([hand.id, panel.id], 2)


@pytest.mark.parametrize("is_played_from", [False, True])
async def test_a_second_private_hand_deletes_the_first(sim, is_played_from):
    table = await sim.start("biddingwar", CARDS)
    first = await table.my_hand(sim.alice)
    if is_played_from:
        await table.make(sim.alice, "guess 12", on=first)
    second = await table.my_hand(sim.alice)
    assert kept(sim, sim.alice) == [second.id]


async def test_a_hand_from_before_a_long_outage_takes_over_when_it_is_played_from(sim):
    table = await sim.start("biddingwar", CARDS)
    old = await table.my_hand(sim.alice)
    await sim.restart(downtime=TOKEN_LIFE + 60)
    await table.my_hand(sim.alice)
    await table.make(sim.alice, "guess 12", on=old)
    await table.make(sim.bob, "guess 16")
    assert (kept(sim, sim.alice), version_on(old)) == ([old.id], 3)


async def test_a_hand_goes_to_sleep_before_its_token_dies_and_can_be_woken(sim):
    table = await sim.start("biddingwar", CARDS, pace="daily")
    hand = await table.my_hand(sim.bob)
    await sim.wait(TOKEN_LIFE - 60)
    assert version_on(hand) == 1
    await sim.wait(60)
    assert labels_of(hand) == ["My hand"]
    await sim.wait(3600)
    await table.make(sim.alice, "guess 12")
    woken = reply_to(await press(sim.bob, hand, "My hand"))
    assert (kept(sim, sim.bob), version_on(woken)) == ([woken.id], 2)
    await table.make(sim.bob, "guess 16", on=woken)
    assert version_on(woken) == 3


async def test_playing_from_a_hand_keeps_it_awake(sim):
    table = await sim.start("biddingwar", CARDS, pace="daily")
    hand = await table.my_hand(sim.alice)
    await sim.wait(TOKEN_LIFE - 60)
    await table.make(sim.alice, "guess 12", on=hand)
    await sim.wait(120)
    await table.make(sim.bob, "guess 16")
    assert version_on(hand) == 3


async def test_a_sleeping_panel_says_nothing_that_could_stop_being_true(sim):
    table = await sim.start("biddingwar", pace="daily")
    panel = reply_to(await table.more(sim.alice, "Pause"))
    await sim.wait(TOKEN_LIFE)
    assert (labels_of(panel), "Waiting" in text_of(panel)) == (["More"], False)
    await press(sim.alice, panel, "More")
    assert "Waiting for Bob" in text_of(panel)


async def test_a_private_hand_follows_a_pause_and_its_end(sim):
    table = await sim.start("biddingwar")
    hand = await table.my_hand(sim.alice)
    for player in (sim.alice, sim.bob):
        await table.more(player, "Pause")
    assert "Paused" in text_of(hand)
    await table.press(sim.bob, "Resume")
    assert "Paused" not in text_of(hand)
