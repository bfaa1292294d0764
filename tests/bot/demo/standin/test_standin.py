"""The stand-in's own tests: against the floor bot, and against a discord.py client in process."""

import asyncio
import io
import signal
import time

import discord as dpy
import psutil
import pytest
from discord import app_commands

from bot.demo.standin.ids import now_ms
from bot.demo.standin.interactions import Answer
from bot.demo.standin.process import BotExited, BotProcess
from bot.demo.standin.standin import StandIn
from bot.demo.standin.watch import WaitedInVain
from tests.support.usage import cpu_seconds, resident_bytes

PNG = b"\x89PNG\r\n\x1a\n" + bytes(16)


@pytest.fixture
async def floor(discord, channel, tmp_path):
    return await BotProcess(discord, tmp_path, module="benchmarks.floor").start()


@pytest.fixture
async def table(discord, floor, channel, ann):
    return (await discord.slash(ann, channel, "floor").answered()).response


@pytest.fixture
async def posted(client, channel):
    """The stand-in's side of a message with a button, which the client has sent."""
    await client.get_channel(channel.id).send("table", view=view_of(button("Flip")))
    return channel.messages[-1]


def button(label, custom_id=None):
    return dpy.ui.Button(label=label, custom_id=custom_id or label)


def view_of(*items):
    view = dpy.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def heard(client, event):
    return client.wait_for(event, timeout=2)


async def code_of(call):
    with pytest.raises(dpy.HTTPException) as caught:
        await call
    return caught.value.code


@pytest.mark.process
async def test_the_floor_redraws_on_every_shard(discord, table, ann):
    other = discord.channel(discord.guild(shard=1))
    far_table = (await discord.slash(ann, other, "floor").answered()).response
    changed = []
    discord.on_message(changed.append)

    for message in (table, far_table, table):
        click = await discord.click(ann, message, "Sla").answered()

    assert (click.answer, click.private_replies) == (Answer.REDRAW, [])
    assert 0 < click.latency < 3
    assert changed == [table, far_table, table]
    assert [version.text.split("\n")[0] for version in table.versions] == [
        "Clicks: 0",
        "Clicks: 1",
        "Clicks: 2",
    ]
    assert [control.label for control in table.controls] == ["Slap", "Flip", "More"]
    assert discord.requests.count(token="interaction", status=200) == 5


@pytest.mark.process
async def test_clicks_are_made_first_and_delivered_in_any_order(discord, table, ann):
    stamp = now_ms() - 40
    early = discord.make_click(ann, table, "Slap", at_ms=stamp)
    await discord.click(discord.user("Bob"), table, "Slap").answered()
    await early.deliver().answered()

    assert early.ms == stamp
    assert "Clicks: 1" in table.text, "the early click holds the table as it was"
    assert "Last: Ann" in table.text
    early.deliver()
    assert await discord.until(lambda: early.errors) == [40060]


@pytest.mark.process
async def test_a_dropped_or_silent_link_keeps_its_events(discord, table, ann):
    for outage in (discord.gateway.drop, discord.gateway.silence):
        outage(hold=True)
        click = discord.click(ann, table, "Flip")
        await asyncio.sleep(0.15)
        assert click.answer is None
        discord.gateway.restore()
        await click.answered()
        await discord.until(lambda: discord.gateway.ready)

    assert (discord.gateway.identifies, discord.gateway.resumes) == (2, 2)
    assert discord.requests.count(code=40060) == 0
    discord.gateway.drop(0, resumable=False)
    await discord.until(lambda: discord.gateway.ready)
    assert discord.gateway.identifies == 3


@pytest.mark.process
async def test_a_bot_is_killed_restarted_and_terminated(discord, floor, table, ann):
    first = floor.pid
    assert cpu_seconds(floor) > 0
    assert resident_bytes(floor) > 10_000_000
    await floor.restart()

    assert not psutil.pid_exists(first)
    await discord.click(ann, table, "Slap").answered()
    assert await floor.terminate() == -signal.SIGTERM


