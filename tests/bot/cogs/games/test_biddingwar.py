"""The Bidding War through its command and its hands."""

from random import Random

import pytest

from bot.cogs.learning.screens.replay import replay_step
from bot.draw.language import catalogues, language
from bot.draw.layout import LastTrick
from bot.draw.screen import Menu, Screen
from db.values.matches import StoredMatch
from games.cards import read_cards
from games.log import Deal, Move
from games.rules.biddingwar import BiddingWar, worth
from tests.support.drawn import EMOJI, NAMES, Drawn, as_it_is_played
from tests.support.limits import check_limits
from tests.support.phone import wrapped
from tests.support.sim import controls_of, labels_of, text_of

WAR = {"hands": ["5C AC AH 2C", "5D 9D 8D 3D"]}
THREE = {"hands": ["5C KC 3C", "5D 4D 6D"]}


def drawn(layout, *moves, **options):
    """A table after a deal, and moves such as "0 guess 9"."""
    table = Drawn(BiddingWar(options), {}, NAMES)
    for entry in (Deal(layout), *(Move(int(move[0]), move[2:]) for move in moves)):
        table.advance(entry)
    return table


def picture_of(screen):
    return screen.illustration.job.picture


def middle(screen):
    """Each place's cards, with ? for one that is face down, and what it has said."""
    return [
        (" ".join(shown.card.code if shown.card else "?" for shown in place.played), place.call)
        for place in picture_of(screen).places
    ]


@pytest.mark.parametrize("rules", ["house", "classic"])
@pytest.mark.parametrize("dms", ["open", "closed"])
async def test_a_whole_match_to_the_leaderboard(sim, rules, dms):
    players, rng = (sim.alice, sim.bob), Random(3)
    for player in players if dms == "closed" else ():
        sim.close_dms(player)
    table = await sim.start("biddingwar", rules=rules)
    hands = [await table.my_hand(player) if dms == "closed" else None for player in players]
    while not (position := await table.position()).outcome:
        seat = position.awaited[0]
        await table.make(players[seat], rng.choice(position.legal(seat)), on=hands[seat])
    winner = players[position.outcome.winners[0]]
    assert f"{winner.name} wins." in table.text
    board = await sim.alice.slash(sim.channel, "leaderboard", game="biddingwar")
    assert f"{winner.name} · 1–0" in text_of(board.response)


async def test_only_its_owner_sees_a_card_before_the_guesses(sim):
    table = await sim.start("biddingwar", WAR)
    assert text_of(table.hand(sim.bob)).startswith("[5D] [back]")
    assert "The sum is from 6 to 15." in text_of(table.hand(sim.bob))
    assert table.text.startswith("[back] [back]")


async def test_with_peek_off_nobody_sees_it(sim):
    table = await sim.start("biddingwar", WAR, peek=False)
    assert text_of(table.hand(sim.bob)).startswith("[back] [back]")


async def test_a_war_offers_every_bid_once_and_shows_how_it_ended(sim):
    table = await sim.start("biddingwar", WAR, rules="classic")
    await table.make(sim.alice, "guess 9")
    await table.make(sim.bob, "guess 11")
    hand = table.hand(sim.alice)
    assert text_of(hand).startswith("[AC] [AH] [back] [back]")
    in_menus = [o.label for control in controls_of(hand) for o in getattr(control, "options", ())]
    assert labels_of(hand)[-3:] == ["Details", "More", "Table"]
    assert labels_of(hand)[:-3] + in_menus == [str(bid) for bid in range(4, 41)]
    await table.make(sim.alice, "bid 19")
    await table.make(sim.bob, "call")
    assert "Bob called the bid of 19. It was 19." in table.text
    assert "[AC] [AH] [9D] [8D] made 19." in table.text
    assert "Alice won: [5C] [5D] [AC] [AH] [9D] [8D]" in table.text


async def test_each_guess_names_its_player_whoever_opened(sim):
    table = await sim.start("biddingwar", {"hands": ["5C 2C 3C", "5D 4D 6D"]})
    await table.make(sim.alice, "guess 9")
    assert "Now Alice says 9." in text_of(table.hand(sim.bob))
    assert "Now you say 9." in text_of(table.hand(sim.alice))
    await table.make(sim.bob, "guess 14")
    assert "Alice guessed 9, Bob 14. It was 10.\nAlice was closer, and won [5C] [5D]" in table.text
    assert "You guessed 14, Alice 9." in text_of(table.hand(sim.bob))
    await table.make(sim.bob, "guess 7")
    await table.make(sim.alice, "guess 12")
    assert "Alice guessed 12, Bob 7. It was 6.\nBob was closer, and won [2C] [4D]" in table.text


