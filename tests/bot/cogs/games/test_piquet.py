"""Piquet through its command, its DMs and My hand."""

from random import Random

import pytest

from tests.support.sim import controls_of, labels_of, press, text_of, whisper_to

TEACHING = {
    "hands": ["AS KS JS AH QH JH 8H JC 8C 7C 9D 8D", "TS 7S TH 9H 7H KC QC TC AD QD JD TD"],
    "talon": "9S 8S KH 9C KD QS AC 7D",
    "elder": 0,
}
EXCHANGES = ("KS 8C 7C 9D 8D", "7S 9H 7H")
TRICKS = (
    "0AH 1TH 0KH 17D 0QH 1TD 0JH 1JD 08H 1QD 0KD 1AD "
    "1AC 09C 1KC 0JC 1QC 08S 1TC 09S 1QS 0AS 0JS 1TS"
)
BLANCHE = {
    "hands": ["KS QS 9S AH KH QH KC JC 7C KD QD 7D", "AS TS 8S 7S TH 9H 8H 7H AC 9C 8C 8D"],
    "talon": "JS QC TC JD 9D JH AD TD",
    "elder": 0,
}


async def exchange(table, player, cards):
    for card in cards.split():
        await table.make(player, card)
    await press(player.user, table.hand(player), "Discard")


async def exchanged(sim, discards=EXCHANGES, layout=TEACHING, **options):
    table = await sim.start("piquet", layout, **options)
    for player, cards in zip((sim.alice, sim.bob), discards, strict=True):
        await exchange(table, player, cards)
    return table


async def move_by_sight(actor, hand, rng):
    """Make a move with nothing to go on but the buttons of `hand()`."""

    def offered(verb):
        live = [control.custom_id or "" for control in controls_of(hand()) if not control.disabled]
        return [custom_id for custom_id in live if f":{verb}:" in custom_id]

    if "Next deal" in labels_of(hand()):
        return await press(actor, hand(), "Next deal")
    if toggles := offered("pick"):
        await actor.click(hand(), custom_id=rng.choice(toggles))
    return await actor.click(hand(), custom_id=rng.choice(offered("move")))


def cards_on(hand):
    ids = [control.custom_id or "" for control in controls_of(hand)]
    return [each[-2:] for each in ids if "pick:" in each or ":play " in each]


async def details(table, player):
    return whisper_to(await table.press(player, "Details"))


async def everyones_details(sim, table):
    """In the order of `screens`: a spectator's, Alice's and Bob's."""
    return [await details(table, viewer) for viewer in (sim.carol, sim.alice, sim.bob)]


def screens(sim, table):
    return [table.text, *(text_of(table.hand(player)) for player in (sim.alice, sim.bob))]


@pytest.mark.parametrize(
    "options",
    [{"rules": "house"}, {"rules": "cent", "declare": "manual", "length": "short"}],
    ids=["partie", "manual"],
)
async def test_a_whole_match_from_the_dms_alone(sim, options):
    table, rng, players = await sim.start("piquet", **options), Random(1), (sim.alice, sim.bob)
    while not (position := await table.position()).outcome:
        player = players[position.awaited[0]]
        await move_by_sight(player.user, lambda player=player: table.hand(player), rng)
    alice, bob = position.view(None).tally.totals
    totals = (
        f"Alice {alice} · Bob {bob}",
        f"You {alice} · Bob {bob}",
        f"You {bob} · Alice {alice}",
    )
    heading = "Points in deal 1" if options.get("length") == "short" else "Points"
    for text, total in zip(screens(sim, table), totals, strict=True):
        assert f"{players[position.outcome.winners[0]].name} wins." in text
        assert f"{heading}: {total}" in text
    assert labels_of(table.message) == ["Details", "Replay", "Review", "Rematch"]


async def test_a_whole_match_with_dms_closed(sim):
    players, rng = (sim.alice, sim.bob), Random(2)
    for player in players:
        sim.close_dms(player)
    table = await sim.start("piquet", rules="classic", length="short")
    assert "I can't DM Bob" in table.text
    hands = [await table.my_hand(player) for player in players]
    while not (position := await table.position()).outcome:
        (seat,) = position.awaited
        await move_by_sight(players[seat], lambda seat=seat: hands[seat], rng)
    assert "after one deal." in table.text


async def test_the_computer_plays_a_deal_out(sim):
    table = await sim.challenge("piquet", opponent=sim.me, level="medium", length="short")
    rng = Random(3)
    while not (position := await table.position()).outcome:
        if position.awaited == [0]:
            await move_by_sight(sim.alice.user, lambda: table.hand(sim.alice), rng)
        await sim.wait(2)
    assert "Not rated: it is against the computer." in table.text


