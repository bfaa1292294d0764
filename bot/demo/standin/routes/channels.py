"""Routes that act in a channel with the bot's own token, and so need its permissions."""

from discord import Permissions
from discord.flags import flag_value

from bot.demo.standin.entities import Channel, Message
from bot.demo.standin.errors import Code, refusal
from bot.demo.standin.ids import new_id
from bot.demo.standin.limits import REACTIONS, WRITES
from bot.demo.standin.payload import Payload
from bot.demo.standin.routes.route import Call, Route, check_reachable
from bot.demo.standin.sizes import check_length


def get_channel(call: Call) -> Payload:
    return _channel(call).payload()


def create_message(call: Call) -> Payload:
    """Post a message. A retry with an enforced nonce gets the first back, if it is there."""
    channel = _channel(call)
    if channel.recipient and channel.recipient.dm_refusal:
        raise refusal(channel.recipient.dm_refusal)
    if channel.recipient and not call.world.shares_a_guild(channel.recipient):
        raise refusal(Code.NO_MUTUAL_GUILDS)
    sending = Permissions.send_messages_in_threads if channel.parent else Permissions.send_messages
    _require(channel, sending)
    if call.body.get("embeds"):
        _require(channel, Permissions.embed_links)
    if call.uploads:
        _require(channel, Permissions.attach_files)
    nonce = call.body.get("nonce") if call.body.get("enforce_nonce") else None
    message = channel.by_nonce.get(nonce) if nonce else None
    if message and message.deleted:
        raise refusal(Code.UNKNOWN_MESSAGE)
    if message is None:
        message = call.world.post(Message(channel, call.world.bot), call.body, call.uploads)
    if nonce:
        channel.by_nonce[nonce] = message
    return message.payload()


def list_messages(call: Call) -> list[Payload]:
    """The first after an id, or else the latest, and either way with the newest first."""
    channel, limit = _channel(call), int(call.query.get("limit", 50))
    if not channel.allows(Permissions.read_message_history):
        return []
    if "after" in call.query:
        found = [each for each in channel.messages if each.id > int(call.query["after"])][:limit]
    else:
        found = channel.messages[-limit:]
    return [call.world.as_the_bot_reads(message) for message in reversed(found)]


def get_message(call: Call) -> Payload:
    message = _message(call)
    if not message.channel.allows(Permissions.read_message_history):
        raise refusal(Code.MISSING_ACCESS)
    return message.payload()


def edit_message(call: Call) -> Payload:
    message = _message(call)
    if message.author is not call.world.bot:
        raise refusal(Code.AUTHORED_BY_ANOTHER_USER)
    if call.uploads:
        _require(message.channel, Permissions.attach_files)
    call.limits.charge_age(message)
    return call.world.edit(message, call.body, call.uploads).payload()


def delete_message(call: Call) -> None:
    message = _message(call)
    if message.author is not call.world.bot:
        _require(message.channel, Permissions.manage_messages)
    call.world.delete(message)


def add_reaction(call: Call) -> None:
    message = _message(call)
    _require(message.channel, Permissions.add_reactions, Permissions.read_message_history)
    if message.channel.archived:
        raise refusal(Code.THREAD_ARCHIVED)
    call.world.set_reaction(call.world.bot, message, call.path["emoji"], on=True)


def remove_reaction(call: Call) -> None:
    call.world.set_reaction(call.world.bot, _message(call), call.path["emoji"], on=False)


def create_thread(call: Call) -> Payload:
    """Open a thread. One that starts from a message takes the message's id."""
    parent = _channel(call)
    if parent.parent or parent.recipient:
        raise refusal(Code.WRONG_CHANNEL_TYPE)
    _require(parent, Permissions.create_public_threads)
    check_length("thread name", call.body["name"], 100, least=1)
    thread_id = _message(call).id if "message" in call.path else new_id()
    if thread_id in call.world.channels:
        raise refusal(Code.THREAD_ALREADY_CREATED)
    thread = Channel(call.body["name"], parent.guild, parent, id=thread_id)
    return call.world.add_channel(thread).payload()


def edit_thread(call: Call) -> Payload:
    """Rename, archive or reopen a thread."""
    thread = _channel(call)
    if thread.parent is None:
        raise refusal(Code.MISSING_PERMISSIONS)
    if thread.locked:
        raise refusal(Code.THREAD_LOCKED)
    if call.body.get("locked"):
        _require(thread, Permissions.manage_threads)
    thread.name = call.body.get("name", thread.name)
    archived = call.body.get("archived", thread.archived)
    call.world.set_thread_state(thread, archived=archived, locked=call.body.get("locked", False))
    return thread.payload()


def delete_thread(call: Call) -> Payload:
    """Even a thread's maker needs Manage Threads."""
    thread = _channel(call)
    _require(thread, Permissions.manage_threads if thread.parent else Permissions.manage_channels)
    call.world.delete_channel(thread)
    return thread.payload()


def _channel(call: Call) -> Channel:
    channel = check_reachable(call.world.channels.get(int(call.path["channel"])))
    if not channel.allows(Permissions.view_channel):
        raise refusal(Code.MISSING_ACCESS)
    return channel


def _message(call: Call) -> Message:
    if message := _channel(call).live.get(int(call.path["message"])):
        return message
    raise refusal(Code.UNKNOWN_MESSAGE)


def _require(channel: Channel, *permissions: flag_value) -> None:
    if not all(channel.allows(permission) for permission in permissions):
        raise refusal(Code.MISSING_PERMISSIONS)


CHANNEL = "/channels/{channel}"
MESSAGE = CHANNEL + "/messages/{message}"

ROUTES = (
    Route("GET", CHANNEL, get_channel),
    Route("PATCH", CHANNEL, edit_thread),
    Route("DELETE", CHANNEL, delete_thread),
    Route("GET", CHANNEL + "/messages", list_messages),
    Route("POST", CHANNEL + "/messages", create_message, WRITES),
    Route("POST", CHANNEL + "/threads", create_thread),
    Route("GET", MESSAGE, get_message),
    Route("PATCH", MESSAGE, edit_message, WRITES),
    Route("DELETE", MESSAGE, delete_message, WRITES),
    Route("POST", MESSAGE + "/threads", create_thread),
    Route("PUT", MESSAGE + "/reactions/{emoji}/@me", add_reaction, REACTIONS),
    Route("DELETE", MESSAGE + "/reactions/{emoji}/@me", remove_reaction, REACTIONS),
)
