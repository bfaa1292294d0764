"""Each translation is whole, is up to date, and fits Discord."""

import re
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.cli import catalogues as tool
from bot.cli import templates
from bot.draw.language import Translation, catalogues, own_name, spoken

MENDING = "Run `make translations`, and translate what it leaves."
every_language = pytest.mark.parametrize("code", catalogues())


@pytest.fixture(scope="module")
def english():
    return tool.english()


def read(code):
    return read_po(BytesIO(catalogues()[code].read_bytes()))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field is not None}


def faults(catalogue, english):
    keys = {(each.context, *forms(each.id)): each for each in catalogue if each.id}
    wanted = {(each.context, *forms(each.id)) for each in english if each.id}
    found = [("missing", key) for key in wanted - keys.keys()]
    found += [("stale", key) for key in keys.keys() - wanted]
    for key, message in keys.items():
        if message.fuzzy or not all(forms(message.string)):
            found.append(("not translated", key))
        elif any(blanks(form) != blanks(key[-1]) for form in forms(message.string)):
            found.append(("blanks differ", key))
        elif any(form.count(mark) % 2 for form in forms(message.string) for mark in ("**", "`")):
            found.append(("markup is left open", key))
    return found


def test_german_and_french_are_offered_by_their_own_names():
    assert {"Deutsch", "Français"} <= set(map(own_name, catalogues()))
    assert [spoken(locale) for locale in ("de", "fr", "en-GB", "tlh")] == ["de", "fr", "en", "en"]


@every_language
def test_a_translation_says_all_that_the_english_does_and_no_more(code, english):
    assert faults(read(code), english) == [], MENDING


def test_each_kind_of_fault_is_found(english):
    catalogue = read("de")
    catalogue.delete("Accept")
    catalogue.add("A rule as it once was.", "Eine alte Regel.")
    catalogue["Decline"].string = ""
    catalogue["Join"].flags.add("fuzzy")
    catalogue["Table {n}"].string = "Tisch {nummer}"
    catalogue["Start"].string = "**Los"
    assert sorted((fault, key[1]) for fault, key in faults(catalogue, english)) == [
        ("blanks differ", "Table {n}"),
        ("markup is left open", "Start"),
        ("missing", "Accept"),
        ("not translated", "Decline"),
        ("not translated", "Join"),
        ("stale", "A rule as it once was."),
    ]


def test_the_rules_pages_are_among_the_templates(english):
    assert "- The last trick is worth 1 point more." in english


@pytest.mark.slow
def test_a_game_that_is_not_listed_needs_no_translation(monkeypatch):
    monkeypatch.setattr(templates, "TRANSLATED_GAMES", templates.TRANSLATED_GAMES - {"spit"})
    files = {each.file for each in templates.all_templates()}
    assert [file for file in files if "spit" in file] == []
    assert {"games/rules/war.py", "bot/cogs/games/war.py", "docs/games/war.md"} <= files


@every_language
def test_commands_keep_within_discords_limits(code):
    for message in read(code):
        if message.context == "option name":
            assert re.fullmatch(r"[-\w]{1,32}", message.string)
            assert message.string == message.string.lower()
        elif message.context in ("command", "option", "choice"):
            assert len(message.string) <= 100, message.string


@every_language
def test_no_two_ranks_share_an_index(code):
    indices = [each.string for each in read(code) if "the letter on" in (each.context or "")]
    assert len(set(indices)) == len(indices) == 5
    assert all(re.fullmatch("[A-Z]", index) for index in indices)


def test_plurals_and_lists_follow_the_language():
    german, french = Translation("de"), Translation("fr")
    pile = None, "Pile: {n} card", "Pile: {n} cards"
    assert german.template(*pile, 0) == german.template(*pile, 2) != german.template(*pile, 1)
    assert french.template(*pile, 0) == french.template(*pile, 1) != french.template(*pile, 2)
    assert (german.listed("ABC"), french.listed("ABC")) == ("A, B und C", "A, B et C")


def test_what_a_translation_lacks_is_said_in_english():
    assert Translation("de").template(None, "Snap!", None, 1) == "Snap!"


@pytest.mark.slow
def test_a_new_language_is_one_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(tool, "FOLDER", tmp_path)
    monkeypatch.setattr(tool, "catalogues", dict)
    tool.main(["pl"])
    text = (tmp_path / "pl/messages.po").read_text(encoding="utf-8")
    assert text.startswith("# Polski\n")
    assert "nplurals=3" in text
    assert re.search(r"(\d+) of \1 left to translate", capsys.readouterr().out)
    with pytest.raises(SystemExit, match="Name one of Discord's locales"):
        tool.main(["klingon"])
