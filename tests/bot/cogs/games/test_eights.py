"""Crazy Eights through its command and its hands, and what its screens show."""

from random import Random

import pytest

from bot import ids
from bot.draw.screen import Menu
from bot.lobby.controls.moves import DOUBLE_TAP
from bot.table.autopilot import FORCED_SECONDS
from games.cards import Suit
from games.computer.question import hint
from games.log import Deal
from tests.support.drawn import EMOJI, NAMES, Drawn
from tests.support.eights import after, all_but, layout, table_of
from tests.support.limits import check_limits
from tests.support.sim import controls_of, labels_of, press, text_of

DEAL = layout("8S 2H 4H QH KC JC 5D", "3S 4S 5S 6S 7S TS KD", stock="AC")


def drawn(position, emoji=()):
    table = Drawn(position.game, emoji, NAMES)
    table.advance(Deal({}), position)
    return table


def text(screen):
    return "\n".join(screen.lines).replace("\ufe0e", "").replace("`", "")


def caption(screen):
    return text(screen.with_image(b""))


def moves_on(table, seat):
    """Every move that one tap makes, or a tap on an eight and a second."""
    screen, moves = table.hand(seat), []
    check_limits(screen)
    for row in screen.rows:
        if isinstance(row, Menu):
            moves += [choice.value for choice in row.choices]
            continue
        for button in (button for button in row if button.enabled):
            if play := ids.Play.parse(button.id):
                moves.append(play.move)
            elif pick := ids.Pick.parse(button.id):
                moves += moves_on(with_pick(table, seat, pick.item), seat)
    return moves


def with_pick(table, seat, item):
    other = drawn(table.position, table.voice.faces.emoji)
    match = other.snapshot.match.with_seat(seat, picks=(item,))
    other.snapshot = type(other.snapshot)(match, other.snapshot.log)
    return other


async def tap(sim, table, player, move):
    await sim.wait(DOUBLE_TAP)
    if move.startswith("play 8"):
        await table.make(player, move.split()[1])
    await table.make(player, move)


@pytest.mark.slow
async def test_a_whole_match_of_two_deals_from_the_dms(sim):
    players = sim.alice, sim.bob
    # Each leader runs out at once, with queens and twos. The second finds two eights to score.
    run = "QH QS QC QD 2D 2C 2S"
    first = layout(run, "3S 4S 5S 6S 7S TS KD", stock="3C 4C 5C 6C")
    second = layout("8S 8H 5S 6S 7S TS KD", run, stock="3C 4C 5C 6C", leader=1)
    table = await sim.start("eights", first, second, length="full")
    while not (position := await table.position()).outcome:
        player = players[seat := position.awaited[0]]
        if "Next deal" in labels_of(table.hand(player)):
            await sim.wait(DOUBLE_TAP)
            await table.next_deal(player)
        await tap(sim, table, player, hint(position, seat)[0])
        assert (await table.position()).version > position.version
    assert len(position.view(None).results) == 2
    assert "Bob wins." in table.text
    assert {"Replay", "Review", "Rematch"} <= set(labels_of(table.message))


async def test_alone_one_plays_three_computers(sim):
    table = await sim.challenge("eights", opponent=sim.me)
    assert (await table.position()).game.seats == 4


async def test_an_eight_asks_for_its_suit_and_offers_a_way_back(sim):
    table = await sim.start("eights", DEAL)
    await table.make(sim.alice, "8S")
    assert "Name the suit" in text_of(table.hand(sim.alice))
    assert "Draw" not in labels_of(table.hand(sim.alice))
    assert "8S" not in text_of(table.hand(sim.bob)) + table.text
    await sim.wait(1)
    await table.make(sim.alice, "8S")
    assert "Draw" in labels_of(table.hand(sim.alice))
    await tap(sim, table, sim.alice, "play 8S D")
    assert "follow **diamonds**" in table.text
    assert "play diamonds or 8" in text_of(table.hand(sim.bob))


