"""Creating an event, and what its organiser, the staff and Discord can do to it."""

import discord
import pytest

from bot.cogs.events.admission import EVENTS_A_MEMBER
from db.matches.visibility import EVERYTHING
from db.values.events import Stage
from games.events.round_robin import RoundRobin
from tests.support.events import begun, create, rows_in
from tests.support.sim import choose, labels_of, press, reply_to, text_of, whisper_to


@pytest.fixture
def staff(sim):
    return sim.member("Staff", manage_guild=True)


async def refusal(sim, by=None, **options):
    wanted = {"game": "schnapsen", "format": "swiss"} | options
    before = await sim.events.in_guild(sim.guild.id, EVERYTHING)
    answer = whisper_to(await (by or sim.alice).slash(sim.channel, "event create", **wanted))
    assert await sim.events.in_guild(sim.guild.id, EVERYTHING) == before
    return answer


async def void_latest(sim, staff, player):
    page = reply_to(await staff.slash(sim.channel, "moderate void", player=player))
    for label in ("Void 1", "Void it"):
        await press(staff, page, label)


async def end_a_table(sim, staff, table):
    page = reply_to(await staff.slash(sim.channel, "moderate end"))
    await choose(staff, page, str(table.id))
    await press(staff, page, "End it now")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"game": "war"}, "needs a rated game"),
        ({"game": "spit", "pace": "daily"}, "Leave out `pace`"),
        ({"format": "knockout", "rounds": 3}, "Only a Swiss"),
        ({"starts": "when Bob is back"}, "I don't understand “when”"),
        ({"starts": "<t:1000000000:F>"}, "That time has passed"),
        ({"starts": "in 61 days"}, "more than 60 days ahead"),
    ],
)
async def test_a_bad_plan_is_refused_with_advice(sim, options, advice):
    assert advice in await refusal(sim, **options)


@pytest.mark.parametrize("game", ["ratscrew", "spit", "biddingwar", "schnapsen", "piquet", "tarok"])
async def test_any_rated_game_can_be_played(sim, game):
    event = await begun(sim, game, players=2, length="short")
    await event.play_round()
    assert await event.results() == ["1 P1 P2 first played"]


async def test_it_keeps_the_house_rules_that_it_was_created_under(sim, staff):
    rule = {"game": "schnapsen", "option": "rules"}
    await staff.slash(sim.channel, "settings rules", **rule, value="sharp")
    event = await create(sim, "schnapsen", players=2)
    assert "sharp Schnapsen" in event.text
    await staff.slash(sim.channel, "settings rules", **rule)
    await event.press(sim.alice, "Start")
    assert "sharp Schnapsen" in (await event.tables())[0].text


async def test_staff_can_keep_organising_to_themselves(sim, staff):
    await staff.slash(sim.channel, "settings events", organisers="staff")
    assert "only the staff" in await refusal(sim)
    opened = await staff.slash(sim.channel, "event create", game="tarok", format="swiss")
    assert "Join" in labels_of(opened.response)


async def test_the_limits_say_what_they_are(sim, monkeypatch):
    monkeypatch.setattr(RoundRobin, "most_entrants", 2)
    events = [await create(sim, players=2) for _ in range(EVENTS_A_MEMBER)]
    assert "most allowed" in await refusal(sim)
    assert "is full" in whisper_to(await events[0].press(sim.bob, "Join"))
    assert "several events" in whisper_to(await sim.alice.slash(sim.channel, "event cancel"))


async def test_joining_and_starting_carelessly(sim):
    event = await create(sim, players=[sim.bob])
    assert "joined already" in whisper_to(await event.press(sim.bob, "Join"))
    assert "takes two" in whisper_to(await event.press(sim.alice, "Start"))
    assert "not in this event" in whisper_to(await event.press(sim.carol, "Withdraw"))
    await event.press(sim.bob, "Withdraw")
    assert "Nobody has joined" in event.text


async def test_only_the_organiser_and_the_staff_may_organise(sim, staff):
    event = await create(sim, players=[sim.bob, sim.carol])
    assert "Only its organiser" in whisper_to(await event.press(sim.bob, "Start"))
    await event.press(staff, "Start")
    for command, options in {
        "award": {"player": sim.bob, "result": "win"},
        "extend": {},
        "withdraw": {"player": sim.carol},
        "cancel": {},
    }.items():
        answer = await sim.bob.slash(sim.channel, f"event {command}", **options)
        assert "Only its organiser" in whisper_to(answer)


async def test_a_name_stays_text(sim):
    event = await create(sim, name="@everyone **[x](y)**")
    listing = await sim.bob.slash(sim.channel, "event list")
    for text in (event.text, whisper_to(listing)):
        assert "@everyone" not in text
        assert r"\*\*\[x\]\(y\)\*\*" in text


