"""Messages: what each shows now, what it has shown, and to whom."""

import re
import time
from dataclasses import dataclass, field, replace
from functools import cached_property

from .entities import Channel, User
from .ids import ms_of, new_id, timestamp

EPHEMERAL = 1 << 6
LOADING = 1 << 7
BUTTON = 2
STRING_MENU = 3
ORDINARY, COMMAND_RESPONSE = 0, 20


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes = field(repr=False)
    url: str
    id: int = field(default_factory=new_id)

    def payload(self):
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.data),
            "url": self.url,
            "proxy_url": self.url,
        }


@dataclass(frozen=True, slots=True)
class Control:
    """A button or a menu. A menu's label is its placeholder; its options map value to label."""

    is_menu: bool
    label: str
    custom_id: str | None
    disabled: bool
    options: dict
    raw: dict = field(repr=False)

    @classmethod
    def parse(cls, raw):
        return cls(
            is_menu=raw["type"] != BUTTON,
            label=raw.get("label") or raw.get("placeholder") or "",
            custom_id=raw.get("custom_id"),
            disabled=raw.get("disabled", False),
            options={option["value"]: option["label"] for option in raw.get("options", ())},
            raw=raw,
        )


def embed_texts(embed):
    """The pieces of an embed that are read as text, from top to bottom."""
    pieces = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    for entry in embed.get("fields", ()):
        pieces += entry["name"], entry["value"]
    pieces.append(embed.get("footer", {}).get("text"))
    return [piece for piece in pieces if piece]


@dataclass(frozen=True)
class Version:
    """What a message showed from the moment `at`, on the clock of `time.monotonic`."""

    message: "Message" = field(repr=False)
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    files: tuple = ()
    allowed_mentions: dict | None = None
    loading: bool = False
    at: float = field(default_factory=time.monotonic)

    @cached_property
    def text(self):
        """The content and the embeds, as lines of plain text."""
        pieces = [piece for embed in self.embeds for piece in embed_texts(embed)]
        return "\n".join([self.content, *pieces] if self.content else pieces)

    @cached_property
    def controls(self):
        return [Control.parse(raw) for row in self.components for raw in row["components"]]

    @property
    def pinged(self):
        """The ids of the users whom the content mentions and is allowed to notify."""
        named = {int(found) for found in re.findall(r"<@!?(\d+)>", self.content)}
        allowed = self.allowed_mentions
        if allowed is None or "users" in allowed.get("parse", ()):
            return named
        return named & {int(user_id) for user_id in allowed.get("users", ())}

    def edited(self, body, uploads):
        """The version that a request's body leads to. Fields that it leaves out are kept."""
        files = self.files
        if "attachments" in body:
            kept = {int(attachment["id"]) for attachment in body["attachments"] or ()}
            files = tuple(file for file in files if file.id in kept)
        return replace(
            self,
            content=body.get("content", self.content) or "",
            embeds=body.get("embeds", self.embeds) or [],
            components=body.get("components", self.components) or [],
            files=(*files, *uploads),
            allowed_mentions=body.get("allowed_mentions"),
            loading=False,
            at=time.monotonic(),
        )


@dataclass(eq=False, repr=False)
class Message:
    """One object for the life of a message: `current` follows its edits."""

    channel: Channel
    author: User
    # The one user who can see an ephemeral message.
    only_for: User | None = None
    # The fields that mark a message as made through an interaction.
    origin: dict = field(default_factory=dict)
    id: int = field(default_factory=new_id)
    current: Version | None = None
    versions: list = field(default_factory=list)
    edited_ms: int | None = None
    deleted: bool = False
    # Each emoji, with the users who have it on.
    reactions: dict = field(default_factory=dict)

    def __repr__(self):
        audience = f" for {self.only_for}" if self.ephemeral else ""
        labels = [f"({each.label})" if each.disabled else each.label for each in self.controls]
        return f"<Message {self.id} in {self.channel}{audience}: {self.text!r} {labels}>"

    @property
    def text(self):
        return self.current.text

    @property
    def controls(self):
        return self.current.controls

    @property
    def ephemeral(self):
        return self.only_for is not None

    @property
    def viewer(self):
        """The one user who can see this, or None if it is public."""
        return self.only_for or self.channel.recipient

    def is_visible_to(self, user):
        return self.viewer in (None, user)

    def button(self, label):
        """The enabled button with this label, else the first whose label holds it, else None."""
        buttons = [
            each
            for each in self.controls
            if label in each.label and each.custom_id and not (each.is_menu or each.disabled)
        ]
        return min(buttons, key=lambda each: each.label != label, default=None)

    def payload(self):
        shown = self.current
        return {
            "id": str(self.id),
            **self.channel.location(),
            "type": ORDINARY,
            "author": self.author.payload(),
            "content": shown.content,
            "embeds": shown.embeds,
            "components": shown.components,
            "attachments": [file.payload() for file in shown.files],
            "timestamp": timestamp(ms_of(self.id)),
            "edited_timestamp": self.edited_ms and timestamp(self.edited_ms),
            "flags": EPHEMERAL * self.ephemeral | LOADING * shown.loading,
            "mentions": [],
            "mention_roles": [],
            **self.origin,
        }
