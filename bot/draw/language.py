"""The languages that Parlour speaks. Babel, and a catalogue, are loaded only when first needed."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from gettext import c2py
from pathlib import Path
from typing import TypeAlias

from db.values.matches import ENGLISH
from games import words

FOLDER = Path(__file__).parent.parent / "locale"
CATALOGUE = "messages.po"

_Templates: TypeAlias = dict[tuple[str | None, str], Sequence[str]]


class Language:
    """English. `Translation` overrides it for the other languages."""

    code = ENGLISH

    @property
    def decimal_point(self) -> str:
        return "."

    def template(self, context: str | None, one: str, many: str | None, number: int) -> str:
        return words.ENGLISH.template(context, one, many, number)

    def listed(self, items: Sequence[str]) -> str:
        return words.ENGLISH.listed(items)


class Translation(Language):
    """Whatever its catalogue lacks is said in English."""

    def __init__(self, code: str) -> None:
        self.code = code

    def template(self, context: str | None, one: str, many: str | None, number: int) -> str:
        templates, form_for = self._catalogue
        if forms := templates.get((context, one)):
            return forms[0 if many is None else min(form_for(number), len(forms) - 1)]
        return super().template(context, one, many, number)

    def listed(self, items: Sequence[str]) -> str:
        from babel.lists import format_list

        return format_list(list(items), locale=self.code.replace("-", "_"))

    @property
    def decimal_point(self) -> str:
        from babel.numbers import get_decimal_symbol

        return get_decimal_symbol(self.code.replace("-", "_"))

    @cached_property
    def _catalogue(self) -> tuple[_Templates, Callable[[int], int]]:
        from babel.messages.pofile import read_po

        with catalogues()[self.code].open("rb") as file:
            catalogue = read_po(file)
        templates: _Templates = {}
        for message in catalogue:
            english = message.id if isinstance(message.id, str) else message.id[0]
            forms = [message.string] if isinstance(message.string, str) else message.string
            if english and forms and all(forms) and not message.fuzzy:
                templates[message.context, english] = forms
        return templates, c2py(catalogue.plural_expr)


@cache
def catalogues() -> dict[str, Path]:
    """Each translation's file, by its folder's name: a locale of Discord's, or its first part."""
    return {file.parent.name: file for file in sorted(FOLDER.glob(f"*/{CATALOGUE}"))}


def spoken(locale: str) -> str:
    """The code of the language to use for a locale, such as "de" or "pt-BR"."""
    return next(
        (code for code in (locale, locale.partition("-")[0]) if code in catalogues()), ENGLISH
    )


@cache
def language(code: str) -> Language:
    return Translation(code) if code in catalogues() else Language()


def own_name(code: str) -> str:
    """What a language calls itself. It is read from the first line, so that nothing is loaded."""
    if code not in catalogues():
        return "English"
    with catalogues()[code].open(encoding="utf-8") as file:
        return file.readline().removeprefix("#").strip()