async def test_an_award_closes_its_table_and_a_correction_moves_the_title(sim):
    event = await begun(sim, players=[sim.bob, sim.carol], name="Cup")
    (table,) = await event.tables()
    await event.deal(table)
    await event.organise("award", "Award it", player=sim.carol, result="win")
    assert "Ended with no result" in table.text
    assert "goes to **Carol**" in event.text
    await event.organise("award", "Award it", player=sim.carol, result="loss", round=1)
    assert "goes to **Bob**" in event.text
    assert (await rows_in(event.message))[1][1] == "Bob"
    assert await sim.events.won_by(sim.guild.id, sim.carol.id, EVERYTHING) == []


async def test_a_knockout_can_be_corrected_until_the_next_match_is_played(sim):
    event = await begun(sim, format="knockout", players=4)
    p1, p2, _, p4 = event.players
    await event.play_round()
    (wrong,) = await event.tables()
    await event.organise("award", "Award it", player=p4, result="win")
    (final,) = await event.tables()
    assert (set(wrong.players), set(final.players)) == ({p1, p2}, {p2, p4})
    await event.play_round()
    late = await sim.alice.slash(sim.channel, "event award", player=p1, result="win")
    assert "must stand" in whisper_to(late)


async def test_extending_a_live_round_gives_five_more_minutes(sim):
    event = await begun(sim, players=2)
    await sim.wait(280)
    await sim.alice.slash(sim.channel, "event extend")
    await sim.wait(280)
    assert await event.results() == ["1 P1 P2"]


async def test_the_organiser_withdraws_a_player_and_then_cancels(sim):
    event = await begun(sim, players=4)
    first, second = await event.tables()
    await event.organise("withdraw", "Withdraw them", player=first.players[0])
    assert "· forfeit: withdrawal" in event.text
    await event.deal(second)
    await event.organise("cancel", "Cancel the event")
    assert "**Cancelled.**" in event.text
    assert "Its event was cancelled" in second.text
    assert await event.tables() == []


async def test_old_events_can_be_found(sim):
    old = await begun(sim, players=2, name="Spring")
    await old.play_round()
    await create(sim, name="Summer")
    page = reply_to(await sim.bob.slash(sim.channel, "event list"))
    assert text_of(page).index("Summer") < text_of(page).index("Spring")
    assert "goes to **P1**" in whisper_to(await choose(sim.bob, page, str(old.id)))
    shown = reply_to(await sim.bob.slash(sim.channel, "event show", event="spr"))
    assert "**P1** beat P2" in whisper_to(await press(sim.bob, shown, "Results"))
    suggested = await sim.bob.autocomplete(sim.channel, "event show", "event", "sum")
    assert [choice["name"].split(" · ")[:2] for choice in suggested] == [["Summer", "open to join"]]


async def test_a_table_that_staff_end_is_opened_again_but_not_for_ever(sim, staff):
    event = await begun(sim, players=2)
    for _ in range(3):
        (table,) = await event.tables()
        await end_a_table(sim, staff, table)
    assert await event.results() == ["1 P1 P2 neither abandoned"]


async def test_a_voided_match_is_replayed_in_its_round_and_scores_nothing_after_it(sim, staff):
    event = await begun(sim, players=4)
    champion = event.players[0]
    await event.win(champion)
    await void_latest(sim, staff, champion)
    assert (len(await event.tables()), await event.points(champion)) == (2, 0)
    for _ in range(3):
        await event.play_round()
    await void_latest(sim, staff, champion)
    assert await event.points(champion) == 2
    assert "P1 · **2** points" in event.text


async def test_a_bar_withdraws_a_player_and_keeps_them_out(sim, staff):
    running, later = await begun(sim, players=[sim.bob, sim.carol]), await create(sim)
    await later.join(sim.bob)
    await staff.slash(sim.channel, "moderate bar", player=sim.bob)
    assert await running.results() == ["1 Bob Carol second withdrawal"]
    assert "barred" in whisper_to(await later.press(sim.bob, "Join"))
    assert "Nobody has joined" in later.text


async def test_forget_me_leaves_a_former_player_and_the_event_goes_on(sim):
    event = await begun(sim, players=[sim.alice, sim.bob, sim.carol, sim.member("Dev")])
    await press(sim.alice, reply_to(await sim.alice.slash(sim.channel, "forget-me")), "Delete")
    stored = await event.stored()
    assert "Alice" not in repr(stored) + event.text
    assert str(sim.alice.id) not in repr(stored)
    assert "a former player · **0** points · 1 loss by forfeit · withdrew" in event.text
    for _ in range(3):
        await event.play_round()
    assert "goes to **Bob**" in event.text


async def test_a_deleted_channel_cancels_its_event(sim):
    event = await begun(sim, players=2, channel=sim.guild.create_text_channel("cup"))
    sim.env.backend.delete_channel(event.channel.id)
    await sim.env.settle()
    assert (await event.stored()).stage is Stage.CANCELLED
    assert await sim.core.unfinished.of_event(event.id) == []


async def test_a_deleted_message_comes_back_with_the_next_change(sim):
    event = await begun(sim, players=4)
    sim.env.backend.delete_message(sim.channel.id, event.message.id)
    await event.win(event.players[0])
    assert "Round 1 of 3" in event.text


def prize(sim, **permissions):
    return sim.guild.create_role("Champion", permissions=discord.Permissions(**permissions))


