"""Walks every lesson in every language, so that none can drift from its game."""

import re
from dataclasses import replace

import pytest

from bot.cli.templates import TRANSLATED_GAMES
from bot.cogs.learning.lessons.steps import StepScreens
from bot.cogs.learning.lessons.table import OTHERS
from bot.draw.language import catalogues, language
from db.values.matches import ENGLISH, Pack
from games.catalogue import all_games
from games.lessons.lesson import CONTEXT
from games.lessons.library import all_lessons, has_lesson
from tests.support.lessons import actions_on, stages_of, tables_of, ticks_on
from tests.support.limits import check_limits
from tests.support.pseudo import Pseudo, english_in, texts_of

every_lesson = pytest.mark.parametrize("name", all_lessons())
TRANSLATED = [name for name, each in all_lessons().items() if each.game in TRANSLATED_GAMES]


def screens_on_the_way(table):
    """A step's screens, with each mistake, while the ticks that its move needs are made."""
    step = table.stage.step
    while True:
        screen = StepScreens(table).plain()
        objections = [table.objection(action) for action in actions_on(screen)]
        yield screen
        yield from (StepScreens(table).after_mistake(why) for why in set(objections) if why)
        if not step.task or None in objections:
            return
        wanted = [
            picks
            for picks in ticks_on(screen)
            if set(table.picks) < set(picks) <= set(step.move.split())
        ]
        assert wanted, f"no control makes the move of step {table.number}"
        table = replace(table, picks=wanted[0])


def walk(name, tongue, pack=Pack.FOUR_COLOUR):
    for table in tables_of(name, tongue, pack):
        yield from (screen.said(table.voice.say) for screen in screens_on_the_way(table))


@every_lesson
@pytest.mark.parametrize("code", [ENGLISH, *catalogues()])
async def test_every_step_can_be_done_with_its_own_controls_and_fits_discord(name, code):
    for screen in walk(name, language(code), Pack.WORDS if code == ENGLISH else Pack.FOUR_COLOUR):
        check_limits(screen)


@every_lesson
def test_the_figures_that_a_lesson_states_are_those_of_the_rules(name):
    for stage in stages_of(name):
        assert {path: stage.figure(path) for path in stage.step.check} == stage.step.check


@every_lesson
def test_a_lesson_is_short_and_mostly_things_to_do(name):
    lesson = all_lessons()[name]
    assert len(lesson.steps) <= 14
    assert sum(bool(step.task) for step in lesson.steps) > len(lesson.steps) / 2
    assert [s.text for s in lesson.steps if len(re.findall(r"[.!?](?: |$)", s.text)) > 2] == []
    assert not lesson.builds_on or has_lesson(lesson.builds_on)


@pytest.mark.slow
@pytest.mark.parametrize("name", TRANSLATED)
def test_no_english_is_left_on_a_step_or_in_the_answer_to_a_mistake(name):
    texts = [text for screen in walk(name, Pseudo()) for text in texts_of(screen)]
    assert english_in(texts, ["Alice", *OTHERS]) == set()


@pytest.mark.parametrize("code", catalogues())
def test_a_translation_states_the_same_figures(code):
    def figures(text):
        return sorted(re.findall(r"\d+", text))

    templates = [each for name in TRANSLATED for each in all_lessons()[name].templates()]
    said = {each: language(code).template(CONTEXT, each, None, 1) for each in templates}
    assert [each for each in said if figures(each) != figures(said[each])] == []


def test_cards_and_suits_are_named_in_the_readers_pack():
    table = tables_of("tricks", pack=Pack.GERMAN)[2]
    screen = StepScreens(table).plain().said(table.voice.say)
    assert "Lead your only card of acorns." in screen.lines[-1]


def test_a_step_says_what_the_opponent_did_but_waits_for_nobody():
    table = tables_of("tarok")[5]
    news, *rest = StepScreens(table).plain().illustration.caption
    assert news.startswith("Ada won")
    assert "to lead" not in " ".join(rest)


def test_each_of_the_games_with_choices_has_a_lesson():
    names = {name for name in TRANSLATED_GAMES if all_games()[name].has_choices}
    assert names | {"tricks"} == set(TRANSLATED)
