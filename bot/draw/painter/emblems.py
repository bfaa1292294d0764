"""The scenes on Tarok's trumps 2 to 21. Each fills x from -27 to 27, and y from -40 to 40."""

_WINDOW = "M -27 40 L -27 -16 C -27 -48 27 -48 27 -16 L 27 40 Z"
_DAY = f"sky flat {_WINDOW}"
_NIGHT = f"""
    navy flat {_WINDOW}
    paper flat O -17 -24 1.2 1.2
    paper flat O 19 -19 1.2 1.2
    paper flat O 5 -34 1.2 1.2
    paper flat O -22 12 1.2 1.2
"""
_GRASS = "green flat M -27 40 L -27 28 Q 0 18 27 28 L 27 40 Z"
_SEA = "blue flat M -27 40 L -27 20 Q -18 26 -9 20 Q 0 26 9 20 Q 18 26 27 20 L 27 40 Z"
_MEADOW = f"{_DAY}\n{_GRASS}"

_OWL = f"""
    {_NIGHT}
    brown 4 M -27 29 L 27 26
    ginger both M 0 -18 L 8 -18 16 -25 C 22 4 20 26 0 27 Z
    cream flat O 0 13 10 12
    paper both O 8 -7 7.6 7.6
    line flat both O 7.6 -7 3.4 3.4
    gold M -3 -1 L 3 -1 0 6 Z
"""
_FISH = f"""
    blue flat {_WINDOW}
    ginger M 10 4 L 24 -9 Q 20 4 24 17 Z
    red M -8 -6 Q 0 -22 8 -2 Z
    gold M -24 4 Q -6 -20 15 4 Q -6 27 -24 4 Z
    line flat O -14 1 2 2
    ginger 1.6 M -7 -5 Q -2 4 -7 13
    sky flat O -16 -16 3 3
    sky flat O -9 -27 4 4
"""
_BOAT = f"""
    {_DAY}
    paper M 2 -32 Q 20 -14 22 10 L 2 10 Z
    red M -2 -24 L -2 10 -21 10 Z
    brown M -23 14 L 23 14 15 28 -15 28 Z
    {_SEA}
"""
_TULIP = f"""
    {_MEADOW}
    green M -1.6 0 L 1.6 0 1.6 32 -1.6 32 Z
    green both M 0 32 Q 4 10 19 6 Q 18 28 0 32 Z
    wine M -8 -14 L 0 -29 8 -14 Z
    red M -14 -25 Q -4 -22 0 -14 Q 4 -22 14 -25 C 20 12 -20 12 -14 -25 Z
"""
_TOWER = f"""
    {_MEADOW}
    steel M -12 -8 L 12 -8 15 31 -15 31 Z
    red M -17 -8 L 0 -35 17 -8 Z
    brown M -5 31 L -5 21 Q 0 13 5 21 L 5 31 Z
    navy O 0 3 3 5
"""
_TREE = f"""
    {_MEADOW}
    brown M -4 0 L 4 0 6 32 -6 32 Z
    green both M 0 -30 C 12 -32 17 -22 16 -17 C 28 -10 24 4 15 5 Q 8 14 0 9 Z
    green flat O 0 -10 4 19.4
    red flat both O 11 -4 3.4 3.4
    red flat O 0 -17 3.4 3.4
"""
_BALLOON = f"""
    {_DAY}
    line both 1 M 7 12 L 5 24
    red M -7 13 C -52 -44 52 -44 7 13 Z
    paper M -3 13 C -22 -44 22 -44 3 13 Z
    brown M -7 23 L 7 23 5 33 -5 33 Z
"""
_MUSHROOM = f"""
    {_MEADOW}
    paper M -6 0 L 6 0 10 30 Q 0 35 -10 30 Z
    red M -23 4 C -22 -32 22 -32 23 4 Q 0 10 -23 4 Z
    paper flat both O 12 -3 4 3.4
    paper flat O 0 -13 4.6 4
"""
_WINDMILL = f"""
    {_MEADOW}
    red M -7 -10 Q 0 -20 7 -10 L 13 32 -13 32 Z
    paper both M 0 -7 L 15 -28 22 -20 Z
    paper both M 0 -7 L 22 7 15 15 Z
    brown O 0 -7 3 3
    line flat M -4 32 L -4 22 4 22 4 32 Z
"""
_ANCHOR = f"""
    blue flat {_WINDOW}
    gold 4.4 M 0 -19 L 0 28
    gold 4 M -12 -10 L 12 -10
    gold both 4.4 M 0 28 Q 16 28 18 12
    gold flat both M 11 15 L 20 4 24 18 Z
    gold flat O 0 -24 7 7
    blue flat O 0 -24 3.2 3.2
"""
_BUTTERFLY = f"""
    {_MEADOW}
    gold both M 0 0 C 28 -2 22 28 4 16 Z
    purple both M 0 0 C 4 -30 36 -28 20 0 Z
    paper flat both O 15 -11 3.6 4
    line flat O 0 2 2.8 15
    line both 1 M 0 -12 Q 2 -22 6 -25
"""
_COTTAGE = f"""
    {_MEADOW}
    brown M 9 -8 L 9 -23 15 -23 15 -4 Z
    paper M -18 0 L 18 0 18 30 -18 30 Z
    red M -24 3 L 0 -23 24 3 Z
    brown M -13 30 L -13 11 -3 11 -3 30 Z
    gold M 3 11 L 13 11 13 21 3 21 Z
"""
_MOUNTAINS = f"""
    {_DAY}
    blue M 0 32 L 15 -8 27 14 27 32 Z
    navy M -27 32 L -27 20 -5 -28 21 32 Z
    paper M -5 -28 L 4 -7 -2 -11 -6 -4 -9 -11 -15 -6 Z
    {_GRASS}
"""
_SWAN = f"""
    {_DAY}
    ginger M -16 -21 L -25 -14 -14 -14 Z
    paper M -17 -16 C -20 -30 2 -32 -1 -14 L -9 6 23 2 C 26 34 -34 36 -18 4 Q -4 -20 -17 -16 Z
    paper M -6 12 Q 2 -6 17 -8 C 18 12 10 22 -6 12 Z
    line flat O -12 -21 1.3 1.3
    {_SEA}
"""
_KEY = f"""
    wine flat {_WINDOW}
    gold M -3 -6 L 3 -6 3 14 14 14 14 20 9 20 9 24 14 24 14 30 3 30 3 33 -3 33 Z
    gold O 0 -17 14 13
    wine O 0 -17 7 6.4
"""
_HOURGLASS = f"""
    {_NIGHT}
    sky M -13 -22 L 13 -22 Q 14 -6 2 3 Q 14 12 13 28 L -13 28 Q -14 12 -2 3 Q -14 -6 -13 -22 Z
    brass flat M -10 -10 L 10 -10 1 2 1 16 12 28 -12 28 -1 16 -1 2 Z
    gold M -17 -27 L 17 -27 17 -21 -17 -21 Z
    gold M -17 27 L 17 27 17 33 -17 33 Z
"""
_LIGHTHOUSE = f"""
    {_NIGHT}
    cream flat both M 0 -15 L 26 -22 27 -6 Z
    paper M -6 -9 L 6 -9 11 30 -11 30 Z
    red flat M -7 -1 L 7 -1 8.2 9 -8.2 9 Z
    gold M -5 -20 L 5 -20 5 -9 -5 -9 Z
    red M -9 -20 L 0 -30 9 -20 Z
    {_SEA}
"""
_COMET = f"""
    {_NIGHT}
    ginger flat M -17 8 Q -4 -20 19 -29 L 12 -14 22 -17 Q 16 6 2 20 Z
    cream flat M -12 8 Q -2 -10 9 -16 Q 6 4 -2 16 Z
    gold M -8 1 L -3 11 8 12 0 20 2 31 -8 25 -18 31 -16 20 -24 12 -13 11 Z
"""
_SUN = f"""
    {_DAY}
    ginger flat both M 0 -29 L 6 -18 18 -21 17 -8 27 -1 17 6 18 19 6 16 0 27 Z
    gold O 0 -1 15.4 15.4
    line flat both O 5.4 -4 1.7 2.1
    wine 1.3 M -6 4 Q 0 10 6 4
"""
_MOON = f"""
    {_NIGHT}
    gold M 10 -27 C -34 -28 -34 36 20 24 Q 2 22 -2 12 L 3 7 -3 -2 Q -4 -18 10 -27 Z
    line 1.2 M -14 -4 Q -11 0 -7 -3
    wine 1.2 M -10 12 Q -7 16 -1 15
    blush flat O -14 5 3 2.4
    paper flat M 15 -10 L 17 -4 23 -2 17 0 15 6 13 0 7 -2 13 -4 Z
"""
SCENES = {
    2: _OWL,
    3: _FISH,
    4: _TULIP,
    5: _BOAT,
    6: _KEY,
    7: _MUSHROOM,
    8: _HOURGLASS,
    9: _TREE,
    10: _ANCHOR,
    11: _COTTAGE,
    12: _BUTTERFLY,
    13: _LIGHTHOUSE,
    14: _SWAN,
    15: _WINDMILL,
    16: _TOWER,
    17: _COMET,
    18: _MOUNTAINS,
    19: _BALLOON,
    20: _SUN,
    21: _MOON,
}
