"""The self-test as a careless operator meets it."""

import os
import signal
from math import inf

import pytest
from discord import ChannelType, MessageType

from bot.cli.problem import PassingProblem, Problem
from bot.demo.standin.entities import BOT_PERMISSIONS, Channel, Message
from bot.demo.standin.gateway import Gateway
from bot.selftest import attended, unattended
from bot.selftest.channel import WrongChannel, read_channel_id
from tests.support.selftest import Operator, left_behind, lines_of

ID = 1234567890123456789


@pytest.mark.parametrize(
    "text",
    [
        f"{ID}",
        f" '{ID}'\n",
        f"<#{ID}>",
        f"#{ID}",
        f"https://discord.com/channels/{ID + 1}/{ID}",
        f"https://ptb.discordapp.com/channels/{ID + 1}/{ID}/{ID + 2}",
        f"<https://discord.com/channels/{ID + 1}/{ID}/>",
        f"discord.com/channels/{ID + 1}/{ID}?x=1",
    ],
)
def test_a_channel_is_an_id_a_mention_or_a_link(text):
    assert read_channel_id(text) == ID


@pytest.mark.parametrize(
    "text",
    ["", "general", "12345", f"{ID}x", "9" * 20, f"<@{ID}>", f"https://discord.com/channels/{ID}"],
)
def test_anything_else_is_refused(text):
    with pytest.raises(WrongChannel, match="Copy Link"):
        read_channel_id(text)


@pytest.mark.parametrize(
    ("case", "advice"),
    [
        ("mistyped", "no channel with that id"),
        ("hidden", "cannot see that channel"),
        ("elsewhere", "Add it to the server"),
        ("dm", "not a channel of a server"),
        ("locked", "thread is locked"),
        ("forum", "That is a forum"),
        ("category", "That is a category"),
    ],
)
async def test_a_wrong_channel_is_explained_before_any_login(
    discord, channel, check, monkeypatch, case, advice
):
    where = channel.id
    match case:
        case "mistyped":
            where += 1 << 30
        case "hidden":
            discord.faults.revoke(channel, "view_channel")
        case "elsewhere":
            where = discord.channel(discord.guild(has_bot=False)).id
        case "dm":
            where = discord.dm_channel(discord.user("Bob")).id
        case "locked":
            discord.faults.lock(thread := discord.thread(channel))
            where = thread.id
        case _:
            fields = channel._text_fields() | {"type": ChannelType[case].value}
            monkeypatch.setattr(Channel, "_text_fields", lambda _: fields)
    with pytest.raises(Problem, match=advice) as problem:
        await check(where)
    assert (problem.value.status, discord.identifies, discord.history) == (2, [], [])


async def test_a_gateway_that_never_answers_is_given_up_on(check, monkeypatch):
    monkeypatch.setattr(Gateway, "_identify", lambda *_: None)
    with pytest.raises(PassingProblem, match="WebSocket"):
        await check(connection=0.1)


async def test_the_days_last_logins_are_left_for_the_bot(discord, check):
    discord.options.identifies_left = 3
    with pytest.raises(PassingProblem, match=r"Only 3 .* in 24 h"):
        await check()
    assert discord.identifies == []


async def test_without_send_messages_no_request_is_refused(discord, channel, check):
    discord.faults.revoke(channel, "send_messages")
    status, report = await check()
    assert (status, discord.refused) == (3, [])
    assert "can be posted: it needs Send Messages" in lines_of(report, "not tested")[0]


async def test_if_nobody_taps_it_ends_and_leaves_no_thread_that_it_cannot_delete(
    discord, channel, operator, check
):
    channel.granted, operator.presses = BOT_PERMISSIONS, []
    status, report = await check(person=0.05)
    thread, *untested = lines_of(report, "not tested")
    assert "Manage Threads" in thread
    assert untested == [f"{each.claim}: no tap came in 0.05 s" for each in attended.ASSUMPTIONS]
    assert (status, left_behind(discord)) == (0, [])


@pytest.mark.slow
async def test_someone_who_walks_off_is_waited_for_once(discord, operator, check):
    operator.presses = ["start"]
    status, report = await check(person=1)
    assert report.count("no tap came") == 2
    assert (status, left_behind(discord)) == (0, [])


