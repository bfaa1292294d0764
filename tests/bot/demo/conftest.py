"""The demo's server in this process, with the test in the place of the bot."""

import aiohttp
import pytest
from aiohttp.test_utils import TestServer

from bot.demo.entrants import Entrants
from bot.demo.keeper import Keeper, Status
from bot.demo.room import Room
from bot.demo.server import Server
from bot.demo.standin.standin import StandIn

LENGTHS = [{"name": "Short", "value": "short"}, {"name": "Full", "value": "full"}]
COMMANDS = [
    {
        "name": "deal",
        "description": "Deal some cards",
        "description_localizations": {"de": "Karten geben"},
        "contexts": [0],
        "options": [
            {"name": "opponent", "description": "Who", "type": 6, "required": True},
            {"name": "length", "description": "How long", "type": 3, "choices": LENGTHS},
            {"name": "cards", "description": "How many", "type": 4, "min_value": 1, "max_value": 9},
            {"name": "rated", "description": "Whether it counts", "type": 5},
            {"name": "pack", "description": "Which", "type": 3, "autocomplete": True},
        ],
    },
    {"name": "help", "description": "Help"},
    {
        "name": "call",
        "description": "Call a role to play",
        "integration_types": [0],
        "options": [{"name": "role", "description": "Whom", "type": 8}],
    },
    {
        "name": "staff",
        "description": "For staff",
        "default_member_permissions": 32,
        "contexts": [0],
        "options": [{"name": "end", "description": "End a match", "type": 1}],
    },
]


class Puppet:
    """Makes the requests that a bot would."""

    def __init__(self, discord, http):
        self._discord, self._http = discord, http
        self._heard = 0

    async def call(self, method, path, **body):
        response = await self._http.request(method, path, **body)
        assert response.ok, await response.text()
        return await response.json() if response.status == 200 else None

    async def post(self, channel, **message):
        await self.call("POST", f"channels/{channel.id}/messages", json=message)
        return channel.messages[-1]

    async def upload(self, channel, payload_json, files):
        form = aiohttp.FormData({"payload_json": payload_json})
        for name, data in files.items():
            form.add_field("file", data, filename=name)
        await self.call("POST", f"channels/{channel.id}/messages", data=form)
        return channel.messages[-1]

    async def hear(self):
        """The next interaction."""
        await self._discord.until(lambda: self._discord.interactions[self._heard :], 30)
        self._heard += 1
        return self._discord.interactions[self._heard - 1]

    async def answer(self, interaction, kind, **data):
        path = f"interactions/{interaction.id}/{interaction.token}/callback"
        await self.call("POST", path, json={"type": kind, "data": data})


@pytest.fixture
async def room():
    async with StandIn(limits=False, answer_deadline=30, user_install=True) as discord:
        yield Room(discord)
    assert discord.failures == []


@pytest.fixture
async def puppet(room):
    discord = room.discord
    headers = {"Authorization": f"Bot {discord.options.token}"}
    async with aiohttp.ClientSession(f"{discord.url}/api/v10/", headers=headers) as http:
        puppet = Puppet(discord, http)
        await puppet.call("PUT", "applications/1/commands", json=COMMANDS)
        yield puppet


@pytest.fixture
async def url(room, puppet, tmp_path):
    keeper = Keeper(room.discord, tmp_path)
    keeper.status = Status.RUNNING
    async with TestServer(Server(room, keeper, Entrants(room)).app) as server:
        yield str(server.make_url("/"))
