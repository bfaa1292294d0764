"""Tarok through its command, its table and its hands."""

import re
from random import Random

import pytest

from bot.controls.playing import DOUBLE_TAP
from bot.draw.screen import BLUE, Menu
from games.cards import read_cards, spell, without
from games.log import Deal, Move
from games.rules.tarok import Tarok
from games.rules.tarok.pack import PACK
from tests.games.rules.test_tarok import PILES, STRAW
from tests.support.drawn import EMOJI, Drawn
from tests.support.limits import check_limits
from tests.support.sim import controls_of, labels_of, text_of, whisper_to


async def play_until(sim, table, is_done, hands=(None, None)):
    rng, players = Random(0), (sim.alice, sim.bob)
    while not is_done(position := await table.position()):
        seat = position.awaited[0]
        await table.make(players[seat], rng.choice(position.legal(seat)), on=hands[seat])
    return position


async def details(table, player):
    return whisper_to(await table.press(player, "Details"))


def card_buttons(message):
    """By card, in the order shown."""
    buttons = (control for control in controls_of(message) if ":play " in (control.custom_id or ""))
    return {button.custom_id.split(":play ")[1]: button for button in buttons}


def offered(message):
    return [card for card, button in card_buttons(message).items() if not button.disabled]


async def test_a_whole_match_by_dm_keeps_each_reckoning_on_show(sim):
    table = await sim.start("tarok", rules="strohmandeln")
    position = await play_until(sim, table, lambda p: p.state.sheet.deals and p.view(None).lead)
    reckoning = position.state.sheet.last
    alice, bob = position.state.sheet.totals
    assert f"Deal 1 scored: Alice {alice} · Bob {bob}" in table.text
    assert f"Deal 1 scored: You {bob} · Alice {alice}" in text_of(table.hand(sim.bob))
    await play_until(sim, table, lambda p: p.view(None).tricks)
    assert "Deal 1" not in table.text
    earlier = await details(table, sim.carol)
    for line in ("End of deal 1", *reckoning.told(["Alice", "Bob"])):
        assert line in earlier
    assert f"[{reckoning.last_trick.lead}] [{reckoning.last_trick.reply}]" in earlier
    position = await play_until(sim, table, lambda p: p.outcome)
    assert "End of deal 2" in table.text
    assert position.outcome.reason in table.text
    assert labels_of(table.message) == ["Details", "Replay", "Review", "Rematch"]


async def test_a_whole_match_with_dms_closed_ends_in_a_count_that_adds_up(sim):
    sim.close_dms(sim.alice)
    sim.close_dms(sim.bob)
    table = await sim.start("tarok", length="short")
    assert "I can't DM Alice" in table.text
    hands = [await table.my_hand(player) for player in (sim.alice, sim.bob)]
    position = await play_until(sim, table, lambda p: p.outcome, hands)
    counts = re.findall(r"(\d+) cards worth (\d+), less ⅔ each, rounded: (\d+)", table.text)
    cards, worth, points = zip(*(map(int, count) for count in counts), strict=True)
    assert (sum(cards), sum(worth), sum(points)) == (54, 106, 70)
    assert points == tuple(round(worth[seat] - cards[seat] * 2 / 3) for seat in (0, 1))
    assert points == tuple(position.state.tableau.points)
    assert f"+{max(points) - 35}: {max(points)} points, less 35" in table.text


async def test_a_whole_match_against_the_computer(sim):
    table = await sim.challenge("tarok", level="easy", length="short", rules="strohmandeln")
    for _ in range(100):
        position = await table.position()
        if legal := position.legal(0):
            await table.make(sim.alice, legal[0])
        elif not position.outcome:
            await sim.wait(2)
    assert "after one deal." in table.text


@pytest.mark.parametrize(
    ("options", "deals"),
    [({"length": "short", "deals": 4}, 1), ({"length": "full", "deals": 4}, 4), ({}, 2)],
)
async def test_length_only_sets_the_deals(sim, options, deals):
    table = await sim.start("tarok", **options)
    assert (await table.position()).game.spelt_options == {"rules": "piles", "deals": deals}


async def test_a_hand_offers_the_legal_cards_and_marks_those_on_piles(sim):
    table = await sim.start("tarok", PILES)
    await table.make(sim.bob, "play QH")
    assert "not your turn" in text_of(table.hand(sim.bob))
    await table.make(sim.alice, "play JH")
    hand = table.hand(sim.bob)
    assert "You must follow hearts." in text_of(hand)
    assert "Your piles: [QH]⁴ [QC]² [3D]⁴ [QS]³" in text_of(hand)
    assert offered(hand) == ["2H", "3H", "4H", "QH"]
    buttons = card_buttons(hand)
    assert " ".join(buttons) == "t19 t15 t11 t10 t5 t2 2H 3H 4H 7C QH QC 3D QS"
    assert [button.style == BLUE for button in buttons.values()] == [False] * 10 + [True] * 4


