"""Ratscrew through its command, buttons and reaction."""

import pytest

from tests.support.sim import controls_of, labels_of, press, reply_to, text_of, whisper_to

DOUBLE = {"hands": ["7C 2C 3C 9C", "7D 4D 8D KD"]}
WINDOW = 0.25


async def at_a_double(sim, **options):
    table = await sim.start("ratscrew", DOUBLE, **options)
    await table.press(sim.alice, "Flip")
    await table.press(sim.bob, "Flip")
    return table


@pytest.mark.parametrize("rules", ["house", "classic"])
async def test_a_whole_match_by_buttons_and_reactions(sim, rules):
    table = await sim.start("ratscrew", rules=rules, limit=60)
    players, waving = (sim.alice, sim.bob), False
    while not (position := await table.position()).outcome:
        view = position.view(None)
        if view.pattern and view.flips % 2:
            await table.press(sim.alice, "Slap")
        elif view.pattern:
            waving = not waving
            await sim.bob.set_reaction(table.message, "👋", reacted=waving)
        elif view.turn is not None:
            await table.press(players[view.turn], "Flip")
        await sim.wait(1.6)
    winner = players[position.outcome.winners[0]]
    assert f"{winner.name} wins." in table.text
    live = [button.label for button in controls_of(table.message) if not button.disabled]
    assert live == ["Rules", "Replay", "Rematch"]


async def test_the_table_shows_the_race(sim):
    table = await at_a_double(sim)
    assert table.text.startswith("[7C] [7D]\n")
    await table.press(sim.bob, "Slap")
    await sim.wait(0.084)
    await table.press(sim.alice, "Slap")
    await sim.wait(WINDOW)
    assert "Last slap: [7C] [7D] double\nBob beat Alice to it by 84 ms." in table.text
    assert "Bob slapped and won 2 cards." in table.text
    assert (table.text.count("84 ms"), sim.whispers(sim.alice)) == (1, [])


async def test_a_level_race_is_a_dead_heat_on_the_table_the_replay_and_the_profile(sim):
    table = await at_a_double(sim)
    for player in (sim.bob, sim.alice):
        await table.press(player, "Slap")
    await sim.wait(WINDOW)
    assert "double\nDead heat: Bob's tap arrived first.\n" in table.text
    await table.resign(sim.alice)
    replay = reply_to(await table.press(sim.bob, "Replay"))
    assert "Dead heat: Bob's" in text_of((await press(sim.bob, replay, "Last")).response)
    profile = text_of(reply_to(await sim.bob.slash(sim.channel, "profile")))
    assert "Races won: 1, a dead heat won by arriving first" in profile


async def test_a_reactions_time_is_marked_as_an_estimate(sim):
    table = await at_a_double(sim)
    assert [reaction.emoji for reaction in table.message.reactions] == ["👋"]
    await sim.alice.react(table.message, "👋🏽")
    await sim.wait(0.1)
    await table.press(sim.bob, "Slap")
    await sim.wait(WINDOW)
    assert "Alice beat Bob to it by about 100 ms." in table.text


async def test_a_button_and_a_reaction_are_one_slap(sim):
    table = await at_a_double(sim)
    await table.press(sim.bob, "Slap")
    await sim.bob.react(table.message, "👋")
    await sim.wait(2)
    assert "Bob won it." in table.text
    assert (await table.position()).version == 4


async def test_a_wrong_slap_burns_once_for_each_card(sim):
    table = await sim.start("ratscrew", DOUBLE, burn=2)
    await table.press(sim.alice, "Flip")
    await table.press(sim.bob, "Slap")
    assert "Bob slapped wrongly: 2 cards lost." in table.text
    await table.press(sim.bob, "Slap")
    assert "⚠️ Bob: One slap to a card." in table.text


@pytest.mark.parametrize(("delay", "burnt"), [(0.9, 0), (1.1, 1)])
async def test_a_slap_that_is_merely_late_is_not_fined(sim, delay, burnt):
    table = await at_a_double(sim)
    await table.press(sim.alice, "Flip")
    await sim.wait(WINDOW)
    await sim.wait(delay)
    await table.press(sim.bob, "Slap")
    assert f"Cards: Alice **2** · Bob **{3 - burnt}**\nPile: {3 + burnt} cards" in table.text


