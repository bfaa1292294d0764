"""Spit through its command and buttons, and what a tap means when the table has moved on."""

import pytest

from games.errors import IllegalMove
from games.races.spit import aim
from games.races.taps import Misfit, Sight
from tests.support.play import played
from tests.support.sim import controls_of, labels_of, press, reply_to, text_of

# The piles start at 5C and 2D, and both first slots hold a six.
SIXES = {"hands": ["6C 7C 9D 9H 5C 5H KS KH", "6D 7D JS AC 2D QS QH"]}
# Alice's stacks show 4C 4S KD KH 3C, and she spits 8C and then JS.
FIFTEEN = "2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S KC KD KH 8C JS"
OPENING, COUNTDOWN, WINDOW = 4.01, 2.01, 0.26


async def after_the_spit(sim, deal=SIXES, **options):
    table = await sim.start("spit", deal, **options)
    await sim.wait(OPENING)
    return table


async def tap(table, seat, slot, row=None):
    player = (table.sim.alice, table.sim.bob)[seat]
    return await table.make(player, f"slot {seat if row is None else row} {slot}", table.message)


async def play_on(table, seat):
    """Do whatever this seat can, by its buttons."""
    view = (await table.position()).view(None)
    if view.chooser == seat:
        pile = view.pile_sizes.index(min(view.pile_sizes))
        await table.make((table.sim.alice, table.sim.bob)[seat], f"take {pile}", table.message)
    elif view.chooser is None and (moves := view.moves(seat)):
        await tap(table, seat, int(moves[0].split()[1]))


def views(deal, *moves, **options):
    """The view after the spit, and after each of these moves."""
    logs = [("0 spit", *moves[:count]) for count in range(len(moves) + 1)]
    return [played("spit", deal, *log, **options).view(None) for log in logs]


@pytest.mark.parametrize("options", [{"rules": "house"}, {"rules": "stacks", "limit": 2}])
async def test_a_whole_match_by_taps(sim, options):
    await sim.set_house_rules("spit", **options)
    table = await sim.start("spit")
    while not (position := await table.position()).outcome:
        await play_on(table, position.awaited[position.version % len(position.awaited)])
        await sim.wait(COUNTDOWN if position.view(None).is_stuck else WINDOW)
    assert f"{('Alice', 'Bob')[position.outcome.winners[0]]} wins." in table.text
    assert "Alice · rating" in table.text
    assert "round 3" not in table.text
    live = [button.label for button in controls_of(table.message) if not button.disabled]
    assert live == ["Rules", "Replay", "Rematch"]


@pytest.mark.parametrize(("level", "rules"), [("easy", "house"), ("hard", "stacks")])
async def test_the_computer_plays_a_match_out(sim, level, rules):
    table = await sim.challenge("spit", opponent=sim.me, level=level, rules=rules, limit=1)
    while not (await table.position()).outcome:
        await play_on(table, 0)
        await sim.wait(3)
    assert "Not rated: it is against the computer." in table.text
    assert "ran out of time" not in table.text


async def test_a_stuck_table_counts_down_and_spits(sim):
    table = await sim.start("spit", {"hands": ["9C 9D 9H 9S 5C 8C", "JD JH JS JC 2D 4D"]})
    assert "Get ready: it starts in 4 s" in table.text
    await sim.wait(OPENING)
    assert "Tap a card 1 above or below a pile.\n▶ **Stuck: new piles in 2 s" in table.text
    await sim.wait(COUNTDOWN - 0.1)
    assert table.text.startswith("[5C] [2D]")
    await sim.wait(0.1)
    assert table.text.startswith("[8C] [4D]")
    assert "Spit! New on the piles: [8C] [4D]\n▶ **Alice can play." in table.text


async def test_mashing_does_not_hold_off_the_spit(sim):
    table = await sim.start("spit", SIXES)
    for _ in range(14):
        await tap(table, 0, 2)
        await sim.wait(0.3)
    assert table.text.startswith("[5C] [2D]")


async def test_a_spit_does_not_change_who_has_been_idle_longer(sim):
    table = await after_the_spit(sim, {"hands": ["9C 9D 9H 9S 5C 8C", "AD JH JS JC 2D 7S QD"]})
    await tap(table, 1, 0)
    await sim.wait(COUNTDOWN)
    assert "Both can move" in table.text
    await sim.wait(61)
    assert "Bob wins.** Alice ran out of time." in table.text


