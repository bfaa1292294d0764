"""Turning challenges off, and /forget-me."""

import sqlite3
from contextlib import closing

from tests.support.sim import press, text_of, whisper_to


def traces(sim, *people):
    """Which files hold a name or an id, as text or as one of SQLite's integers."""
    needles = [
        needle
        for person in people
        for needle in (person.name.encode(), str(person.id).encode(), person.id.to_bytes(8))
    ]
    files = sim.database.file.parent.glob("parlour.db*")
    return [file.name for file in files if any(needle in file.read_bytes() for needle in needles)]


async def forget(sim, person, label="Delete"):
    question = (await person.slash(sim.channel, "forget-me")).response
    await press(person, question, label)
    return text_of(question)


async def test_challenges_can_be_turned_off(sim):
    await sim.bob.slash(sim.channel, "preferences", challenges=False)
    refusal = whisper_to(await sim.alice.slash(sim.channel, "ratscrew", opponent=sim.bob))
    assert "Bob has turned challenges off" in refusal


async def test_forget_me_asks_first(sim):
    table = await sim.start("ratscrew")
    assert await forget(sim, sim.bob, "Keep it") == "Nothing was deleted."
    assert "Time runs out" in table.text


async def test_forget_me_leaves_no_trace_and_opponents_keep_their_results(sim):
    leaver = sim.member("Wilhelmina")
    await leaver.slash(sim.channel, "preferences", pings=False)
    await (await sim.start("biddingwar", players=(sim.alice, leaver))).resign(leaver)
    live = await sim.start("biddingwar", players=(sim.alice, leaver), pace="daily")
    three = await sim.start("ratscrew", players=(sim.alice, sim.bob, leaver))
    await sim.challenge("biddingwar", opponent=leaver)
    await sim.restart()
    assert traces(sim, leaver)

    assert await forget(sim, leaver) == (
        "Done. I no longer know who you are. "
        "My backups that still hold your data are deleted within a week."
    )
    assert traces(sim, leaver) == []
    assert "Alice wins." in live.text
    assert "a former player resigned." in three.text.lower()
    await three.resign(sim.bob)
    assert traces(sim, leaver) == []
    history = whisper_to(await sim.alice.slash(sim.channel, "history"))
    assert history.count("a former player") == 3
    board = text_of((await sim.alice.slash(sim.channel, "leaderboard")).response)
    assert "Alice · 3–0" in board
    assert "former" not in board


async def test_a_scrub_that_a_reader_holds_up_is_finished_later(sim):
    leaver = sim.member("Wilhelmina")
    await (await sim.start("ratscrew", players=(sim.alice, leaver))).resign(leaver)
    with closing(sqlite3.connect(sim.database.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM seats").fetchall()
        assert "The last traces leave my files" in await forget(sim, leaver)
        assert traces(sim, leaver)
    await sim.restart()
    assert traces(sim, leaver) == []
