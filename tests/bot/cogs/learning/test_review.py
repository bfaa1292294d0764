"""Review, the marks in a replay, and a hint's reason."""

import asyncio

import pytest

from bot.cogs.learning import review_queue as reviewer
from bot.cogs.learning.screens.practice import by_suit
from db.learning.reviews import Reviews
from games.log import Move
from games.puzzles import attempt
from games.review import hinted_line
from tests.support.practice import PUZZLE, RIGHT, WRONG, thrown_away
from tests.support.sim import labels_of, press, reply_to, text_of, whisper_to


@pytest.fixture(autouse=True)
def _quick_thought(quick_thought):
    """These tests are about the screens."""


async def reviewed(sim, table, player):
    review = reply_to(await table.press(player, "Review"))
    await sim.wait(3)
    return review


async def test_a_review_sums_up_and_lets_the_costliest_choice_be_made_again(sim):
    table = await thrown_away(sim)
    review = await reviewed(sim, table, sim.alice)
    assert review.ephemeral
    assert "Best moves: " in text_of(review)
    assert "clear mistake" in text_of(review)
    assert "Luck: " in text_of(review)
    assert [file.filename for file in review.attachments] == ["swing.png"]

    await press(sim.alice, review, "costliest")
    assert f"You chose: **play [{WRONG[-2:]}]**" in text_of(review)
    assert not review.attachments
    theirs, *_ = PUZZLE.after().game.held(PUZZLE.after().state, 1 - PUZZLE.seat)
    unseen = set(theirs) - set(PUZZLE.after().view(PUZZLE.seat).shown[1 - PUZZLE.seat])
    assert not any(f"[{card.code}]" in text_of(review) for card in unseen)

    await table.make(sim.alice, WRONG, on=review)
    assert "❌" in text_of(review)
    await press(sim.alice, review, "Try again")
    await press(sim.alice, review, "Details")
    assert "This deal" in text_of(review)
    await press(sim.alice, review, "Back")
    await table.make(sim.alice, RIGHT, on=review)
    assert "nothing is better" in text_of(review)
    assert f"[{RIGHT[-2:]}]**\n" in text_of(review).partition("Best: ")[2]
    assert "With best play from here:\nYou · " + f"[{RIGHT[-2:]}]" in text_of(review)
    assert attempt(PUZZLE, [WRONG]).slip == 0


async def answer_screen(sim):
    review = await reviewed(sim, await thrown_away(sim), sim.alice)
    await press(sim.alice, review, "costliest")
    asked = text_of(review)
    await press(sim.alice, review, "Show the answer")
    return review, asked


async def test_the_answer_keeps_the_position_and_compares_the_moves(sim):
    review, asked = await answer_screen(sim)
    (trumps,) = (line for line in asked.splitlines() if "rumps" in line)
    assert trumps in text_of(review)
    await press(sim.alice, review, "Compare moves")
    assert trumps in text_of(review)
    lines = [line for line in text_of(review).splitlines() if line.startswith("**") and "·" in line]
    assert len(lines) == len(PUZZLE.after().legal(PUZZLE.seat))
    assert lines[0].endswith(f"[{RIGHT[-2:]}]** · best")
    (mine,) = (line for line in lines if line.endswith("your move"))
    assert f"[{WRONG[-2:]}]** · −" in mine
    await press(sim.alice, review, "Back to the answer")
    assert "Best: " in text_of(review)


async def test_an_exact_line_is_stepped_through_to_the_end_of_the_deal(sim):
    review, _ = await answer_screen(sim)
    await press(sim.alice, review, "Step through")
    line = hinted_line(PUZZLE.after(), Move(PUZZLE.seat, RIGHT))
    for number, move in enumerate(line, start=1):
        assert f"move {number} of {len(line)}" in text_of(review)
        assert f"[{move.move[-2:]}]" in text_of(review).partition("▸")[2].splitlines()[0]
        if number < len(line):
            await press(sim.alice, review, "Next")
    assert "Game points: " in text_of(review)
    await press(sim.alice, review, "◀ Back")
    assert "Game points: " not in text_of(review).partition("▸")[2]


async def test_a_review_is_kept_and_only_its_players_may_see_it(sim, monkeypatch):
    table = await thrown_away(sim)
    first = text_of(await reviewed(sim, table, sim.alice))
    await sim.restart()
    monkeypatch.setattr(reviewer.ReviewQueue, "begin", None)
    history = reply_to(await sim.alice.slash(sim.channel, "history"))
    assert whisper_to(await press(sim.alice, history, "Review 1")) == first
    assert whisper_to(await table.press(sim.bob, "Review")) != first
    assert "for the match's players" in whisper_to(await table.press(sim.carol, "Review"))
    others = reply_to(await sim.carol.slash(sim.channel, "history", player=sim.alice))
    assert "Review 1" not in labels_of(others)


async def test_a_review_shows_its_progress_and_each_person_has_one_at_a_time(sim):
    table, other = await thrown_away(sim), await thrown_away(sim)
    judge = sim.env.bot.get_cog("Review")._reviewer._judge

    async def slowly(choice):
        await asyncio.sleep(1)
        return await judge(choice)

    sim.env.bot.get_cog("Review")._reviewer._judge = slowly
    review = reply_to(await table.press(sim.alice, "Review"))
    await sim.wait(6.5)
    assert "🟩⬜" in text_of(review)
    assert "still reviewing" in whisper_to(await other.press(sim.alice, "Review"))
    await sim.restart()
    await press(sim.alice, review, "Refresh")
    await sim.wait(3)
    assert "Best moves" in text_of(review)