async def test_an_uncontested_play_is_made_at_once(sim):
    table = await after_the_spit(sim)
    await tap(table, 1, 3)
    assert "Bob put [AC] on the right" in table.text


async def test_two_plays_on_one_pile_are_a_race_and_the_loser_plays_on(sim):
    table = await after_the_spit(sim)
    await tap(table, 1, 0)
    await sim.wait(0.084)
    await tap(table, 0, 0)
    await sim.wait(WINDOW)
    assert "Bob played [6D], first by 84 ms" in table.text
    assert (table.text.count("84 ms"), sim.whispers(sim.alice)) == (1, [])
    await tap(table, 0, 1)
    await sim.wait(WINDOW)
    assert "Alice put [7C] on the left" in table.text


async def test_the_second_in_a_race_counts_if_it_still_fits(sim):
    table = await after_the_spit(sim, {"hands": ["6C 9C 9D 9H 5C KS", "4D JH JS JC 3D QS"]})
    await tap(table, 0, 0)
    await tap(table, 1, 0)
    await sim.wait(WINDOW)
    assert table.text.startswith("[6C] [4D]")


async def test_a_misfit_costs_a_second(sim):
    table = await after_the_spit(sim)
    await tap(table, 1, 2)
    assert "⚠️ Bob: No fit: wait 1 second." in table.text
    await sim.wait(0.9)
    await tap(table, 1, 3)
    assert "⚠️ Bob: No fit: wait 1 second." in table.text
    assert "Bob put" not in table.text
    await sim.wait(0.2)
    await tap(table, 1, 3)
    assert "Bob put [AC]" in table.text


@pytest.mark.parametrize(
    ("delay", "answer"), [(0.8, "[6C], first by 1060 ms"), (1.1, "Bob: No fit")]
)
async def test_a_tap_is_merely_late_for_a_second(sim, delay, answer):
    table = await after_the_spit(sim)
    await tap(table, 0, 0)
    await sim.wait(WINDOW)
    await sim.wait(delay)
    await tap(table, 1, 0)
    assert answer in table.text


async def test_the_other_players_card_is_refused_kindly_and_costs_nothing(sim):
    table = await after_the_spit(sim)
    await tap(table, 1, 0, row=0)
    assert "Bob (green): **6** cards left" in table.text
    assert "⚠️ Bob: Use the green buttons." in table.text
    await tap(table, 1, 3)
    assert "Bob put [AC]" in table.text


async def test_in_stacks_a_misfit_fills_a_gap(sim):
    table = await after_the_spit(sim, {"hands": [FIFTEEN, "6C 9D 5H 5S 6S 6H"]}, rules="stacks")
    await tap(table, 1, 1)
    assert "Stacks: `2 0 1 1 1` cards · stock 0" in table.text
    assert "Bob: tap a stack to fill the gap." in table.text
    await tap(table, 1, 2)
    assert "⚠️ Bob: No fit: wait 1 second." in table.text
    await sim.wait(1.1)
    await tap(table, 1, 0)
    assert "Bob moved [6H] to a gap" in table.text


async def test_a_pile_is_chosen_by_its_size_and_nothing_moves_meanwhile(sim):
    def shape():
        return table.text.count("\n"), [button.custom_id for button in controls_of(table.message)]

    table = await sim.start("spit", {"hands": [FIFTEEN, "9D TD"]}, rules="stacks")
    at_the_deal = shape()
    await sim.wait(OPENING)
    await tap(table, 1, 0)
    assert [b.disabled for b in controls_of(table.message)[5:10]] == [True, False, *[True] * 3]
    assert shape() == at_the_deal
    await tap(table, 1, 1)
    assert labels_of(table.message) == ["Take 3 cards", "Take 0 cards", "More"]
    assert shape() == at_the_deal
    await table.press(sim.alice, "Take 0")
    assert "⚠️ Alice: Not yours to choose." in table.text
    await table.press(sim.bob, "Take 3")
    assert "Spit · round 2 of 3" in table.text
    assert "Cards picked up: Alice 0 · Bob 3" in table.text
    assert shape() == at_the_deal


async def test_a_hint_names_the_card(sim):
    table = await after_the_spit(sim, rated=False)
    await table.more(sim.alice, "Hint")
    assert "\n💡 Alice: **Play [6C].** 2 cards in a row.\n" in table.text
    assert sim.whispers(sim.alice) == []