@pytest.mark.parametrize(("wishes", "elder"), [(0, "Alice"), (1, "Bob")])
async def test_the_winner_of_the_cut_gets_their_wish(sim, wishes, elder):
    sim.stack("piquet", TEACHING)
    table = await sim.challenge("piquet", opponent=sim.bob)
    if wishes:
        await table.press(sim.bob, "I lead if I win the cut")
    await table.press(sim.bob, "Accept")
    assert f"The cut lets {elder} go first." in table.text
    for text in (*screens(sim, table), *await everyones_details(sim, table)):
        assert "chose" not in text
    assert f"**{elder} to exchange**" in table.text


async def test_cent_offers_no_choice_at_the_cut_but_lets_younger_stand(sim):
    sim.stack("piquet", TEACHING)
    table = await sim.challenge("piquet", opponent=sim.bob, rules="cent")
    assert labels_of(table.message) == ["Accept", "Decline", "Cancel", "Rules", "Learn"]
    await table.press(sim.bob, "Accept")
    assert "The cut lets Alice go first." in table.text
    await exchange(table, sim.alice, EXCHANGES[0])
    await press(sim.bob.user, table.hand(sim.bob), "Keep my hand")
    assert "Cards exchanged: Alice 5 · Bob 0" in await details(table, sim.carol)


async def test_the_toggles_show_what_is_kept_and_never_move(sim):
    table = await sim.start("piquet", TEACHING)
    public, before = table.text, text_of(table.hand(sim.alice))
    dealt = cards_on(table.hand(sim.alice))
    assert [len(row.children) for row in table.hand(sim.alice).components[:4]] == [1, 4, 4, 4]
    assert "Your best set: [JC] [JH] [JS]" in before
    for card in ["7C", "JC", "KS", "8C", "9D", "8D"]:
        await table.make(sim.alice, card)
    assert "5 cards at most" in labels_of(table.hand(sim.alice))
    for card in ["KS", "9D", "8D"]:
        await table.make(sim.alice, card)
    hand = table.hand(sim.alice)
    ticked = [control.custom_id[-2:] for control in controls_of(hand) if control.label == "☒"]
    assert ticked == ["JC", "8C", "7C"]
    assert cards_on(hand) == dealt
    assert "You have no 3 of a kind" in text_of(hand)
    assert text_of(hand).count("\n") == before.count("\n")
    (button,) = [control for control in controls_of(hand) if control.label == "Discard 3, draw 3"]
    assert button.custom_id.endswith(":exchange JC 8C 7C")
    assert table.text == public


async def test_younger_may_pick_while_waiting(sim):
    table = await sim.start("piquet", TEACHING)
    await table.make(sim.bob, "7S")
    assert "Wait for your turn" in labels_of(table.hand(sim.bob))
    await exchange(table, sim.alice, EXCHANGES[0])
    assert "Discard 1, draw 1" in labels_of(table.hand(sim.bob))


async def test_elder_leads_blind_on_every_screen(sim):
    table = await exchanged(sim)
    for text in screens(sim, table):
        assert "can beat 3 jacks." in text
    for text in (*screens(sim, table), *await everyones_details(sim, table)):
        assert "[TC]" not in text
        assert "+17" not in text
    assert "Points: Alice 9 · Bob 0" in table.text
    await table.make(sim.alice, "play AH")
    for text in screens(sim, table):
        assert "+17: best set" in text
    for text in await everyones_details(sim, table):
        assert "[TC] [TD] [TH] [TS] · [QC] [QD] [QS]" in text
    assert "Points: Alice 10 · Bob 17" in table.text


async def test_each_call_names_its_speaker_and_its_winner(sim):
    table = await exchanged(sim)
    await table.make(sim.alice, "play AH")
    voices = (("Alice", "Bob"), ("You", "Bob"), ("Alice", "You"))
    for text, (elder, younger) in zip(screens(sim, table), voices, strict=True):
        calls = f"""{elder} +5: best suit, 5 worth 49
{elder} +4: best run, 4 up to the ace
{younger} +17: best set, and 1 more"""
        assert calls in text


async def test_resigning_lifts_the_blind(sim):
    table = await exchanged(sim)
    await table.resign(sim.alice)
    assert "Points: Alice 9 · Bob 17" in table.text
    assert "to lead" not in table.text


async def test_only_legal_cards_are_offered(sim):
    table = await exchanged(sim)
    await table.make(sim.alice, "play AH")
    hand = table.hand(sim.bob)
    assert "follow hearts" in text_of(hand)
    live = [c.custom_id for c in controls_of(hand)[:12] if not c.disabled]
    assert [custom_id[-2:] for custom_id in live] == ["TH"]


