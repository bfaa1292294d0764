"""Only play earns a title: stalling, an organiser's powers and others' absence never do."""

import pytest

from bot.cogs.events.verdicts import staller
from db.values.events import Stage
from db.values.ratings import Ending
from tests.support.events import begun, create, rows_in
from tests.support.play import played
from tests.support.sim import press, reply_to, text_of, whisper_to

HOUR, DAY = 60 * 60, 24 * 60 * 60

pytestmark = pytest.mark.usefixtures("long_days")


@pytest.fixture
def heartbeat():
    return 6 * HOUR


@pytest.fixture
def staff(sim):
    return sim.member("Staff", manage_guild=True)


async def refusal(person, sim, command, **options):
    return whisper_to(await person.slash(sim.channel, f"event {command}", **options))


async def play_to_the_deadline(sim, event, hours_by_seat):
    (table,) = await event.tables()
    while (await table.stored()).match.is_unfinished:
        position = await table.position()
        seat = position.awaited[0]
        await sim.wait(hours_by_seat[seat] * HOUR)
        if (await table.stored()).match.is_unfinished:
            await table.make(table.players[seat], position.legal(seat)[-1])
    return table


async def test_whoever_stalls_to_the_deadline_loses_on_time_and_it_is_rated(sim):
    event = await begun(sim, "tarok", "knockout", players=2, pace="daily")
    table = await play_to_the_deadline(sim, event, [23, 0])
    result = (await table.stored()).result
    assert (result.ending, result.placings[0].rating_after) == (Ending.TIMEOUT, 1395)
    assert f"The title goes to **{table.players[1].name}**" in event.text


@pytest.mark.parametrize(
    ("hours", "seat"), [([113, 55], 0), ([50, 118], 1), ([111, 57], None), ([3, 0], None)]
)
def test_stalling_is_over_two_thirds_of_the_time(hours, seat):
    assert staller([each * HOUR for each in hours]) == seat


async def test_otherwise_the_deal_in_play_decides(sim):
    sim.stack(
        "schnapsen",
        {
            "hands": ["JD QD JC QC JS", "AS TS AD TD AC"],
            "trump": "JH",
            "stock": "QH KD KC KS QS TC KH TH AH",
            "leader": 0,
        },
    )
    event = await begun(sim, "schnapsen", "knockout", players=2, pace="daily", length="short")
    (table,) = await event.tables()
    assert table.players[0].name == "P1"
    await table.make(table.players[0], "play JD")
    await table.make(table.players[1], "play AD")
    await table.more(table.players[0], "Pause")
    await sim.wait(HOUR)
    await table.more(table.players[1], "Pause too")
    await sim.wait(7 * DAY - HOUR / 2)
    assert await event.results() == ["1 P1 P2 second deadline"]


def test_a_lead_in_the_deal_in_play_is_worth_a_game_point_in_schnapsen():
    layout = {
        "hands": ["JD QD JC QC JS", "AS TS AD TD AC"],
        "trump": "JH",
        "stock": "QH KD KC KS QS TC KH TH AH",
        "leader": 0,
    }
    position = played("schnapsen", layout, "0 play JD", "1 play AD")
    assert position.game.standing(position.state) == [(0, 0), (1, 13)]


async def test_an_organiser_who_plays_cannot_change_their_own_place(sim, staff):
    event = await begun(sim, players=[sim.alice, sim.bob, sim.carol], pace="daily")
    assert "your own place" in await refusal(sim.alice, sim, "withdraw", player=sim.bob)
    assert "your own place" in await refusal(sim.alice, sim, "award", player=sim.bob, result="loss")
    await event.win(sim.bob)
    assert "your own place" in await refusal(sim.alice, sim, "extend")
    assert "your own place" in await refusal(sim.alice, sim, "cancel")
    for _ in range(2):
        await (await event.table_of(sim.alice)).resign(sim.alice)
    assert "goes to **Bob**" in event.text
    own = await refusal(sim.alice, sim, "award", player=sim.alice, result="win")
    assert "your own place" in own
    await event.organise("award", "Award it", player=sim.carol, result="win", round=1)
    await event.organise("award", "Award it", by=staff, player=sim.alice, result="win")
    assert "Alice · **2** points · 1 result awarded" in event.text


async def test_a_bar_ends_an_organisers_powers(sim, staff):
    event = await begun(sim, players=2)
    asked = reply_to(await sim.alice.slash(sim.channel, "event cancel"))
    await staff.slash(sim.channel, "moderate bar", player=sim.alice)
    assert "barred" in whisper_to(await press(sim.alice, asked, "Cancel the event"))
    for command, options in (
        ("award", {"player": event.players[0], "result": "win"}),
        ("withdraw", {"player": event.players[0]}),
        ("extend", {}),
    ):
        assert "barred" in await refusal(sim.alice, sim, command, **options)


async def test_awards_and_forfeits_are_marked_everywhere(sim, staff):
    event = await begun(sim, players=3)
    one, two, three = event.players
    await event.win(two)
    await event.organise("award", "Award it", player=three, result="win", round=1)
    await (await event.table_of(one)).press(one, "Ready")
    await sim.wait(310)
    await event.win(one)
    assert "P1 · **3** points · 1 win by forfeit" in event.text
    history = whisper_to(await three.slash(sim.channel, "history"))
    assert "In its event: P3 wins (awarded)" in history
    assert "In its event: P1 wins (forfeit: no-show)" in history
    heading, *rows = await rows_in(event.message)
    endings = {row[1]: row[heading.index("Ended 1") :] for row in rows}
    assert endings["P3"] == ["awarded", "forfeit: no-show", "bye", ""]
    assert endings["P1"] == ["bye", "forfeit: no-show", "by resignation", ""]
    _, *rows = await rows_in(reply_to(await staff.slash(sim.channel, "moderate export")))
    assert sorted(row[-2:] for row in rows) == [
        ["by resignation", ""],
        ["by resignation", "P3 wins (awarded)"],
        ["forfeit: no-show", "P1 wins (forfeit: no-show)"],
    ]


