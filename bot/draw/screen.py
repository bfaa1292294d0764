"""A message as plain data, so that it can be compared, checked and sent by any route."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, TypeAlias
from zlib import crc32

import discord

from bot.draw.layout import PaintJob, said

GREY = discord.ButtonStyle.secondary
BLUE = discord.ButtonStyle.primary
GREEN = discord.ButtonStyle.success
RED = discord.ButtonStyle.danger

BAIZE = 0x2E9E5B
GOLD = 0xE6B422
SLATE = 0x7F8691

MOST_ROWS = 5

_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value
_MENU = discord.ComponentType.select.value


@dataclass(frozen=True, slots=True)
class Button:
    id: str
    """The custom id, or for a link its address."""
    label: str = ""
    style: discord.ButtonStyle = GREY
    emoji: str | None = None
    enabled: bool = True
    emoji_as_text: str = ""
    """What to put before the label if Discord refuses the emoji."""


def link_button(url: str, label: str) -> Button:
    return Button(url, label, discord.ButtonStyle.link)


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: str
    emoji: str | None = None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    id: str
    placeholder: str
    choices: Sequence[Choice]


Row: TypeAlias = Sequence[Button] | Menu


def in_rows(buttons: Sequence[Button], width: int = 5) -> list[Row]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def with_buttons(rows: Sequence[Row], buttons: Sequence[Button]) -> list[Row]:
    """These rows, and more buttons: in a new row, or else as many as fit in the last."""
    rows = [row for row in rows if row]
    last = rows[-1] if len(rows) == MOST_ROWS else None
    return [*rows[:-1], [*last, *buttons][:5]] if isinstance(last, Sequence) else [*rows, buttons]


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes
    alt_text: str = ""
    """What a picture shows, for a screen reader."""
    is_uploaded: bool = False
    """True if the message that is being edited has this file already."""


@dataclass(frozen=True, slots=True)
class Illustration:
    """A picture that, with its caption, replaces a screen's content and lines if it can be sent."""

    job: PaintJob
    caption: Sequence[str]
    alt_text: str


@dataclass(frozen=True, slots=True)
class Pings:
    """Whom a new message notifies, of those that it mentions."""

    users: Sequence[int] = ()
    roles: Sequence[int] = ()
    is_silent: bool = False
    """If so it notifies nobody, not even the reader of a DM."""


NOBODY, SILENCE = Pings(), Pings(is_silent=True)


@dataclass(frozen=True, slots=True)
class Screen:
    """With no title and no lines, there is no embed. Empty rows are left out."""

    title: str = ""
    lines: Sequence[str] = ()
    rows: Sequence[Row] = ()
    content: str = ""
    """Text above the embed. Emoji are drawn large here, if there is nothing else."""
    footer: str = ""
    colour: int = BAIZE
    file: Attachment | None = None
    download: Attachment | None = None
    """A second file, which is never drawn in the embed."""
    illustration: Illustration | None = None
    is_painted: bool = False
    """True if `file` is its illustration. An upload that is slow then gives way to text."""

    def with_lines(self, *, before: Sequence[str] = (), after: Sequence[str] = ()) -> "Screen":
        """This screen with more lines, which are shown with its picture or without."""
        shown = self.illustration
        return replace(
            self,
            lines=[*before, *self.lines, *after],
            illustration=shown and replace(shown, caption=[*before, *shown.caption, *after]),
        )

    def with_text(self, lines: Sequence[str], caption: Sequence[str] = ()) -> "Screen":
        """This screen with other lines, and another caption for its picture."""
        shown = self.illustration
        return replace(self, lines=lines, illustration=shown and replace(shown, caption=caption))

    def with_image(self, image: bytes) -> "Screen":
        """This screen as it is sent once its illustration has been painted."""
        assert self.illustration, "only an illustration is painted"
        file = Attachment(f"table-{crc32(image):08x}.png", image, self.illustration.alt_text)
        lines = self.illustration.caption
        return replace(self, lines=lines, content="", file=file, is_painted=True)

    def said(self, say: Callable[[str], str]) -> "Screen":
        """This screen with all its words in one reader's voice."""
        file = self.file and replace(self.file, alt_text=say(self.file.alt_text))
        return Screen(
            say(self.title),
            [say(line) for line in self.lines],
            [_said(row, say) for row in self.rows],
            say(self.content),
            say(self.footer),
            self.colour,
            file,
            self.download,
            self.illustration and _said_illustration(self.illustration, say),
        )

    def without_emoji(self) -> "Screen":
        """This screen with no emoji on any control."""
        rows = [_without_emoji(row) for row in self.rows]
        return self if rows == list(self.rows) else replace(self, rows=rows)

    def has_text_of(self, message: discord.Message) -> bool:
        """Whether a message says the same, but for the spaces that Discord trims."""
        embed = message.embeds[0] if message.embeds else discord.Embed()
        theirs = message.content, embed.description or "", embed.footer.text or ""
        ours = self.content, *self.lines, self.footer
        return " ".join(theirs).split() == " ".join(ours).split()

    def as_edit(self) -> dict[str, Any]:
        """Arguments for any of discord.py's ways to edit a message."""
        # Discord keeps a message's files unless it is given a list to replace them with.
        is_kept = self.file and self.file.is_uploaded
        return self._text_and_controls() | ({} if is_kept else {"attachments": self._files()})

    def as_new(self, pings: Pings | Sequence[int] = NOBODY) -> dict[str, Any]:
        """Arguments for any of its ways to send one. Bare ids are those of users to notify."""
        arguments, pings = (
            self._text_and_controls(),
            pings if isinstance(pings, Pings) else Pings(pings),
        )
        if files := self._files():
            arguments["files"] = files
        if pings.is_silent:
            arguments["silent"] = True
        if pings.users or pings.roles:
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=list(map(discord.Object, pings.users)),
                roles=list(map(discord.Object, pings.roles)),
            )
        return arguments

    def _text_and_controls(self) -> dict[str, Any]:
        return {"content": self.content or None, "embeds": self._embeds(), "view": _View(self.rows)}

    def _files(self) -> list[discord.File]:
        return [
            discord.File(BytesIO(each.data), each.name, description=each.alt_text[:1024] or None)
            for each in (self.file, self.download)
            if each
        ]

    def _embeds(self) -> list[discord.Embed]:
        if not self.title and not self.lines:
            return []
        embed = discord.Embed(
            title=self.title or None, description="\n".join(self.lines), colour=self.colour
        )
        if self.footer:
            embed.set_footer(text=self.footer)
        if self.file and self.file.name.endswith(".png"):
            embed.set_image(url=f"attachment://{self.file.name}")
        return [embed]


