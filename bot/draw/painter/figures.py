"""The people on the cards, each drawn about the middle of the face.

They wear `ink`, the suit's colour. All but the jester have `hair`, which also varies by suit.
"""

_FACE = """
    skin both O 14.5 1 2.6 3.6
    skin M -14.5 -8 C -14.5 -22 14.5 -22 14.5 -8 L 14.5 2 C 14 22 -14 22 -14.5 2 Z
    blush flat both O 9 6 3.2 2.3
    line flat both O 6 -0.6 1.9 2.4
    line both 1 M 3.2 -5.2 Q 6 -7 9.4 -5.2
    brown 0.9 M -1.8 5 Q 0 7 1.8 5
"""
_SMILE = "wine 1.2 M -4.4 10 Q 0 13.6 4.4 10"
_GRIN = "paper 0.8 M -5.6 9 Q 0 10.4 5.6 9 Q 0 18 -5.6 9 Z"
_MOUSTACHE = "hair both M 0 7.4 C 5 5 8 11 14 6 C 13 15 3 14 0 10.6 Z"
_NECK = "skin M -5.6 12 L 5.6 12 6.6 26 0 32 -6.6 26 Z"
_BOB = "hair both M 8 -16 C 21 -14 18 2 21 8 Q 20 15 10 14 Z"
_FRINGE = "hair M -15 -3 L -15 -14 15 -14 15 -3 Q 11 -6 10 -10 Q -2 -6 -10 -10 Q -11 -6 -15 -3 Z"
_BODY = "ink M -38 84 C -38 44 -34 28 -8 22 L 8 22 C 22 25 30 30 31 42 L 31 84 Z"
_BELT = """
    brown M -37.6 68 L 31 68 31 75 -37.8 75 Z
    gold M -5 66.4 L 5 66.4 5 76.6 -5 76.6 Z
"""
_COLLAR = "paper both M 0 27 L 7 19 19 25 11 36 Z"