async def test_a_role_must_be_one_that_the_organiser_could_give_and_have_no_powers(sim):
    # Each new role comes below the last.
    higher, manager = prize(sim), sim.member("Manager", manage_roles=True)
    harmless, powerful, in_a_channel = prize(sim), prize(sim, kick_members=True), prize(sim)
    allowed = discord.PermissionOverwrite(manage_messages=True)
    sim.guild.create_text_channel("staff", overwrites={in_a_channel: allowed})
    assert "could give yourself" in await refusal(sim, role=harmless)
    assert "could give yourself" in await refusal(sim, manager, role=higher)
    assert "staff permissions" in await refusal(sim, manager, role=powerful)
    assert "staff permissions" in await refusal(sim, manager, role=in_a_channel)
    assert "Nobody can" in await refusal(sim, manager, role=sim.guild.default_role)


@pytest.mark.parametrize("gains_powers", [False, True])
async def test_the_champion_gets_the_role_if_it_is_still_harmless(sim, gains_powers):
    sim.alice, role = sim.member("Manager", manage_roles=True), prize(sim)
    event = await begun(sim, players=[sim.bob, sim.carol], role=role)
    if gains_powers:
        banning = discord.Permissions(ban_members=True).value
        sim.env.backend.edit_role(sim.guild.id, role.id, {"permissions": banning})
    await event.play_round()
    members = sim.env.backend.get_guild(sim.guild.id).members
    holders = [user_id for user_id, member in members.items() if role.id in member.role_ids]
    assert holders == [sim.bob.id] * (not gains_powers)
    assert ("could not give" in event.text) == gains_powers
    assert event.message.role_mentions == []


async def test_only_someone_who_could_give_the_role_may_decide_who_wins_it(sim, staff):
    sim.alice, role = sim.member("Manager", manage_roles=True), prize(sim)
    await begun(sim, players=[sim.bob, staff], role=role)
    awarding = await staff.slash(sim.channel, "event award", player=staff, result="win")
    removing = await staff.slash(sim.channel, "event withdraw", player=sim.bob)
    assert all("prize is a role" in whisper_to(each) for each in (awarding, removing))


async def test_a_role_that_staff_took_back_is_not_given_again(sim):
    sim.alice, role = sim.member("Manager", manage_roles=True), prize(sim)
    event = await begun(sim, players=[sim.bob, sim.carol], role=role)
    await event.play_round()
    held = sim.env.backend.get_guild(sim.guild.id).members[sim.bob.id].role_ids
    held.remove(role.id)
    await event.organise("award", "Award it", player=sim.bob, result="win")
    assert role.id not in held


async def test_an_organiser_cannot_escape_their_own_rated_match(sim):
    event = await begun(sim, players=[sim.alice, sim.bob])
    asked = reply_to(await sim.alice.slash(sim.channel, "event cancel"))
    await event.deal(await event.table_of(sim.alice))
    cancelling = await press(sim.alice, asked, "Cancel the event")
    awarding = await sim.alice.slash(sim.channel, "event award", player=sim.alice, result="win")
    assert all("your own place" in whisper_to(each) for each in (cancelling, awarding))


async def test_a_correction_says_which_match_it_closes(sim):
    event = await begun(sim, format="knockout", players=4)
    await event.play_round()
    asked = await sim.alice.slash(sim.channel, "event award", player=event.players[3], result="win")
    assert "This closes The Bidding War · P2 v P1" in whisper_to(asked).replace(
        "P1 v P2", "P2 v P1"
    )


async def test_nobody_joins_from_outside_a_channel_that_they_cannot_see(sim):
    blind = discord.PermissionOverwrite(view_channel=False)
    await create(sim, channel=sim.guild.create_text_channel("hidden", overwrites={sim.bob: blind}))
    copy = reply_to(await sim.carol.slash(sim.channel, "event show"))
    assert "You have joined" in whisper_to(await press(sim.carol, copy, "Join"))
    assert "There is no event" in whisper_to(await sim.bob.slash(sim.channel, "event show"))


async def test_forget_me_takes_an_organiser_off_their_card(sim):
    event = await create(sim)
    await press(sim.alice, reply_to(await sim.alice.slash(sim.channel, "forget-me")), "Delete")
    assert "The staff can start it." in event.text


async def test_an_early_start_asks_first_and_is_then_the_events_date(sim):
    event = await create(sim, players=2, starts="in 2 days")
    due = (await event.stored()).starts_at
    asked = reply_to(await event.press(sim.alice, "Start"))
    assert await event.tables() == []
    await press(sim.alice, asked, "Start now")
    assert len(await event.tables()) == 1
    assert due - (await event.stored()).starts_at == pytest.approx(2 * 24 * 60 * 60, abs=60)


async def test_a_command_finds_the_one_event_that_it_can_mean(sim):
    running = await begun(sim, players=[sim.bob, sim.carol])
    await create(sim, players=[sim.bob])
    await running.organise("award", "Award it", player=sim.bob, result="win")
    assert "goes to **Bob**" in running.text
