import pytest

from bot.draw.text import listed, name, short_name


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
    assert short_name("a_b") == "a_b"


def test_listed():
    assert [listed(list("ABC"[:n])) for n in range(4)] == ["", "A", "A and B", "A, B and C"]
