"""Spades' screens, and a deal through its command."""

import pytest

from games.log import Deal
from tests.support.drawn import COGS
from tests.support.sim import labels_of, text_of
from tests.support.whist import (
    MIXED,
    ONE_SUIT_EACH,
    after,
    caption,
    dealt,
    picture,
    plain,
    play_out,
    played_out,
)

DEAL = {"hands": MIXED, "leader": 0}
DEV_HAS_THE_SPADES = {"hands": ONE_SUIT_EACH, "leader": 0}
BIDS = ("0 bid 4", "1 bid 1", "2 bid 0", "3 bid 3")
FIRST_TRICK = ("0 play 2C", "1 play AC", "2 play 4C", "3 play 8C")


def bids_on_offer(hand):
    buttons, menu = hand.rows[:2]
    return sorted(
        int(move.split()[-1])
        for move in [*(each.id for each in buttons), *(each.value for each in menu.choices)]
    )


def test_every_legal_bid_is_offered_once_and_nil_is_explained():
    hand = dealt("spades", DEAL).hand(0)
    assert bids_on_offer(hand) == list(range(14))
    assert "+100 if you take no trick" in hand.rows[1].choices[0].note
    assert "Your partner is Carol.\n▶ How many tricks will you take?" in caption(hand)
    assert "A♠ K♠ 4♠ A♥" in plain(hand.lines)
    assert bids_on_offer(dealt("spades", DEAL, "0 bid 10", "1 bid 1").hand(2)) == [0, 1, 2, 3]


def test_partners_share_a_colour_and_bids_are_called():
    places = picture(dealt("spades", DEAL, *BIDS[:3]).hand(3)).places
    assert [place.plate.side for place in places] == [1, 0, 1, 0]
    assert [place.call for place in places] == ["", "Bid 4", "Bid 1", "Nil"]


def test_bids_tricks_and_bags_are_in_the_picture_and_the_text():
    table = dealt("spades", DEAL, *BIDS, *FIRST_TRICK)
    hand = table.hand(1)
    assert [place.plate.score for place in picture(hand).places] == ["1/1", "0/0", "0/3", "0/4"]
    assert [place.call for place in picture(hand).places] == ["Won", "Nil", "", ""]
    assert caption(hand).startswith("Tricks: we 1 of 4 · they 0 of 4")
    assert "No leading spades until one is played." in caption(hand)
    assert "Bob and Dev: 1 of 4 tricks" in caption(table.public())
    assert "0 bags\nTricks/bid: Carol 0/nil · Alice 0/4" in plain(hand.lines)


def test_a_failed_nils_trick_is_a_bag_at_once():
    table = dealt("spades", DEAL, "0 bid 4", "1 bid 0", "2 bid 2", "3 bid 3", *FIRST_TRICK)
    place = picture(after(table, "1 play 3C").hand(1)).places[0]
    assert (place.plate.note, place.call) == ("0 pts · 1 bag", "")


def test_a_player_who_cannot_follow_is_told_of_trumps():
    table = dealt("spades", DEV_HAS_THE_SPADES, *BIDS, "0 play 2C")
    assert "Play any card. Spades are trumps." in caption(table.hand(1))


def test_the_count_gives_every_reason_in_eight_rows_at_most():
    bids = ("0 bid 4", "1 bid 0", "2 bid 0", "3 bid 2")
    table = played_out(dealt("spades", DEV_HAS_THE_SPADES, *bids))
    assert picture(table.hand(3)).count.rows == (
        ("You and Bob", "+31"),
        ("· bid 2 tricks, took 13: +20", ""),
        ("· bid nil, and took no trick: +100", ""),
        ("· 11 bags (extra tricks): +11 · 100 off for every ten bags: −100", ""),
        ("Alice and Carol", "+60"),
        ("· bid 4 tricks, took 0: −40", ""),
        ("· bid nil, and took no trick: +100", ""),
    )
    table.advance(Deal(DEAL | {"leader": 1}))
    assert picture(table.hand(3)).places[0].plate.note == "31 pts · 1 bag"
    assert "1. You and Bob +31 · Alice and Carol +60" in plain(table.details(3).lines)


def test_a_bid_is_advised_in_words():
    advice = [COGS["spades"].advice(f"bid {bid}") for bid in (0, 1, 4)]
    assert advice == ["bid nil", "bid 1 trick", "bid 4 tricks"]


@pytest.mark.slow
async def test_four_people_bid_and_play_a_deal(sim):
    players = [sim.alice, sim.bob, sim.carol, sim.member("Dev")]
    table = await sim.start("spades", DEAL, players=players, length="short")
    for player, move in zip(players, BIDS, strict=True):
        await table.make(player, move[2:])
    assert "You 0/nil · Alice 0/4" in text_of(table.hand(sim.carol))
    await play_out(table, players)
    assert "Points in this deal" in table.text
    assert "Rematch" in labels_of(table.message)
