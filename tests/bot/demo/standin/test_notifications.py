"""Whom a message notifies, and roles."""

import discord as dpy
import pytest
from discord import app_commands

SILENT, EPHEMERAL = 4096, 64


async def post(http, channel, content, **body):
    await http.post(f"channels/{channel.id}/messages", json={"content": content, **body})
    return channel.messages[-1]


async def test_a_mention_notifies_if_it_is_allowed(discord, http, channel, ann):
    discord.options.limits = False
    bob, cy = discord.user("Bob"), discord.user("Cy")
    players = discord.role(channel.guild, "Players", bob)
    staff = discord.role(channel.guild, "Staff", cy, mentionable=False)
    text = f"{ann.mention} {players.mention} {staff.mention}"

    async def notified(content=text, **body):
        return (await post(http, channel, content, **body)).notified

    assert await notified() == {ann, bob}
    assert await notified(flags=SILENT) == set()
    assert await notified(allowed_mentions={"parse": []}) == set()
    assert await notified(allowed_mentions={"users": [ann.id, bob.id]}) == {ann}
    assert await notified(allowed_mentions={"roles": [players.id, staff.id]}) == {bob}
    assert await notified("@everyone") == set()
    discord.faults.grant(channel, "mention_everyone")
    assert await notified(allowed_mentions={"parse": ["roles"]}) == {bob, cy}
    assert await notified("@everyone") == {ann, bob, cy}


async def test_a_dm_notifies_unless_silent_and_an_edit_never(discord, http, channel, ann):
    dm = discord.dm_channel(ann)
    assert (await post(http, dm, "x")).notified == {ann}
    silent = await post(http, dm, "x", flags=SILENT)
    assert (silent.notified, silent.payload()["flags"]) == (set(), SILENT)
    message = await post(http, channel, "x")
    await http.patch(f"channels/{channel.id}/messages/{message.id}", json={"content": ann.mention})
    assert (message.text, message.notified) == (ann.mention, set())


@pytest.mark.parametrize(("flags", "names"), [(0, {"Ann"}), (EPHEMERAL, set()), (SILENT, set())])
async def test_a_reply_parses_only_users_unless_told(discord, http, channel, ann, flags, names):
    role = discord.role(channel.guild, "Players", discord.user("Bob"))
    click = discord.click(ann, await post(http, channel, "x"), custom_id="a")
    reply = {"type": 4, "data": {"content": f"{ann.mention} {role.mention}", "flags": flags}}
    await http.post(f"interactions/{click.id}/{click.token}/callback", json=reply)
    assert {user.name for user in click.response.notified} == names


def test_a_group_notifies_all_but_the_author(discord, ann):
    bob = discord.user("Bob")
    assert discord.say(ann, discord.group(ann, bob), "x").notified == {bob}


async def test_a_role_is_an_option(discord, client, channel, ann):
    tree, players = app_commands.CommandTree(client), discord.role(channel.guild, "Players", ann)

    @tree.command()
    async def call(interaction, role: dpy.Role):
        is_held = role in interaction.user.roles
        await interaction.response.send_message(f"{role.name} {role.mentionable} {is_held}")

    await tree.sync()
    command = await discord.slash(ann, channel, "call", role=players).answered()
    assert command.response.text == "Players True True"
    with pytest.raises(LookupError, match="cannot be picked"):
        discord.slash(ann, discord.channel(), "call", role=players)
