"""Places that the bot is not in, the installs that reach them, and the limits on a token."""

import discord as dpy
import pytest
from discord import app_commands

from bot.demo.standin.installs import NotOffered

COMMANDS = [
    {"name": "anywhere", "contexts": [0, 1, 2], "integration_types": [0, 1]},
    {"name": "guilds", "contexts": [0], "integration_types": [0, 1]},
    {"name": "old", "dm_permission": False},
    {"name": "invited", "integration_types": [0]},
]
OUTSIDE = ["group", "friends", "elsewhere"]


@pytest.fixture
def bob(discord):
    return discord.user("Bob", has_installed=False)


@pytest.fixture
async def places(discord, http, channel, ann, bob):
    discord.options.user_install = True
    await http.put("applications/1/commands", json=COMMANDS)
    return {
        "guild": channel,
        "dm": discord.dm_channel(ann),
        "group": discord.group(ann, bob),
        "friends": discord.friends_dm(ann, bob),
        "elsewhere": discord.channel(discord.guild(has_bot=False)),
    }


async def answer(http, interaction, **data):
    path = f"interactions/{interaction.id}/{interaction.token}/callback"
    response = await http.post(path, json={"type": 4, "data": {"content": "x", **data}})
    assert response.ok, await response.text()
    return interaction.response


def follow_up(http, interaction):
    return http.post(f"webhooks/1/{interaction.token}", json={"content": "x"})


@pytest.mark.parametrize(
    ("place", "context", "kind", "by_guild", "permissions"),
    [
        ("guild", 0, "text", True, {"read_messages", "send_messages"}),
        ("dm", 1, "private", True, {"mention_everyone", "external_emojis"}),
        ("group", 2, "group", False, {"mention_everyone"}),
        ("friends", 2, "private", False, {"mention_everyone"}),
        ("elsewhere", 0, "text", False, set()),
    ],
)
async def test_an_interaction_says_where_it_is(
    discord, places, client, ann, bob, place, context, kind, by_guild, permissions
):
    tree, seen = app_commands.CommandTree(client), []

    @tree.command()
    async def deal(interaction, rival: dpy.User):
        seen.append(interaction)
        await interaction.response.send_message(f"{rival.display_name} {type(rival).__name__}")

    await tree.sync()
    command = await discord.slash(ann, places[place], "deal", rival=bob).answered()
    [interaction] = seen
    metadata = (await interaction.original_response()).interaction_metadata
    telling = {"read_messages", "send_messages", "mention_everyone", "external_emojis"}

    assert interaction.context.to_array() == [context]
    assert (interaction.channel.type.name, interaction.user.id) == (kind, ann.id)
    assert {name for name, is_on in interaction.app_permissions if is_on} & telling == permissions
    assert command.response.text == ("Bob Member" if context == 0 else "Bob User")
    guild_install = {0: interaction.guild_id or 0} if by_guild else {}
    for owned in (interaction, metadata):
        assert owned._integration_owners == {**guild_install, 1: ann.id}


@pytest.mark.parametrize("place", OUTSIDE)
async def test_outside_only_a_token_works(discord, places, client, http, ann, place):
    heard = []

    @client.event
    async def on_socket_event_type(name):
        heard.append(name)

    command = discord.slash(ann, places[place], "anywhere")
    message = await answer(http, command)
    original = f"webhooks/1/{command.token}/messages/@original"
    assert (await http.patch(original, json={"content": "y"})).ok
    discord.react(ann, message)
    home = f"channels/{message.channel.id}"
    asked = [
        ("GET", home),
        ("POST", f"{home}/messages"),
        ("PATCH", f"{home}/messages/{message.id}"),
    ]
    if guild := message.channel.guild:
        asked.append(("GET", f"guilds/{guild.id}/members/{ann.id}"))
    for method, path in asked:
        assert (await http.request(method, path, json={"content": "z"})).status == 403
    assert (await http.delete(original)).ok
    for shard in (0, 1):
        discord.guild(shard=shard)
    await discord.until(lambda: heard.count("GUILD_CREATE") == 2)

    assert discord.refused == [(method, f"/{path}", 50001) for method, path in asked]
    assert heard == ["INTERACTION_CREATE", "GUILD_CREATE", "GUILD_CREATE"]
    assert (message.text, len(client.guilds)) == ("y", 3)


