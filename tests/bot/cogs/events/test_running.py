"""Events from the card to the podium."""

import discord
import pytest

from db.connection.errors import Unavailable
from db.values.events import Decision, Stage
from db.values.ratings import ALL, Board
from tests.support.events import begun, create, rows_in
from tests.support.sim import labels_of, reply_to, text_of, whisper_to


def without_threads(sim):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    return sim.guild.create_text_channel("plain", overwrites={sim.guild.default_role: denied})


async def test_a_round_robin_runs_itself_to_a_podium(sim):
    event = await create(sim, players=3, name="Winter Cup", length="short")
    assert "With 3 players: 3 rounds." in event.text
    assert "P1, P2 and P3" in event.text
    await event.press(sim.alice, "Start")
    for number in (1, 2, 3):
        (table,) = await event.tables()
        assert table.channel.name.startswith(f"The Bidding War · Round {number} · Table ")
        assert {user.id for user in table.message.mentions} == {p.id for p in table.players}
        assert f"Round {number} of 3" in event.text
        assert f"/{table.channel.id})" in event.text
        await event.play_round()
        assert labels_of(table.message)[-2:] == ["Review", "Standings"]
    podium = event.message
    assert "🥇 P1 · **3** points\n🥈 P2 · **2** points\n🥉 P3 · **1** point" in event.text
    assert [user.id for user in podium.mentions] == [event.players[0].id]
    assert [file.filename for file in podium.attachments] == ["crosstable.png", "event.csv"]
    assert [row[:5] for row in await rows_in(podium)] == [
        ["Rank", "Player", "Seed", "Points", "Tie-break"],
        ["1", "P1", "1", "3", "3"],
        ["2", "P2", "2", "2", "1"],
        ["3", "P3", "3", "1", "0"],
    ]
    for player, has_title in zip(event.players, (True, False, False), strict=True):
        profile = await player.slash(sim.channel, "profile")
        assert ("🏆 Winter Cup" in text_of(profile.response)) == has_title


async def test_a_table_deals_only_when_both_are_ready(sim):
    event = await begun(sim, players=2, rated=False)
    (table,) = await event.tables()
    first, second = table.players
    assert labels_of(table.message) == ["Ready", "Rules", "Learn"]
    assert "for the players" in whisper_to(await table.press(sim.carol, "Ready"))
    for _ in range(2):
        await table.press(first, "Ready")
    assert f"Waiting for **{second.name}**" in table.text
    await table.press(second, "Ready")
    assert table.is_in_play
    assert "Hint" not in labels_of(reply_to(await table.press(first, "More")))


async def test_a_no_show_forfeits_unrated_and_two_in_a_row_withdraw(sim):
    event = await begun(sim, players=4)
    absent = event.players[0]
    for number in (1, 2):
        table = await event.table_of(absent)
        await event.play_round(absent=[absent])
        await sim.wait(280)
        assert f"Round {number} of 3" in event.text
        await sim.wait(35)
        assert "Not ready in time: P1." in table.text
    assert "P1 · **0** points · 3 losses by forfeit · withdrew" in event.text
    await event.play_round()
    stored = await event.stored()
    decisions = [each.decision for each in stored.fixtures if 0 in each.pairing.players]
    assert decisions == [Decision.NO_SHOW, Decision.NO_SHOW, Decision.WITHDRAWAL]
    assert (stored.stage, stored.champions) == (Stage.OVER, [1])
    assert await sim.core.standings.line_of(Board(sim.guild.id, 1, ALL, ALL), absent.id) is None


async def test_no_shows_that_are_not_in_a_row_withdraw_nobody(sim):
    event = await begun(sim, players=4)
    for absent in (event.players[:1], [], event.players[:1]):
        await event.play_round(absent)
        await sim.wait(315 * len(absent))
    assert "withdrew" not in event.text
    assert await event.points(event.players[0]) == 1


async def test_if_neither_comes_nobody_scores(sim):
    event = await begun(sim, format="knockout", players=2)
    await sim.wait(315)
    assert await event.results() == ["1 P1 P2 neither no_show"]
    assert "no champion" in event.text


async def test_without_threads_fast_tables_queue_and_each_waits_its_own_five_minutes(sim):
    event = await begun(sim, "ratscrew", players=4, channel=without_threads(sim))
    (first,) = await event.tables()
    assert event.text.count("waiting for a free table") == 1
    assert event.message.id < first.message.id
    await sim.wait(280)
    await event.win(first.players[0])
    (second,) = await event.tables()
    await sim.wait(280)
    await event.deal(second)
    assert second.is_in_play


