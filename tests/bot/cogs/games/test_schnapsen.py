"""Schnapsen through its command, its DMs and My hand."""

import re
from random import Random

import pytest

from bot.lobby.controls.moves import DOUBLE_TAP
from tests.support.deals import SCHNAPSEN as DEAL
from tests.support.sim import controls_of, labels_of, press, text_of, whisper_to

THREE_MARRIAGES = {
    "hands": ["KS QS KH QH KC QC", "AD TD AC JC JS 9H"],
    "trump": "AH",
    "stock": "JD TH JH TC 9C 9S 9D AS TS KD QD",
    "leader": 0,
}
TWO_TRICKS = ("0 play AS", "1 play JS", "0 play TS", "1 play QC")


async def make(sim, table, *moves):
    for move in moves:
        await table.make((sim.alice, sim.bob)[int(move[0])], move[2:])


async def details(table, player):
    return whisper_to(await table.press(player, "Details"))


def places(hand):
    """The row and column of each card's button."""
    return {
        button.custom_id.split(":play ")[1]: (row, column)
        for row, buttons in enumerate(hand.components)
        for column, button in enumerate(buttons.children)
        if ":play " in (button.custom_id or "")
    }


def choose(position, seat, rng):
    """A marriage if there is one, and a claim only when it is true."""
    legal = position.legal(seat)
    if "claim" in legal and position.view(seat).points[seat] >= 66:
        return "claim"
    if legal[0].startswith("marry"):
        return legal[0]
    return rng.choice([move for move in legal if move != "claim"])


async def play_out(sim, table, hand_of):
    players, rng = (sim.alice, sim.bob), Random(1)
    while not (position := await table.position()).outcome:
        seat = position.awaited[0]
        move = choose(position, seat, rng)
        if "Next deal" in labels_of(hand := hand_of(players[seat])):
            await table.next_deal(players[seat], on=hand)
        # The first tap on Close or Claim only asks.
        for _ in range(2 if move in ("close", "claim") else 1):
            await table.make(players[seat], move, on=hand_of(players[seat]))
        assert (await table.position()).version > position.version
    assert max(position.view(None).sheet.totals) >= 7
    assert f"{players[position.outcome.winners[0]].name} wins." in table.text
    assert labels_of(table.message) == ["Details", "Replay", "Review", "Rematch"]


@pytest.mark.parametrize(
    ("rules", "claim"), [("soft", "auto"), ("sharp", "auto"), ("sixty-six", "manual")]
)
async def test_a_whole_match_from_the_dms(sim, rules, claim):
    table = await sim.start("schnapsen", rules=rules, claim=claim)
    await play_out(sim, table, table.hand)
    assert len(sim.dms(sim.alice)) == 1
    assert "wins." in text_of(table.hand(sim.bob))


async def test_a_whole_match_with_dms_closed(sim):
    sim.close_dms(sim.alice)
    sim.close_dms(sim.bob)
    table = await sim.start("schnapsen")
    assert "I can't DM Bob" in table.text
    hands = {player.name: await table.my_hand(player) for player in (sim.alice, sim.bob)}
    await play_out(sim, table, lambda player: hands[player.name])
    assert not sim.dms(sim.alice)


async def test_a_marriage_is_offered_first_and_everyone_sees_it(sim):
    table = await sim.start("schnapsen", DEAL)
    assert labels_of(table.hand(sim.alice))[:2] == ["Marry +40", "Marry +40"]
    await make(sim, table, "0 exchange")
    assert "Alice swapped [JH] for [AH]" in table.text
    await make(sim, table, "0 marry QH")
    assert "Alice married [KH] [QH] for 40 points\nAlice led [QH]. **Bob to reply**" in table.text
    await make(sim, table, "1 play JS")
    for text in (table.text, text_of(table.hand(sim.bob))):
        assert "Alice won [QH] [JS]" in text
    assert "you drew [TH]" in text_of(table.hand(sim.bob))
    for viewer in (sim.bob, sim.carol):
        earlier = await details(table, viewer)
        assert "Alice swapped [JH] for [AH]\nAlice married [KH] [QH] for 40 points" in earlier


