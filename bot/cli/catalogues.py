"""Updates each translation's file from the English. Name a locale to create a new one."""

import sys
from datetime import UTC, datetime
from io import BytesIO

import discord
from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot import __version__
from bot.cli.templates import all_templates
from bot.draw.language import CATALOGUE, FOLDER, catalogues

WIDTH = 100


def english() -> Catalog:
    catalogue = Catalog()
    for each in all_templates():
        texts = (each.english, each.plural) if each.plural else each.english
        catalogue.add(texts, locations=[(each.file, 0)], context=each.context)
    return catalogue


def begun(code: str) -> Catalog:
    """An empty catalogue. Its first line is what the language calls itself."""
    locale = Locale.parse(code, sep="-")
    name = locale.display_name or code
    return Catalog(
        locale,
        header_comment=f"# {name[0].upper()}{name[1:]}",
        project="Parlour",
        version=__version__,
        msgid_bugs_address="none",
        revision_date=datetime.now(UTC),
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def updated(catalogue: Catalog, source: Catalog) -> bytes:
    """The file's new text. A translation whose English has changed is kept, and marked fuzzy."""
    catalogue.update(source, update_creation_date=False)
    file = BytesIO()
    write_po(file, catalogue, WIDTH, ignore_obsolete=True, include_lineno=False)
    return file.getvalue()


def main(new_codes: list[str]) -> None:
    known = {code for each in discord.Locale for code in (each.value, each.value.split("-")[0])}
    if not known.issuperset(new_codes):
        sys.exit(f"Name one of Discord's locales: {' '.join(sorted(known))}")
    source = english()
    for code in dict.fromkeys([*catalogues(), *new_codes]):
        path = FOLDER / code / CATALOGUE
        catalogue = read_po(BytesIO(path.read_bytes())) if path.exists() else begun(code)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(updated(catalogue, source))
        left = sum(
            1 for each in catalogue if each.id and (each.fuzzy or not any(each.string or ()))
        )
        print(f"{path}: {left} of {len(catalogue)} left to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