async def test_the_table_shows_the_piles_and_the_last_trick_but_no_hand(sim):
    table = await sim.start("tarok", PILES)
    await table.make(sim.alice, "play JH")
    assert "Alice's piles: [9S]⁴ [back]² [7S]¹ [8C]⁴" in table.text
    earlier = await details(table, sim.carol)
    assert "Alice took up, and still holds: [t1] [KC] [t6] [t4] [t16]" in earlier
    await table.make(sim.bob, "play QH")
    await table.make(sim.bob, "play 7C")
    assert "Points of 70: Alice 0 · Bob 4⅔" in table.text
    assert "Bob won [JH] [QH]" in table.text
    assert "Bob led [7C]. **Alice to reply**" in table.text
    earlier = await details(table, sim.carol)
    assert "Cards in hand: Alice 14 · Bob 11" in earlier
    assert "[t22]" not in table.text + earlier


async def test_the_bidding_and_its_hint(sim):
    table = await sim.start("tarok", STRAW, rules="strohmandeln", rated=False)
    assert labels_of(table.hand(sim.alice))[:2] == ["Take", "Pass"]
    assert "**pass**" in whisper_to(await table.more(sim.alice, "Hint"))
    await table.make(sim.alice, "pass")
    assert "Alice passed." in table.text
    assert "**Bob to take or pass**" in table.text
    await table.make(sim.bob, "take")
    assert "Bob took the game" in table.text
    assert "**Alice to lead**" in table.text


async def test_a_resigned_table_asks_nobody_to_move(sim):
    table = await sim.start("tarok", PILES)
    await table.resign(sim.alice)
    assert "Bob wins." in table.text
    assert "to lead" not in table.text


def dealt_to_alice(hand, *piles):
    """A deal in which Bob has the cards that are left."""
    rest = without(PACK, *read_cards(" ".join((hand, *piles))))[::-1]
    size, depth = len(hand.split()), len(piles[0].split())
    bobs = [spell(rest[start : start + depth]) for start in range(size, 27, depth)]
    return {"hands": [hand, spell(rest[:size])], "piles": [list(piles), bobs], "leader": 0}


def trumps(first, last):
    return " ".join(f"t{number}" for number in range(first, last + 1))


ALL_TRUMPS = dealt_to_alice("t1 t2 KC KS KD KH 7C", *(trumps(n, n + 4) for n in (3, 8, 13, 18)))
TWENTY = dealt_to_alice(
    "7C 8C 9C TC 7S 8S 9S", trumps(1, 5), trumps(6, 10), "t11 4H 3H 2H AH", "4D 3D 2D AD JD"
)
FIFTEEN_IN_SUITS = dealt_to_alice(
    "t10 t11 t12 7C 8C 9C TC 7S 8S 9S TS 4D 3D 2D AD",
    *(f"{trumps(n, n + 2)} {card}" for n, card in ((1, "4H"), (4, "3H"), (7, "2H"))),
)
MOST_IN_SUITS = dealt_to_alice(
    "t1 7C 8C 9C TC JC 7S 8S 9S TS JS 4D 3D 2D AD", "KC KS t2 4H", "KD KH t3 3H", "t4 t5 t6 2H"
)
NO_SPADES = dealt_to_alice(
    "7S 8S 9S TS JS NS QS", "KS t1 t2 t3 t4", trumps(5, 9), trumps(10, 14), trumps(15, 19)
)
MOSTLY_RED = dealt_to_alice(
    "t1 4D 3D 2D AD JD ND QD 4H 3H 2H AH JH NH QH", "KC KS t2 7C", "KD KH t3 8C", "t4 t5 t6 9C"
)


@pytest.mark.parametrize("emoji", [EMOJI, {}], ids=["emoji", "text"])
@pytest.mark.parametrize(
    ("layout", "buttons", "menus"),
    [
        (TWENTY, 20, []),
        (ALL_TRUMPS, 5, [22]),
        (FIFTEEN_IN_SUITS, 15, [12]),
        (MOST_IN_SUITS, 9, [6, 12]),
        (MOSTLY_RED, 0, [6, 5, 16]),
    ],
)
async def test_the_largest_hands_fit_and_offer_every_card(emoji, layout, buttons, menus):
    has_bidding = len(layout["piles"][0]) == 3
    table = Drawn(Tarok({"rules": "strohmandeln" if has_bidding else "piles"}), emoji)
    for entry in (Deal(layout), Move(0, "take"))[: 1 + has_bidding]:
        table.advance(entry)
    hand = table.hand(0)
    for screen in (hand, table.hand(1), table.public()):
        check_limits(screen)
    *rows, extras = hand.rows
    listed = [[choice.value for choice in row.choices] for row in rows if isinstance(row, Menu)]
    tapped = [button.id.split(":")[-1] for row in rows[len(listed) :] for button in row]
    assert (len(tapped), list(map(len, listed))) == (buttons, menus)
    assert set(tapped).union(*listed) == set(table.position.legal(0))
    assert [button.label for button in extras] == ["Table", "Details", "More"]


