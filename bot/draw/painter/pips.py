"""The suit signs, each about 20 units high, and where they lie on a number card."""

from games.cards import Suit

_HALF_HEART = "M 0 10 C 3 5 10 1 10 -4 C 10 -10.5 2 -11.5 0 -5 Z"
_STEM = "ink flat M -0.8 2 Q -0.8 8 -4.5 10.5 L 4.5 10.5 Q 0.8 8 0.8 2 Z"

FRENCH = {
    Suit.HEARTS: f"ink flat both {_HALF_HEART}",
    Suit.DIAMONDS: "ink flat M 0 -11 Q 3.5 -5 8.8 0 Q 3.5 5 0 11 Q -3.5 5 -8.8 0 Q -3.5 -5 0 -11 Z",
    Suit.SPADES: f"""
        ink flat both M 0 -11 C 3 -6 9.6 -3 9.6 2.4 C 9.6 7.6 2.5 8.6 0 3.4 Z
        {_STEM}
    """,
    Suit.CLUBS: f"""
        ink flat O 0 -5.6 4.9 4.9
        ink flat both O 5.4 2 4.9 4.9
        ink flat O 0 0 3 3
        {_STEM}
    """,
}
GERMAN = {
    Suit.HEARTS: f"""
        ink flat both {_HALF_HEART}
        red flat {_HALF_HEART}
        blush 1.3 M -7.4 -3.5 Q -7.4 -7 -4.4 -7
    """,
    Suit.DIAMONDS: """
        ink 0.8 O 0 8.8 2.3 2.3
        gold 0.8 O 0 -1.4 9.2 9.2
        ink 0.8 M -9.2 -1 L 9.2 -1 C 8.6 10.8 -8.6 10.8 -9.2 -1 Z
        red 0.8 M -9 -3.4 Q 0 -1.8 9 -3.4 L 9 0.4 Q 0 2 -9 0.4 Z
        line 1.2 M 0 4 L 0 7.6
        paper 1.2 M -5.5 -5.6 Q -4.4 -8 -1.6 -8.4
    """,
    Suit.SPADES: """
        ink flat both M 0 -11.5 C 2 -7 9.6 -5 9.6 2 C 9.6 7.6 3 8.6 0 5 Z
        green flat M 0 -9 C -2 -6 -8.2 -4 -8.2 2 C -8.2 6.2 -3 7 0 3.6 Z
        ink 1.7 M 0 3 Q 0 9 2.4 11
        ink 0.9 M -4.4 -3 L 0 0 L 0 3.6 L -6 1
        green 0.9 M 4.4 -3 L 0.4 0
        green 0.9 M 6 1 L 0.4 3.6
    """,
    Suit.CLUBS: """
        ink 2 M 0 6 Q 0 10 2 11.4
        brown 0.8 M -5.8 1 C -6.6 -7 -3 -9.6 0 -11.2 C 3 -9.6 6.6 -7 5.8 1 Z
        ginger flat M -4.6 0 C -5.2 -6 -3 -8.4 -0.4 -9.8 Q -2 -5 -1.4 0 Z
        ink 0.8 M -8 0 Q 0 -2.4 8 0 C 8 10.4 -8 10.4 -8 0 Z
        green 1.3 M -6.6 2 L -4.4 3.8 -2.2 1.6 0 3.8 2.2 1.6 4.4 3.8 6.6 2
    """,
}
STAR = "ink flat both M 0 -11 L 3 -3.8 10.6 -3.2 4.8 1.9 6.6 9.4 0 5.3 Z"
SUN = """
    ink flat both M 0 -11 L 2.6 -6.4 7.8 -7.8 6.4 -2.6 11 0 6.4 2.6 7.8 7.8 2.6 6.4 0 11 Z
    gold flat O 0 0 4.6 4.6
"""
"""The sign of Tarok's trumps."""

_THIRDS = (-1, -1 / 3, 1 / 3, 1)
ROWS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (-0.7, 0.7)),
    3: ((), (-0.9, 0, 0.9)),
    4: ((-0.8, 0.8), ()),
    5: ((-0.9, 0.9), (0,)),
    6: ((-0.9, 0, 0.9), ()),
    7: ((-1, 0, 1), (-0.5,)),
    8: ((-1, 0, 1), (-0.5, 0.5)),
    9: (_THIRDS, (0,)),
    10: (_THIRDS, (-2 / 3, 2 / 3)),
}
"""For each number, the heights of its pairs of pips and of its single ones, from -1 to 1."""