async def test_a_level_race_is_a_dead_heat_on_the_table_and_in_the_replay(sim):
    table = await after_the_spit(sim)
    for seat in (1, 0):
        await tap(table, seat, 0)
    await sim.wait(WINDOW)
    assert "Dead heat: Bob's tap arrived first." in table.text
    await table.resign(sim.alice)
    replay = reply_to(await table.press(sim.bob, "Replay"))
    for label in ("Last", "Back"):
        step = text_of((await press(sim.bob, replay, label)).response)
    assert "Bob plays [6D] on [5C] (left). Dead heat: Bob's tap arrived first." in step


async def test_a_slot_that_is_empty_for_good_stays_only_to_keep_a_card_in_its_place(sim):
    def alices_row():
        return [not button.disabled for button in table.message.components[0].children]

    table = await after_the_spit(sim, {"hands": ["KC 6C 8C 7C 5C", "JD JH JS JC 2D 2H"]})
    await tap(table, 0, 1)
    assert alices_row() == [True, False, True, True]
    await tap(table, 0, 3)
    assert alices_row() == [True, False, True]
    await tap(table, 0, 2)
    assert alices_row() == [True]


async def test_in_words_each_card_has_its_owners_colour_in_its_label(sim):
    await sim.alice.slash(sim.channel, "preferences", cards="words")
    table = await sim.challenge("spit", opponent=sim.me)
    assert [label[0] for label in labels_of(table.message)[:8]] == [*"🔵" * 4, *"🟢" * 4]


async def test_a_countdown_starts_again_after_a_restart(sim):
    table = await sim.start("spit", SIXES)
    await sim.restart()
    await sim.wait(35)
    assert table.text.startswith("[5C] [2D]")


@pytest.mark.parametrize(("seat", "move"), [(0, "play 0 0"), (1, "play 0 1")])
def test_a_card_that_fits_both_piles_goes_on_its_own(seat, move):
    [view] = views({"hands": ["6C KC KD KH 5C", "6D JH JS JC 7D"]})
    assert aim(Sight(view, view, [view]), seat, f"slot {seat} 0") == move


@pytest.mark.parametrize("action", ["slot 0 0", "play 0 0"])
def test_a_card_that_has_not_been_shown_is_not_played_though_it_fits(action):
    seen, now = views(SIXES, "0 play 0 0")
    assert "play 0 0" in now.moves(0)
    with pytest.raises(IllegalMove, match="New card") as refusal:
        aim(Sight(seen, now, [seen]), 0, action)
    assert refusal.type is not Misfit


def test_a_player_may_run_ahead_of_the_picture_with_cards_already_shown():
    seen, now = views(SIXES, "0 play 0 0")
    assert aim(Sight(seen, now, [seen]), 0, "slot 0 1") == "play 1 0"


def test_a_tap_that_fitted_what_was_seen_is_late_however_old_the_picture():
    seen, now = views(SIXES, "0 play 0 0")
    with pytest.raises(IllegalMove, match="Too late"):
        aim(Sight(seen, now, [now]), 1, "slot 1 0")


def test_a_late_play_is_not_turned_into_a_move_to_a_gap():
    deal = {"hands": [FIFTEEN, "QC 7D 6H 5S JD 8H"]}
    _, seen, now = views(deal, "1 play 1 0", "1 play 2 0", rules="stacks")
    with pytest.raises(IllegalMove, match="Too late"):
        aim(Sight(seen, now, [seen]), 1, "slot 1 0")
    assert aim(Sight(now, now, [now]), 1, "slot 1 0") == "move 0 1"


def test_a_spit_meant_for_an_earlier_table_is_refused():
    seen, now = views({"hands": ["9C 9D 9H 9S 5C 5D 5H", "JD JH JS JC 2D 2H"]}, "0 spit")
    assert aim(Sight(now, now, [now]), 0, "spit") == "spit"
    with pytest.raises(IllegalMove):
        aim(Sight(seen, now, [now]), 0, "spit")


@pytest.mark.parametrize("action", ["take 0", "slot 1 0"])
def test_a_tap_from_the_last_round_is_refused(action):
    again = {"hands": [FIFTEEN.replace(" 8C", ""), "9D 8C"]}
    *_, seen, _, now = views(
        {"hands": [FIFTEEN, "9D"]}, "1 play 0 0", "1 take 0", again, rules="stacks"
    )
    with pytest.raises(IllegalMove, match="round is over"):
        aim(Sight(seen, now, [seen]), 1, action)