async def test_a_claim_is_taken_after_a_second_and_a_half(sim):
    table = await sim.start("ratscrew", {"hands": ["KC 2C", "5D 8D 3D"]})
    await table.press(sim.alice, "Flip")
    assert "**Bob to flip**: owes Alice 1 card" in table.text
    await table.press(sim.bob, "Flip")
    await sim.wait(1)
    await table.press(sim.bob, "Slap")
    await sim.wait(0.4)
    assert "Alice takes the pile…" in table.text
    await sim.wait(0.2)
    assert "Alice took the pile: 3 cards." in table.text


async def test_a_table_may_allow_only_the_button(sim):
    table = await at_a_double(sim, slap_by="button")
    assert table.message.reactions == []
    await sim.alice.react(table.message, "👋")
    await sim.wait(1)
    assert "Cards: Alice **3** · Bob **3**\nPile: 2 cards" in table.text
    assert "Last slap" not in table.text


async def test_a_table_may_allow_only_the_reaction(sim):
    table = await at_a_double(sim, slap_by="reaction")
    assert labels_of(table.message) == ["Flip the next card", "More"]
    assert "React 👋 on" in table.text
    await sim.carol.react(table.message, "👋")
    await sim.alice.react(table.message, "🎉")
    await sim.bob.react(table.message, "👋")
    await sim.wait(1)
    assert "Bob won it." in table.text


async def test_the_table_keeps_its_height_and_its_ids(sim):
    def shape():
        message = table.message
        ids = [control.custom_id for row in message.components for control in row.children]
        return table.text.count("\n"), ids

    table = await sim.start("ratscrew", DOUBLE)
    at_the_deal = shape()
    for player, label in [(sim.alice, "Flip"), (sim.bob, "Flip"), (sim.bob, "Slap")]:
        await table.press(player, label)
        await sim.wait(WINDOW)
        assert shape() == at_the_deal


async def test_typed_patterns_are_read_kindly_or_refused_clearly(sim):
    refused = await sim.alice.slash(sim.channel, "ratscrew", slaps="double, **@everyone**")
    assert "It takes: double, sandwich," in whisper_to(refused).replace("\\", "")
    assert "**@everyone" not in whisper_to(refused)
    table = await sim.challenge("ratscrew", slaps="Double,top-bottom  run", jokers=True)
    assert "House rules: patterns: double, top-bottom, run; with two jokers." in table.text
    page = reply_to(await table.press(sim.carol, "Rules"))
    rules = ""
    for _ in range(3):
        rules += text_of((await press(sim.carol, page, "Next")).response)
    assert "Top-bottom:" in rules
    assert "Sandwich:" not in rules


async def test_six_play_and_the_match_goes_on_when_one_resigns(sim):
    players = [sim.alice, sim.bob, sim.carol, *map(sim.member, ("Dan", "Eve", "Fay"))]
    table = await sim.start("ratscrew", players=players)
    await table.resign(sim.alice)
    assert "Cards: Bob **9** · Carol **9** · Dan **9** · Eve **8** · Fay **8**\n" in table.text
    assert "Alice resigned." in table.text
    assert "**Bob to flip**" in table.text
    assert "You are out" in whisper_to(await table.press(sim.alice, "Slap"))


async def test_a_leavers_cards_are_said_to_be_in_the_pile_until_it_is_won(sim):
    hands = {"hands": ["2C 3C 4C", "7D 8D", "7H 9H", "5S"]}
    players = [sim.alice, sim.bob, sim.carol, sim.member("Dan")]
    table = await sim.start("ratscrew", hands, players=players)
    await table.resign(sim.alice)
    assert "Pile: 3 cards\nAlice resigned.\nThe pile has 3 cards from Alice.\n" in table.text
    await table.resign(players[3])
    for player in (sim.bob, sim.carol):
        await table.press(player, "Flip")
        assert "The pile has 4 cards from Alice and Dan." in table.text
    await table.press(sim.bob, "Slap")
    await sim.wait(WINDOW)
    assert "Bob slapped and won 6 cards." in table.text
    assert "The pile has" not in table.text


@pytest.mark.parametrize("level", ["easy", "hard"])
async def test_the_computer_plays_a_match_out(sim, level):
    table = await sim.challenge("ratscrew", opponent=sim.me, level=level, limit=30)
    while not (position := await table.position()).outcome:
        if position.view(None).turn == 0:
            await table.press(sim.alice, "Flip")
        await sim.wait(4)
    assert "Not rated: it is against the computer." in table.text
    assert f"{level.capitalize()} bot won it." in table.text


