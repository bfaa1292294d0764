"""A language in which every letter is an ø, so that any English left on a screen stands out."""

import re
from dataclasses import fields, is_dataclass
from functools import cache

from bot.cli.templates import all_templates
from bot.draw.language import Language
from bot.draw.screen import Menu
from games.cards import Card, Suit

_NO_WORDS = re.compile(r"<[^>]*>|https://\S+|`/[a-z-]+`|/(?=[a-z])\w+|\b[OU]\b")


@cache
def _known():
    return {(each.context, each.english) for each in all_templates()}


class Pseudo(Language):
    """Like a real one, it knows only the templates that a translator would have been given."""

    code = "pseudo"

    def template(self, context, one, many, number):
        english = super().template(context, one, many, number)
        if (context, one) not in _known():
            return english
        return re.sub(r"({[\w ]+})|[A-Za-z]", lambda found: found[1] or "ø", english)

    def listed(self, items):
        return " ø ".join(items)


def texts_in(part):
    """All the words in a picture, or in any part of one."""
    if isinstance(part, str):
        return [] if isinstance(part, Suit) else [part]
    if is_dataclass(part) and not isinstance(part, Card):
        part = tuple(getattr(part, field.name) for field in fields(part))
    return [text for each in part for text in texts_in(each)] if isinstance(part, tuple) else []


def texts_of(screen):
    texts = [screen.title, *screen.lines, screen.content, screen.footer]
    if shown := screen.illustration:
        texts += [*shown.caption, *texts_in(shown.job.picture)]
    for row in screen.rows:
        if isinstance(row, Menu):
            texts += [row.placeholder, *(t for c in row.choices for t in (c.label, c.note or ""))]
        else:
            texts += [button.label for button in row]
    return texts


def english_in(texts, names):
    """Each text that holds a word which is not one of these names."""
    return {
        text for text in texts if set(re.findall("[A-Za-z]+", _NO_WORDS.sub("", text))) - set(names)
    }