@pytest.mark.process
async def test_a_wrong_token_fails_the_start(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, module="benchmarks.floor", env={"DISCORD_TOKEN": "wrong"})
    with pytest.raises(BotExited, match="Improper token"):
        await bot.start()
    assert discord.requests.count(status=401) == 1


POOL_BOT = """
import multiprocessing, os, sys, time
from concurrent.futures import ProcessPoolExecutor

if __name__ == "__main__":
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    print(sys.argv[1], pool.submit(os.getpid).result())
    time.sleep(60)
"""


@pytest.mark.process
async def test_leaving_the_block_ends_the_bot_and_its_workers(tmp_path):
    (tmp_path / "pooled.py").write_text(POOL_BOT)
    async with StandIn() as discord:
        env = {"PYTHONPATH": str(tmp_path)}
        bot = BotProcess(discord, tmp_path, module="pooled", args=["worker"], env=env)
        await bot.launch()
        await discord.until(lambda: bot.output.endswith("\n"), 20)
        worker = psutil.Process(int(bot.output.removeprefix("worker")))

    def is_gone():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert not bot.running
    assert await discord.until(is_gone)


async def test_a_command_arrives_with_its_options_resolved(discord, client, channel, ann):
    tree, group = app_commands.CommandTree(client), app_commands.Group(name="mod", description="…")

    @group.command()
    async def end(interaction, who: dpy.Member, where: dpy.TextChannel, why: str = ""):
        staff = interaction.permissions.manage_guild
        await interaction.response.send_message(f"{who.display_name} {where.name} {why} {staff}")

    @end.autocomplete("why")
    async def reasons(interaction, typed):
        return [app_commands.Choice(name=typed, value=typed + "e")]

    tree.add_command(group)
    await tree.sync()
    staff = discord.user("Mo", "manage_guild")
    command = await discord.slash(
        staff, channel, "mod end", who=ann, where=channel, why="idle"
    ).answered()
    typing = await discord.autocomplete(ann, channel, "mod end", why="idl").answered()

    assert command.response.text == "Ann general idle True"
    assert typing.choices == [{"name": "idl", "value": "idle"}]
    assert [each.name for each in await tree.fetch_commands()] == ["mod"]
    with pytest.raises(LookupError, match="needs the option 'who'"):
        discord.slash(ann, channel, "mod end")


async def test_an_ephemeral_reply_is_for_one_user(discord, client, channel, posted, ann):
    click = discord.click(ann, posted, "Flip")
    interaction = await heard(client, "interaction")
    await interaction.response.defer(ephemeral=True, thinking=True)
    assert click.private_replies == []
    sent = await interaction.followup.send("your hand")
    await sent.edit(content="your new hand")
    hand = await click.private_reply()

    assert ann.ephemerals == [hand]
    assert channel.messages == [posted]
    assert [version.text for version in discord.seen_by(discord.user("Bob"))] == ["table"]
    assert discord.seen_by(ann)[-1].text == "your new hand"
    through_channel = client.get_channel(channel.id).get_partial_message(hand.id)
    assert await code_of(through_channel.edit(content="leak")) == 10008
    await interaction.delete_original_response()
    assert ann.ephemerals == []


async def test_deadlines_and_tokens_run_out(discord, client, posted, ann):
    discord.click(ann, posted, "Flip")
    interaction = await heard(client, "interaction")
    assert await code_of(interaction.followup.send("too soon")) == 10015
    await interaction.response.defer()
    await interaction.edit_original_response(content="redrawn")
    assert (posted.text, len(posted.controls)) == ("redrawn", 1)
    discord.faults.expire_tokens()
    assert await code_of(interaction.edit_original_response(content="late")) == 50027

    discord.options.answer_deadline = 0.05
    click = discord.click(ann, posted, "Flip")
    interaction = await heard(client, "interaction")
    with pytest.raises(WaitedInVain, match=r"(?s)unanswered.*redrawn"):
        await click.answered()
    assert await code_of(interaction.response.defer()) == 10062