async def test_a_crowded_host_answers_a_racing_flip_with_its_redraw(sim, monkeypatch):
    table = await at_a_double(sim)
    monkeypatch.setattr("bot.lobby.controls.quick_taps.BUSY_FROM_TABLES", 1)
    flip = await sim.alice.click(table.message, label="Flip the next card")
    await sim.wait(WINDOW)
    assert (flip.acknowledged, flip.deferred) == (True, False)
    assert "flip 3 of 150" in table.text


async def test_a_flip_out_of_turn_does_not_open_the_window(sim):
    table = await at_a_double(sim)
    await table.press(sim.bob, "Flip")
    assert "⚠️ Bob: Not your turn." in table.text
    await sim.wait(0.2)
    await table.press(sim.alice, "Slap")
    await sim.wait(0.2)
    await table.press(sim.bob, "Slap")
    await sim.wait(WINDOW)
    assert "Alice beat Bob to it by 200 ms." in table.text


async def test_a_wave_on_a_reposted_table_is_not_taken_for_a_repeat(sim):
    table = await sim.start("ratscrew", {"hands": ["2C 5C 9C", "2D 5D 9D"]})
    for _ in range(2):
        for player in (sim.alice, sim.bob):
            await table.press(player, "Flip")
        for _ in range(8):
            await sim.carol.send(sim.channel, "chatter")
        await sim.alice.react(table.message, "👋")
        await sim.wait(1.5)
    assert (await table.position()).view(None).piles_won == 2


@pytest.mark.parametrize(
    ("options", "explained", "in_brief"),
    [
        (
            {},
            "Slap on: double (7 7), sandwich (7 2 7), marriage (K Q), run (5 6 7 8), tens (4+6), "
            "top-bottom (same rank as the pile's first card).",
            "Slap on e.g. `7 7` · `7 2 7` · `K Q`\n`5 6 7 8` · `4+6=10` · same as first\n",
        ),
        (
            {"rules": "classic"},
            "Slap on: double (7 7), sandwich (7 2 7).",
            "Slap on e.g. `7 7` · `7 2 7`\nA wrong slap costs 1 card.\n",
        ),
        (
            {"slaps": "joker tens", "jokers": True, "burn": 0},
            "Slap on: joker, tens (4+6).",
            "Slap on e.g. joker · `4+6=10`\nA wrong slap costs nothing.\n",
        ),
        ({"slaps": "joker"}, "Nothing can be slapped", "Nothing can be slapped"),
    ],
    ids=["house", "classic", "chosen", "none"],
)
async def test_the_challenge_and_the_table_list_the_patterns(sim, options, explained, in_brief):
    table = await sim.challenge("ratscrew", opponent=sim.bob, **options)
    assert explained in table.text
    await table.press(sim.bob, "Accept")
    assert in_brief in table.text


async def test_the_patterns_come_back_three_flips_after_a_slap(sim):
    table = await at_a_double(sim)
    await table.press(sim.bob, "Slap")
    await sim.wait(WINDOW)
    for player in (sim.bob, sim.alice, sim.bob):
        assert ("Last slap" in table.text, "Slap on" in table.text) == (True, False)
        await table.press(player, "Flip")
    assert ("Last slap" in table.text, "Slap on" in table.text) == (False, True)


async def test_flips_past_the_limit_are_the_final_pile(sim):
    table = await sim.start("ratscrew", {"hands": ["2C 9C 5C 7C", "KD 4D 8D 3D"]}, limit=2)
    await table.press(sim.alice, "Flip")
    assert "Ratscrew · flip 1 of 2\n" in table.text
    for player in (sim.bob, sim.alice):
        await table.press(player, "Flip")
        assert "Ratscrew · final pile\n" in table.text


async def test_a_slap_just_inside_two_seconds_learns_who_won_and_costs_nothing(sim):
    table = await at_a_double(sim)
    await table.press(sim.alice, "Slap")
    await sim.wait(WINDOW)
    assert "Alice won it." in table.text
    await sim.wait(1.9 - WINDOW)
    await table.press(sim.bob, "Slap")
    await sim.wait(1)
    assert "Alice beat Bob to it by 1900 ms." in table.text
    assert "⚠️" not in table.text
    assert "Cards: Alice **5** · Bob **3**" in table.text


async def test_the_table_keeps_its_height_when_a_player_runs_out_of_cards(sim):
    table = await sim.start("ratscrew", {"hands": ["2C", "5D 9D 3D"]})
    at_the_deal = table.text.count("\n")
    await table.press(sim.alice, "Flip")
    assert "slap to return" in table.text
    assert table.text.count("\n") == at_the_deal
