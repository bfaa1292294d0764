"""What Piquet's cases cannot show: the cut, who sees what, refusals, and the ends of a partie."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.cards import read_cards, spell
from games.errors import BadDeal, BadOptions, IllegalMove
from games.log import Deal, Move
from games.position import Position
from games.record import Step
from games.rules.piquet.game import Piquet
from games.rules.piquet.holdings import Category, holdings, strength
from games.rules.piquet.options import PRESETS
from games.rules.piquet.scoring import Kind, Score, Tally, settlement
from games.rules.piquet.view import State
from games.telling import tell_step
from games.tricks import Scoresheet
from tests.support.play import played

TEACHING = {
    "hands": ["AS KS JS AH QH JH 8H JC 8C 7C 9D 8D", "TS 7S TH 9H 7H KC QC TC AD QD JD TD"],
    "talon": "9S 8S KH 9C KD QS AC 7D",
    "elder": 0,
}
EXCHANGES = ("0 exchange KS 8C 7C 9D 8D", "1 exchange 7S 9H 7H")
TRICKS = (
    "0AH 1TH 0KH 17D 0QH 1TD 0JH 1JD 08H 1QD 0KD 1AD "
    "1AC 09C 1KC 0JC 1QC 08S 1TC 09S 1QS 0AS 0JS 1TS"
)
PLAYS = [f"{play[0]} play {play[1:]}" for play in TRICKS.split()]
BLANCHE = {
    "hands": ["KS QS 9S AH KH QH KC JC 7C KD QD 7D", "AS TS 8S 7S TH 9H 8H 7H AC 9C 8C 8D"],
    "talon": "JS QC TC JD 9D JH AD TD",
    "elder": 0,
}
VIEWERS = (None, 0, 1)


def teaching(*moves, **options):
    return played("piquet", TEACHING, *moves, **options)


def late_in_a_partie(totals, deals, *moves, **options):
    """The teaching deal, which elder wins by 28 to 23, after others."""
    position = Position(Piquet(options), State(Scoresheet(totals, deals))).after(Deal(TEACHING))
    for move in moves or (*EXCHANGES, *PLAYS):
        position = position.after(Move(int(move[0]), move[2:]))
    return position


@pytest.mark.parametrize(
    ("rules", "wishes", "higher_leads"),
    [
        ("house", (), False),
        ("classic", ("lead",), True),
        ("cent", (), True),
        ("cent", ("lead",), True),
    ],
)
def test_the_cut_decides_who_is_elder(rules, wishes, higher_leads):
    game, highest = Piquet({"rules": rules}), Counter()
    for seed in range(200):
        deal = game.first_deal(Random(seed), [wishes, wishes])
        assert deal.cut[0].rank is not deal.cut[1].rank
        higher = max((0, 1), key=lambda seat: strength(deal.cut[seat]))
        assert (deal.layout["elder"] == higher) == higher_leads
        highest[higher] += 1
    assert 80 < highest[0] < 120


def test_only_the_wish_of_the_cuts_winner_counts():
    deals = [Piquet({}).first_deal(Random(seed), [(), ("lead",)]) for seed in range(20)]
    assert {deal.layout["elder"] for deal in deals} == {1}


@pytest.mark.parametrize(
    ("cards", "category", "expected"),
    [
        ("AS KS 7S AD QD 7D", Category.POINT, [("AD QD 7D", 3)]),
        ("AS 7S 8S KD QD", Category.SEQUENCE, []),
        ("AS KS QS TS 9S 8S 7S", Category.SEQUENCE, [("TS 9S 8S 7S", 4), ("AS KS QS", 3)]),
        ("AH KH QH JH TH 9H 8H 7H", Category.SEQUENCE, [("AH KH QH JH TH 9H 8H 7H", 18)]),
        ("9S 8S 7S 9C 8C 7C", Category.SEQUENCE, [("9C 8C 7C", 3), ("9S 8S 7S", 3)]),
        ("9C 9D 9H 9S", Category.SET, []),
        ("AC AD AH TC TD TH TS", Category.SET, [("TC TD TH TS", 14), ("AC AD AH", 3)]),
    ],
)
def test_holdings(cards, category, expected):
    found = holdings(read_cards(cards), category)
    assert [(spell(holding.cards), holding.points) for holding in found] == expected


def test_elder_leads_blind():
    blind = teaching(*EXCHANGES)
    led, left = blind.after(Move(0, "play AH")), blind.after(Move(0, "resign"))
    for seat in VIEWERS:
        assert blind.view(seat).tally.totals == (9, 0)
        assert blind.view(seat).declarations[2].cards == ()
        assert led.view(seat).tally.totals == (10, 17)
        assert spell(led.view(seat).declarations[2].cards) == "TC TD TH TS QC QD QS"
        assert left.view(seat).tally.totals == (9, 17)


def test_a_repique_waits_for_the_first_lead():
    moves = ("0 exchange KS QS KC 7C 7D", "1 exchange AS 7S 8C")
    blind = played("piquet", BLANCHE, *moves, rules="classic")
    assert blind.view(0).tally.totals == (6, 10)
    assert blind.after(Move(0, "play AH")).view(0).tally.totals == (7, 90)


@pytest.mark.parametrize(
    ("elder", "younger", "heard", "answer"),
    [
        ("declare", "declare", "5 cards worth 49", "good"),
        ("declare", "sink", "a suit of 5 cards", "good"),
        ("sink", "declare", None, ""),
    ],
)
def test_pips_are_called_only_against_a_point_as_long(elder, younger, heard, answer):
    called = teaching(*EXCHANGES, f"0 {elder} point", declare="manual")
    assert "worth" not in getattr(called.view(1).declarations[0].call, "words", "")
    (point,) = called.after(Move(1, f"{younger} point")).view(None).declarations
    assert (point.call and point.call.words, point.answer_word("bad")) == (heard, answer)


def test_sinking_sounds_like_holding_nothing():
    calls = [f"{seat} declare {what}" for what in ("point", "sequence") for seat in (0, 1)]
    views = [
        teaching(*EXCHANGES, *calls, "0 sink set", f"1 {verb} set", declare="manual").view(0)
        for verb in ("declare", "sink")
    ]
    assert views[0] == views[1]


@pytest.mark.parametrize(
    ("rules", "elder_discards", "elder_sees", "younger_sees"),
    [
        ("classic", "8C 7C 8D", "9C KD", ""),
        ("house", "8C 7C 8D", "9C KD QS AC 7D", "KD QS AC 7D"),
        ("house", "KS 8C 7C 9D 8D", "", "AC 7D"),
    ],
)
def test_who_sees_the_talon(rules, elder_discards, elder_sees, younger_sees):
    position = teaching(f"0 exchange {elder_discards}", rules=rules)
    assert position.view(1).looked_at == ()
    position = position.after(Move(1, "exchange 7S"))
    seen = [spell(position.view(seat).looked_at) for seat in VIEWERS]
    assert seen == ["", elder_sees, younger_sees]


def test_a_shown_talon_is_seen_by_everyone():
    led = teaching(EXCHANGES[0], "1 exchange 7S", "0 play AH", rules="classic")
    for seat in VIEWERS:
        assert led.view(seat).talon_shown == ()
        assert spell(led.after(Move(1, "show")).view(seat).talon_shown) == "AC 7D"


@pytest.mark.parametrize(("elder", "exchanges_first"), [(0, 1), (1, 2)])
def test_a_carte_blanche_is_shown_once_the_opponent_has_exchanged(elder, exchanges_first):
    moves = ["0 exchange 7C", "1 exchange 7S"][:: -1 if elder else 1]
    for made in range(3):
        position = played("piquet", BLANCHE | {"elder": elder}, *moves[:made], rules="classic")
        blanche = position.view(None).blanche
        assert blanche.seat == 1
        assert spell(blanche.cards) == (BLANCHE["hands"][1] if made >= exchanges_first else "")


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ((), "1 exchange 7S", "not your turn"),
        ((), "0 exchange", "1 to 5 cards, not 0"),
        ((), "0 exchange 7C 7C", "only once"),
        ((), "0 exchange 7S", "do not hold 7♠"),
        ((), "0 exchange 7c", "not a card"),
        ((), "0 stand", "must exchange at least one"),
        ((), "0 play AS", "exchange comes first"),
        ((), "0 trump", "not a move"),
        (EXCHANGES[:1], "1 stand", "must exchange at least one"),
        (EXCHANGES[:1], "1 stand 7S", "not a move"),
        (EXCHANGES, "0 exchange AS", "Play a card"),
        (EXCHANGES, "0 declare point", "automatically"),
        (EXCHANGES, "0 play AH KH", "not a card"),
        ((*EXCHANGES, "0 play AH"), "1 play AD", "You must follow hearts."),
    ],
)
def test_a_refusal_names_the_rule(before, move, rule):
    with pytest.raises(IllegalMove, match=rule):
        teaching(*before, move)


@pytest.mark.parametrize("move", ["declare set", "sink", "play AH"])
def test_the_categories_come_in_order(move):
    with pytest.raises(IllegalMove, match=r"your longest suit|calls come before"):
        teaching(*EXCHANGES, f"0 {move}", declare="manual")


@pytest.mark.parametrize(
    "fault",
    [
        {"elder": True},
        {"elder": 2},
        {"talon": None},
        {"talon": "9S 8S KH 9C KD QS AC"},
        {"talon": "9S 8S KH 9C KD QS AC AS"},
        {"talon": "9S 8S KH 9C KD QS AC 6D"},
        {"hands": ["AS", {}]},
    ],
)
def test_a_bad_deal_is_refused(fault):
    with pytest.raises(BadDeal):
        played("piquet", TEACHING | fault)


def test_elder_alternates_unless_the_deal_was_thrown_in():
    with pytest.raises(BadDeal, match="must be 1"):
        teaching(*EXCHANGES, *PLAYS, TEACHING)
    with pytest.raises(BadDeal, match="must be 0"):
        played("piquet", BLANCHE, TEACHING | {"elder": 1})


@pytest.mark.parametrize("options", [{"rules": "rubicon"}, {"declare": True}, {"deals": 6}])
def test_bad_options_are_refused(options):
    with pytest.raises(BadOptions):
        Piquet(options)


@pytest.mark.parametrize(
    ("rules", "totals", "deals", "winners"),
    [
        ("house", (40, 46), 5, (1,)),
        ("house", (40, 45), 5, None),
        ("house", (40, 20), 6, None),
        ("house", (40, 45), 7, ()),
        ("classic", (140, 45), 4, None),
        ("cent", (40, 20), 5, None),
        ("cent", (40, 20), 7, None),
    ],
)
def test_when_a_partie_ends(rules, totals, deals, winners):
    position = late_in_a_partie(totals, deals, rules=rules)
    assert (position.outcome and position.outcome.winners) == winners


def test_level_scores_draw_a_short_match():
    assert late_in_a_partie((0, 5), 0, length="short").outcome.winners == ()


def test_nothing_is_booked_or_called_after_the_winning_booking():
    position = late_in_a_partie((95, 99), 3, *EXCHANGES)
    assert position.outcome.winners == (0,)
    assert position.view(None).tally.totals == (100, 99)
    assert len(position.view(None).declarations) == 1


def test_the_last_trick_can_win_before_the_cards_are_counted():
    position = late_in_a_partie((82, 0), 3)
    facts = position.game.facts(position.state)
    assert (position.game.scores(position.state), facts["deals"]) == ((100, 23), 4)


@pytest.mark.parametrize(
    ("kind", "points"),
    [(Kind.HOLDING, 90), (Kind.LEAD, 60), (Kind.LAST_TRICK, 60), (Kind.CARDS, 30)],
)
def test_the_booking_that_reaches_thirty_decides_the_bonus(kind, points):
    tally = Tally((0, 50), None).book(Score(0, Kind.HOLDING, 29, ""))
    thirtieth = Score(0, kind, 1, "")
    assert tally.book(thirtieth).points == (points, 0)
    assert tally.book(replace(thirtieth, seat=1)).book(thirtieth).points == (30, 1)


@pytest.mark.parametrize(
    ("rules", "totals", "paid"),
    [
        ("classic", (120, 100), 120),
        ("classic", (99, 120), 319),
        ("classic", (90, 80), 270),
        ("classic", (130, 130), 0),
        ("cent", (100, 50), 1),
        ("cent", (49, 100), 2),
        ("house", (100, 0), 0),
    ],
)
def test_settlement(rules, totals, paid):
    assert settlement(PRESETS[rules], totals) == paid


def test_a_replay_tells_the_calls_and_a_thrown_in_deal():
    position, told = played("piquet", BLANCHE, TEACHING), []
    for text in EXCHANGES:
        move = Move(int(text[0]), text[2:])
        step = Step(position, move, position := position.after(move))
        told += tell_step(step, ["Alice", "Bob"]).splitlines()
    assert told[0].startswith("Alice discards")
    assert told[1] == "Before that: Bob +10: no king, queen or jack. So the cards were dealt again."
    assert "Bob discards 7♠ 9♥ 7♥ and draws Q♠ A♣ 7♦." in told
    assert 'Alice calls 3 jacks. Bob has better: "bad".' in told
    assert "Bob +14: 4 tens" in told
