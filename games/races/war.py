"""What a tap means in War, if the table has changed since it was drawn."""

from games.errors import IllegalMove
from games.races.taps import Sight
from games.rules.war import View
from games.words import say


def aim(sight: Sight[View], seat: int, action: str) -> str:
    # The other seat's flip alone is no reason to refuse, since both may flip at once.
    if (sight.seen.battles, sight.seen.wars) != (sight.now.battles, sight.now.wars):
        raise IllegalMove(say("Too soon: flip again."))
    return action
