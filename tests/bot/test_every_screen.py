"""Every game's screens, as the host sends them: short, within limits, and keeping secrets."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import ids
from bot.cogs.club.rules import rules_screen
from bot.cogs.learning.screens.replay import replay_step
from bot.draw.pages import PRIMER, game_page
from bot.draw.screen import Menu
from bot.host.command import slash_commands
from db.values.matches import Pack, StoredMatch
from games.catalogue import all_games
from games.rules.ratscrew import Ratscrew
from tests.support.drawn import (
    COGS,
    EMOJI,
    LONGEST_ID,
    NAMES,
    PLAYED_ANYWHERE,
    Drawn,
    as_it_is_played,
)
from tests.support.limits import check_limits
from tests.support.phone import wrapped
from tests.support.play import games, presets, random_play, with_hidden_cards_shuffled
from tests.support.pseudo import texts_in
from tests.support.sim import text_of

every_preset = pytest.mark.parametrize(("name", "preset"), presets())
seeds = st.integers(0, 2**32)
MOST_LINES = 8
MOST_IN_CAPTION = 5
"""Three sentences, of which one may wrap, and the clock."""


def sent_to(table, seat, public=None):
    """`public` saves drawing the table again."""
    hands = [table.hand(seat)] if seat is not None and table.cog.has_hands else []
    details = [table.details(seat)] if table.cog.has_details else []
    return [*details, public or table.public(), *hands]


def check_moves_on_offer(position, screens):
    """Each awaited seat has something to press on its screen, and every move on it is legal."""
    for seat in position.awaited:
        rows = screens[seat].rows
        buttons = [b.id for row in rows if not isinstance(row, Menu) for b in row if b.enabled]
        moves = [choice.value for row in rows if isinstance(row, Menu) for choice in row.choices]
        moves += [play.move for button in buttons if (play := ids.Play.parse(button))]
        assert moves or any(kind.parse(b) for kind in (ids.QuickTap, ids.Pick) for b in buttons)
        assert set(moves) <= set(position.legal(seat))


def leaks(table, rng, most=150):
    """The viewers whose view or screens change when the cards hidden from them are shuffled."""
    found, shuffles = set(), 0
    for position in as_it_is_played(table, rng, most):
        public = table.public()
        for seat in (None, *position.seats) if position.in_play else ():
            other = with_hidden_cards_shuffled(position, seat, rng)
            if other.state == position.state:
                continue
            shuffles += 1
            honest = position.view(seat), position.legal(seat or 0), sent_to(table, seat, public)
            table.pretend(other)
            legal = honest[1] if seat is None else other.legal(seat)
            if honest != (other.view(seat), legal, sent_to(table, seat)):
                found.add(seat)
            table.pretend(position)
    assert shuffles, "nothing was ever hidden, so nothing was tested"
    return found


@pytest.mark.slow
@every_preset
@settings(max_examples=6)
@given(data=st.data(), seed=seeds, has_emoji=st.booleans())
async def test_every_screen_fits_discord(name, preset, data, seed, has_emoji):
    table = Drawn(data.draw(games(name, preset)), EMOJI if has_emoji else {})
    check_limits(table.public())
    for position in as_it_is_played(table, Random(seed), most=250):
        public = table.public()
        hands = [table.hand(seat) for seat in position.seats if table.cog.has_hands]
        for screen in (public, *hands):
            check_limits(screen)
        if table.cog.has_details:
            check_limits(table.details(0))
        if position.in_play:
            check_moves_on_offer(position, hands or [public] * len(position.seats))
            shown = {button.id for row in public.rows if isinstance(row, list) for button in row}
            assert ids.More(LONGEST_ID).id in shown
            assert (ids.MyHand(LONGEST_ID).id in shown) == table.cog.has_hands


@every_preset
@settings(max_examples=1)
@given(data=st.data(), seed=seeds)
async def test_a_replay_with_every_card_in_it_fits_discord(name, preset, data, seed):
    table = Drawn(data.draw(games(name, preset)), EMOJI)
    log = tuple(entry for entry, _ in random_play(table.position.game, Random(seed), 40))
    stored = StoredMatch(table.snapshot.match, log)
    for step in range(1, len(log)):
        check_limits(replay_step(stored, table.cog, table.voice, step, ()))


@pytest.mark.slow
@every_preset
@settings(max_examples=4)
@given(data=st.data(), seed=seeds)
def test_a_match_in_play_takes_eight_lines_at_most(name, preset, data, seed):
    game = data.draw(games(name, preset))
    table = Drawn(game, EMOJI, NAMES)
    for position in as_it_is_played(table, Random(seed), most=250):
        hands = map(table.hand, position.seats if table.cog.has_hands else ())
        for screen in (table.public(), *hands) if position.in_play else ():
            assert len(wrapped(screen)) <= MOST_LINES + game.seats - 2, wrapped(screen)
            if screen.illustration:
                assert not re.search(r"[<*`\\]", "".join(texts_in(screen.illustration.job.picture)))
                assert len(caption := wrapped(screen.with_image(b""))) <= MOST_IN_CAPTION, caption


@every_preset
@settings(max_examples=1)
@given(data=st.data(), seed=seeds)
async def test_in_words_every_button_has_a_label_and_no_card_a_picture(name, preset, data, seed):
    table = Drawn(data.draw(games(name, preset)), names=NAMES, pack=Pack.WORDS)
    for _ in as_it_is_played(table, Random(seed), most=80):
        for screen in sent_to(table, 0):
            check_limits(screen)
            buttons = [b for row in screen.rows if not isinstance(row, Menu) for b in row]
            assert all(re.search(r"\w", button.label) for button in buttons)
            assert not re.search(r"[♠♥♦♣]|\?\?", repr(screen))


@pytest.mark.slow
@every_preset
@settings(max_examples=5)
@given(data=st.data(), seed=seeds)
async def test_hidden_cards_change_nothing_that_a_viewer_is_sent(name, preset, data, seed):
    assert leaks(Drawn(data.draw(games(name, preset))), Random(seed)) == set()


async def test_the_secrecy_test_catches_a_leak(monkeypatch):
    honest = Ratscrew.view

    def peeking(game, state, seat):
        view = honest(game, state, seat)
        return replace(view, pile=state.table.hands[0][:1]) if seat == 1 else view

    monkeypatch.setattr(Ratscrew, "view", peeking)
    assert leaks(Drawn(Ratscrew({})), Random(1), most=5) == {1}


@every_preset
@given(data=st.data())
async def test_the_rules_open_with_a_five_line_primer(name, preset, data):
    game = data.draw(games(name, preset))
    page = game_page(name, game.spelt_options)
    assert next(iter(page.sections)) == PRIMER
    assert len(page.sections[PRIMER]) == 5
    assert len(page.summary) <= 100
    for number in range(len(page.sections)):
        screen = rules_screen(game, COGS[name], ids.RulesPage(name, LONGEST_ID, number))
        check_limits(screen)
        assert "<!--" not in "".join(screen.lines)


@pytest.mark.parametrize("name", all_games())
@pytest.mark.parametrize("length", ["short", "full"])
async def test_the_games_own_command_deals(sim, name, length):
    assert name in sim.games, f"bot/cogs/games/ has no cog for {name}"
    (command,) = slash_commands(sim.games[name])
    assert (command.name, command.guild_only) == (name, name not in PLAYED_ANYWHERE)
    table = await sim.start(name, length=length)
    assert (await table.position()).in_play
    await table.resign(sim.bob)
    if table.is_in_play:
        # In a game for four, the computer has taken his seat.
        await sim.wait(10)
        await table.resign(sim.alice)
    assert "Bob · 0–1" in text_of((await sim.bob.slash(sim.channel, "leaderboard")).response)
