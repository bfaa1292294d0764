"""What a tap means in Beggar-my-neighbour, if the table has changed since it was drawn."""

from games.errors import IllegalMove
from games.races.taps import Sight
from games.rules.beggar import View
from games.words import say


def aim(sight: Sight[View], seat: int, action: str) -> str:
    if (sight.seen.flips, sight.seen.tricks) != (sight.now.flips, sight.now.tricks):
        raise IllegalMove(say("The pile just changed."))
    return action
