"""The rules pages teach a table's own variant, explain their terms, and fit a phone."""

import re
from typing import Literal, get_args, get_origin

import pytest

from bot import ids
from bot.cogs.club.rules import rules_screen
from bot.draw import pages
from bot.draw.faces import Faces
from bot.draw.language import catalogues, language
from bot.draw.pages import game_page
from bot.draw.voice import Voice
from db.values.matches import Pack
from games.catalogue import game_named
from tests.support.drawn import COGS, EMOJI
from tests.support.limits import check_limits
from tests.support.phone import wrapped
from tests.support.play import presets

every_preset = pytest.mark.parametrize(("name", "preset"), presets())

MOST_LINES, MOST_TRANSLATED_LINES = 26, 32
PRESET_NAMES = {
    "house": "house",
    "classic": "classic|rubicon",
    "cent": "au cent",
    "soft": "soft",
    "sharp": "sharp",
    "sixty-six": "sixty-six",
    "stacks": "stacks",
    "piles": "four piles|four face-down piles",
    "strohmandeln": "strohmandeln",
    "standard": "standard",
    "oklahoma": "oklahoma",
    "action": "action",
}
ONLY_WITH = {
    ("length", "short"): "short match",
    ("length", "full"): "full match|first to (7|50)|someone reaches 100",
    ("jokers", True): "joker",
    ("jack", True): "jack of diamonds",
    ("peek", True): "peek|see your own card",
    ("peek", False): "peek|without seeing",
    ("claim", "manual"): "manual|claim",
    ("claim", "auto"): "automatic",
    ("declare", "manual"): "manual|hide it",
    ("declare", "auto"): r"\bauto\b",
    ("chances", "graded"): "graded|asks for 4",
    ("chances", "one"): "one chance|asks for one",
    ("wrap", True): "pass the ace",
    ("slap_in", True): "slap back in",
    ("nil_helps", True): "like the partner's own",
    ("nil_helps", False): "do not count towards",
}
"""Words that belong to one value of an option."""
TERMS = "trick trump suit rank lead stock talon meld deadwood bid bag nil pique repique slot"
TERMS_OF = {
    "tarok": "deal hand",
    "piquet": "deal hand run set capot cut",
    "schnapsen": "deal turn-up",
    "gin": "deal undercut",
    "hearts": "deal",
    "spades": "deal contract",
    "eights": "deal",
}


def tables(name, preset):
    """The game under a preset, and then with each value of each switch in turn."""
    game, base = game_named(name), {"rules": preset} if preset else {}
    yield game(base)
    for option, field in game.options_model.model_fields.items():
        values = (True, False) if field.annotation is bool else ()
        if get_origin(field.annotation) is Literal and option != "rules":
            values = get_args(field.annotation)
        yield from (game({**base, option: value}) for value in values)


def lines_of(game):
    sections = game_page(game.name, game.spelt_options).sections
    return [line for lines in sections.values() for line in lines]


def voice_of(code="en", pack=Pack.FOUR_COLOUR, emoji=()):
    voice = Voice(language(code), Faces(pack))
    voice.faces.emoji = dict(emoji)
    return voice


def screens_of(game, voice):
    for number in range(len(game_page(game.name, game.spelt_options).sections)):
        page = ids.RulesPage(game.name, 0, number)
        yield rules_screen(game, COGS[game.name], page).said(voice.say)


@every_preset
def test_no_variant_is_named_but_the_tables_own(name, preset):
    others = [PRESET_NAMES[each] for game, each in presets() if game == name and each != preset]
    for game in tables(name, preset):
        options = game.spelt_options
        foreign = others + [
            words for (key, value), words in ONLY_WITH.items() if options.get(key, value) != value
        ]
        text = " ".join([*game_page(name, options).sections, *lines_of(game)])
        assert [words for words in foreign if re.search(words, text, re.I)] == [], options


@every_preset
def test_a_term_is_in_bold_where_it_first_appears(name, preset):
    for game in tables(name, preset):
        for term in f"{TERMS} {TERMS_OF.get(name, '')}".split():
            first = next((n for n in lines_of(game) if re.search(rf"\b{term}s?\b", n, re.I)), None)
            assert not first or re.search(rf"\*\*{term}s?\*\*", first, re.I), (term, first)


@every_preset
def test_every_table_has_an_example_with_cards_and_no_empty_section(name, preset):
    for game in tables(name, preset):
        sections = game_page(name, game.spelt_options).sections
        assert all(sections.values()), game.spelt_options
        assert any("<:" in voice_of(emoji=EMOJI).say(line) for line in sections["An example"])


@pytest.mark.parametrize("code", ["en", *catalogues()])
@every_preset
async def test_each_screen_fits_a_phone_and_discord(name, preset, code):
    most = MOST_LINES if code == "en" else MOST_TRANSLATED_LINES
    voice, seen = voice_of(code, emoji=EMOJI), set()
    for game in tables(name, preset):
        for screen in screens_of(game, voice):
            if (text := "\n".join(screen.lines)) not in seen:
                seen.add(text)
                check_limits(screen)
                assert len(wrapped(screen)) <= most, text[:120]


@pytest.mark.parametrize(
    ("voice", "cards"),
    [
        (voice_of(), "`K♥` `Q♥`"),
        (voice_of("fr"), "`R♥` `D♥`"),
        (voice_of("de", Pack.GERMAN), "`K Herz` `O Herz`"),
        (voice_of(pack=Pack.WORDS), "`king of hearts` `queen of hearts`"),
        (voice_of(emoji=EMOJI), f"{EMOJI['KH']} {EMOJI['QH']}"),
    ],
)
def test_cards_are_drawn_in_the_readers_pack_and_language(voice, cards):
    example = game_page("schnapsen", game_named("schnapsen")({}).spelt_options).sections
    assert f" {cards} " in voice.say(example["An example"][-1])


def test_backticks_that_hold_anything_but_cards_are_left_alone(monkeypatch):
    source = "# Snap\n\nSnap it.\n\n## Play\n\n- Set `limit`, or {not}: `K♥ wins`, `1♥`, `10♥`."
    monkeypatch.setattr(pages, "_source", lambda _: source)
    (line,) = game_page("snap", {}).sections["Play"]
    drawn = f"- Set `limit`, or {{not}}: `K♥ wins`, `1♥`, {EMOJI['TH']}."
    assert voice_of(emoji=EMOJI).say(line) == drawn