KING = f"""
    {_BODY}
    steel both M 12 -14 C 22 -8 19 4 22 12 Q 22 20 12 18 Z
    gold M -9 30 L 9 30 9 84 -9 84 Z
    ink flat O 0 58 3.4 3.4
    ink flat O 0 73 3.4 3.4
    paper both M 0 24 L 12 18 Q 27 22 31 34 L 31 42 Q 14 54 0 44 Z
    line flat both M 24 29 L 26 36 22 36 Z
    line flat both M 15 37 L 17 44 13 44 Z
    {_FACE}
    steel M -14.5 3 Q -10 11 0 8 Q 10 11 14.5 3 C 19 22 8 32 0 39 C -8 32 -19 22 -14.5 3 Z
    wine flat O 0 13.4 3.4 2.2
    paper both M 0 7.4 C 5 5 8 11 13 9 C 11 16 3 14 0 10.6 Z
    red M -16 -18 C -18 -38 18 -38 16 -18 Z
    gold M -16 -10 L -22 -33 -10 -23 0 -38 10 -23 22 -33 16 -10 Z
    gold M -17.4 -16 Q 0 -19 17.4 -16 L 16 -9 Q 0 -12 -16 -9 Z
    gold both O 22 -34 2.6 2.6
    gold O 0 -39 3 3
    ink flat O 0 -24 3 3.8
    gold M -24 84 L -24 54 -20 54 -20 84 Z
    gold M -22 37 L -18.6 43 -22 47 -25.4 43 Z
    gold O -22 51 5.6 5.6
    skin O -22 70 5.6 5
"""
QUEEN = f"""
    hair both M 0 -24 C 24 -26 21 -2 24 10 C 32 24 24 30 27 42 Q 14 50 0 40 Z
    ink M -38 84 C -36 50 -34 34 -16 29 L 16 29 C 26 31 31 38 31 48 L 31 84 Z
    skin M -5 12 L 5 12 Q 4 25 17 29 Q 14 46 0 47 Q -14 46 -17 29 Q -4 25 -5 12 Z
    gold both M 17 29 L 21 30.4 Q 18 50 0 52 L 0 47 Q 14 46 17 29 Z
    paper M -6 52 L 6 52 12 84 -12 84 Z
    paper both 0.6 O 6.4 27 2 2
    paper both 0.6 O 3.8 30.6 2 2
    red 0.6 O 0 34 2.6 3.4
    {_FACE}
    line both 1 M 7 -2 L 10.6 -3
    red flat both M 0 10 Q 2 8.4 4.6 10.6 Q 2.6 14 0 13.8 Z
    hair both M 0 -21 C 14 -22 20 -10 17 6 C 14 -4 8 -7 0 -14 Z
    gold both 0.6 O 15.6 9 2 2.8
    gold M -12 -18 L -15 -30 -7 -25 0 -34 7 -25 15 -30 12 -18 Q 0 -21 -12 -18 Z
    paper both O 15 -31 2.2 2.2
    paper O 0 -35 2.6 2.6
    ink flat O 0 -24.4 2.2 2.6
    green 2 M -19 80 L -21 56
    green M -20 66 Q -14 58 -9 62 Q -13 69 -20 66 Z
    blush O -22 53 7.4 7
    red 1.2 M -22 53 Q -19 51 -21 49.6 C -28 49 -26 58 -20 57 Q -17 55 -17.4 52
    skin O -19.6 73 5 4.4
"""
JACK = f"""
    brown M 24 84 L 24 -12 27 -12 27 84 Z
    steel M 25.5 -32 Q 32 -16 25.5 -8 Q 19 -16 25.5 -32 Z
    {_BOB}
    {_BODY}
    gold M -8 24 L 8 24 8 84 -8 84 Z
    line flat O 0 42 1.6 1.6
    line flat O 0 51 1.6 1.6
    line flat O 0 60 1.6 1.6
    paper flat both M 22 34 Q 27 44 24 56 Q 19 44 22 34 Z
    {_BELT}
    {_NECK}
    {_COLLAR}
    {_FACE}
    {_SMILE}
    {_FRINGE}
    paper M -6 -22 C -12 -40 4 -46 18 -41 C 8 -38 6 -28 -6 -22 Z
    ink M -16 -12 C -32 -18 -18 -30 2 -28 C 22 -27 24 -16 16 -12 Z
    gold M -16.4 -15.6 Q 0 -19 16.4 -15.6 L 16 -10.6 Q 0 -14 -16 -10.6 Z
"""
CAVALIER = f"""
    {_BODY}
    steel both M 10 22 Q 30 24 31 42 Q 16 42 10 22 Z
    steel M -10 14 L 10 14 13 28 Q 0 35 -13 28 Z
    {_FACE}
    {_MOUSTACHE}
    ink M -2 -24 C -8 -46 26 -46 28 -20 C 20 -30 12 -34 4 -24 Z
    steel M -18 10 C -24 -36 24 -36 18 10 L 13 14 13 -8 0 -10 -13 -8 -13 14 Z
    gold M -19 -8 L -17 -15 0 -20 17 -15 19 -8 0 -11 Z
"""
HORSE = """
    line M -2 -27 C 20 -30 36 -6 36 20 L 36 34 20 34 Z
    ginger M -8 -22 L -9 -35 0 -25 Z
    ginger M -6 -24 C 14 -28 28 -2 28 34 L -8 34 Q -2 20 -2 8 Q -8 10 -14 12 C -22 22 -36 14 -32 4 Z
    ginger M -1 -22 L 3 -36 8 -21 Z
    paper flat M -9 -19 L -30.6 4 Q -32 8 -30 11 Q -22 4 -9 -19 Z
    line M -8 -25 Q 0 -28 2 -22 Q -4 -17 -13 -16 Z
    line flat O -7.6 -9 2.2 2.4
    line flat O -27 7 1.3 1.6
    line 0.9 M -26 14.6 L -20 10
    wine 2 M -23 -5 L -14 11.4
    wine 2 M -17 5 L 7 -17
    gold 1.6 M -17 5 Q 2 26 25 8
    gold O -17 5 2.4 2.4
"""
"""It goes in front of the cavalier."""
OBER = f"""
    {_BOB}
    {_BODY}
    paper M -24 28 L -16 24 31 66 31 78 Z
    gold both M 16 23 Q 29 24 31 36 L 20 34 Z
    {_NECK}
    gold both M 0 25 L 8 18 11 25 3 31 Z
    {_FACE}
    {_SMILE}
    {_MOUSTACHE}
    paper M 8 -18 C 6 -36 16 -44 28 -42 C 24 -34 24 -22 8 -18 Z
    ink M -14 -14 L -11 -37 Q 0 -41 11 -37 L 14 -14 Z
    gold M -13 -22 L 13 -22 14 -15 -14 -15 Z
    ink M -27 -15 Q 0 -19 27 -15 Q 22 -7 0 -10 Q -22 -7 -27 -15 Z
"""
UNTER = f"""
    {_BOB}
    {_BODY}
    cream M -10 22 L 10 22 7 84 -7 84 Z
    brown 1.4 M -8 44 L 8 52 -8 60 7 68 -7 76
    {_NECK}
    gold M -9 20 Q 0 27 9 20 L 10 25 0 38 -10 25 Z
    {_FACE}
    {_GRIN}
    {_FRINGE}
    gold M -6 -20 Q -14 -30 -12 -41 Q -2 -34 -6 -20 Z
    ink M -16 -12 C -16 -34 16 -34 16 -12 Z
    brown M -18 -18 L 0 -15 27 -15 Q 22 -8 0 -10 L -17 -9 Z
"""
JESTER = f"""
    {_BODY}
    motley M 0 22 L 8 22 C 22 25 30 30 31 42 L 31 84 0 84 Z
    paper O 0 60 3.4 3.4
    paper O 0 73 3.4 3.4
    paper M -8 14 L -26 36 -13 34 -12 47 -3 37 0 49 3 37 12 47 13 34 26 36 8 14 Z
    gold both O 26 38 3 3
    gold both O 12 49 3 3
    {_FACE}
    {_GRIN}
    red flat O 0 4.6 2.8 2.6
    gold M -8 -14 Q -8 -32 0 -39 Q 8 -32 8 -14 Z
    motley M -16 -10 L -17 -21 Q -22 -23 -25 -16 C -28 -38 -4 -36 0 -12 Z
    ink M 16 -10 L 17 -21 Q 22 -23 25 -16 C 28 -38 4 -36 0 -12 Z
    paper M -16.4 -14 Q 0 -18 16.4 -14 L 16 -9 Q 0 -13 -16 -9 Z
    gold both O 25 -13 3.2 3.2
    red O 0 -40 3.2 3.2
"""
PAGAT = f"""
    {_BOB}
    {_BODY}
    {_NECK}
    {_COLLAR}
    {_FACE}
    wine O 0 11.4 2.8 3
    {_FRINGE}
    red M 6 -18 Q 12 -36 26 -38 Q 24 -22 6 -18 Z
    green M -24 -12 Q -12 -18 -4 -38 Q 12 -26 15 -17 L 23 -11 Q 0 -15 -24 -12 Z
    brown M -6 57 L 22 35 26 40 -2 63 Z
    line M 21 34 L 27 30 31 37 25 41 Z
    gold M 4 52 C -8 42 -32 50 -27 70 C -18 90 8 76 4 52 Z
    line flat O -9 62 4.4 4.4
    paper 0.8 M -20 71 L 24 38
    brown 2 M -23 67 L -17 75
    skin O 14 47 4.4 4.4
"""
