"""Piquet's picture and its caption, and how long each piece of news stays in them."""

from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest

from bot.cogs.games.piquet import details
from bot.cogs.learning.screens.replay import replay_step
from bot.draw.language import catalogues, language
from bot.draw.painter.canvas import Box
from bot.draw.painter.labels import draw_call
from bot.draw.painter.lettering import SMALLEST, fitted
from db.values.matches import StoredMatch
from games.log import Deal, Move
from games.rules.piquet.game import Piquet
from tests.bot.cogs.games.test_piquet import BLANCHE, TEACHING, TRICKS
from tests.support.drawn import EMOJI, NAMES, Drawn, as_it_is_played
from tests.support.phone import wrapped

EXCHANGES = ("0 exchange KS 8C 7C 9D 8D", "1 exchange 7S 9H 7H")
PLAYS = [f"{play[0]} play {play[1:]}" for play in TRICKS.split()]
# Alice calls 25 points after drawing one card, and over 30 after drawing three.
PIQUE = {
    "hands": ["AS KS QS JS TS 8S AH AC 8H 7H 8C 7D", "KH QH TH 9H KC JC TC 9C KD JD 9D 8D"],
    "talon": "7S AD 9S JH QC QD TD 7C",
    "elder": 0,
}
PIQUE_MOVES = ("0 exchange 7D", "1 exchange 8D")
REPIQUE_MOVES = ("0 exchange 8H 7H 7D", "1 exchange 8D")
# Bob's five diamonds add up to 47, and Alice's five spades to 44.
CLOSE = {
    "hands": ["KS QS 9S 8S 7S AH 9H 8H AC 9C 7D 7C", "KD QD TD 9D 8D KH JH KC JC AS TS 7H"],
    "talon": "8C QC AD JD TC TH QH JS",
    "elder": 0,
}
CLOSE_MOVES = ("0 exchange 7D", "1 exchange 7H")
BUBBLE_PIXELS = 244


def drawn(layout, *moves, **options):
    table = Drawn(Piquet(options), names=NAMES)
    table.advance(Deal(layout))
    return after(table, *moves)


def after(table, *moves):
    for move in moves:
        table.advance(Move(int(move[0]), move[2:]))
    return table


def picture(screen):
    return screen.illustration.job.picture


def caption(screen):
    """Without the clock."""
    return [line for line in screen.illustration.caption if not line.startswith("⏱")]


def bubbles(screen):
    return [place.call.splitlines() for place in picture(screen).places]


def codes(cards, flag="card"):
    return " ".join(each.card.code for each in cards if getattr(each, flag))


def with_ticks(table, seat, *picks):
    table.snapshot = replace(
        table.snapshot, match=table.snapshot.match.with_seat(seat, picks=picks)
    )
    return table.hand(seat)


def test_ticked_cards_are_raised_and_the_caption_says_what_is_kept():
    hand = with_ticks(drawn(TEACHING), 0, "7C", "KS")
    near, far = picture(hand).places
    assert codes(near.hand, "is_raised") == "KS 7C"
    assert (near.plate.is_lit, far.plate.is_lit) == (True, False)
    assert caption(hand)[0] == "You would keep 4 hearts and 3 jacks."


def test_the_talon_shrinks_and_drawn_cards_are_marked_until_their_owner_plays():
    table = drawn(TEACHING)
    assert picture(table.public()).stock.size == 8
    assert picture(after(table, EXCHANGES[0]).public()).stock.size == 3
    after(table, EXCHANGES[1], PLAYS[0])
    alices, bobs = (picture(table.hand(seat)).places[0].hand for seat in (0, 1))
    assert codes(alices, "is_raised") == ""
    assert codes(bobs, "is_raised") == codes(bobs, "worth") == "QS AC 7D"
    assert [each.card.code for each in bobs if not each.is_dimmed] == ["TH"]