async def test_an_old_card_catches_up_with_a_rush_once_discord_allows(sim):
    event = await create(sim)
    await sim.wait(2 * 60 * 60)
    card_id = event.message.id
    for number in range(1, 7):
        await event.join(sim.member(f"P{number}"))
    assert ("P3" in event.text, "P4" in event.text) == (True, False)
    await sim.wait(25)
    assert ("P6" in event.text, event.message.id) == (True, card_id)


async def test_without_threads_thinking_games_share_the_channel(sim):
    event = await begun(sim, players=4, channel=without_threads(sim))
    assert [table.channel.id for table in await event.tables()] == [event.channel.id] * 2


async def test_a_knockout_is_seeded_by_rating_and_replays_a_draw_with_the_seats_changed(sim):
    rated = await sim.start("biddingwar", {"hands": ["KC 2C", "5D 6D"]})
    await rated.make(sim.alice, "guess 12")
    await rated.make(sim.bob, "guess 16")
    await rated.resign(sim.alice)
    event = await begun(sim, format="knockout", players=[sim.alice, sim.carol, sim.bob])
    assert [each.name for each in (await event.stored()).entrants] == ["Bob", "Carol", "Alice"]
    (drawn,) = await event.tables()
    staff = sim.member("Staff", manage_guild=True)
    await event.organise("award", "Award it", by=staff, player=sim.carol, result="draw")
    (replay,) = await event.tables()
    assert replay.players == drawn.players[::-1]
    await event.win(sim.alice)
    await event.win(sim.alice)
    assert "🥇 Alice · 1 result awarded\n🥈 Bob" in event.text
    assert event.message.attachments[0].filename == "bracket.png"


async def test_a_swiss_takes_latecomers_until_half_its_rounds_have_begun(sim):
    event = await begun(sim, format="swiss", players=6, rounds=4)
    card = event.message
    assert "from the next round" in whisper_to(await event.join(sim.bob))
    await event.play_round()
    assert "Bob" in event.text
    assert "Join late" not in labels_of(event.message)
    assert card.id != event.message.id
    private = reply_to(await sim.carol.slash(sim.channel, "event show"))
    assert "Join late" not in labels_of(private)


async def test_a_withdrawal_forfeits_a_waiting_table_but_not_a_dealt_one(sim):
    event = await begun(sim, players=4)
    waiting, dealt = await event.tables()
    await event.deal(dealt)
    for table in (waiting, dealt):
        await event.withdraw(table.players[0])
    assert "has settled it" in waiting.text
    assert dealt.is_in_play
    assert await event.points(waiting.players[1]) == 1


async def test_it_starts_by_itself_or_is_cancelled_if_too_few_came(sim):
    full = await create(sim, players=2, starts="in 2h")
    empty = await create(sim, players=[sim.bob], starts="in 2h")
    assert f"<t:{int((await full.stored()).starts_at)}:F>" in full.text
    await sim.wait(7190)
    await sim.restart()
    assert await full.tables() == []
    await sim.wait(20)
    assert len(await full.tables()) == 1
    assert (await empty.stored()).stage is Stage.CANCELLED
    assert any("Fewer than two" in text_of(message) for message in sim.channel.history())


@pytest.mark.parametrize("format", ["round-robin", "knockout"])
async def test_a_restart_between_any_two_steps_doubles_nothing(sim, format):
    event = await begun(sim, format=format, players=4)
    while tables := await event.tables():
        await sim.restart()
        assert [table.id for table in await event.tables()] == [table.id for table in tables]
        await event.win(min(tables[0].players, key=event.players.index))
    podium = event.message
    await sim.restart()
    assert event.message.id == podium.id
    assert len(await event.results()) == (6 if format == "round-robin" else 3)
    assert "goes to **P1**" in event.text


async def test_a_table_whose_opening_was_stored_but_reported_failed_is_not_lost(sim, monkeypatch):
    event, save = await create(sim, players=2), sim.core.matches.save

    async def lands_and_fails(change):
        monkeypatch.undo()
        await save(change)
        raise Unavailable("the link broke")

    monkeypatch.setattr(sim.core.matches, "save", lands_and_fails)
    await event.press(sim.alice, "Start")
    await sim.wait(3)
    await event.play_round()
    assert await event.results() == ["1 P1 P2 first played"]


async def test_byes_alone_win_no_title(sim):
    event = await begun(sim, players=3)
    for _ in range(3):
        await sim.wait(315)
    assert "no champion" in event.text
    assert sum([await event.points(player) for player in event.players]) == 2


async def test_withdrawing_from_a_knockout_is_no_better_than_losing(sim):
    event = await begun(sim, format="knockout", players=8)
    await event.win(event.players[3])
    await event.withdraw(event.players[3])
    for _ in range(3):
        await event.play_round()
    assert "🥉 P3\n`3.` P4 · withdrew" in event.text
