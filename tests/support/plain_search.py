"""A search through the rules themselves, which shares nothing with the computer players."""

from games.log import Move


def margin(position, seat):
    scores = position.game.scores(position.state)
    return scores[seat] - scores[1 - seat]


def can_reach(position, seat, goal):
    """Whether best play on both sides leaves `seat` at least `goal` ahead when the deal ends."""
    if not position.in_play:
        return margin(position, seat) >= goal
    (turn,) = position.awaited
    onward = (position.after(Move(turn, move)) for move in position.legal(turn))
    return (any if turn == seat else all)(can_reach(each, seat, goal) for each in onward)


def is_worth(position, seat, worth):
    return can_reach(position, seat, worth) and not can_reach(position, seat, worth + 1)
