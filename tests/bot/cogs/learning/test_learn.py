"""/learn, and where it is offered."""

from bot.cogs.learning.lessons import ids
from games.lessons.library import all_lessons
from tests.support.sim import choose, controls_of, labels_of, press, reply_to, text_of, whisper_to


async def learn(sim, **options):
    return reply_to(await sim.alice.slash(sim.channel, "learn", **options))


async def tap(player, message, ending):
    (button,) = (each for each in controls_of(message) if each.custom_id.endswith(ending))
    await player.click(message, custom_id=button.custom_id)


async def finish(player, message, name):
    """For a lesson in which each move is one button."""
    for step in all_lessons()[name].steps[:-1]:
        await tap(player, message, f":{step.move or 'next'}")


async def test_a_lesson_is_private_explains_mistakes_and_ends_at_a_coached_table(sim):
    message = await learn(sim)
    await choose(sim.alice, message, "tricks")
    assert message.ephemeral
    await tap(sim.alice, message, "play JS")
    assert "❌ That is another card." in text_of(message)
    await finish(sim.alice, message, "tricks")
    await press(sim.alice, message, "Play the computer")
    (table,) = sim.tables
    assert table.match.has_coach
    assert {seat.level for seat in table.match.seats} == {None, "easy"}


async def test_a_forbidden_card_can_be_tapped_and_gets_the_rule(sim):
    message = await learn(sim, game="hearts")
    await press(sim.alice, message, "27")
    assert "❌ Add 13 for the queen" in text_of(message)
    await press(sim.alice, message, "15")
    for picks in ("AS", "AH AS", "AH AS KH"):
        await tap(sim.alice, message, f"tick:{picks}")
    await press(sim.alice, message, "Pass these three")
    await tap(sim.alice, message, "play QH")
    assert "❌ You must play the suit that was led" in text_of(message)


async def test_a_place_is_kept_through_a_restart_for_one_person_until_they_are_forgotten(sim):
    message = await learn(sim, game="Egyptian Rat Slap")
    await press(sim.alice, message, "Flip")
    await sim.restart()
    await press(sim.alice, message, "Flip")
    await sim.wait(3600)
    resumed = await learn(sim, game="ratscrew")
    assert "3/12" in text_of(resumed)
    assert "Start again" in labels_of(resumed)
    assert "step 3 of 12" in text_of(await learn(sim))
    assert "step 3" not in whisper_to(await sim.bob.slash(sim.channel, "learn"))
    await sim.forget(sim.alice)
    assert "step 3" not in text_of(await learn(sim))


async def test_in_the_bots_dm_a_finished_lesson_starts_afresh_and_stays_done(sim):
    message = reply_to(await sim.alice.user.slash("learn", game="Tricks"))
    await finish(sim.alice.user, message, "tricks")
    again = await learn(sim, game="tricks")
    assert "1/10" in text_of(again)
    await tap(sim.alice, again, "play AH")
    assert "✅ Tricks · done" in text_of(await learn(sim))


async def test_an_old_message_outlives_its_step_and_its_lesson(sim, monkeypatch):
    shortened, removed = await learn(sim, game="piquet"), await learn(sim, game="tarok")
    await press(sim.alice, shortened, "Basics: Tricks")
    for ending in ("play AH", "next", "play JC"):
        await tap(sim.alice, shortened, ending)
    tricks = all_lessons()["tricks"]
    shorter = tricks.model_copy(update={"steps": tricks.steps[:2]})
    monkeypatch.setattr("bot.cogs.learning.lessons.cog.all_lessons", lambda: {"tricks": shorter})
    assert "1/2" in text_of(await learn(sim, game="tricks"))
    await press(sim.alice, shortened, "Next")
    assert "Play the computer" in labels_of(shortened)
    await tap(sim.alice, removed, ids.Attempt("tarok", 0, "", "play KS").id)
    assert "A lesson takes a few minutes" in text_of(removed)


async def test_a_game_of_luck_offers_its_rules_and_a_match(sim):
    message = await learn(sim, game="war")
    assert "nothing to learn" in text_of(message)
    assert {"Rules", "Play the computer"} <= set(labels_of(message))
    await press(sim.alice, message, "Rules")
    assert "Learn" not in labels_of(message)
    assert "can't tell which game" in text_of(await learn(sim, game="chess"))


async def test_help_and_the_rules_offer_it(sim):
    rules = reply_to(await sim.alice.slash(sim.channel, "rules", game="spit"))
    await press(sim.alice, rules, "Learn")
    assert "Learn · Spit" in text_of(rules)
    welcome = reply_to(await sim.alice.slash(sim.channel, "help"))
    assert "Learn" in labels_of(welcome)
    await choose(sim.alice, welcome, "tarok")
    await press(sim.alice, welcome, "Learn")
    assert "Learn · Tarok" in text_of(welcome)


async def test_a_challenge_offers_it_only_to_someone_new_to_that_game(sim):
    table = await sim.challenge("biddingwar", opponent=sim.bob)
    await sim.restart()
    assert "Learn · The Bidding War" in whisper_to(await table.press(sim.bob, "Learn"))
    await table.press(sim.bob, "Accept")
    menu = reply_to(await table.press(sim.bob, "More"))
    assert "Learn ·" in whisper_to(await press(sim.bob, menu, "Learn"))
    assert "Resign" in labels_of(menu)
    await table.resign(sim.bob)
    for game, is_offered in (("biddingwar", False), ("tarok", True)):
        table = await sim.challenge(game, opponent=sim.bob)
        assert ("Learn" in labels_of(table.message)) == is_offered
