"""Real pictures from the real worker, and what happens when Discord is slow to take them."""

import asyncio

import pytest

from tests.support.crowd import version_of
from tests.support.hasty import hasty_bot

PNG = b"\x89PNG"


@pytest.fixture
async def bot(discord, tmp_path):
    sooner = {
        "bot.gateway.sender.LATE_UPLOAD_SECONDS": 3,
        "bot.services.pictures.PAINT_TIMEOUT": 20,
    }
    return await hasty_bot(discord, tmp_path, sooner).start()


async def dealt(discord, crowd):
    party = await crowd.start("schnapsen")
    await discord.until(lambda: len(party.hands) == 2, 30)
    messages = [party.table, *party.hands.values()]
    await discord.until(lambda: all(each.current.files for each in messages), 30)
    return party, messages


async def test_every_message_holds_one_small_png(discord, bot, crowd):
    party, messages = await dealt(discord, crowd)
    for _ in range(3):
        await party.move()
    for message in messages:
        (file,) = message.current.files
        assert file.data.startswith(PNG)
        assert message.current.embeds[0]["image"]["url"] == f"attachment://{file.name}"


@pytest.mark.parametrize("trouble", ["slow", "failing"])
async def test_play_goes_on_in_text_and_no_late_picture_stays_on_top(discord, bot, crowd, trouble):
    party, messages = await dealt(discord, crowd)
    if trouble == "slow":
        discord.faults.upload_seconds = 4.5
    else:
        discord.faults.fail("*", "*", status=500, share=1, only_uploads=True)
    async with asyncio.timeout(40):
        for _ in range(3):
            await party.move()
    await asyncio.sleep(5)
    version = version_of(party.table)
    assert [(version_of(each), each.current.files) for each in messages] == [(version, ())] * 3
    assert all("Points:" in each.text for each in messages)