async def test_three_marriages_each_have_a_button_for_the_king(sim):
    table = await sim.start("schnapsen", THREE_MARRIAGES, rules="sixty-six", claim="manual")
    assert labels_of(table.hand(sim.alice)) == [
        *["Marry +40", "Marry +20", "Marry +20"],
        *["Close the stock…", "Claim 66…", "Details", "More", "Hint", "Table"],
    ]
    marriages = controls_of(table.hand(sim.alice))[:3]
    assert [button.custom_id[-2:] for button in marriages] == ["KH", "KS", "KC"]


async def test_closing_asks_first(sim):
    table = await sim.start("schnapsen", DEAL)
    await press(sim.alice.user, table.hand(sim.alice), "Close the stock…")
    assert "Miss 66, and Bob gets 3 game points." in text_of(table.hand(sim.alice))
    await press(sim.alice.user, table.hand(sim.alice), "Keep it open")
    assert "clos" not in table.text.lower()
    await press(sim.alice.user, table.hand(sim.alice), "Close the stock…")
    await press(sim.alice.user, table.hand(sim.alice), "Close it now")
    assert "Alice closed the stock." in table.text


async def test_a_strict_reply_names_the_rule_and_disables_the_rest(sim):
    table = await sim.start("schnapsen", DEAL)
    await make(sim, table, "0 close", "0 close", "0 play AS")
    hand = table.hand(sim.bob)
    assert "Alice closed the stock." in text_of(hand)
    assert "Alice led [AS]. **Your reply**\nYou must follow spades." in text_of(hand)
    cards = [control for control in controls_of(hand) if ":play " in (control.custom_id or "")]
    assert [card.custom_id[-2:] for card in cards if not card.disabled] == ["JS"]
    assert len(cards) == 5


async def test_details_keeps_the_last_deals_count(sim):
    table = await sim.start("schnapsen", DEAL, DEAL | {"leader": 1})
    await make(sim, table, *TWO_TRICKS, "0 marry KH")
    assert "`1.` Alice won [AS] [JS]\n`2.` Alice won [TS] [QC]" in await details(table, sim.carol)
    await table.next_deal(sim.alice)
    assert "Game points: Alice 3 · Bob 0" in table.text
    earlier = await details(table, sim.alice)
    assert "**Points in deal 1: You 66 · Bob 0**\nYou won [TS] [QC]" in earlier
    assert "You +1: reached 66 points\nYou +2: loser won no trick" in earlier


async def test_a_marriage_stays_in_the_picture_until_the_viewers_next_card(sim, painted):
    def calls(player):
        return re.findall(
            r"call='(.+?)'", sim.picture_on(table.hand(player)).replace("call=''", "")
        )

    table = await sim.start("schnapsen", DEAL)
    await make(sim, table, "0 marry QH")
    assert calls(sim.alice) == calls(sim.bob) == ["Marriage: +40"]
    await make(sim, table, "1 play JS")
    assert (calls(sim.alice), calls(sim.bob)) == (["Marriage: +40"], [])
    await make(sim, table, "0 play JH")
    assert calls(sim.alice) == []


async def test_manual_shows_no_points_until_the_deal_ends(sim):
    table = await sim.start("schnapsen", DEAL, claim="manual", length="short")
    await make(sim, table, *TWO_TRICKS)
    hands = [text_of(table.hand(player)) for player in (sim.alice, sim.bob)]
    counts = ("Alice 2 · Bob 0", "You 2 · Bob 0", "You 0 · Alice 2", "You 2 · Bob 0")
    screens = (table.text, *hands, await details(table, sim.alice))
    for text, tricks in zip(screens, counts, strict=True):
        assert f"Tricks: {tricks}" in text
        assert "26" not in text.partition("⏱️")[0]
    await make(sim, table, "0 claim")
    assert "A marriage in hand counts." in text_of(table.hand(sim.alice))
    await make(sim, table, "0 claim")
    assert "Alice 66 · Bob 0" in table.text
    assert "**Alice wins.** 3 game points to 0 after one deal." in table.text