async def test_a_hand_has_a_button_for_each_card_held_and_no_other(sim):
    table, players = await exchanged(sim), (sim.alice, sim.bob)
    for play in TRICKS.split():
        for seat, player in enumerate(players):
            held, hand = (await table.position()).view(seat).hand, table.hand(player)
            assert sorted(cards_on(hand)) == sorted(card.code for card in held)
            assert [each.label for each in controls_of(hand)[len(held) :]] == [
                "Details",
                "More",
                "Table",
            ]
        await table.make(players[int(play[0])], f"play {play[1:]}")


async def test_a_deals_score_stays_until_next_deal_and_details_explain_it(sim):
    table, players = await exchanged(sim), (sim.alice, sim.bob)
    for play in TRICKS.split():
        await table.make(players[int(play[0])], f"play {play[1:]}")
    account = """**Points in deal 1: Alice 28 · Bob 23**
Alice won [JS] [TS]
Alice +5: longest suit, 5 hearts
Alice +4: a run of 4
Bob +14: 4 tens
Bob +3: 3 queens
Alice +8: 7 leads, 1 winning reply
Bob +6: 5 leads, 1 winning reply
Alice +1: the last trick
Alice +10: most tricks, 7 to 5"""
    assert account in table.text
    await sim.wait(1)
    await press(sim.bob.user, table.hand(sim.bob), "Next deal")
    assert "Tap up to 5 cards" in text_of(table.hand(sim.bob))
    assert "You +10: most tricks, 7 to 5" in text_of(table.hand(sim.alice))
    assert account in await details(table, sim.carol)


async def test_a_thrown_in_deal_shows_both_hands_and_keeps_the_cut(sim):
    table = await sim.start("piquet", BLANCHE, TEACHING)
    for text in screens(sim, table):
        assert "got no king, queen or jack: +10\nSo the cards were dealt again." in text
        assert "deal 1 of 6" in text
    assert "Points: Alice 0 · Bob 10" in table.text
    for text in await everyones_details(sim, table):
        assert "+10: no king, queen or jack" in text
        assert "[KS] [QS] [9S] [AH] [KH] [QH] [KC] [JC] [7C] [KD] [QD] [7D]" in text
        assert "[AS] [TS] [8S] [7S] [TH] [9H] [8H] [7H] [AC] [9C] [8C] [8D]" in text
        assert "The cut: " in text


async def talon_shown(sim):
    table = await exchanged(sim, (EXCHANGES[0], "7S"), rules="classic")
    await table.make(sim.alice, "play AH")
    await press(sim.bob.user, table.hand(sim.bob), "Show the talon")
    return table


async def test_younger_shows_the_talon_to_everyone(sim):
    for text in await everyones_details(sim, await talon_shown(sim)):
        assert "Shown from the talon: [AC] [7D]" in text


async def test_everyone_is_told_that_the_talon_has_been_shown(sim):
    for text in screens(sim, await talon_shown(sim)):
        assert "talon" in text


async def test_a_played_card_is_never_said_to_be_still_in_the_talon(sim):
    table = await exchanged(sim, ("KS", EXCHANGES[1]))
    await table.make(sim.alice, "play 8H")
    await table.make(sim.bob, "play KH")
    assert not any("talon" in text for text in screens(sim, table))
    # Alice saw the king before Bob drew it.
    _, alices, bobs = await everyones_details(sim, table)
    assert "You saw in the talon, and left: [8S] [9C] [KD] [QS] [AC] [7D]\n" in alices
    assert "You saw in the talon, and left: [KD] [QS] [AC] [7D]\n" in bobs


async def test_a_sunk_point_is_heard_as_nothing(sim):
    table = await exchanged(sim, declare="manual")
    assert "Your longest suit: 5 hearts" in text_of(table.hand(sim.alice))
    await press(sim.alice.user, table.hand(sim.alice), "Hide it")
    assert "Alice called no suit.\n**Bob to call**" in table.text


async def test_a_win_by_declarations_is_settled(sim):
    hands = ["AS KS QS JS TS 9S AH AC 8H 7H 8C 7D", "KH QH TH 9H KC JC TC 9C KD JD 9D 8D"]
    layout = {"hands": hands, "talon": "AD 7S 8S JH QC QD TD 7C", "elder": 0}
    table = await exchanged(sim, ("8H 7H 8C 7D", "8D"), layout, rules="cent")
    assert "Alice +60: repique" in table.text
    assert "the win counts double" in table.text
    assert "**Alice wins.** First to 100, 100–0." in table.text


async def test_a_hint_names_the_discards(sim):
    table = await sim.start("piquet", TEACHING, rated=False)
    await press(sim.alice.user, table.hand(sim.alice), "Hint")
    assert "**discard [" in text_of(table.hand(sim.alice))
