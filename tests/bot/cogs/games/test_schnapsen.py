"""Schnapsen through its command, its DMs and My hand."""

from random import Random

import pytest

from tests.support.sim import controls_of, labels_of, press, reply_to, text_of, whisper_to

DEAL = {
    "hands": ["AS TS KH QH JH", "AD TD KC QC JS"],
    "trump": "AH",
    "stock": "JD TH AC TC JC KS QS KD QD",
    "leader": 0,
}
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
        # The first tap on Close only asks.
        for _ in range(2 if move == "close" else 1):
            await table.make(players[seat], move, on=hand_of(players[seat]))
        assert (await table.position()).version > position.version
    assert max(position.view(None).sheet.totals) >= 7
    assert f"{players[position.outcome.winners[0]].name} wins." in table.text
    assert labels_of(table.message) == ["Rematch", "Replay"]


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
    assert "Alice married [KH] [QH] for 40.\nAlice led [QH] · **Bob to reply**" in table.text
    await make(sim, table, "1 play JS")
    for text in (table.text, text_of(table.hand(sim.bob))):
        assert "took [AH] · [KH] [QH]" in text
        assert "Last trick [QH] [JS] to Alice" in text
    assert "You drew [TH]" in text_of(table.hand(sim.bob))


async def test_three_marriages_each_have_their_buttons(sim):
    table = await sim.start("schnapsen", THREE_MARRIAGES, rules="sixty-six", claim="manual")
    assert labels_of(table.hand(sim.alice)) == [
        *["Marry +40"] * 2,
        *["Marry +20"] * 4,
        *["Swap nine", "Close…", "Claim 66", "Table", "More"],
    ]


async def test_closing_asks_first(sim):
    table = await sim.start("schnapsen", DEAL)
    await press(sim.alice.user, table.hand(sim.alice), "Close…")
    assert "Miss 66, and Bob scores 3." in text_of(table.hand(sim.alice))
    await press(sim.alice.user, table.hand(sim.alice), "Keep it open")
    assert "clos" not in table.text.lower()
    await press(sim.alice.user, table.hand(sim.alice), "Close…")
    await press(sim.alice.user, table.hand(sim.alice), "Close it now")
    assert "Alice closed the stock." in table.text


async def test_a_strict_reply_names_the_rule_and_disables_the_rest(sim):
    table = await sim.start("schnapsen", DEAL)
    await make(sim, table, "0 close", "0 close", "0 play AS")
    hand = table.hand(sim.bob)
    assert "Alice closed the stock.\nYou must follow spades." in text_of(hand)
    cards = [control for control in controls_of(hand) if ":play " in (control.custom_id or "")]
    assert [card.custom_id[-2:] for card in cards if not card.disabled] == ["JS"]
    assert len(cards) == 5


async def test_a_deals_score_stays_until_the_next_deals_first_trick(sim):
    table = await sim.start("schnapsen", DEAL, DEAL | {"leader": 1})
    await make(sim, table, *TWO_TRICKS, "0 marry KH", "1 play AD")
    assert "**Deal 1: Alice 66 · Bob 0**\nLast trick [TS] [QC] to Alice" in table.text
    assert "You +1: went out on 66\nYou +2: loser had no trick" in text_of(table.hand(sim.alice))
    await make(sim, table, "0 play JH")
    assert "went out" not in table.text
    assert "Game to 7: Alice 3 · Bob 0" in table.text


async def test_manual_shows_no_points_until_the_deal_ends(sim):
    table = await sim.start("schnapsen", DEAL, claim="manual", length="short")
    await make(sim, table, *TWO_TRICKS)
    hands = [text_of(table.hand(player)) for player in (sim.alice, sim.bob)]
    for text in (table.text, *hands):
        assert "2 tricks" in text
        assert "26" not in text.partition("⏱️")[0]
    assert "A claim counts a marriage in hand." in hands[0]
    await make(sim, table, "0 claim")
    assert "Alice 66 · Bob 0" in table.text
    assert "**Alice wins.** 3–0 after one deal." in table.text


@pytest.mark.parametrize(("rules", "looks_back"), [("soft", True), ("sharp", False)])
async def test_earlier_tricks_are_shown_only_as_the_preset_allows(sim, rules, looks_back):
    table = await sim.start("schnapsen", DEAL, rules=rules)
    await make(sim, table, *TWO_TRICKS, "0 play JH", "1 play TD")
    mine, theirs = (text_of(table.hand(player)) for player in (sim.alice, sim.bob))
    assert ("[AS] [JS]" in mine, "[TS] [QC]" in mine) == (looks_back, looks_back)
    assert ("[AS] [JS]" in theirs, "[TS]" in theirs) == (looks_back, False)
    assert "[AS]" not in table.text
    assert all("[JH] [TD]" in text for text in (mine, theirs, table.text))


async def test_a_hand_keeps_its_height_and_its_rows(sim):
    def shape():
        hand = table.hand(sim.bob)
        return text_of(hand).count("\n"), [len(row.children) for row in hand.components]

    table = await sim.start("schnapsen", DEAL)
    at_the_deal = shape()
    for move in ("0 exchange", *TWO_TRICKS, "0 play JD", "1 play AD", "1 play TD"):
        await make(sim, table, move)
        assert shape() == at_the_deal


async def test_the_computer_gives_a_hint_and_plays_a_deal_out(sim):
    sim.stack("schnapsen", DEAL)
    table = await sim.challenge("schnapsen", opponent=sim.me, level="hard", length="short")
    menu = reply_to(await table.press(sim.alice, "More"))
    assert "swap for the turn-up" in whisper_to(await press(sim.alice, menu, "Hint"))
    while not (position := await table.position()).outcome:
        if position.legal(0):
            await table.make(sim.alice, position.legal(0)[0])
        await sim.wait(2)
    assert "Not rated: it was against the computer." in table.text
