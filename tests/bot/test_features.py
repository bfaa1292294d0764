"""A feature is one folder: with it left out, the rest still runs."""

import pytest

import bot.client
from games.catalogue import modules_in
from tests.support.sim import reply_to, text_of, whisper_to


@pytest.fixture(params=["events", "learning"])
def missing(request, monkeypatch):
    def without_it(package):
        return [each for each in modules_in(package) if not each.__name__.endswith(request.param)]

    monkeypatch.setattr(bot.client, "modules_in", without_it)
    return {"events": "event", "learning": "puzzle"}[request.param]


async def test_a_match_is_played_counted_and_erased_without_a_feature(missing, sim):
    assert sim.env.bot.tree.get_command(missing) is None
    table = await sim.start("biddingwar")
    await table.resign(sim.bob)
    assert "1605?" in text_of(reply_to(await sim.alice.slash(sim.channel, "profile")))
    await sim.forget(sim.bob)
    assert "a former player" in whisper_to(await sim.alice.slash(sim.channel, "history"))