async def test_the_bot_edits_a_reply_in_its_own_dm(discord, places, http, ann):
    reply = await answer(http, discord.slash(ann, places["dm"], "anywhere"))
    await http.patch(f"channels/{reply.channel.id}/messages/{reply.id}", json={"content": "y"})
    assert [message.text for message in ann.dms] == ["y"]


async def test_a_dm_needs_a_shared_guild(discord, places, http):
    stranger = discord.user("Cy", guilds=[places["elsewhere"].guild])
    dm = discord.dm_channel(stranger)
    await http.post(f"channels/{dm.id}/messages", json={"content": "x"})
    assert [each.code for each in discord.refused] == [50278]
    command = discord.slash(stranger, dm, "anywhere")
    assert command.payload["authorizing_integration_owners"] == {"1": str(stranger.id)}
    assert not discord.offers(stranger, dm, "invited")


async def test_a_sync_needs_its_installs_switched_on(discord, http):
    for is_on, kinds, status in ((False, ["0"], 400), (True, ["0", "1"], 200)):
        discord.options.user_install = is_on
        application = await (await http.get("oauth2/applications/@me")).json()
        assert list(application["integration_types_config"]) == kinds
        assert (await http.put("applications/1/commands", json=COMMANDS)).status == status
    assert discord.refused == [("PUT", "/applications/1/commands", 50035)]


async def test_where_each_command_is_offered(discord, places, ann, bob):
    def offered(user, command):
        return {name for name, place in places.items() if discord.offers(user, place, command)}

    assert offered(ann, "anywhere") == set(places)
    assert offered(ann, "guilds") == offered(ann, "old") == {"guild", "elsewhere"}
    assert offered(ann, "invited") == {"guild", "dm"}
    assert offered(bob, "anywhere") == {"guild"}
    with pytest.raises(NotOffered, match=r"contexts are \[0\], and this is 2"):
        discord.make_slash(ann, places["group"], "guilds")


async def test_anyone_there_clicks_on_the_installers_authority(discord, places, http, ann, bob):
    table = await answer(http, discord.slash(ann, places["group"], "anywhere"))
    reply = await answer(http, discord.click(bob, table, custom_id="a"))
    click = discord.click(bob, reply, custom_id="a")

    assert click.payload["authorizing_integration_owners"] == {"1": str(ann.id)}
    metadata = click.payload["message"]["interaction_metadata"]
    assert metadata["interacted_message_id"] == str(table.id)
    with pytest.raises(LookupError, match="cannot see"):
        discord.click(discord.user("Cy"), table, custom_id="a")


async def test_use_external_apps_matters_only_without_the_bot(discord, places, http, ann):
    cy = discord.user("Cy", lacks=["use_external_apps"])
    replies = [
        await answer(http, discord.slash(user, places[place], "anywhere"))
        for user, place in ((cy, "elsewhere"), (cy, "guild"), (ann, "elsewhere"))
    ]
    assert [reply.ephemeral for reply in replies] == [True, False, False]


@pytest.mark.parametrize(("place", "errors"), [("group", [40094]), ("guild", []), ("dm", [])])
async def test_a_user_install_gets_five_follow_ups(discord, places, http, ann, place, errors):
    discord.options.limits = False
    await answer(http, command := discord.slash(ann, places[place], "anywhere"))
    for _ in range(6):
        await follow_up(http, command)
    assert (command.errors, len(command.replies)) == (errors, 7 - len(errors))


async def test_each_token_has_a_rate_and_a_lifetime(discord, places, http, channel, ann):
    first, second = (discord.slash(ann, channel, "anywhere") for _ in range(2))
    await answer(http, first)
    await answer(http, second)
    sent = [await follow_up(http, first) for _ in range(6)]
    assert [each.headers["X-RateLimit-Remaining"] for each in sent] == list("432100")
    assert (sent[-1].status, (await follow_up(http, second)).status) == (429, 200)

    discord.options.token_seconds = 0
    assert (await follow_up(http, second)).status == 401
    assert [each.code for each in discord.refused] == [50027]