async def test_a_trump_is_led_from_its_menu(sim):
    table = await sim.start("tarok", ALL_TRUMPS)
    await table.make(sim.alice, "play t22")
    assert "Alice led [t22]" in table.text
    assert "play any card" in text_of(table.hand(sim.bob))


async def test_the_score_rises_by_what_the_footer_says_the_cards_are_worth(sim):
    table = await sim.start("tarok", PILES)
    assert "K, Q, N, J are worth 5, 4, 3, 2." in table.text
    assert "Each less ⅔." in table.text
    await table.make(sim.alice, "play KC")
    await table.make(sim.bob, "play QC")
    assert "Alice won [KC] [QC] +7⅔" in table.text
    assert "Points of 70: Alice 7⅔ · Bob 0" in table.text
    await table.make(sim.alice, "play t22")
    await table.make(sim.bob, "play t2")
    assert "Alice won [t22] [t2] +4⅔" in table.text
    assert "Points of 70: Alice 12⅓ · Bob 0" in table.text
    assert "You: 4 cards worth 15, less ⅔ each, rounded: 12" in await details(table, sim.alice)


@pytest.mark.parametrize(
    ("layout", "lead", "why", "cards"),
    [
        (PILES, "KD", "You must follow diamonds.", "3D"),
        (PILES, "t8", "You must follow trumps.", "t19 t15 t11 t10 t5 t2"),
        (NO_SPADES, "7S", "No spades, so you must trump.", "t22 t21 t20"),
    ],
    ids=["suit", "trumps", "void"],
)
async def test_a_hand_says_why_its_other_cards_cannot_be_played(sim, layout, lead, why, cards):
    table = await sim.start("tarok", layout)
    await table.make(sim.alice, f"play {lead}")
    assert why in text_of(table.hand(sim.bob))
    assert offered(table.hand(sim.bob)) == cards.split()


@pytest.mark.parametrize("double_tap", [DOUBLE_TAP])
@pytest.mark.parametrize("gap", [0.25, 0.6])
async def test_a_double_tap_wins_the_trick_but_leads_nothing(sim, gap):
    table = await sim.start("tarok", PILES)
    await table.make(sim.alice, "play JH")
    await table.make(sim.bob, "play QH")
    await sim.wait(gap)
    await table.make(sim.bob, "play NC")
    hand = text_of(table.hand(sim.bob))
    assert "Your turn to lead" in hand
    assert "A double tap: only the first counted." in hand
    assert (await table.position()).version == 3
    await sim.wait(DOUBLE_TAP)
    await table.make(sim.bob, "play NC")
    assert "Bob led [NC]" in table.text


@pytest.mark.parametrize(("rules", "layout"), [("piles", PILES), ("strohmandeln", STRAW)])
def test_a_card_keeps_its_place_until_the_hand_gains_one(rules, layout):
    """Discord has room for 20 cards, so a hand that has grown beyond 17 must close up its gaps."""

    def places(seat):
        return {
            button.id.split(":play ")[1]: (row, column)
            for row, buttons in enumerate(table.hand(seat).rows)
            if not isinstance(buttons, Menu)
            for column, button in enumerate(buttons)
            if ":play " in button.id
        }

    table, rng = Drawn(Tarok({"rules": rules, "deals": 1}), EMOJI), Random(0)
    for entry in (Deal(layout), Move(0, "take"))[: 1 + (rules == "strohmandeln")]:
        table.advance(entry)
    sizes, checked = [len(table.position.view(seat).hand) for seat in (0, 1)], 0
    while not (position := table.position).outcome:
        (mover,), before = position.awaited, [places(0), places(1)]
        table.advance(Move(mover, rng.choice(position.legal(mover))))
        for seat in (0, 1):
            if not set(hand := table.position.view(seat).hand) <= set(position.view(seat).hand):
                sizes[seat] = len(hand)
            elif sizes[seat] <= 17:
                now, checked = places(seat), checked + 1
                assert [
                    card for card in now if before[seat].get(card, now[card]) != now[card]
                ] == []
    assert checked > 40
