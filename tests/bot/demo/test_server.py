"""What the demo's server sends to a phone, and what it accepts from one."""

import asyncio
import json
from dataclasses import replace

import aiohttp
import pytest

from bot.demo.room import LAG_SECONDS
from bot.demo.standin.ids import now_ms
from bot.demo.standin.interactions import Answer


class Socket:
    def __init__(self, socket):
        self._socket = socket
        self.heard = []

    async def ask(self, kind, **action):
        await self._socket.send_json({"number": 1, "action": {"kind": kind, **action}})
        while True:
            self.heard.append(await self._socket.receive_json(timeout=30))
            if replies := self.heard[-1]["replies"]:
                return replies[0]

    async def all_news(self):
        await self.ask("adjust")
        return json.dumps(self.heard)


@pytest.fixture
async def http(url):
    async with aiohttp.ClientSession(url) as http:
        yield http


@pytest.fixture
async def alice(http):
    return Socket(await http.ws_connect("/socket/alice"))


@pytest.fixture
async def bob(http):
    return Socket(await http.ws_connect("/socket/bob"))


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Host": "other.example"}]
)
async def test_another_site_is_refused(http, headers):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await http.ws_connect("/socket/alice", headers=headers)
    assert (await http.get("/", headers=headers)).status == 403


async def test_the_page_cannot_be_framed_or_load_from_outside(http):
    policy = (await http.get("/bob")).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy


async def test_a_phone_is_sent_nothing_of_anothers(room, puppet, http, alice, bob):
    user = room.people["alice"].user
    dm = await puppet.upload(room.discord.dm_channel(user), '{"content": "in a DM"}', {"a": b"b"})
    command = room.discord.slash(user, room.channel, "help")
    await puppet.answer(command, Answer.MESSAGE, content="in private", flags=64)
    await puppet.post(room.channel, content="in public")

    for phone, seen in ((alice, [True, True, True]), (bob, [False, False, True])):
        news = await phone.all_news()
        assert [text in news for text in ("in a DM", "in private", "in public")] == seen
    file = dm.current.files[0].id
    assert await (await http.get(f"/files/alice/{file}/a")).read() == b"b"
    assert (await http.get(f"/files/bob/{file}/a")).status == 404
    dm.current = replace(dm.current, files=[])
    assert (await http.get(f"/files/alice/{file}/a")).status == 200
    assert "gone" in (await bob.ask("press", message=str(dm.id), control="a"))["error"]
    assert "gone" in (await bob.ask("say", channel=str(dm.channel.id), text="a"))["error"]


async def test_only_staff_are_offered_their_commands(alice, bob):
    assert "staff end" in await alice.all_news()
    assert "staff end" not in await bob.all_news()


async def test_a_typed_command_arrives_with_its_values_and_the_locale(room, puppet, alice):
    await alice.ask("adjust", locale="de")
    line = "/Deal  opponent:@bob length:Short cards: 3 rated:false pack:two words"
    asking = asyncio.create_task(alice.ask("slash", channel=room.channel.id, line=line))
    command = await puppet.hear()
    await puppet.answer(command, Answer.THINKING)

    assert "error" not in await asking
    values = [option["value"] for option in command.data["options"]]
    assert values == [str(room.people["bob"].user.id), "short", 3, False, "two words"]
    assert command.payload["locale"] == "de"
    assert "Karten geben" in await alice.all_news()


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/dealt", "Type / to see"),
        ("/deal", "needs opponent"),
        ("/deal Bob", "name:value, from opponent, length"),
        ("/deal opponent:Bob size:3", "name:value"),
        ("/help me", "Send it alone"),
        ("/deal opponent:Zed", "pick one of: Alice, Bob, Parlour"),
        ("/deal opponent:Bob cards:1.5", "whole number"),
        ("/deal opponent:Bob cards:0", "at least 1"),
        ("/deal opponent:Bob cards:10", "at most 9"),
    ],
)
async def test_a_bad_command_is_explained_and_not_sent(room, alice, line, advice):
    assert advice in (await alice.ask("slash", channel=room.channel.id, line=line))["error"]
    assert room.discord.interactions == []


async def test_other_mistakes_are_explained(room, alice):
    dm = room.discord.dm_channel(room.people["alice"].user)
    assert (
        "Send it in #card-room" in (await alice.ask("slash", channel=dm.id, line="deal"))["error"]
    )
    in_group = await alice.ask("slash", channel=room.group.id, line="call")
    assert "Send it in #card-room or DM" in in_group["error"]
    assert (
        "Only a server"
        in (await alice.ask("slash", channel=dm.id, line="call role:Players"))["error"]
    )
    assert "2000" in (await alice.ask("say", channel=dm.id, text="a" * 2001))["error"]
    assert "Check the name" in (await alice.ask("adjust", name=" "))["error"]
    assert "language" in (await alice.ask("adjust", locale="tlh"))["error"]
    assert "Check the request" in (await alice.ask("juggle"))["error"]


async def test_there_is_room_for_six(room, http, alice):
    assert "Try /alice, /bob" in await (await http.get("/finn")).text()
    replies = [await alice.ask("add") for _ in range(5)]
    assert [reply.get("result") for reply in replies] == ["carol", "dev", "erin", "finn", None]
    assert (await http.get("/finn")).status == 200
    assert (
        set(room.group.people) == room.role.members == {each.user for each in room.people.values()}
    )


async def test_lag_comes_before_a_click_is_stamped(room, puppet, alice):
    message = await puppet.post(room.channel, content="table")
    await alice.ask("adjust", lag=True)
    tapped = now_ms()
    asking = asyncio.create_task(alice.ask("press", message=message.id, control="slap"))
    click = await puppet.hear()
    await puppet.answer(click, Answer.DEFERRED)
    await asking
    assert click.ms - tapped >= LAG_SECONDS * 1000 - 1
