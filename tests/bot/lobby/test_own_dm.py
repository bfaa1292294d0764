"""In the bot's own DM, a match against the computer is one message."""

import pytest

from tests.support.drawn import PLAYED_ANYWHERE
from tests.support.sim import controls_of, labels_of, press, reply_to, text_of, version_on


async def in_dm(sim, command, **options):
    return await sim.alice.user.slash(command, **options)


@pytest.mark.parametrize("game", PLAYED_ANYWHERE)
async def test_every_game_is_played_in_one_message(sim, quick_thought, game):
    await in_dm(sim, game)
    await sim.wait(3)
    (table,) = sim.dms(sim.alice)
    assert not {"My hand", "Table"} & set(labels_of(table))
    menu = reply_to(await press(sim.alice.user, table, "More"))
    await press(sim.alice.user, menu, "Rules")
    before = version_on(sim.dms(sim.alice)[0])
    assert before
    for _ in range(6):
        (table,) = sim.dms(sim.alice)
        usable = [
            each
            for each in controls_of(table)
            if not each.disabled and {"move", "pick", "tap"} & set(each.custom_id.split(":")[2:3])
        ]
        if usable and hasattr(usable[-1], "options"):
            values = [usable[-1].options[0].value]
            await sim.alice.user.select(table, values, custom_id=usable[-1].custom_id)
        elif usable:
            await sim.alice.user.click(table, custom_id=usable[-1].custom_id)
        await sim.wait(3)
    (table,) = sim.dms(sim.alice)
    assert version_on(table) > before or game in ("piquet", "hearts")


async def test_nobody_else_can_be_challenged_there(sim):
    refusal = reply_to(await in_dm(sim, "war", opponent=sim.bob.user))
    assert "Only you can see this DM" in text_of(refusal)


async def test_forget_me_leaves_no_id_of_the_dm(sim):
    await in_dm(sim, "war")
    match_id = sim.tables[-1].match.id
    await press(sim.alice.user, reply_to(await in_dm(sim, "forget-me")), "Delete")
    await sim.wait(5)
    match = (await sim.core.matches.load(match_id)).match
    assert (match.channel_id, match.message_id, sim.tables) == (0, None, [])
