"""Routes about the bot itself: its login, commands and emoji, and the users it meets."""

import base64
import re

from bot.demo.standin.entities import USER_COMMAND, User
from bot.demo.standin.errors import Code, refusal
from bot.demo.standin.ids import new_id
from bot.demo.standin.installs import switched_on
from bot.demo.standin.payload import Payload
from bot.demo.standin.routes.route import Call, Route
from bot.demo.standin.sizes import check_length
from bot.demo.standin.world import Emoji

MAX_EMOJI_BYTES = 256 * 1024


def get_self(call: Call) -> Payload:
    return call.world.bot.payload()


def get_user(call: Call) -> Payload:
    return _user(call, call.path["user"]).payload()


def open_dm(call: Call) -> Payload:
    return call.world.dm_channel(_user(call, call.body["recipient_id"])).payload()


def get_application(call: Call) -> Payload:
    bot = call.world.bot
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": bot.payload(),
        "verify_key": "",
        "flags": 0,
        "interactions_endpoint_url": call.world.options.interactions_url,
        "integration_types_config": {str(kind): {} for kind in switched_on(call.world.options)},
    }


def get_gateway(call: Call) -> Payload:
    return {
        "url": call.world.gateway.url,
        "shards": call.world.options.shards,
        "session_start_limit": {
            "total": 1000,
            "remaining": call.world.options.identifies_left - call.world.gateway.identifies,
            "reset_after": round(call.world.options.identifies_reset_seconds * 1000),
            "max_concurrency": call.world.options.max_concurrency,
        },
    }


def get_commands(call: Call) -> list[Payload]:
    return list(call.world.commands.values())


def put_commands(call: Call) -> list[Payload]:
    """Replace the commands. One that keeps its name keeps its id."""
    world = call.world
    check_length("commands", call.body, 100)
    allowed = switched_on(world.options)
    for command in call.body:
        if command.get("type") == USER_COMMAND:
            for name in (command["name"], *command.get("name_localizations", {}).values()):
                check_length("name of a user command", name, 32, least=1)
            check_length("description of a user command", command.get("description"), 0)
        if not set(command.get("integration_types") or ()) <= set(allowed):
            detail = f"the integration_types of {command['name']} are not among {allowed}"
            raise refusal(Code.INVALID_FORM_BODY, detail)
    old_ids = {name: command["id"] for name, command in world.commands.items()}
    world.commands = {
        command["name"]: {
            "description": "",
            **_as_stored(command),
            "integration_types": command.get("integration_types") or allowed,
            "id": old_ids.get(command["name"]) or str(new_id()),
            "application_id": str(world.bot.id),
            "version": str(new_id()),
        }
        for command in call.body
    }
    return get_commands(call)


def get_emojis(call: Call) -> Payload:
    return {"items": [emoji.payload() for emoji in call.world.emojis.values()]}


def create_emoji(call: Call) -> Payload:
    name = call.body["name"]
    if not re.fullmatch(r"\w{2,32}", name, re.ASCII) or name in call.world.emojis:
        raise refusal(Code.INVALID_FORM_BODY, f"the emoji name {name!r} is malformed or taken")
    image = base64.b64decode(call.body["image"].partition(",")[2])
    check_length("emoji image", image, MAX_EMOJI_BYTES, least=1)
    call.world.emojis[name] = Emoji(name, image)
    return call.world.emojis[name].payload()


def delete_emoji(call: Call) -> None:
    names = {str(emoji.id): name for name, emoji in call.world.emojis.items()}
    if call.path["emoji"] not in names:
        raise refusal(Code.UNKNOWN_EMOJI)
    del call.world.emojis[names[call.path["emoji"]]]


def _user(call: Call, user_id: str) -> User:
    if user := call.world.users.get(int(user_id)):
        return user
    raise refusal(Code.UNKNOWN_USER)


def _as_stored(entry: Payload) -> Payload:
    """A checked command or option. Discord gives back neither `required: false` nor empty lists."""
    check_length(f"description of {entry['name']}", entry.get("description"), 100)
    check_length(f"options of {entry['name']}", entry.get("options"), 25)
    check_length(f"choices of {entry['name']}", entry.get("choices"), 25)
    stored = {**entry, "options": [_as_stored(option) for option in entry.get("options", ())]}
    if stored.get("default_member_permissions") is not None:
        stored["default_member_permissions"] = str(stored["default_member_permissions"])
    return {
        key: value
        for key, value in stored.items()
        if value or key not in ("required", "options", "choices")
    }


ROUTES = (
    Route("GET", "/users/@me", get_self),
    Route("POST", "/users/@me/channels", open_dm),
    Route("GET", "/users/{user}", get_user),
    Route("GET", "/oauth2/applications/@me", get_application),
    Route("GET", "/gateway/bot", get_gateway),
    Route("GET", "/applications/{app}/commands", get_commands),
    Route("PUT", "/applications/{app}/commands", put_commands),
    Route("GET", "/applications/{app}/emojis", get_emojis),
    Route("POST", "/applications/{app}/emojis", create_emoji),
    Route("DELETE", "/applications/{app}/emojis/{emoji}", delete_emoji),
)