async def test_a_knockout_in_which_nobody_is_ready_has_no_champion(sim):
    event = await begun(sim, format="knockout", players=3)
    await sim.wait(310)
    assert "no champion" in event.text


@pytest.mark.parametrize("way", ["withdraw", "bar", "remove"])
async def test_the_title_passes_over_a_leader_who_has_gone(sim, staff, way):
    event = await begun(sim, players=3)
    one, two, _ = event.players
    await event.win(two)
    await event.win(one)
    final = await event.table_of(one)
    await event.deal(final)
    if way == "withdraw":
        await event.withdraw(one)
    elif way == "bar":
        await staff.slash(sim.channel, "moderate bar", player=one)
    else:
        sim.guild.remove_member(one)
    await final.resign(two)
    assert "goes to **P2**" in event.text


async def test_someone_removed_from_the_server_is_not_dealt_in(sim):
    event = await create(sim, players=2, pace="daily")
    sim.guild.remove_member(event.players[0])
    await event.press(sim.alice, "Start")
    assert sim.dms(event.players[0]) == []
    assert [result.split()[-1] for result in await event.results()] == ["withdrawal"]


async def test_nor_is_someone_who_was_removed_after_pressing_ready(sim):
    event = await begun(sim, players=2)
    (table,) = await event.tables()
    gone, staying = table.players
    await table.press(gone, "Ready")
    sim.guild.remove_member(gone)
    await table.press(staying, "Ready")
    assert not table.is_in_play


async def test_a_semi_final_awarded_to_neither_can_be_corrected(sim):
    event = await begun(sim, format="knockout", players=4, pace="daily")
    one, two, *_ = event.players
    await event.win(one)
    await event.organise("award", "Award it", player=two, result="neither")
    assert (await event.stored()).stage is Stage.OVER
    await event.organise("award", "Award it", player=two, result="win")
    assert "The round ends" in event.text
    await event.win(two)
    assert "goes to **P2**" in event.text


async def test_a_swiss_regains_its_rounds_when_more_join_and_says_why_it_ends_early(sim):
    event = await begun(sim, format="swiss", players=3, rounds=4)
    assert "Round 1 of 3**" in event.text
    assert "more rounds would repeat a pairing" in event.text
    for name in ("L1", "L2"):
        await event.join(sim.member(name))
    assert "Round 1 of 4**" in event.text
    for player in event.players[1:]:
        await event.withdraw(player)
    assert "of 4: those still in could not be paired" in event.text


async def test_erasure_lets_nobody_in_again_nor_organise_more(sim):
    event = await begun(sim, format="swiss", players=8, rounds=4)
    await create(sim)
    for person in (event.players[0], sim.alice):
        await sim.forget(person)
    await sim.wait(1)
    assert "can't join it again" in whisper_to(await event.join(event.players[0]))
    assert "the most allowed" in await refusal(
        sim.alice, sim, "create", game="spit", format="swiss"
    )


async def test_a_cards_rules_are_the_events_own(sim):
    event = await create(sim, "sixty-six")
    rules = text_of(reply_to(await event.press(sim.bob, "Rules")))
    usual = whisper_to(await sim.bob.slash(sim.channel, "rules", game="sixty-six"))
    assert rules == usual
    assert rules != whisper_to(await sim.bob.slash(sim.channel, "rules", game="schnapsen"))


async def test_a_rounds_ping_that_fails_is_sent_later_and_once(sim):
    event = await create(sim, players=2, pace="daily")
    async with sim.database.write() as connection:
        await connection.exec_driver_sql("UPDATE events SET posted_for = 1")
    sim.env.inject_error("POST", f"/channels/{sim.channel.id}/messages", status=503, times=1)
    await event.press(sim.alice, "Start")
    await sim.wait(20)
    await sim.restart()
    assert [len(each.mentions) for each in sim.channel.history() if each.mentions] == [2]


async def test_an_organiser_cannot_keep_their_own_opponent_waiting_or_remove_one_beforehand(sim):
    event = await create(sim, players=[sim.alice, sim.bob])
    assert "your own place" in await refusal(sim.alice, sim, "withdraw", player=sim.bob)
    await event.press(sim.alice, "Start")
    assert "your own place" in await refusal(sim.alice, sim, "extend")
    await (await event.table_of(sim.alice)).press(sim.alice, "Ready")
    assert "5 minutes from now" in await refusal(sim.alice, sim, "extend")


async def test_undoing_a_void_gives_the_win_back_and_closes_the_replay(sim, staff):
    event = await begun(sim, format="knockout", players=4)
    winner = event.players[0]
    await event.win(winner)
    listing = reply_to(await staff.slash(sim.channel, "moderate void", player=winner))
    for label in ("Void 1", "Void it"):
        await press(staff, listing, label)
    assert len(await event.tables()) == 2
    await press(staff, listing, "Undo")
    assert (len(await event.tables()), await event.points(winner)) == (1, 1)


async def test_a_rated_match_outlasts_its_events_channel(sim):
    thread = await sim.new_thread()
    event = await begun(sim, players=2, pace="daily", channel=thread)
    (table,) = await event.tables()
    await sim.behind_its_back(lambda it: it.delete_channel(thread.id))
    assert (await event.stored()).stage is Stage.CANCELLED
    assert (await table.stored()).match.is_running
