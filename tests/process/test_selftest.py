"""`parlour check --channel` in a process of its own, beside the running bot."""

from yarl import URL

from bot.demo.standin.process import BotProcess
from bot.ids import SelfTestButton
from tests.support.relay import Relay
from tests.support.selftest import WITH_MANAGE_THREADS, Operator, left_behind, lines_of, secrets_in


async def test_beside_the_bot_and_through_a_proxy_each_answers_its_own_clicks(
    discord, bot, tmp_path
):
    discord.options.limits = False
    channel, ann = discord.channel(app_permissions=WITH_MANAGE_THREADS), discord.user("Annabel")
    operator = Operator(discord, ann)
    async with Relay(URL(discord.url).port) as proxy:
        env = {
            "HTTPS_PROXY": f"http://me:s3cret@127.0.0.1:{proxy.port}",
            "PARLOUR_RACE_WINDOW_MS": "2000",
        }
        link = f"https://discord.com/channels/{channel.guild.id}/{channel.id}"
        check = BotProcess(discord, tmp_path, args=["check", "--channel", link], env=env)
        await check.launch()
        await discord.until(lambda: operator.clicks, 60)
        page = await discord.slash(ann, channel, "games").private_reply()
        await discord.click(ann, page, custom_id="games:0").answered()
        assert await check.wait(60) == 0, check.output
    assert lines_of(check.output, "not tested") == []
    assert secrets_in(check.output, discord, "Annabel", "s3cret") == []
    assert all(mark in proxy.sent for mark in (b"Upgrade: websocket", b"/callback", b"/webhooks"))
    assert (left_behind(discord), discord.refused) == ([page], [])

    # A self-test that was killed leaves its buttons, and in time the bot answers for it.
    button, later = SelfTestButton("0", "start").id, operator.clicks[0].ms + 3_600_000
    await discord.click(ann, page, custom_id=button, at_ms=later).private_reply()


async def test_sigterm_cleans_up_and_reports(discord, tmp_path):
    channel = discord.channel()
    check = BotProcess(discord, tmp_path, args=["check", "--channel", str(channel.id)])
    await check.launch()
    await discord.until(lambda: channel.messages, 60)
    assert await check.terminate() == 130
    assert "All that the test made is deleted" in lines_of(check.output, "held")
    assert left_behind(discord) == []