@pytest.mark.slow
async def test_a_strangers_taps_do_not_count_and_each_person_reads_their_language(
    discord, channel, operator, check
):
    channel.guild.locale, operator.user.locale = "de", "fr"
    stranger = Operator(discord, discord.user("Bob"))
    stranger.presses[-1] = "some-failed"
    status, report = await check()
    assert (status, lines_of(report, "not tested"), left_behind(discord)) == (0, [], [])
    assert stranger.user.dm_channel is None
    assert all(each.answer for each in stranger.clicks)
    told = [
        version.text for message, version in discord.history if message.only_for is stranger.user
    ]
    assert told == ["Someone else is doing this test."]
    texts = [version.text for version in discord.seen_by(operator.user)]
    assert "Selbsttest" in texts[0]
    assert "Autotest" in texts[-1]


@pytest.mark.slow
async def test_it_runs_in_an_archived_thread_of_a_read_only_channel(discord, channel, check):
    discord.faults.revoke(channel, "send_messages")
    discord.faults.archive(thread := discord.thread(channel))
    status, report = await check(thread.id)
    assert (status, len(lines_of(report, "not tested")), left_behind(discord)) == (0, 1, [thread])


@pytest.mark.parametrize("posts", [1, 5, 8])
async def test_ctrl_c_while_a_post_is_on_its_way_leaves_nothing(discord, check, posts):
    discord.options.delay = (0.005, 0.005)

    @discord.on_message
    def interrupt(message):
        if len({each for each, _ in discord.history}) == posts and len(message.versions) == 1:
            os.kill(os.getpid(), signal.SIGINT)

    status, report = await check()
    assert (status, left_behind(discord), lines_of(report, "NOT HELD")) == (130, [], [])
    assert "the test was stopped" in report


async def test_a_fault_in_the_test_itself_is_reported_without_its_text(
    discord, channel, operator, check, monkeypatch
):
    def fail(_):
        raise ValueError(f"{channel.id} {discord.options.token}")

    operator.presses = []
    monkeypatch.setattr(unattended, "picture_in", fail)
    status, report = await check(person=0)
    assert "the test itself failed, with ValueError at" in lines_of(report, "NOT HELD")[0]
    assert (status, left_behind(discord)) == (3, [])


async def test_a_deletion_that_hangs_is_given_up_on_and_named(discord, operator, check):
    operator.presses = []
    discord.faults.fail("DELETE", "*/emojis/*", hang=True, times=inf)
    status, report = await check(person=0, cleanup=1)
    assert "left behind: the application's emoji" in lines_of(report, "NOT HELD")[0]
    assert (status, len(left_behind(discord))) == (3, 1)


async def test_an_event_that_is_lost_with_the_link_proves_nothing(discord, operator, check):
    operator.presses = []

    @discord.on_message
    def cut_off(_):
        if len(discord.history) == 2:
            discord.gateway.drop(hold=True)

    status, report = await check(person=0, event=0.1)
    assert report.count("Discord dropped") == 2
    assert (status, left_behind(discord)) == (0, [])


async def test_a_message_that_a_moderator_deletes_proves_nothing(discord, operator, check):
    operator.presses = []

    @discord.on_message
    def delete(message):
        if len(discord.history) == 2:
            discord.faults.delete_message(message)

    status, report = await check(person=0)
    assert "someone deleted its message" in lines_of(report, "not tested")[0]
    assert (status, left_behind(discord)) == (0, [])


async def test_discords_notice_of_the_thread_is_deleted_but_not_a_running_bots_post(
    discord, channel, operator, check
):
    operator.presses = []
    table = Message(channel, discord.bot)

    @discord.on_message
    def announce(message):
        if message.channel.parent:
            reference = {"channel_id": str(message.channel.id)}
            notice = {"type": MessageType.thread_created.value, "message_reference": reference}
            for each in (Message(channel, discord.bot, origin=notice), table):
                discord._world.post(each, {"content": "Cards"})

    await check(person=0)
    assert left_behind(discord) == [table]


async def test_no_private_reply_pushes_the_later_steps_off_a_phone(discord, check):
    in_the_way = []

    def look(message):
        if message.button("Tap") and not message.deleted:
            in_the_way.append([each for each in left_behind(discord) if is_private(each)])

    def is_private(made):
        return isinstance(made, Message) and made.ephemeral

    discord.on_message(look)
    await check()
    assert in_the_way[0] == []