class _View(discord.ui.View):
    """Serialises rows for Discord. discord.py's own items take longer than all the drawing."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # discord.py stores a view, and keeps its ids for ever, unless it has been stopped.
        # Clicks are routed by their ids instead, which also works after a restart.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        rows = ([_select(r)] if isinstance(r, Menu) else list(map(_button, r)) for r in self._rows)
        return [{"type": _ROW, "components": controls} for controls in rows if controls]


def _said(row: Row, say: Callable[[str], str]) -> Row:
    if isinstance(row, Menu):
        choices = [
            Choice(c.value, say(c.label), c.emoji, c.note and say(c.note)) for c in row.choices
        ]
        return Menu(row.id, say(row.placeholder), choices)
    return [
        Button(b.id, say(b.label), b.style, b.emoji, b.enabled, say(b.emoji_as_text)) for b in row
    ]


def _said_illustration(shown: Illustration, say: Callable[[str], str]) -> Illustration:
    return Illustration(said(shown.job, say), list(map(say, shown.caption)), say(shown.alt_text))


def _without_emoji(row: Row) -> Row:
    if isinstance(row, Menu):
        choices = [replace(choice, emoji=None) for choice in row.choices]
        return replace(row, choices=choices) if any(c.emoji for c in row.choices) else row
    buttons = [
        replace(b, label=f"{b.emoji_as_text} {b.label}".strip() or "?", emoji=None) for b in row
    ]
    return buttons if any(button.emoji for button in row) else row


def _button(button: Button) -> dict[str, Any]:
    key = "url" if button.style is discord.ButtonStyle.link else "custom_id"
    spelt = {"type": _BUTTON, "style": button.style.value, "disabled": not button.enabled}
    return spelt | {key: button.id} | _caption(button.label, button.emoji)


def _select(menu: Menu) -> dict[str, Any]:
    options = [
        {"value": each.value}
        | _caption(each.label[:100], each.emoji)
        | ({"description": each.note[:100]} if each.note else {})
        for each in menu.choices
    ]
    counts = {"min_values": 1, "max_values": 1}
    spelt = {"type": _MENU, "custom_id": menu.id, "placeholder": menu.placeholder}
    return spelt | counts | {"options": options}


def _caption(label: str, emoji: str | None) -> dict[str, Any]:
    caption: dict[str, Any] = {"label": label} if label else {}
    if emoji:
        caption["emoji"] = discord.PartialEmoji.from_str(emoji).to_dict()
    return caption
