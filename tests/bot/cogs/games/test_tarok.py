"""Tarok through its command, its table and its hands."""

import re
from random import Random

import pytest

from bot.cogs.learning.screens.replay import replay_step
from bot.draw.language import catalogues, language
from bot.draw.layout import LastTrick, Pile
from bot.draw.screen import BLUE, Menu, Screen
from bot.lobby.controls.moves import DOUBLE_TAP
from db.values.matches import StoredMatch
from games.cards import read_cards, spell, without
from games.log import Deal, Move
from games.rules.tarok.game import Tarok
from games.rules.tarok.pack import PACK
from tests.games.rules.test_tarok import PILES, STRAW
from tests.support.drawn import EMOJI, NAMES, Drawn, as_it_is_played
from tests.support.limits import check_limits
from tests.support.phone import wrapped
from tests.support.play import random_play
from tests.support.sim import controls_of, labels_of, press, text_of, whisper_to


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


def drawn(layout, *moves, emoji=EMOJI, **options):
    """A table after a deal, and moves such as "0 play JH"."""
    rules = "strohmandeln" if len(layout["piles"][0]) == 3 else "piles"
    table = Drawn(Tarok({"rules": rules, **options}), emoji, NAMES)
    for entry in (Deal(layout), *(Move(int(move[0]), move[2:]) for move in moves)):
        table.advance(entry)
    return table


def picture_of(screen):
    return screen.illustration.job.picture


def codes(cards):
    return " ".join(shown.card.code if shown.card else "?" for shown in cards)


def moves_on(screen):
    """Those of its buttons in order, whether enabled or not, and then those in its menus."""
    rows = screen.rows[:-1]
    buttons = [b.id.split(":")[-1] for row in rows if not isinstance(row, Menu) for b in row]
    return buttons, [c.value for row in rows if isinstance(row, Menu) for c in row.choices]


async def test_each_deals_count_stays_on_a_hand_until_next_deal(sim):
    table = await sim.start("tarok", rules="strohmandeln")
    position = await play_until(sim, table, lambda p: p.state.sheet.deals)
    reckoning, (alice, bob) = position.state.sheet.last, position.state.sheet.totals
    last_trick = f"[{reckoning.last_trick.lead}] [{reckoning.last_trick.reply}]"
    for line in ("deal 1 of 2", last_trick, "27 tricks", *reckoning.told(["Alice", "Bob"])):
        assert line in table.text
    assert f"Game points: Alice {alice} · Bob {bob}" in table.text
    assert (await details(table, sim.carol)).count(" won [") == 27
    await press(sim.alice.user, table.hand(sim.alice), "Next deal")
    assert "deal 2 of 2" in text_of(table.hand(sim.alice))
    assert "less ⅔ each" in text_of(table.hand(sim.bob))
    assert labels_of(table.hand(sim.bob))[0] == "Next deal"
    await press(sim.bob.user, table.hand(sim.bob), "Next deal")
    earlier = await details(table, sim.carol)
    for line in ("Game points for deal 1", *reckoning.told(["Alice", "Bob"])):
        assert line in earlier
    position = await play_until(sim, table, lambda p: p.outcome)
    assert position.outcome.reason in table.text
    assert labels_of(table.message) == ["Details", "Replay", "Review", "Rematch"]


async def test_a_whole_match_with_dms_closed_ends_in_a_count_that_adds_up(sim):
    sim.close_dms(sim.alice)
    sim.close_dms(sim.bob)
    table = await sim.start("tarok", length="short")
    assert "I can't DM Alice" in table.text
    hands = [await table.my_hand(player) for player in (sim.alice, sim.bob)]
    position = await play_until(sim, table, lambda p: p.outcome, hands)
    counts = re.findall(r"(\d+) cards worth (\d+), less ⅔ each, make \S+ Points: (\d+)", table.text)
    cards, worth, points = zip(*(map(int, count) for count in counts), strict=True)
    assert (sum(cards), sum(worth), sum(points)) == (54, 106, 70)
    assert points == tuple(round(worth[seat] - cards[seat] * 2 / 3) for seat in (0, 1))
    assert points == tuple(position.state.tableau.points)
    assert f"+{max(points) - 35}: {max(points)} points, {max(points) - 35} over 35" in table.text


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
    assert offered(hand) == ["QH", "2H", "3H", "4H"]
    buttons = card_buttons(hand)
    assert " ".join(buttons) == "QH QC 3D QS t19 t15 t11 t10 t5 t2 2H 3H 4H 7C"
    assert [button.style == BLUE for button in buttons.values()] == [True] * 4 + [False] * 10