@pytest.mark.parametrize(("rules", "looks_back"), [("soft", True), ("sharp", False)])
async def test_earlier_tricks_are_shown_only_as_the_preset_allows(sim, rules, looks_back):
    table = await sim.start("schnapsen", DEAL, rules=rules)
    await make(sim, table, *TWO_TRICKS, "0 play JH", "1 play TD")
    mine, theirs, public = [await details(table, each) for each in (sim.alice, sim.bob, sim.carol)]
    hands = [text_of(table.hand(player)) for player in (sim.alice, sim.bob)]
    assert ("[AS] [JS]" in mine, "[TS] [QC]" in mine) == (looks_back, looks_back)
    assert ("[AS] [JS]" in theirs, "[TS]" in theirs) == (looks_back, False)
    for text in (*hands, table.text, public):
        assert "[AS]" not in text
        assert "[JH] [TD]" in text


async def test_the_cards_stay_just_above_the_last_row(sim):
    table = await sim.start("schnapsen", DEAL)
    for move in ("0 exchange", *TWO_TRICKS, "0 play JD", "1 play AD", "1 close", "1 close"):
        await make(sim, table, move)
        for hand in map(table.hand, (sim.alice, sim.bob)):
            assert {row for row, _ in places(hand).values()} == {len(hand.components) - 2}
    assert labels_of(table.hand(sim.alice)) == ["Details", "More", "Table"]


async def test_the_computer_gives_a_hint_and_plays_a_deal_out(sim):
    sim.stack("schnapsen", DEAL)
    table = await sim.challenge("schnapsen", opponent=sim.me, level="hard", length="short")
    await press(sim.alice.user, table.hand(sim.alice), "Hint")
    assert "💡 The computer would choose: **swap for the" in text_of(table.hand(sim.alice))
    while not (position := await table.position()).outcome:
        if position.legal(0):
            await table.make(sim.alice, position.legal(0)[0])
        await sim.wait(2)
    assert "Not rated: it is against the computer." in table.text


@pytest.mark.parametrize("double_tap", [DOUBLE_TAP])
@pytest.mark.parametrize("gap", [0.25, 0.6])
async def test_a_double_tap_wins_the_trick_but_leads_nothing(sim, gap):
    table = await sim.start("schnapsen", DEAL | {"leader": 1})
    await make(sim, table, "1 play JS", "0 play AS")
    await sim.wait(gap)
    await make(sim, table, "0 play JD")
    hand = text_of(table.hand(sim.alice))
    assert "you drew [JD]\n▶ **Your turn to lead a card**" in hand
    assert "That looked like a double tap, so only the first counted." in hand
    assert (await table.position()).version == 3
    await sim.wait(DOUBLE_TAP)
    await make(sim, table, "0 play JD")
    assert "Alice led [JD]" in table.text


async def test_claiming_asks_first_and_the_way_back_is_where_claim_was(sim):
    def place_of(label):
        rows = table.hand(sim.alice).components
        labels = [[button.label for button in row.children] for row in rows]
        return next((n, row.index(label)) for n, row in enumerate(labels) if label in row)

    table = await sim.start("schnapsen", DEAL, claim="manual", length="short")
    await make(sim, table, "0 play AS", "1 play JS")
    public, claim = table.text, place_of("Claim 66…")
    await press(sim.alice.user, table.hand(sim.alice), "Claim 66…")
    assert "If wrong, Bob gets 3 game points." in text_of(table.hand(sim.alice))
    assert place_of("No, play on") == claim
    await press(sim.alice.user, table.hand(sim.alice), "No, play on")
    assert "Claim now" not in labels_of(table.hand(sim.alice))
    assert table.text == public
    for label in ("Claim 66…", "Claim now"):
        await press(sim.alice.user, table.hand(sim.alice), label)
    assert "**Bob wins.** 3 game points to 0 after one deal." in table.text
