"""Only play earns a rating: leaving, house rules and erasure never do."""

import pytest

from db.matches.limits import DAY, RATED_PER_PAIR
from db.values.ratings import Ending, Unrated
from tests.support.crowd import query
from tests.support.sim import labels_of, reply_to, text_of, whisper_to


async def ratings(table):
    return [placing.rating_after for placing in (await table.stored()).result.placings]


@pytest.mark.parametrize("way", ["resign", "forget", "wait"])
async def test_leaving_before_any_move_is_a_rated_loss(sim, way):
    table = await sim.start("biddingwar")
    leave = {"resign": table.resign, "forget": sim.forget, "wait": lambda _: sim.wait(310)}
    await leave[way](sim.alice)
    assert await ratings(table) == [1395, 1605]
    ending = (await table.stored()).result.ending
    assert ending is (Ending.TIMEOUT if way == "wait" else Ending.RESIGN)


async def test_whoever_leaves_a_party_finishes_below_all_who_stayed(sim):
    players = [sim.alice, sim.bob, sim.carol, sim.member("Dev")]
    await sim.set_house_rules("ratscrew", limit=1)
    layout = {"hands": ["2C 3C 4C 5C", "7D", "9H", "4S 5S 6S"]}
    table = await sim.start("ratscrew", layout, players=players)
    await table.press(sim.alice, "Flip")
    await table.press(sim.bob, "Flip")
    await table.press(sim.carol, "Flip")
    await table.resign(players[3])
    await table.resign(sim.alice)
    await table.resign(sim.bob)
    assert [each.rank for each in (await table.stored()).result.placings] == [3, 2, 1, 4]
    assert [rating > 1500 for rating in await ratings(table)] == [False, False, True, False]


@pytest.mark.parametrize(
    ("game", "options", "is_rated"),
    [
        ("ratscrew", {"limit": 1, "slaps": "joker", "burn": 0}, False),
        ("ratscrew", {"burn": 3}, False),
        ("ratscrew", {}, True),
        ("ratscrew", {"burn": 1, "length": "full"}, True),
        ("ratscrew", {"rules": "classic"}, True),
        ("tarok", {"length": "short", "rules": "strohmandeln"}, True),
        ("tarok", {"deals": 6}, False),
    ],
)
async def test_only_presets_and_the_servers_rules_are_rated(sim, game, options, is_rated):
    await sim.set_house_rules("ratscrew", burn=2)
    table = await sim.challenge(game, opponent=sim.bob, **options)
    assert ("Rated." if is_rated else "it is a friendly, since its rules") in table.text
    await table.press(sim.bob, "Accept")
    menu = reply_to(await table.press(sim.bob, "More"))
    assert ("Hint" in labels_of(table.hand(sim.bob) if game == "tarok" else menu)) != is_rated
    await table.resign(sim.bob)
    assert (await table.stored()).result.unrated == (None if is_rated else Unrated.OWN_RULES)


async def test_erasure_does_not_reset_the_days_limit_and_its_trace_expires(sim):
    for _ in range(RATED_PER_PAIR):
        await (await sim.start("biddingwar")).resign(sim.bob)
    await sim.forget(sim.bob)
    await sim.wait(1)
    assert "five rated matches" in (await sim.challenge("biddingwar", opponent=sim.bob)).text
    await sim.wait(DAY + 3600)
    assert query(sim.database.file, "SELECT * FROM limits") == []


async def test_the_deal_settles_whether_a_match_is_rated(sim):
    first = await sim.start("biddingwar")
    for _ in range(RATED_PER_PAIR - 2):
        await (await sim.start("biddingwar")).resign(sim.bob)
    fifth, sixth = [await sim.challenge("biddingwar", opponent=sim.bob) for _ in range(2)]
    await fifth.press(sim.bob, "Accept")
    assert "five rated matches" in whisper_to(await sixth.press(sim.bob, "Accept"))
    assert "not rated" in text_of(sixth.hand(sim.alice))
    for table in (sixth, fifth, first):
        await table.resign(sim.bob)
    unrated = [(await table.stored()).result.unrated for table in (first, fifth, sixth)]
    assert unrated == [None, None, Unrated.REPEATED]


@pytest.mark.parametrize("way", ["access", "delete", "lock"])
async def test_losing_the_channel_does_not_save_a_player_whose_hand_is_in_their_dm(sim, way):
    thread = await sim.new_thread()
    table = await sim.start("biddingwar", channel=thread)
    await table.make(sim.alice, (await table.position()).legal(0)[0])
    if way == "access":
        sim.env.inject_error("*", f"/channels/{thread.id}*", status=403, code=50001, times=None)
    elif way == "delete":
        await sim.behind_its_back(lambda it: it.delete_channel(thread.id))
    else:
        sim.env.backend.get_channel(thread.id).thread_metadata.locked = True
        await sim.behind_its_back(lambda it: it.announce_channel_update(thread.id))
    await sim.wait(310)
    assert await ratings(table) == [1605, 1395]
