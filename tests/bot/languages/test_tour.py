"""In a pseudo-language, the commands are typed and each button is pressed. No English shows."""

import re

import pytest

from bot.cli.templates import untranslated_games
from bot.draw import language as languages
from bot.draw.pages import game_page
from bot.draw.screen import Screen
from bot.table.computers import NAMES as COMPUTER_NAMES
from games.catalogue import all_games
from tests.support.events import create
from tests.support.practice import fail, open_puzzle, solve, thrown_away
from tests.support.pseudo import Pseudo, english_in, texts_of
from tests.support.sim import controls_of

# Names, and what is typed into a command, stay as they are.
NOT_WORDS = ["Alice", "Bob", "Sam", "Deutsch", "Canasta", "peek", "burn", "X", "UTC", "Parlour"]
NOT_WORDS += [*COMPUTER_NAMES, "Ada", "Ben"]
# Lists of games show each one's title and summary.
for name in untranslated_games():
    game = all_games()[name]({})
    NOT_WORDS += re.findall(
        "[A-Za-z]+", f"{game.title} {game_page(name, game.spelt_options).summary}"
    )
LAST = ("resign", "forget:yes", "staff-end-now", "staff-results", "decline", "cancel")


@pytest.fixture
async def sent(sim, monkeypatch):
    """Every text that the bot has sent, once everyone reads the pseudo-language."""
    texts, as_edit = set(), Screen.as_edit
    monkeypatch.setattr(languages.Translation, "template", lambda _, *key: Pseudo().template(*key))
    monkeypatch.setattr(languages.Translation, "listed", Pseudo.listed)
    sim.sam = sim.member("Sam", manage_guild=True)
    for person in (sim.alice, sim.bob, sim.sam):
        await person.slash(sim.channel, "preferences", language="de")

    def noted(screen):
        texts.update(texts_of(screen), [screen.file.alt_text] if screen.file else [])
        return as_edit(screen)

    monkeypatch.setattr(Screen, "as_edit", noted)
    return texts


def kind_of(control):
    return re.sub(r"-?\d+|" + "|".join(all_games()), "", control.custom_id)


async def wander(sim, person, pressed, but=LAST):
    """Press one control of each kind that this person can find, until none is new."""
    while found := [
        (message, control)
        for message in sim.channel.history(viewer=person)
        for control in controls_of(message)
        if control.custom_id and not control.disabled and kind_of(control) not in pressed
        if not any(
            control.custom_id.startswith(e) or control.custom_id.endswith(f":{e}") for e in but
        )
    ]:
        message, control = found[-1]
        pressed.add(kind_of(control))
        if options := getattr(control, "options", None):
            await person.select(message, [options[0].value], custom_id=control.custom_id)
        else:
            await person.click(message, custom_id=control.custom_id)


async def test_a_match_from_its_challenge_to_its_replay(sim, sent):
    pressed = set()
    await sim.challenge("schnapsen", opponent=sim.bob, rated=False, claim="manual")
    for person, but in ((sim.sam, ()), (sim.alice, LAST), (sim.bob, LAST)):
        await wander(sim, person, set(), but)
    await sim.wait(200)
    await sim.wait(2000)
    await sim.wait(400)
    await wander(sim, sim.alice, pressed, but=())
    assert {"table::rematch", "record:"} <= pressed
    assert english_in(sent, NOT_WORDS) == set()


@pytest.fixture
async def lost(sim, quick_thought):
    return await thrown_away(sim)


async def test_a_review_and_a_puzzle(sim, lost, sent):
    pressed = set()
    await sim.wait(60)
    sent.clear()
    await sim.alice.click(lost.message, custom_id=f"review:{lost.id}")
    await sim.wait(3)
    await wander(sim, sim.alice, pressed, but=["rematch"])
    await solve(sim.alice, await open_puzzle(sim, sim.alice))
    await fail(sim.alice, await open_puzzle(sim, sim.alice, game="piquet"))
    await sim.alice.slash(sim.channel, "profile")
    await wander(sim, sim.alice, pressed, but=["rematch"])
    assert {"review::at::", "review::try::", "puzzle:::share", "puzzle:::solution"} <= pressed
    assert english_in(sent, NOT_WORDS) == set()


async def test_the_clubs_commands(sim, sent):
    pressed = set()
    for command in ("leaderboard", "profile", "history", "games"):
        await sim.bob.slash(sim.channel, command)
    table = await sim.challenge("ratscrew", opponent=sim.bob, slaps="joker", burn=2)
    for person, control in [(sim.bob, "accept"), (sim.alice, "tap:flip"), (sim.bob, "tap:flip")]:
        await person.click(table.message, custom_id=f"table:{table.id}:{control}")
    await sim.wait(40)
    await sim.wait(30)
    await sim.challenge("war")
    for command, options in {
        "help": {},
        "rules": {"game": "Uno"},
        "games": {},
        "leaderboard": {},
        "profile": {"player": sim.alice},
        "history": {"player": sim.alice},
        "preferences": {"cards": "words"},
        "forget-me": {},
        "settings rules": {"game": "ratscrew", "option": "burn", "value": "9"},
        "settings pace": {"pace": "daily"},
        "settings channels": {"channel": sim.channel},
        "moderate end": {},
        "moderate void": {"player": sim.bob},
        "moderate bar": {"player": sim.bob},
        "moderate unbar": {"player": sim.bob},
        "moderate season": {},
    }.items():
        await sim.sam.slash(sim.channel, command, **options)
    await wander(sim, sim.sam, pressed)
    for control in ("door:notify", "door:tables", "door:commands", "door:games:2:0"):
        await sim.sam.click((await sim.sam.slash(sim.channel, "help")).response, custom_id=control)
    await wander(sim, sim.sam, pressed, but=["forget:yes"])
    # Sam is at a table, which would go on in English once Sam's language was forgotten.
    await sim.carol.slash(sim.channel, "preferences", language="de")
    asked = await sim.carol.slash(sim.channel, "forget-me")
    await sim.carol.click(asked.response, custom_id="forget:yes")
    assert {"privacy:", "settings-welcome"} <= pressed
    assert any(kind.startswith("staff-restore:") for kind in pressed)
    assert english_in(sent - {"✓ #cards", "#cards"}, NOT_WORDS) == set()


@pytest.mark.parametrize("format", ["swiss", "knockout"])
async def test_an_event_from_its_card_to_its_podium(sim, sent, format):
    event = await create(sim, format=format, players=[sim.alice, sim.bob, sim.sam], pace="daily")
    await event.join(sim.bob)
    await sim.sam.click(event.message, custom_id=f"event:{event.id}:start")
    for command, options in [
        ("event list", {}),
        ("event award", {"player": sim.bob, "result": "win"}),
        ("event extend", {}),
        ("event withdraw", {"player": sim.bob}),
        ("event award", {"player": sim.sam, "result": "win"}),
        ("event show", {}),
        ("event cancel", {}),
        ("profile", {}),
    ]:
        await sim.sam.slash(sim.channel, command, **options)
        await wander(sim, sim.sam, set(), but=["withdraw"])
    assert not (await event.stored()).is_unfinished
    assert english_in(sent, NOT_WORDS) == set()
