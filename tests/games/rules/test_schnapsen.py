"""What the Schnapsen cases leave out: the words of refusals and scores, bad deals and secrets."""

import pytest

from games.cards import read_cards
from games.errors import BadDeal, BadOptions, IllegalMove
from games.log import Move
from games.rules.schnapsen.game import Schnapsen
from tests.support.play import played

DEAL = {
    "hands": ["AS TS KH QH JH", "AD TD KC QC JS"],
    "trump": "AH",
    "stock": "JD TH AC TC JC KS QS KD QD",
    "leader": 0,
}
SIXTY_SIX = {
    "hands": ["AS TS KH QH 9H 9C", "AD TD KC QC JS 9S"],
    "trump": "AH",
    "stock": "JD TH AC TC JC KS QS KD QD JH 9D",
    "leader": 0,
}
TWO_TRICKS = ("0 play AS", "1 play JS", "0 play TS", "1 play QC")
NAMES = ["Ann", "Ben"]


def after(*moves, **options):
    deal = SIXTY_SIX if options.get("rules") == "sixty-six" else DEAL
    return played("schnapsen", deal, *moves, **options)


@pytest.mark.parametrize(
    ("moves", "options", "rule"),
    [
        (["1 play AD"], {}, "It is not your turn."),
        (["0 play AD"], {}, "You do not hold A♦."),
        (["0 play as"], {}, "'as' is not a card."),
        (["0 play AS TS"], {}, "is not a move."),
        (["0 close now"], {}, "is not a move."),
        (["0 marry AS"], {}, "A marriage is the king and queen"),
        (["0 play AS", "1 marry KC"], {}, "You may marry only when it is your lead."),
        (["0 play AS", "1 close"], {}, "You may close only when it is your lead."),
        (["0 close", "0 close"], {}, "You may not close once the stock is closed or gone."),
        (["0 exchange", "0 exchange"], {}, "You need J♥ to swap."),
        (["0 close", "0 play AS", "1 play AD"], {}, "You must follow spades."),
        (["0 claim"], {}, "Nobody claims at this table"),
        (["0 claim"], {"claim": "manual"}, "You need a trick"),
        (["0 marry KH", "1 claim"], {"claim": "manual"}, "only when it is your lead."),
        (["0 marry KH"], {"rules": "sharp"}, "on the deal's first lead."),
        (["0 exchange"], {"rules": "sharp"}, "before the deal's first trick."),
        ([*TWO_TRICKS, "0 marry QH"], {"rules": "sharp"}, "You must lead the king"),
        (["0 close", "0 marry KH"], {"rules": "sixty-six"}, "You may not marry once the stock"),
    ],
)
def test_a_refusal_names_the_rule(moves, options, rule):
    position = after(*moves[:-1], **options)
    with pytest.raises(IllegalMove) as refusal:
        position.after(Move(int(moves[-1][0]), moves[-1][2:]))
    assert rule in str(refusal.value)


@pytest.mark.parametrize(
    ("lead", "reply", "rule"),
    [
        ("KC", "JC", "You must play higher in clubs."),
        ("AS", "TD", "You have no spades: play a trump."),
    ],
)
def test_a_strict_reply_must_head_the_trick_or_trump(lead, reply, rule):
    deal = DEAL | {"hands": ["AS TS KC QH JH", "AC TD KH JC AD"]}
    deal["stock"] = "JD TH JS TC QC KS QS KD QD"
    with pytest.raises(IllegalMove, match=rule):
        played("schnapsen", deal, "0 close", f"0 play {lead}", f"1 play {reply}")


@pytest.mark.parametrize(
    "fault",
    [
        {"hands": ["AS TS KH QH", "AD TD KC QC JS JH"]},
        {"hands": [None, 5]},
        {"trump": "AS"},
        {"trump": "9H"},
        {"trump": "AH JD", "stock": "TH AC TC JC KS QS KD QD"},
        {"trump": ""},
        {"stock": "JD TH AC"},
        {"stock": ["JD"]},
        {"leader": True},
        {"leader": 2},
    ],
)
def test_a_deal_must_be_the_exact_pack(fault):
    with pytest.raises(BadDeal):
        played("schnapsen", DEAL | fault)


@pytest.mark.parametrize("options", [{"rules": 66}, {"claim": True}, {"length": 1}, {"goal": 7}])
def test_options_are_strict(options):
    with pytest.raises(BadOptions):
        Schnapsen(options)


@pytest.mark.parametrize(
    ("moves", "options", "lines"),
    [
        (
            [*TWO_TRICKS, "0 marry KH"],
            {},
            [
                "A marriage in hearts made 66.",
                "Ann +1: reached 66 points",
                "Ann +2: loser won no trick",
            ],
        ),
        (
            ["0 close", "0 play JH", "1 play JS", "0 claim"],
            {"claim": "manual"},
            [
                "The claim counted a marriage, for 40 points.",
                "The claim was false: it had only 44 points.",
                "Ben +2: for the failed close",
                "Ben +1: had no trick at closing",
            ],
        ),
        (
            ["0 close", *TWO_TRICKS[:3], "1 play 9S", "0 claim"],
            {"claim": "manual", "rules": "sixty-six"},
            [
                "The claim was false: it had only 23 points.",
                "Ben +2: for the failed close",
                "Ben +1: had no trick at closing",
            ],
        ),
    ],
)
def test_a_score_is_explained_line_by_line(moves, options, lines):
    assert after(*moves, **options).state.sheet.last.told(NAMES) == lines


def test_a_closer_with_66_who_never_claims_and_loses_the_last_trick_has_failed():
    deal = DEAL | {"hands": ["AS TS KH QH JC", "AD TD KC QC JS"]}
    deal["stock"] = "JD TH AC TC JH KS QS KD QD"
    tricks = ["0 marry KH", "1 play AD", "0 play QH", "1 play TD", *TWO_TRICKS]
    position = played(
        "schnapsen", deal, "0 close", *tricks, "0 play JC", "1 play KC", claim="manual"
    )
    assert position.state.table.points == (94, 6)
    assert position.state.sheet.totals == (0, 3)


def test_only_cards_that_were_never_shown_are_hidden():
    position = after("0 exchange", "0 marry QH")
    unseen = read_cards(f"AS TS {DEAL['stock']}")
    assert set(position.game.hidden(position.state, 1)) == set(unseen)
    assert position.view(1).shown == (read_cards("AH KH"), ())
    assert position.view(None).hand == ()


def test_a_replay_tells_the_trick_and_the_draw():
    before, move = after("0 marry QH"), Move(1, "play JS")
    assert before.game.tell(before.state, move, before.after(move).state, NAMES) == (
        "Ben plays J♠. Ann takes the trick, and has 45 points.\nDrawn: Ann J♦, Ben 10♥."
    )