def test_a_finished_battle_stays_until_each_players_next_move():
    table = drawn(THREE, "0 guess 9", "1 guess 14")
    assert middle(table.hand(0)) == [("5C", "I guess 9"), ("5D", "I guess 14")]
    assert middle(table.public()) == middle(table.hand(0))
    assert middle(table.hand(1)) == [("4D", ""), ("?", "")]
    last = read_cards("5C 5D")
    assert picture_of(table.hand(1)).last_trick == LastTrick(last, "Sum 10: Alice won")
    table.advance(Move(1, "guess 7"))
    hand = table.hand(0)
    assert middle(hand) == [("KC", ""), ("?", "I guess 7")]
    assert picture_of(hand).last_trick == LastTrick(last, "Sum 10: you won")
    assert hand.illustration.caption[0] == "You guessed 9, Bob 14. It was 10."
    mine, theirs = picture_of(hand).places
    assert (mine.played[0].worth, mine.piles[0].face_down) == ("10", 1)
    assert [(p.plate.score, p.plate.is_lit) for p in (mine, theirs)] == [("2", True), ("0", False)]


def test_a_war_sets_the_tied_cards_aside_and_shows_each_bid():
    table = drawn(WAR, "0 guess 9", "1 guess 11", "0 bid 5", "1 bid 12")
    assert middle(table.hand(0)) == [("AC", "5 or more"), ("?", "12 or more")]
    assert picture_of(table.hand(0)).last_trick == LastTrick(read_cards("5C 5D"), "Sum 10: a tie")
    table.advance(Move(0, "call"))
    assert middle(table.public()) == [("AC", "I call!"), ("9D", "12 or more")]
    assert table.hand(0).illustration.caption[0] == "You called the bid of 12. It was 10."


def test_a_replay_shows_the_cards_in_play():
    table = drawn(WAR, "0 guess 9", "1 guess 11", "0 bid 5", "1 call")
    stored = StoredMatch(table.snapshot.match, table.snapshot.log.entries)
    steps = [replay_step(stored, table.cog, table.voice, n, ()) for n in range(1, 6)]
    cards = [" ".join(cards for cards, _ in middle(step)) for step in steps]
    assert cards == ["5C 5D", "5C 5D", "AC 9D", "AC 9D", "AC 9D"]
    assert "5♦" in steps[1].content
    assert steps[-1].title == "Bidding War · battle 1"


@pytest.mark.parametrize(("rules", "bid"), [("house", 2), ("house", 20), ("classic", 4)])
def test_a_reply_to_a_bid_has_every_move_in_four_rows_and_no_dead_button(rules, bid):
    table = drawn(WAR, "0 guess 9", "1 guess 11", f"0 bid {bid}", rules=rules)
    *rows, _ = table.hand(1).rows
    buttons = [button for row in rows if not isinstance(row, Menu) for button in row]
    moves = [choice.value for row in rows if isinstance(row, Menu) for choice in row.choices]
    moves += [button.id.split(":")[-1] for button in buttons]
    assert len(rows) <= 4
    assert sorted(moves) == sorted(table.position.legal(1))
    waiting = [button.label for row in table.hand(0).rows[:-1] for button in row]
    assert all(int(label) > bid + 1 for label in waiting)


def test_details_lists_each_battle():
    table = drawn(THREE, "0 guess 9", "1 guess 14", "1 guess 13", "0 guess 3")
    first, second = table.details(None).lines[1:3]
    assert first.startswith("`1.` Guesses 9 and 14. It was 10.\nAlice won: ")
    assert second.startswith("`2.` Guesses 13 and 3. It was 14.\nBob won: ")


@pytest.mark.parametrize("code", catalogues())
async def test_details_holds_a_short_match_of_the_most_battles(code):
    table = Drawn(BiddingWar({}), EMOJI, language=language(code))
    table.advance(table.position.shuffle(Random(0)))
    while not (position := table.position).outcome:
        total = worth(hand[0] for hand in position.state.hands)
        misses = [guess for guess in range(20, 1, -1) if guess != total]
        for guess in (misses[0], misses[3]) if total < 11 else (misses[-1], misses[-4]):
            table.advance(Move(table.position.awaited[0], f"guess {guess}"))
        check_limits(table.details(None))
    assert len(table.details(None).lines) == 1 + 26


@pytest.mark.parametrize("code", catalogues())
@pytest.mark.parametrize("length", ["short", "full"])
async def test_details_fits_a_message(code, length):
    table = Drawn(BiddingWar({"length": length}), EMOJI, language=language(code))
    for _ in as_it_is_played(table, Random(2), most=120):
        check_limits(table.details(None))


@pytest.mark.parametrize("rules", ["house", "classic"])
def test_a_caption_takes_three_lines(rules):
    table = Drawn(BiddingWar({"rules": rules, "length": "full"}), EMOJI, NAMES)
    for position in as_it_is_played(table, Random(0), most=200):
        for screen in (table.public(), table.hand(0), table.hand(1)) if position.in_play else ():
            assert len(wrapped(Screen(lines=screen.illustration.caption[:-1]))) <= 3