def test_the_calls_stay_until_each_has_been_explained():
    table, alices = drawn(TEACHING, *EXCHANGES), ["5 cards worth 49: +5", "Run of 4: +4", "3 jacks"]
    assert bubbles(table.hand(0)) == bubbles(table.public()) == [alices, ["My set is better"]]
    assert codes(picture(table.hand(0)).places[1].hand) == ""

    after(table, *PLAYS[:2])
    assert bubbles(table.hand(0)) == [alices, ["4 tens: +14", "3 queens: +3"]]
    assert codes(picture(table.hand(0)).places[1].hand) == "QS TS QC TC QD TD"
    assert "Bob has the best set: +17" in table.hand(0).lines

    after(table, PLAYS[2])
    assert bubbles(table.hand(0))[0] == alices
    assert codes(picture(table.hand(0)).places[1].hand) == ""

    after(table, *PLAYS[3:6])
    assert bubbles(table.hand(0)) == bubbles(table.hand(1)) == [[], []]


@pytest.mark.parametrize(
    ("seat", "told"),
    [
        (
            0,
            [
                "Longest suit: 5 cards each, but yours add up to more (49): +5",
                "Earlier: You have the best run, 4 in a row up to the ace: +4",
                "Earlier: Bob has the best set, 4 tens, so each set scores: +14 +3",
                "You won `Q♥` `10♦`: +1 for leading",
            ],
        ),
        (
            1,
            [
                "Longest suit: 5 cards each, but Alice's add up to more (49): +5",
                "Earlier: Alice has the best run, 4 in a row up to the ace: +4",
                "Earlier: You have the best set, 4 tens, so each set scores: +14 +3",
                "Alice won `Q♥` `10♦`: +1 for leading",
            ],
        ),
    ],
)
def test_each_call_is_explained_on_a_turn_of_its_own(seat, told):
    turns = [drawn(TEACHING, *EXCHANGES, *PLAYS[: 2 * n + seat]).hand(seat) for n in range(4)]
    assert [caption(hand)[0] for hand in turns] == told


def test_youngers_call_is_explained_to_elder_only_after_the_first_lead():
    table = drawn(CLOSE, *CLOSE_MOVES)
    told = [caption(table.hand(0))[0]]
    for moves in ("0 play AH", "1 play JH"), ("0 play AC", "1 play JC"):
        told.append(caption(after(table, *moves).hand(0))[0])
    assert "47" not in told[0]
    assert "Earlier: Longest suit: 5 cards each, but Bob's add up to more (47 to 44): +5" in told


def test_the_points_for_leads_and_tricks_are_explained():
    lines = caption(drawn(TEACHING, *EXCHANGES, *PLAYS[:12]).hand(1))
    assert lines[:2] == [
        "You won `K♦` `A♦`: +1 for winning",
        "Each lead scores 1 point, win or lose.",
    ]


def test_a_bubble_keeps_each_call_on_a_line_of_its_own():
    canvas = Mock()
    draw_call(canvas, "3 aces\nNo run", Box(0, 0, 268, 200), is_above_plate=True)
    assert [line.text for line in canvas.paragraph.call_args.args[0]] == ["3 aces", "No run"]


def test_between_suits_of_one_length_the_sums_are_told_once_they_may_be():
    table = drawn(CLOSE, *CLOSE_MOVES)
    assert [lines[0] for lines in bubbles(table.hand(0))] == [
        "5 cards worth 44",
        "Mine is worth more",
    ]
    assert "47" not in "".join(table.details(0).lines)
    after(table, "0 play AH")
    assert bubbles(table.hand(0))[1][0] == "5 cards worth 47: +5"
    told = "You called 5 cards worth 44. Bob's suit is as long, and adds up to more (47 to 44)."
    assert told in "".join(table.details(0).lines)


def test_a_finished_trick_stays_when_its_winner_leads_again():
    hand = drawn(TEACHING, *EXCHANGES, *PLAYS[:3]).hand(1)
    trick = picture(hand).last_trick
    assert ([card.code for card in trick.cards], trick.caption) == (["AH", "TH"], "Alice won")
    assert caption(drawn(TEACHING, *EXCHANGES, *PLAYS[:7]).hand(1))[0].startswith("Alice won")


def test_a_pique_stays_until_each_players_next_card():
    def told():
        return ["Pique!" in caption(table.hand(seat))[0] for seat in (0, 1)]

    table = drawn(PIQUE, *PIQUE_MOVES, rules="classic")
    tricks = ["0AS", "1JD", "0KS", "19D", "0QS", "19C", "0JS", "19H", "0TS", "1TC", "08S"]
    plays = iter(f"{each[0]} play {each[1:]}" for each in tricks)
    while not table.position.game.facts(table.position.state)["bonus"][0]:
        assert told() == [False, False]
        after(table, next(plays))
    assert told() == [True, True]
    assert bubbles(table.hand(1))[1][-1] == "Pique: +30"
    after(table, next(plays))
    assert told() == [True, False]
    after(table, next(plays))
    assert told() == [False, False]


