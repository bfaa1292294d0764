"""A guild's scheduled events."""

from datetime import timedelta

import discord as dpy
import pytest

from bot.demo.standin.routes import scheduled_events

HOUR = timedelta(hours=1)


async def create(client, channel, hours_ahead=1):
    start = dpy.utils.utcnow() + hours_ahead * HOUR
    return await client.get_guild(channel.home.id).create_scheduled_event(
        name="Cards",
        start_time=start,
        end_time=start + HOUR,
        entity_type=dpy.EntityType.external,
        privacy_level=dpy.PrivacyLevel.guild_only,
        location="here",
    )


async def test_one_needs_the_permission_a_start_to_come_and_room(client, channel, monkeypatch):
    await client.wait_until_ready()
    with pytest.raises(dpy.Forbidden):
        await create(client, channel)
    channel.home.granted |= dpy.Permissions.create_events.flag
    with pytest.raises(dpy.HTTPException, match="scheduled_start_time"):
        await create(client, channel, -1)
    monkeypatch.setattr(scheduled_events, "MOST_UNFINISHED", 1)
    await create(client, channel)
    with pytest.raises(dpy.HTTPException, match="30038"):
        await create(client, channel)


async def test_one_starts_and_ends_by_itself_and_is_then_fixed(client, channel, monkeypatch):
    await client.wait_until_ready()
    channel.home.granted |= dpy.Permissions.create_events.flag
    event = await create(client, channel)
    with pytest.raises(dpy.HTTPException, match="status"):
        await client.http.edit_scheduled_event(event.guild_id, event.id, status=3)
    for time, statuses in ((event.start_time, [dpy.EventStatus.active]), (event.end_time, [])):
        monkeypatch.setattr(scheduled_events, "now_ms", lambda at=time: at.timestamp() * 1000)
        assert [each.status for each in await event.guild.fetch_scheduled_events()] == statuses
    with pytest.raises(dpy.HTTPException, match="180000"):
        await client.http.edit_scheduled_event(event.guild_id, event.id, name="Late")
