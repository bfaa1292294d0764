"""Events in storage."""

from dataclasses import replace

import pytest

from db.events.erasing import erase_from_events
from db.events.store import EventStore
from db.matches.visibility import EVERYTHING
from db.standings.amendments import Amendments
from db.values.events import Decision, Entrant, Event, Fixture, Stage
from games.events.swiss import Swiss
from games.events.tournament import Pairing, Verdict

ANN, BOB, CAT, SERVER = (2**62 + n for n in range(4))
FINAL = Fixture(Pairing(1, 0, 0, 1), match_id=2**62).decided(Verdict.SECOND, Decision.PLAYED)


@pytest.fixture
async def store(database):
    store = EventStore(database)
    entrants = Entrant(ANN, "Ann"), Entrant(BOB, "Bob", "de"), Entrant(CAT, "Cat")
    await store.add(Event(1, SERVER, 2, ANN, "tarok", {"deals": 1}, Swiss(), entrants=entrants))
    return store


def won_by_bob(event):
    return replace(
        event, stage=Stage.OVER, rounds=1, entrants=event.entrants[:2], fixtures=(FINAL,)
    )


async def test_a_change_is_read_back_whole_and_waits_to_be_shown(store):
    changed = await store.change(1, won_by_bob)
    assert await store.get(1) == changed
    assert [len(await store.won_by(SERVER, user, EVERYTHING)) for user in (ANN, BOB)] == [0, 1]
    assert (await store.unfinished(SERVER), len(await store.to_take_up())) == ([], 1)
    await store.note(1, shown_version=changed.version)
    assert await store.to_take_up() == []


async def test_a_new_name_reaches_only_an_unfinished_event(store):
    await store.rename(SERVER, BOB, "Robert")
    await store.change(1, won_by_bob)
    await store.rename(SERVER, BOB, "Bobby")
    assert (await store.get(1)).entrants[1].name == "Robert"


async def test_someone_who_has_only_entered_or_organised_can_be_erased(store, database):
    await store.change(1, lambda event: replace(event, entrants=event.entrants[1:]))
    for user in (ANN, BOB):
        await Amendments(database).erase(user, [erase_from_events])
    event = await store.get(1)
    assert event.organiser_id < 0
    assert [(each.user_id > 0, each.name) for each in event.entrants] == [
        (False, ""),
        (True, "Cat"),
    ]