async def test_a_menu_in_a_dm(discord, client, ann):
    user = await client.fetch_user(ann.id)
    menu = dpy.ui.Select(custom_id="play", options=[dpy.SelectOption(label="Ace", value="A")])
    await user.send("hand", view=view_of(menu))
    discord.select(ann, ann.dms[0], "Ace")
    interaction = await heard(client, "interaction")

    assert (interaction.guild, interaction.data["values"]) == (None, ["A"])
    with pytest.raises(LookupError, match="cannot see"):
        discord.select(discord.user("Bob"), ann.dms[0], "Ace")
    discord.faults.close_dms(ann)
    assert await code_of(user.send("again")) == 50007
    discord.faults.open_dms(ann)
    await user.send("again")
    assert len(ann.dms) == 2


async def test_files_and_emoji(discord, client, channel):
    sent = await client.get_channel(channel.id).send(
        "a", file=dpy.File(io.BytesIO(PNG), "a.png", description="A chart")
    )
    await sent.edit(content="b")
    await sent.edit(attachments=[dpy.File(io.BytesIO(b"{}"), "b.json")])
    files = [[file.data for file in each.files] for each in channel.messages[0].versions]
    assert files == [[PNG], [PNG], [b"{}"]]
    assert sent.attachments[0].description == "A chart"

    made = await client.create_application_emoji(name="AS", image=PNG)
    assert [emoji.id for emoji in await client.fetch_application_emojis()] == [made.id]
    assert discord.emojis["AS"].image == PNG


async def test_an_interaction_carries_both_locales(discord, client, channel, posted):
    channel.guild.locale = "fr"
    discord.click(discord.user("Uwe", locale="de"), posted, "Flip")
    interaction = await heard(client, "interaction")
    assert (interaction.locale, interaction.guild_locale) == (dpy.Locale.german, dpy.Locale.french)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, 50006),
        ({"content": "x" * 2001}, 50035),
        ({"embeds": [{"description": "x" * 3001}] * 2}, 50035),
        ({"embeds": [{"fields": [{"name": "n", "value": "x" * 1025}]}]}, 50035),
        (
            {"components": [{"components": [{"type": 2, "label": "a", "custom_id": "a"}] * 2}]},
            50035,
        ),
        ({"components": [{"components": [{"type": 3, "custom_id": "a", "options": []}]}]}, 50035),
    ],
)
async def test_a_message_beyond_the_limits_is_refused(http, channel, body, code):
    response = await http.post(f"channels/{channel.id}/messages", json=body)
    assert (response.status, (await response.json())["code"]) == (400, code)
    assert channel.messages == []


async def test_reactions_and_chat_reach_the_bot(discord, client, channel, posted, ann):
    await client.get_channel(channel.id).get_partial_message(posted.id).add_reaction("👋")
    await discord.until(lambda: client.cached_messages[0].reactions)
    discord.react(ann, posted)
    added = await heard(client, "raw_reaction_add")
    discord.unreact(ann, posted)
    removed = await heard(client, "raw_reaction_remove")
    discord.say(ann, channel, "hello")
    said = await heard(client, "message")

    assert (added.member.id, removed.user_id, str(removed.emoji)) == (ann.id, ann.id, "👋")
    assert posted.reactions == {"👋": {discord.bot}}
    assert (said.author.id, said.content) == (ann.id, "")


async def test_a_thread_is_archived_locked_and_deleted(discord, client, channel, posted):
    starter = await client.get_channel(channel.id).fetch_message(posted.id)
    opened = await starter.create_thread(name="table")
    sent = await opened.send("first")
    [thread] = channel.threads
    assert thread.id == posted.id

    discord.faults.archive(thread)
    assert await code_of(sent.edit(content="edit")) == 50083
    await opened.send("reopens")
    await sent.edit(content="edit")
    discord.faults.lock(thread)
    assert await code_of(opened.send("locked")) == 160005
    discord.faults.delete_channel(thread)
    assert (await heard(client, "raw_thread_delete")).thread_id == thread.id
    assert await code_of(opened.send("gone")) == 10003


