"""A message as one person's phone draws it. Ids are strings, being too large for JavaScript."""

from io import BytesIO
from urllib.parse import quote

from PIL import Image, UnidentifiedImageError

from bot.demo import markdown
from bot.demo.room import Person
from bot.demo.standin.entities import CONTEXT_MENU_RESPONSE, Message
from bot.demo.standin.ids import ms_of
from bot.demo.standin.payload import Payload
from bot.demo.standin.versions import File

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


def shown_message(message: Message, person: Person) -> Payload:
    version = message.current
    files = {f"attachment://{file.name}": _file(file, person) for file in version.files}
    embeds = [_embed(embed, files) for embed in version.embeds]
    embedded = [embed[place] for embed in embeds for place in ("image", "thumbnail")]
    return {
        "id": str(message.id),
        "channel": str(message.channel.id),
        "author": str(message.author.id),
        "sentAt": ms_of(message.id),
        "command": _command(message),
        "isPrivate": message.ephemeral,
        "isLoading": version.loading,
        "isSilent": message.silent,
        "pingsMe": _pings(message, person),
        "content": markdown.parse(version.content),
        "embeds": embeds,
        "files": [file for file in files.values() if file not in embedded],
        "rows": [[_control(each) for each in row["components"]] for row in version.components],
        "reactions": shown_reactions(message, person),
    }


def shown_reactions(message: Message, person: Person) -> list[Payload]:
    return [
        {
            "key": key,
            "emoji": _emoji(dict(zip(("name", "id"), key.split(":"), strict=False))),
            "count": len(users),
            "isMine": person.user in users,
        }
        for key, users in message.reactions.items()
        if users
    ]


def _pings(message: Message, person: Person) -> bool:
    """Whether it mentions them, by name or by role. Outside a server, any message notifies."""
    is_called = message.channel.guild is not None and person.user in message.notified
    return is_called or person.user.id in message.current.pinged


def _command(message: Message) -> Payload | None:
    """Who used which command, if the message answers one."""
    origin = message.origin.get("interaction_metadata", {})
    if "name" not in origin:
        return None
    slash = "" if message.origin["type"] == CONTEXT_MENU_RESPONSE else "/"
    return {"user": origin["user"]["id"], "name": origin["name"], "prefix": slash}


def _file(file: File, person: Person) -> Payload:
    person.files_sent[file.id] = file
    return {
        "name": file.name,
        "url": f"/files/{person.address}/{file.id}/{quote(file.name, safe='')}",
        "size": len(file.data),
        "alt": file.description or file.name,
        "isPicture": file.name.lower().endswith(PICTURES),
        **_dimensions(file),
    }


def _dimensions(file: File) -> Payload:
    """Discord's clients know these beforehand, and keep a picture's place while it loads."""
    try:
        width, height = Image.open(BytesIO(file.data)).size
    except UnidentifiedImageError:
        return {}
    return {"width": width, "height": height}


def _embed(embed: Payload, files: dict[str, Payload]) -> Payload:
    """A picture is shown only if it is attached, so that the page fetches nothing from outside."""
    return {
        "colour": f"#{embed['color']:06x}" if "color" in embed else None,
        "author": embed.get("author", {}).get("name"),
        "title": markdown.parse(embed.get("title", "")),
        "description": markdown.parse(embed.get("description", "")),
        "fields": [
            {"name": markdown.parse(field["name"]), "value": markdown.parse(field["value"])}
            for field in embed.get("fields", ())
        ],
        "image": files.get(embed.get("image", {}).get("url")),
        "thumbnail": files.get(embed.get("thumbnail", {}).get("url")),
        "footer": embed.get("footer", {}).get("text"),
    }


def _control(control: Payload) -> Payload:
    return {
        "id": control.get("custom_id"),
        "label": control.get("label") or control.get("placeholder"),
        "emoji": _emoji(control.get("emoji")),
        "style": control.get("style"),
        "isDisabled": control.get("disabled", False),
        "link": markdown.link(control["url"], []) if "url" in control else None,
        "options": [
            {**option, "emoji": _emoji(option.get("emoji"))}
            for option in control.get("options", ())
        ],
    }


def _emoji(emoji: Payload | None) -> markdown.Node | None:
    if emoji is None:
        return None
    if emoji.get("id"):
        return {"kind": "emoji", "name": emoji["name"], "id": str(emoji["id"])}
    return str(emoji["name"])