async def test_the_table_shows_the_piles_and_the_last_trick_but_no_hand(sim):
    table = await sim.start("tarok", PILES)
    await table.make(sim.alice, "play JH")
    assert "Alice's piles: [9S]⁴ [back]² [7S]¹ [8C]⁴" in table.text
    earlier = await details(table, sim.carol)
    assert "still holds them: [t16] [t6] [t4] [t1] [KC]" in earlier
    await table.make(sim.bob, "play QH")
    await table.make(sim.bob, "play 7C")
    assert "Points: Alice 0/36 · Bob 5/36" in table.text
    assert "Bob won [JH] [QH]" in table.text
    assert "Bob led [7C]. **Alice to reply**" in table.text
    earlier = await details(table, sim.carol)
    assert "Cards in hand: Alice 14 · Bob 11" in earlier
    assert "[t22]" not in table.text + earlier


async def test_the_bidding_and_its_hint(sim):
    table = await sim.start("tarok", STRAW, rules="strohmandeln", rated=False)
    assert labels_of(table.hand(sim.alice))[:2] == ["Take", "Pass"]
    await press(sim.alice.user, table.hand(sim.alice), "Hint")
    assert "**pass**" in text_of(table.hand(sim.alice))
    await table.make(sim.alice, "pass")
    assert "Alice passed." in table.text
    assert "**Bob to take or pass**" in table.text
    await table.make(sim.bob, "take")
    assert "Bob has promised 36 points." in table.text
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
    ("layout", "counts"),
    [
        (TWENTY, (20, 0)),
        (ALL_TRUMPS, (15, 12)),
        (FIFTEEN_IN_SUITS, (15, 12)),
        (MOST_IN_SUITS, (15, 12)),
        (MOSTLY_RED, (15, 12)),
    ],
)
async def test_the_largest_hands_show_and_offer_every_card(emoji, layout, counts):
    table = drawn(layout, *["0 take"] * (len(layout["piles"][0]) == 3), emoji=emoji)
    hand, held = table.hand(0), table.position.view(0).hand
    for screen in (hand, table.hand(1), table.public()):
        check_limits(screen)
    buttons, in_menu = moves_on(hand)
    assert (len(buttons), len(in_menu)) == counts
    assert {*buttons, *in_menu} == set(table.position.legal(0))
    assert {shown.card for shown in picture_of(hand).places[0].hand} == set(held)
    assert all(table.voice.faces(card) in hand.content for card in held)
    assert [button.label for button in hand.rows[-1]] == ["Details", "More", "Table"]


def test_a_large_hand_replies_with_buttons_for_its_playable_cards_alone():
    table = drawn(MOST_IN_SUITS | {"leader": 1}, "1 take", "1 play t22")
    assert moves_on(table.hand(0)) == ([f"play t{n}" for n in range(6, 0, -1)], [])
    hand = picture_of(table.hand(0)).places[0].hand
    assert len(hand) == 27
    assert codes(shown for shown in hand if not shown.is_dimmed) == "t6 t5 t4 t3 t2 t1"


async def test_a_card_is_led_from_the_menu(sim):
    table = await sim.start("tarok", ALL_TRUMPS)
    assert "t1" not in card_buttons(table.hand(sim.alice))
    await table.make(sim.alice, "play t1")
    assert "Alice led [t1]" in table.text
    assert "play any card" in text_of(table.hand(sim.bob))


def test_plates_have_whole_points_and_valuable_cards_their_worth():
    table = drawn(PILES, "0 play KC", "1 play QC")
    mine, theirs = picture_of(table.hand(0)).places
    assert [(p.plate.score, p.plate.is_lit) for p in (mine, theirs)] == [
        ("8/36", True),
        ("0/36", False),
    ]
    assert [shown.worth for shown in mine.played + theirs.played] == ["5", "4"]
    worths = {shown.card.code: shown.worth for shown in mine.hand if shown.worth}
    assert worths == {"t22": "5", "t1": "5", "JC": "2", "KD": "5", "ND": "3"}
    assert "You: 2 cards worth 9, less ⅔ each, make 7⅔. Points: 8" in table.details(0).lines
    assert "worth" not in table.hand(0).footer


def test_piles_are_piles_and_unplayable_tops_are_dimmed():
    mine, theirs = picture_of(drawn(PILES, "0 play JH").hand(1)).places
    tops = [(pile.top.card.code, pile.face_down, pile.top.is_dimmed) for pile in mine.piles]
    assert tops == [("QH", 4, False), ("QC", 2, True), ("3D", 4, True), ("QS", 3, True)]
    assert theirs.piles[1] == Pile(None, 2)
    assert codes(theirs.hand) == "? ? ? ? ? ? ? t16 t6 t4 t1 KC"


@pytest.mark.parametrize(
    ("rules", "why"), [("piles", "each point over 35 scores"), ("strohmandeln", "for bonuses")]
)
def test_the_caption_accounts_for_every_point_and_says_why_a_won_deal_goes_on(rules, why):
    table, told, is_told_why = Drawn(Tarok({"rules": rules, "deals": 1}), names=NAMES), {}, False
    for entry, position in random_play(table.position.game, Random(2)):
        table.advance(entry, position)
        view = position.view(None)
        if view.in_play and view.tricks:
            caption = table.public().illustration.caption
            winner, *_, total, _ = caption[0].split()
            points = [side.points for side in view.sides]
            assert int(total) == points[NAMES.index(winner)]
            if gain := re.search(r"Worth (\d) \+ (\d), less ⅔ a card: \+(\d*)⅔", caption[1]):
                told[len(view.tricks)] = gain
                assert int(gain[1]) + int(gain[2]) - 2 == int(gain[3] or 0)
            if why in "".join(caption):
                is_told_why = True
                assert max(points) >= 35
    assert is_told_why
    assert told


