"""The largest events, with the worst names, fit Discord in every language, and name players."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.cogs.events import entries, verdicts
from bot.cogs.events.announcer import PINGS_A_MESSAGE
from bot.cogs.events.screens import pages as screens
from bot.cogs.events.screens.files import picture, spreadsheet
from bot.cogs.events.screens.scene import EventScene
from bot.cogs.games.piquet.cog import PiquetCog
from bot.draw.faces import Faces
from bot.draw.language import catalogues, language
from bot.draw.painter.canvas import Canvas
from bot.draw.painter.lettering import SMALLEST
from bot.draw.voice import Voice
from db.values.events import Decision, Entrant, Event, Stage
from db.values.matches import Match, Status, Wait
from games.events.formats import FORMATS
from games.events.tournament import Verdict
from tests.support.limits import check_limits
from tests.support.phone import button_lines

ID = 2**63 - 1000
TOURNAMENTS = {name: each for name, each in FORMATS.items() if not each.is_drop_in}


def stages(format, names=None):
    """The event at its card, in its second round, and at its end."""
    names = names or ["@" * 32] * format.most_entrants
    entrants = tuple(Entrant(ID + n, name) for n, name in enumerate(names))
    event = Event(ID, ID, ID, ID, "piquet", {}, format, "@" * 50, role_id=ID, entrants=entrants)
    yield event
    event, rng = entries.started(event, {}, 1, 2e9), Random(1)
    while pairings := event.tournament.next_round():
        event = verdicts.booked(verdicts.with_pairings(event, pairings), count(ID))
        if event.round == 2:
            yield event
        verdict = rng.choice([Verdict.FIRST, Verdict.SECOND])
        fixtures = [
            f if f.decision else f.decided(verdict, Decision.DEADLINE) for f in event.fixtures
        ]
        event = replace(event, fixtures=tuple(fixtures))
    yield replace(event, stage=Stage.OVER)


@pytest.mark.slow
@pytest.mark.parametrize("format", TOURNAMENTS.values(), ids=TOURNAMENTS)
async def test_they_fit(format):
    cog = PiquetCog(None)
    table = Match(ID, ID, ID, "piquet", {}, (), Wait.starting(0, 1), Status.PLAYING, message_id=ID)
    for event in stages(format):
        matches = {each.match_id: table for each in event.undecided}
        scene = EventScene(event, cog.game({}), cog, matches, round_ends=2e9)
        drawn = [screens.my_table(scene, ID), screens.call(event, [ID] * PINGS_A_MESSAGE)]
        drawn += [screens.all_results(scene, page) for page in (0, 7, 8, 1000) if event.round]
        for code in ("en", *catalogues()):
            voice = Voice(language(code), Faces())
            for screen in (screens.event_screen(scene, voice), *drawn):
                check_limits(said := screen.said(voice.say))
                assert button_lines(said) == sum(map(bool, said.rows))


ALIKE = ["Alexandria the Great", "Alexandria the Small", "Bob", "Bob", "山田"]
TOLD_APART = ["Alexan…e Great", "Alexan…e Small", "Bob (1)", "Bob (2)"]
ENGLISH = Voice(language("en"), Faces())


@pytest.fixture
def written(monkeypatch):
    """Each line of text that is put on a picture."""
    lines = []
    monkeypatch.setattr(Canvas, "text", lambda _, line, *__: lines.append(line))
    return lines


@pytest.mark.parametrize("format", TOURNAMENTS.values(), ids=TOURNAMENTS)
def test_every_page_and_picture_tells_the_players_apart_by_name(format, written):
    cog = PiquetCog(None)
    card, _, over = (EventScene(each, cog.game({}), cog, {}) for each in stages(format, ALIKE))
    pages = [screens.event_screen(each, ENGLISH) for each in (card, over)]
    for page in (*pages, screens.all_results(over, 0)):
        text = "\n".join([*page.lines, page.footer])
        assert all(name in text for name in TOLD_APART), text
        assert "#" not in text
    assert {*TOLD_APART, "Player 5"} <= {line.text for line in written}
    assert "Alexandria the Great" in (sheet := spreadsheet(over.event, {}, ENGLISH).data.decode())
    assert "Bob (2)" in sheet


@pytest.mark.parametrize("format", TOURNAMENTS.values(), ids=TOURNAMENTS)
def test_nothing_in_a_large_events_picture_is_cut_or_too_small(format, written):
    *_, over = stages(format, [f"Anna-Maria {n:03}" for n in range(31)])
    picture(over, ENGLISH)
    assert [line for line in written if "…" in line.text or line.size < SMALLEST] == []
