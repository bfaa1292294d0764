"""Each kind of reason in Schnapsen, against the rules."""

from dataclasses import replace
from itertools import chain, islice

import pytest

from games.cards import CARDS, of_suit
from games.computer.question import Question
from games.log import Move
from games.review import reason
from games.rules.schnapsen.presets import GOAL, couple, points_of
from games.rules.schnapsen.scoring import reaching_the_goal
from tests.support.play import played
from tests.support.reasons import all_said, check, turns


def table(position):
    return position.state.table


def gained(said):
    return table(said.after).points[said.seat] - said.view.points[said.seat]


def trumps(said, cards):
    return of_suit(cards, said.view.turn_up.suit)


def is_unbeaten(said, card):
    return all(points_of(each) < points_of(card) for each in of_suit(said.theirs, card.suit))


def is_unseen(said, card):
    return card in said.theirs + table(said.position).stock


def goes_out(said):
    """Play the line as it is told, against every reply."""
    seat, leads, marriage = said.seat, said.blanks_of("lead "), said.blanks_of("marry in")
    moves = [f"play {card}" for card in (leads["cards"] if leads else ())]
    moves += [f"marry {couple(marriage['suit'])[0]}"] if marriage else []
    is_exact = not any(words in said.words for words in ("or more", "at least"))

    def holds(position, moves):
        points = table(position).points[seat]
        if not position.in_play and moves:
            return points >= GOAL
        if not moves and table(position).can_go_out(seat) and points >= said["n"]:
            return points == said["n"] or not is_exact
        if position.legal(seat):
            return bool(moves) and holds(position.after(Move(seat, moves[0])), moves[1:])
        replies = position.legal(1 - seat) if table(position).play.lead else ()
        ends = (position.after(Move(1 - seat, reply)) for reply in replies)
        return bool(replies) and all(holds(end, moves) for end in ends)

    return said["n"] >= GOAL and holds(said.after, moves)


def claim_wins(said):
    scores = said.position.after(Move(said.seat, "claim")).state.sheet.totals
    return scores[said.seat] > said.view.sheet.totals[said.seat]


def counted(said, tops):
    """The points won, those of the top cards, and a marriage that a closer could still make."""
    closed = table(said.position).after_closing()
    marriages = [suit for suit in "CDHS" if set(couple(suit)) <= set(said.hand)]
    may_marry = closed.preset.marriage_when_strict
    marriage = max((40 if suit == closed.trumps else 20 for suit in marriages), default=0)
    return closed.points[said.seat] + sum(map(points_of, tops)) + marriage * may_marry


def is_no_more_than_the_true_count(said):
    tops = [card for card in said.hand if is_unbeaten(said, card)]
    return said.move != "close" and counted(said, ()) <= said["n"] <= counted(said, tops)


def loses_just_one(said):
    lost = table(said.after).plus(1 - said.seat, GOAL)
    lines = reaching_the_goal(replace(lost, play=replace(lost.play, leader=1 - said.seat))).lines
    return table(said.after).points[said.seat] == said["n"] and sum(e.points for e in lines) == 1


def wins_with(said, card):
    return table(said.position).after_card(card).play.leader == said.seat


CHECKS = {
    "out": goes_out,
    "claim": lambda s: claim_wins(s) and s["n"] >= GOAL,
    "short-of-claim": lambda s: not claim_wins(s) and s["n"] < GOAL,
    "swap": lambda s: s["card"] in table(s.after).hand,
    "marry": lambda s: gained(s) == s["n"] and s["suit"] is s.card.suit,
    "close": lambda s: (
        all(card in s.hand and is_unbeaten(s, card) for card in s["cards"])
        and s["n"] == counted(s, s["cards"])
    ),
    "strict": lambda s: table(s.after).is_strict,
    "open": is_no_more_than_the_true_count,
    "short": lambda s: table(s.after).points[1 - s.seat] < GOAL,
    "last-draw": lambda s: s["card"] in table(s.after).play.hands[s.seat],
    "cheap": lambda s: (
        not s.wins and all(points_of(c) >= points_of(s.card) for c in s.hand if not wins_with(s, c))
    ),
    "to-marry": lambda s: (
        not s.after.in_play or f"marry {couple(s['suit'])[0]}" in s.after.legal(s.seat)
    ),
    "halfway": loses_just_one,
    "win": lambda s: s.wins and gained(s) == s["n"],
    "bank": lambda s: s.wins and s["n"] == points_of(s.card),
    "enough": lambda s: s.wins and all(c in s.kept and wins_with(s, c) for c in s["cards"]),
    "draw": lambda s: trumps(s, s.replies) == tuple(s.replies),
    "top": lambda s: s.wins,
    "force": lambda s: not of_suit(s.theirs, s["suit"]) and trumps(s, s.replies) == (*s.replies,),
    "exit": lambda s: not s.replies or s.outcomes == {False},
    "best": lambda s: is_unbeaten(s, s.card),
    "low": lambda s: (
        s["n"] == points_of(s.card) == min(points_of(c) for c in s.hand if not trumps(s, [c]))
    ),
    "couple": lambda s: set(couple(s["suit"])) <= set(s.kept),
    "trumps": lambda s: trumps(s, s.kept) == trumps(s, s.hand) != (),
    "to-swap": lambda s: (
        s["card"] in s.kept and s["card"] is table(s.after).preset.lowest_trump(s["other"].suit)
    ),
    "half": lambda s: (
        s["card"] in s.kept
        and {s["card"], s["other"]} == set(couple(s["card"].suit))
        and is_unseen(s, s["other"])
    ),
    "catch": lambda s: s["card"] in s.kept and is_unseen(s, s["other"]),
    "guard": lambda s: (
        {s["card"], s["other"]} <= set(s.kept) and is_unseen(s, CARDS[f"A{s['card'].suit}"])
    ),
    "master": lambda s: s["card"] in s.kept and is_unbeaten(s, s["card"]),
    "single": lambda s: s["card"] in table(s.position).play.played,
    "keep": lambda s: s["card"] in s.kept and s["n"] == points_of(s["card"]) > points_of(s.card),
}
RULES = [{}, {"rules": "sharp", "claim": "manual"}, {"rules": "sixty-six"}]


@pytest.mark.slow
def test_every_reason_is_true():
    positions = chain.from_iterable(islice(turns("schnapsen", each), 220) for each in RULES)
    check(CHECKS, all_said(positions))


def test_a_way_to_66_is_told_move_by_move():
    layout = {
        "hands": ["AH TH KS QS JC", "KD QD JD QC JS"],
        "trump": "JH",
        "stock": "AS AC TS TC KC KH QH AD TD",
        "leader": 0,
    }
    moves = "0 marry KS", "1 play JS", "0 play AS", "1 play QC", "0 play JC", "1 play TC"
    position = played("schnapsen", layout, *moves, "1 play KD")
    why = reason(Question.about(position, 0), "play TH", ["play QS"], None)
    assert why == "Trump with 10♥, then lead A♥: that makes 67 or more."