def test_a_repique_is_told_from_the_first_lead_until_the_next():
    table = drawn(PIQUE, *REPIQUE_MOVES, rules="classic")
    assert "Repique" not in repr(table.hand(0))
    after(table, "0 play AS", "1 play 9D")
    assert caption(table.hand(0))[0].startswith("**Repique!** You reached 30 points to 0")
    assert "Repique" not in repr(after(table, "0 play KS").hand(0))


def test_a_carte_blanche_is_still_told_when_the_other_player_has_exchanged():
    hand = drawn(BLANCHE, "0 exchange 7C", rules="classic").hand(1)
    assert caption(hand)[0] == "You got no king, queen or jack: +10"
    assert bubbles(hand) == [["Carte blanche: +10"], ["I take 1 card"]]


def test_a_deals_end_shows_its_last_trick_and_its_count():
    hand = drawn(TEACHING, *EXCHANGES, *PLAYS).hand(1)
    assert [codes(place.played) for place in picture(hand).places] == ["TS", "JS"]
    assert picture(hand).count.heading == "Alice wins the deal"
    assert picture(hand).count.rows == (
        ("You: calls", "+17"),
        ("You: leads and tricks", "+6"),
        ("Alice: calls", "+9"),
        ("Alice: leads and tricks", "+9"),
        ("Alice: most tricks, 7 to 5", "+10"),
    )
    assert caption(hand)[-1] == "**Alice scores 28 points to 23.**"


def test_a_match_won_by_calls_shows_them_in_its_count():
    count = picture(drawn(PIQUE, *REPIQUE_MOVES).hand(1)).count
    assert count.heading == "Alice reaches 100 points"
    assert ("Alice: repique bonus", "+60") in count.rows


def test_a_replay_shows_both_hands_of_a_deal_that_is_thrown_in():
    table = drawn(BLANCHE)
    stored = StoredMatch(table.snapshot.match, (Deal(BLANCHE), Deal(TEACHING)))
    shown = picture(replay_step(stored, table.cog, table.voice, 1, ()))
    assert shown.count.rows == (("Bob: no king, queen or jack", "+10"),)
    assert [codes(place.hand) for place in shown.places] == BLANCHE["hands"]


def test_a_spectators_details_list_every_trick():
    lines = drawn(TEACHING, *EXCHANGES, *PLAYS[:13]).details(None).lines
    assert [line[:4] for line in lines if " won " in line] == [f"`{n}.`" for n in range(1, 7)]


def test_details_leave_out_the_rules_before_the_tricks_when_short_of_room(monkeypatch):
    table = drawn(TEACHING, *EXCHANGES, *PLAYS[:13])
    whole = "\n".join(table.details(0).lines)
    monkeypatch.setattr(details, "MOST_LETTERS", len(whole) - 50)
    cut = "\n".join(table.details(0).lines)
    assert ("no trumps" in whole, "no trumps" in cut, "`6.`" in cut) == (True, False, True)


@pytest.mark.parametrize("code", ["en", *catalogues()])
@pytest.mark.parametrize("options", [{}, {"rules": "classic", "declare": "manual"}])
def test_every_hand_is_short_whole_and_in_the_order_of_its_buttons(code, options):
    table = Drawn(Piquet(options), EMOJI, NAMES, language(code))
    for position in as_it_is_played(table, Random(7), most=150):
        for hand in map(table.hand, position.seats if position.in_play else ()):
            assert len(wrapped(replace(hand, lines=caption(hand)))) <= 3, caption(hand)
            for line in (line for lines in bubbles(hand) for line in lines):
                assert fitted(line, SMALLEST, BUBBLE_PIXELS).text[-1] != "…", line
            cards = [button.id[-2:] for row in hand.rows for button in row if button.emoji]
            assert " ".join(cards) == codes(picture(hand).places[0].hand)
            assert len(hand.rows) <= 5