async def test_permissions_messages_and_guilds_vanish(discord, client, channel, posted, ann):
    text = client.get_channel(channel.id)
    discord.faults.revoke(channel, "send_messages")
    discord.click(ann, posted, "Flip")
    assert not (await heard(client, "interaction")).app_permissions.send_messages
    assert not text.permissions_for(text.guild.me).send_messages
    assert await code_of(text.send("no")) == 50013
    discord.faults.revoke(channel, "view_channel")
    assert await code_of(text.send("no")) == 50001
    discord.faults.grant(channel)

    discord.faults.delete_message(posted)
    assert (await heard(client, "raw_message_delete")).message_id == posted.id
    assert await code_of(text.fetch_message(posted.id)) == 10008
    discord.faults.remove_bot(channel.guild)
    assert (await heard(client, "guild_remove")).id == channel.guild.id
    assert await code_of(text.send("no")) == 50001


async def test_the_sixth_write_and_the_fifty_first_request_wait(discord, http, channel):
    path = f"channels/{channel.id}/messages"
    writes = [await http.post(path, json={"content": "x"}) for _ in range(6)]
    assert [each.headers["X-RateLimit-Remaining"] for each in writes] == list("432100")
    assert (writes[-1].status, len(channel.messages)) == (429, 5)
    assert 0 < (await writes[-1].json())["retry_after"] <= 5

    reads = await asyncio.gather(*(http.get("users/@me") for _ in range(120)))
    refused = [await each.json() for each in reads if each.status == 429]
    assert refused
    assert all(body["global"] for body in refused)


@pytest.mark.parametrize(("answers_count", "redraws"), [(False, 6), (True, 4)])
async def test_answers_may_count_as_writes(discord, http, channel, ann, answers_count, redraws):
    discord.options.answers_count = answers_count
    await http.post(f"channels/{channel.id}/messages", json={"content": "x"})
    for _ in range(6):
        click = discord.click(ann, channel.messages[0], custom_id="any")
        redraw = {"type": 7, "data": {"content": "y"}}
        await http.post(f"interactions/{click.id}/{click.token}/callback", json=redraw)
    assert discord.requests.count(token="interaction", status=204) == redraws


async def test_injected_faults(discord, client, channel):
    text, path = client.get_channel(channel.id), "/channels/*/messages"
    discord.faults.fail("POST", path, code=50013)
    assert await code_of(text.send("refused")) == 50013
    slowed = discord.faults.fail("POST", path, status=429, times=2, retry_after=0.01, applied=True)
    await text.send("once")
    assert (slowed.hits, [message.text for message in channel.messages]) == (2, ["once"])

    discord.faults.fail("*", path, hang=True)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(text.send("lost"), 0.1)
    assert (discord.requests.count(status=0), len(channel.messages)) == (1, 1)


@pytest.mark.parametrize("keep_order", [True, False])
async def test_delay_keeps_order_unless_asked(discord, client, channel, ann, keep_order):
    discord.options.delay, discord.options.keep_order = (0.02, 0.08), keep_order
    said = [discord.say(ann, channel, "x").id for _ in range(20)]
    await discord.until(lambda: len(client.cached_messages) == len(said))
    assert ([message.id for message in client.cached_messages] == said) is keep_order

    started = time.monotonic()
    await client.fetch_user(ann.id)
    assert time.monotonic() - started >= 0.04


async def test_an_unknown_route_is_recorded(discord, http):
    assert (await http.get("guilds/1/bans")).status == 404
    assert discord.failures.pop() == "Unknown route: GET /guilds/1/bans"