async def test_new_reviews_are_limited_for_each_person(sim):
    for _ in range(reviewer.REVIEWS_AN_HOUR + 1):
        table = await sim.start("biddingwar")
        await table.resign(sim.bob)
        text = text_of(await reviewed(sim, table, sim.alice))
        await sim.wait(10)
    assert "10 reviews in an hour" in text
    assert "before you had a choice" in text_of(await reviewed(sim, table, sim.bob))


async def test_only_the_thinking_games_offer_a_review(sim):
    for game, is_offered in (("tarok", True), ("war", False)):
        table = await sim.start(game)
        await table.resign(sim.bob)
        assert ("Review" in labels_of(table.message)) == is_offered


async def test_discards_are_ticked_again_in_a_review(sim):
    layout = {
        "hands": ["AS KS QS JS TS 8S AH KH 8H 7H 7C 7D", "9S 7S JH TH 9H AC KC 9C AD KD 9D 8C"],
        "talon": "QH QC JC TC QD JD TD 8D",
        "elder": 0,
    }
    table = await sim.start("piquet", layout)
    async with sim.held(table.id) as held:
        await held.play(Move(0, "exchange AS QS"))
    await table.resign(sim.bob)
    review = await reviewed(sim, table, sim.alice)
    await press(sim.alice, review, "costliest")
    for ticks in ("7C", "7C 7D", "7D"):
        await table.make(sim.alice, ticks, on=review)
    await press(sim.alice, review, "Discard 1")
    assert "**discard [7D]**" in text_of(review)
    assert "a run of 5 ([AS] [KS] [QS] [JS] [TS]), which can score 15" in text_of(review)


async def test_a_replay_marks_only_the_viewers_own_mistakes_once_it_is_reviewed(sim):
    table = await thrown_away(sim)
    assert "mistake" not in str(labels_of(reply_to(await table.press(sim.alice, "Replay"))))
    await reviewed(sim, table, sim.alice)
    assert "mistake" not in str(labels_of(reply_to(await table.press(sim.carol, "Replay"))))
    replay = reply_to(await table.press(sim.alice, "Replay"))
    seen = ""
    for _ in range(5):
        if f"step {len(PUZZLE.log) + 1} " not in seen:
            await press(sim.alice, replay, "mistake")
            seen = text_of(replay)
    assert "**Your mistake**" in seen
    assert f"[{RIGHT[-2:]}]" in seen.partition("Better: ")[2]


async def test_a_replay_shows_every_hand_at_every_step_and_jumps_by_deal(sim):
    table = await sim.start("schnapsen")
    async with sim.held(table.id) as held:
        positions = []
        while held.snapshot.position.state.sheet.deals < 2:
            position = held.snapshot.position
            await held.play(Move(seat := position.awaited[0], position.legal(seat)[0]))
            positions.append(held.snapshot.position)
    await table.resign(sim.bob)
    replay = reply_to(await table.press(sim.carol, "Replay"))
    for position in positions[:3]:
        await press(sim.carol, replay, "Next")
        for name, hand in zip(("Alice", "Bob"), position.state.table.play.hands, strict=True):
            assert f"{name}: " + " ".join(f"[{card}]" for card in by_suit(hand)) in text_of(replay)
    for label, deal in (("Deal ▶", 2), ("Deal ▶", 3), ("◀ Deal", 2)):
        await press(sim.carol, replay, label)
        assert f"deal {deal}" in text_of(replay)
        assert "▸ Deal." in text_of(replay)


async def test_a_hint_gives_a_reason(sim):
    layout = {
        "hands": ["KH QH AS JD TC", "AD TD KC QC JS"],
        "trump": "JH",
        "stock": "AH TH AC TS JC KS QS KD QD",
        "leader": 0,
    }
    table = await sim.start("schnapsen", layout, rated=False)
    await press(sim.alice.user, table.hand(sim.alice), "Hint")
    hint = text_of(table.hand(sim.alice))
    assert "They must then follow suit" in hint


async def test_an_exact_hint_shows_the_line_that_follows(sim):
    players = [sim.alice, sim.bob][:: -1 if PUZZLE.seat else 1]
    deal, *moves = PUZZLE.log
    table = await sim.start("schnapsen", deal.layout, players=players, rated=False)
    async with sim.held(table.id) as held:
        for move in moves:
            await held.play(move)
    await sim.wait(5)
    await press(sim.alice.user, table.hand(sim.alice), "Hint")
    assert f"With best play from here:\nYou · [{RIGHT[-2:]}]" in text_of(table.hand(sim.alice))


async def test_forget_me_deletes_the_reviews_of_ones_matches(sim):
    table = await thrown_away(sim)
    await reviewed(sim, table, sim.alice)
    await press(sim.alice, reply_to(await sim.alice.slash(sim.channel, "forget-me")), "Delete")
    assert await Reviews(sim.database).get(table.id) is None
    assert "a former player" in text_of(await reviewed(sim, table, sim.bob))