async def test_pass_never_takes_the_place_of_draw(sim):
    table = await sim.start("eights", DEAL)
    before = table.hand(sim.alice).components[-2].children
    await press(sim.alice.user, table.hand(sim.alice), "Draw")
    later = table.hand(sim.alice).components[-2].children
    assert [(b.label, b.disabled) for b in before] == [("Draw", False), ("Pass", True)]
    assert [(b.label, b.disabled) for b in later] == [("Draw", True), ("Pass", False)]
    await sim.wait(FORCED_SECONDS + 1)
    assert (await table.position()).awaited == [0]
    assert "You drew [AC]" in text_of(table.hand(sim.alice))
    assert "Alice drew 1 card" in table.text


async def test_a_draw_that_brings_nothing_passes_by_itself(sim):
    table = await sim.start("eights", DEAL | {"leader": 1})
    await table.make(sim.bob, "draw")
    await sim.wait(FORCED_SECONDS + 1)
    assert (await table.position()).awaited == [0]
    assert "You drew [AC]" in text_of(table.hand(sim.bob))


async def test_a_debt_is_on_its_button(sim):
    table = await sim.start("eights", DEAL)
    await table.make(sim.alice, "play 2H")
    assert "**Bob** must play a 2 or draw 2" in table.text
    enabled = [c.label for c in controls_of(table.hand(sim.bob)) if not c.disabled]
    assert enabled[0] == "Draw 2"


@pytest.mark.parametrize("emoji", [EMOJI, {}])
@pytest.mark.parametrize("size", [15, 16, 45, 50])
def test_every_move_of_a_large_hand_can_be_made(size, emoji):
    hand = Random(size).sample(all_but("9H 3C").split(), size)
    table = drawn(table_of(" ".join(hand), "3C"), emoji)
    assert set(moves_on(table, 0)) == set(table.position.legal(0))
    if size > 15:
        faces = table.voice.faces
        assert all(faces(card) in table.hand(0).content for card in table.position.view(0).hand)


def test_text_and_picture_show_direction_suit_and_last_card():
    position = table_of("AH 3C 4C", "5C 6C", "8S 7C", "QH KC JC")
    table = drawn(after(position, "play AH", "draw", "pass", "play 8S D"))
    screen = table.hand(0)
    assert "You **2** → Dev **4** → Carol **1 ⚠️** → Bob **2**" in text(screen)
    assert "follow **diamonds**" in text(screen)
    picture = screen.illustration.job.picture
    assert (picture.discards.direction, picture.discards.suit) == (-1, Suit.DIAMONDS)
    assert [place.plate.is_lit for place in picture.places] == [False, True, False, False]
    assert [place.call for place in picture.places] == ["", "", "Last card!", "Drew 1"]


def test_the_caption_tells_what_has_happened_since_the_readers_turn():
    position = table_of("4H 3C", "QH 5C", "6C 7C", "2H KC", "2S JC", stock="AC AD AS TD")
    table = drawn(after(position, "play 4H", "play QH", "play 2H", "play 2S"))
    assert caption(table.hand(0)).splitlines()[:2] == [
        "Bob Q♥ · Carol was skipped · Dev 2♥ · Eve 2♠",
        "▶ **You have no 2: draw 4 cards**",
    ]
    assert table.hand(0).illustration.job.picture.discards.badge == "+4"
    assert caption(table.hand(3)).splitlines()[0] == "Eve played 2♠"


def test_an_eight_is_not_dimmed_with_the_cards_that_do_not_fit():
    hand = drawn(table_of("8S 4H KC", "3C")).hand(0).illustration.job.picture.places[0].hand
    assert [(shown.card.code, shown.is_dimmed) for shown in hand] == [
        ("4H", False),
        ("KC", True),
        ("8S", False),
    ]


def test_the_end_of_a_deal_shows_what_each_hand_cost():
    table = drawn(after(table_of("4H", "8D 3C", "KS", length="full"), "play 4H"))
    count = table.hand(1).illustration.job.picture.count
    assert count.rows == (("Carol", "10"), ("You", "53"), ("Left in hand", "+63"))
    assert "**Alice scores 63 points**" in caption(table.hand(1))
    assert "Points: You 0 · Carol 0 · Alice 63 · 150 wins" in text(table.hand(1))


def test_a_void_deal_says_why():
    table = drawn(after(table_of("3C", all_but("3C 9H")), "pass", "pass"))
    for screen in (table.hand(0), table.hand(1), table.details(0)):
        check_limits(screen)
        assert "the deal is void" in text(screen)