def test_a_trick_and_what_it_drew_stay_until_the_players_next_card():
    table = drawn(PILES, "0 play JH", "1 play QH", "1 play 7C")
    picture = picture_of(table.hand(0))
    assert picture.last_trick == LastTrick(read_cards("JH QH"), "Bob won")
    assert codes(shown for shown in picture.places[0].hand if shown.is_raised) == "t17 KS"
    won, drew, *_ = table.hand(0).illustration.caption
    assert won.startswith("Bob won")
    assert drew.startswith("You drew")
    assert not any(shown.is_raised for shown in picture_of(table.hand(1)).places[0].hand)


@pytest.mark.parametrize(
    ("bids", "calls", "goals"),
    [
        (["0 take"], ["I take the game", ""], ["0/36", "0/35"]),
        (["0 pass", "1 take"], ["I pass", "I take the game"], ["0/35", "0/36"]),
        (["0 pass", "1 pass"], ["I pass", "I pass"], ["0/36", "0/36"]),
    ],
)
def test_bids_stay_up_until_both_have_played(bids, calls, goals):
    table = drawn(STRAW, *bids, "0 play t1")
    places = picture_of(table.public()).places
    assert [place.call for place in places] == calls
    assert [place.plate.score for place in places] == goals
    table.advance(Move(1, "play t7"))
    assert not any(place.call for place in picture_of(table.public()).places)


@pytest.mark.parametrize("rules", ["piles", "strohmandeln"])
@pytest.mark.parametrize("seed", range(3))
def test_every_hand_has_a_short_caption_and_buttons_in_the_pictures_order(rules, seed):
    table = Drawn(Tarok({"rules": rules}), EMOJI, NAMES)
    for position in as_it_is_played(table, Random(seed), most=120):
        for seat in (0, 1) if position.in_play else ():
            hand = table.hand(seat)
            assert len(wrapped(Screen(lines=hand.illustration.caption[:-1]))) <= 3
            mine = picture_of(hand).places[0]
            cards = [*(pile.top for pile in mine.piles if pile.top), *mine.hand]
            order = ["take", "pass", *(f"play {shown.card.code}" for shown in cards)]
            buttons, in_menu = moves_on(hand)
            assert buttons + in_menu == [move for move in order if move in buttons + in_menu]
            assert set(position.legal(seat)) <= {*buttons, *in_menu}
            assert not (in_menu and 0 < len(position.legal(seat)) <= 20)


@pytest.mark.parametrize("code", [None, *catalogues()])
@pytest.mark.parametrize("rules", ["piles", "strohmandeln"])
async def test_a_replay_shows_both_hands_and_every_deals_count(code, rules):
    table = Drawn(Tarok({"rules": rules}), EMOJI, language=code and language(code))
    played = list(random_play(table.position.game, Random(1)))
    stored = StoredMatch(table.snapshot.match, tuple(entry for entry, _ in played))

    def step(number):
        return picture_of(replay_step(stored, table.cog, table.voice, number, ()))

    assert all(shown.card for place in step(5).places for shown in place.hand)
    ends = 0
    for number, (entry, position) in enumerate(played, 1):
        table.advance(entry, position)
        if not position.view(None).in_play:
            picture, ends = step(number), ends + 1
            points = position.view(None).sides[0].points
            assert picture.places[0].plate.score == str(points)
            assert all(place.played for place in picture.places)
            scoring = [line for line in position.state.sheet.last.lines if line.points]
            assert len(picture.count.rows) == 2 + len(scoring)
            check_limits(table.details(None))
    assert ends == 2


def test_details_keeps_earlier_tricks_hidden_while_the_deal_lasts():
    table = drawn(PILES, "0 play KC", "1 play QC", "0 play t22", "1 play t2", emoji={})
    text = "\n".join(table.details(None).lines)
    assert "Alice won `Fool` `T2`" in text
    assert "K♣" not in text


@pytest.mark.parametrize(
    ("layout", "lead", "why", "cards"),
    [
        (PILES, "KD", "You must follow diamonds.", "3D"),
        (PILES, "t8", "You must play a trump (gold) too.", "t19 t15 t11 t10 t5 t2"),
        (NO_SPADES, "7S", "No spades, so play a trump (gold).", "t22 t21 t20"),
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
    assert "That looked like a double tap, so only the first counted." in hand
    assert (await table.position()).version == 3
    await sim.wait(DOUBLE_TAP)
    await table.make(sim.bob, "play NC")
    assert "Bob led [NC]" in table.text
