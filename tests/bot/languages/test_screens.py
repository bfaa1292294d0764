"""Every screen is translated, and still fits."""

import ast
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import ids
from bot.cli.templates import ROOT, TRANSLATED_GAMES, stays_english
from bot.cogs.club.rules import rules_screen
from bot.draw.language import catalogues, language
from bot.draw.pages import game_page
from bot.draw.text import bold
from db.values.matches import Pack
from games.cards import CARDS
from games.catalogue import game_named
from games.errors import IllegalMove
from games.log import Move
from games.telling import Step, tell_step
from games.words import say
from tests.support.drawn import EMOJI, NAMES, Drawn, as_it_is_played
from tests.support.limits import check_limits
from tests.support.phone import button_lines, wrapped
from tests.support.play import games, presets, random_play
from tests.support.pseudo import Pseudo, english_in, texts_of

every_preset = pytest.mark.parametrize(
    ("name", "preset"), [each for each in presets() if each[0] in TRANSLATED_GAMES]
)
seeds = st.integers(0, 2**32)
MOST_LINES = 10
"""Two more than in English, whose words are the shortest."""


def in_play(table):
    return [table.public(), *map(table.hand, (0, 1) if table.cog.has_hands else ())]


def rules_pages(table):
    game = table.position.game
    for number in range(len(game_page(game.name, game.spelt_options).sections)):
        yield rules_screen(game, table.cog, ids.RulesPage(game.name, 0, number)).said(
            table.voice.say
        )


@pytest.mark.slow
@every_preset
@settings(max_examples=3)
@given(data=st.data(), seed=seeds, pack=st.sampled_from([Pack.FOUR_COLOUR, Pack.WORDS]))
def test_no_english_is_left_on_a_games_screens(name, preset, data, seed, pack):
    table = Drawn(data.draw(games(name, preset)), {}, NAMES, Pseudo(), pack)
    screens = [table.public(), *rules_pages(table)]
    for _ in as_it_is_played(table, Random(seed), most=200):
        screens += in_play(table) + [table.details(0) for _ in range(table.cog.has_details)]
    assert english_in({text for screen in screens for text in texts_of(screen)}, NAMES) == set()


@every_preset
@settings(max_examples=3)
@given(data=st.data(), seed=seeds)
def test_no_english_is_left_in_a_replay_a_refusal_or_a_hint(name, preset, data, seed):
    table, rng = Drawn(data.draw(games(name, preset)), {}, NAMES, Pseudo()), Random(seed)
    before, texts, tried = table.position, [], set()
    for entry, after in random_play(before.game, rng, 200, leaving=0.002):
        texts.append(tell_step(Step(before, entry, after), NAMES[: after.game.seats]))
        if isinstance(entry, Move) and entry.move in before.legal(entry.seat):
            tried.add(entry.move)
            if after.game.has_choices and table.cog.is_worth_hinting(before.view(0), entry.move):
                drawn = ("1" if word in CARDS else word for word in entry.move.split())
                texts.append(table.cog.advice(" ".join(drawn)))
        for move in rng.sample(sorted(tried), 0 if after.deal_is_due else min(3, len(tried))):
            try:
                after.after(Move(rng.choice(after.seats), move))
            except IllegalMove as refusal:
                texts.append(refusal.args[0])
        before = after
    assert english_in(set(map(table.voice.say, texts)), NAMES) == set()


def test_english_would_be_noticed():
    table = Drawn(game_named("war")({}), {}, NAMES, Pseudo())
    fragments = bold("Alice wins"), say("Accept") + "!", say("Snap!"), say("Accept")
    assert len(english_in(map(table.voice.say, fragments), NAMES)) == 3


def test_no_refusal_or_label_is_written_as_plain_text():
    """The tours cannot reach every one of them, so the source is read too."""
    places = {"Refusal": 0, "Misfit": 0, "send_private": 0, "Screen": 0, "Button": 1, "Menu": 1}
    plain = [
        f"{path.name}:{call.lineno}"
        for path in (ROOT / "bot").rglob("*.py")
        if "demo" not in path.relative_to(ROOT).parts and not stays_english(path.as_posix())
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and (place := places.get(ast.unparse(call.func).rpartition(".")[2])) is not None
        for argument in call.args[place : place + 1]
        if isinstance(argument, ast.Constant | ast.JoinedStr)
    ]
    assert plain == []


@pytest.mark.slow
@pytest.mark.parametrize("code", catalogues())
@every_preset
@settings(max_examples=2)
@given(data=st.data(), seed=seeds)
async def test_a_translated_screen_still_fits_a_phone(code, name, preset, data, seed):
    game = data.draw(games(name, preset))
    table, in_english = Drawn(game, EMOJI, NAMES, language(code)), Drawn(game, EMOJI, NAMES)
    for screen in (table.public(), *rules_pages(table)):
        check_limits(screen)
        assert button_lines(screen) <= 3
    for position in as_it_is_played(table, Random(seed), most=150):
        in_english.snapshot = table.snapshot
        for screen, english in zip(in_play(table), in_play(in_english), strict=True):
            check_limits(screen)
            # The host's own row is the same all through a match, so it moves nothing if it wraps.
            ours, theirs = (replace(each, rows=each.rows[:-1]) for each in (screen, english))
            assert button_lines(ours) <= button_lines(theirs), texts_of(screen)
            if position.in_play:
                assert len(wrapped(screen)) <= MOST_LINES + game.seats - 2, wrapped(screen)
        if table.cog.has_details:
            check_limits(table.details(0))
