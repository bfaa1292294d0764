"""A private hand beside the table, through chat and through restarts."""

from sqlalchemy import select

from bot.gateway.click import TOKEN_LIFE
from bot.messages.personal import HAND_BURIED_UNDER
from bot.messages.public import BURIED_UNDER
from db.models import TokenRow
from tests.support.deals import SCHNAPSEN
from tests.support.sim import press, reply_to, text_of


async def in_the_channel(sim):
    """Alice is to lead, and Bob plays from My hand."""
    sim.close_dms(sim.bob)
    table = await sim.start("schnapsen", SCHNAPSEN)
    await table.my_hand(sim.bob)
    return table


async def chat(sim, lines):
    for _ in range(lines):
        await sim.carol.send(sim.channel, "chatter")


def below_bobs_hand(sim):
    (hand,) = sim.whispers(sim.bob)
    return sum(message.id > hand.id for message in sim.channel.history(viewer=sim.bob))


async def stored_tokens(sim):
    async with sim.database.read() as connection:
        return list(await connection.scalars(select(TokenRow.user_id)))


async def test_a_buried_hand_comes_down_at_its_turn_and_stays_in_sight(sim):
    table = await in_the_channel(sim)
    await chat(sim, 10)
    assert below_bobs_hand(sim) == 10
    await table.make(sim.alice, "play AS")
    for _ in range(20):
        assert below_bobs_hand(sim) < HAND_BURIED_UNDER
        await chat(sim, 1)
    await table.make(sim.bob, "play JS", on=sim.whispers(sim.bob)[0])
    assert "Alice won [AS] [JS]" in text_of(sim.whispers(sim.bob)[0])


async def test_a_table_comes_down_for_a_player_who_has_no_hand_open(sim):
    sim.close_dms(sim.alice)
    table = await sim.start("schnapsen", SCHNAPSEN)
    await chat(sim, BURIED_UNDER)
    assert table.message.id in [message.id for message in sim.channel.history()[-2:]]


async def test_a_buried_result_is_posted_afresh_once(sim):
    table = await sim.start("schnapsen", SCHNAPSEN)
    await chat(sim, BURIED_UNDER)
    await table.resign(sim.alice)
    assert "Bob wins." in text_of(sim.channel.history()[-1])
    await chat(sim, BURIED_UNDER)
    assert ["Bob wins." in text_of(each) for each in sim.channel.history()].count(True) == 1
    assert text_of(sim.channel.history()[-1]) == "chatter"


async def test_a_hand_and_a_menu_stay_true_after_a_restart(sim):
    table = await in_the_channel(sim)
    await press(sim.bob, reply_to(await table.press(sim.bob, "More")), "Pause")
    await sim.restart(downtime=30)
    await table.make(sim.alice, "play AS")
    hand, menu = map(text_of, sim.whispers(sim.bob))
    assert "Alice led [AS]. **Your reply**" in hand
    assert "Waiting for Alice" in menu
    await table.more(sim.alice, "Refuse")
    assert "The pause was turned down." in text_of(sim.whispers(sim.bob)[1])


async def test_a_hand_that_can_no_longer_be_edited_is_replaced_by_a_ping(sim):
    await sim.bob.slash(sim.channel, "preferences", pings=False)
    table = await in_the_channel(sim)
    await sim.restart(downtime=TOKEN_LIFE + 60)
    assert sim.channel.history()[-1].id == table.message.id
    await table.make(sim.alice, "play AS")
    told = text_of(sim.channel.history()[-1])
    assert f"<@{sim.bob.id}> it's your move" in told
    assert "Press **My hand**" in told


async def test_a_token_is_erased_with_its_owner_or_soon_after_its_match(sim):
    table = await in_the_channel(sim)
    await table.my_hand(sim.alice)
    assert sorted(await stored_tokens(sim)) == [sim.alice.id, sim.bob.id]
    await sim.forget(sim.bob)
    assert await stored_tokens(sim) == [sim.alice.id]
    await sim.wait(2 * 60 * 60)
    assert await stored_tokens(sim) == []


async def test_a_tap_on_a_hand_that_is_being_replaced_leaves_the_new_one(sim):
    table = await in_the_channel(sim)
    await table.make(sim.alice, "play AS")
    (old,) = sim.whispers(sim.bob)
    sim.env.inject_error("DELETE", "/webhooks/*", status=503)
    await chat(sim, HAND_BURIED_UNDER)
    await table.make(sim.bob, "play JS", on=old)
    assert "Alice won [AS] [JS]" in text_of(new := sim.whispers(sim.bob)[-1])
    assert new.id != old.id


async def test_a_hand_catches_up_after_an_edit_fails(sim):
    table = await in_the_channel(sim)
    sim.env.inject_error("PATCH", "/webhooks/*", status=503, times=2)
    await table.make(sim.alice, "play AS")
    assert "Your reply" not in text_of(sim.whispers(sim.bob)[0])
    await sim.wait(5)
    assert "Your reply" in text_of(sim.whispers(sim.bob)[0])


async def test_a_daily_turn_is_pinged_once_though_the_hand_is_stale_too(sim):
    sim.close_dms(sim.bob)
    table = await sim.start("schnapsen", SCHNAPSEN, pace="daily")
    await table.my_hand(sim.bob)
    await sim.restart(downtime=TOKEN_LIFE + 60)
    await table.make(sim.alice, "play AS")
    assert sum("it's your move" in each.content for each in sim.channel.history()) == 1
