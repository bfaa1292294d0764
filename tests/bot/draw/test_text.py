import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.draw.text import full_names, listed, name, seat_labels, seat_names
from db.values.matches import Seat
from games.computer.player import Level
from games.words import Words


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("O'Brien", "O'Brien"),
        ("**a**_b_", r"\*\*a\*\*\_b\_"),
        ("# - > ~~`||", r"\# \- \> \~\~\`\|\|"),
        ("<@1><t:0:R>", "\\<\\@\u200b1\\>\\<t\\:0\\:R\\>"),
        ("[a](http://b)", r"\[a\]\(http\:\/\/b\)"),
        ("discord.gg/x", r"discord\.gg\/x"),
        ("a\\", r"a\\"),
        ("two\nlines", "two lines"),
        ("\u202eevil", "evil"),
        ("\u200b", "Player"),
        ("שלם", "\u2068שלם\u2069"),
        ("W" * 32, "W" * 13 + "…"),
        ("界" * 32, "界" * 6 + "…"),
    ],
)
def test_a_name_stays_plain_text(raw, shown):
    assert name(raw) == shown


def test_a_menu_gets_no_backslashes():
    assert seat_labels(seats("a_b")) == ["a_b"]


def seats(*names):
    return [Seat(number, each) for number, each in enumerate(names, start=1)]


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        (["Alexandria the Great", "Bob"], ["Alexandria th…", "Bob"]),
        (["Alexandria the Great", "Alexandria the Small"], ["Alexan…e Great", "Alexan…e Small"]),
        (
            ["The Card Club Ann of Vienna", "The Card Club Bob of Vienna"],
            ["The Ca…Ann of…", "The Ca…Bob of…"],
        ),
        (["界" * 9 + "一", "界" * 9 + "二"], ["界界界…界界一", "界界界…界界二"]),
        (["Ann", "Bob", "Ann"], ["Ann (1)", "Bob", "Ann (2)"]),
        (["Ann", "Ann\u200b", "Ann (1)"], ["Ann (2)", "Ann (3)", "Ann (1)"]),
        (["W" * 32] * 2, ["WWWWWWWWW… (1)", "WWWWWWWWW… (2)"]),
        (["\u200b", "Player"], ["Player (1)", "Player (2)"]),
    ],
)
def test_names_in_one_list_are_told_apart(raw, shown):
    assert seat_labels(seats(*raw)) == shown


@settings(max_examples=300)
@given(st.lists(st.text("ab (1)…", max_size=3), max_size=8), st.integers(0, 16))
def test_no_two_names_come_out_the_same_or_too_long(parts, padding):
    labels = seat_labels(seats(*("a" * padding + part + "a" * padding for part in parts)))
    assert len(set(labels)) == len(labels)
    assert all(len(label) <= 14 for label in labels)


def test_namesakes_keep_their_numbers_when_the_seats_go_round():
    table = seats("Ann", "Ann")
    assert seat_names(table[::-1]) == seat_names(table)[::-1]


def test_the_bots_own_titles_are_numbered_and_can_still_be_translated():
    table = [Seat(-2, ""), Seat(-1, ""), Seat(1, "Easy bot"), Seat(2, "", Level.EASY)]
    names = seat_names(table)
    assert names == ["a former player (1)", "a former player (2)", "Easy bot (1)", "Easy bot (2)"]
    assert all(isinstance(each, Words) for each in names)


def test_names_that_are_told_apart_stay_plain_text_and_a_file_has_them_whole():
    table = seats("@" * 20 + "*", "@" * 20 + "_", "@" * 20 + "_")
    assert seat_names(table)[0].endswith("\\@\u200b\\*")
    assert full_names(table) == ["@" * 20 + end for end in ("*", "_ (1)", "_ (2)")]


def test_listed():
    assert [listed(list("ABC"[:n])) for n in range(4)] == ["", "A", "A and B", "A, B and C"]
