"""What a tap means in Egyptian Ratscrew, if the table has changed since it was drawn."""

from games.errors import IllegalMove
from games.races.taps import TOO_LATE, Automatic, Sight
from games.rules.ratscrew import View
from games.words import say

CLAIM_SECONDS = 1.5


def aim(sight: Sight[View], seat: int, action: str) -> str:
    seen, now = sight.seen, sight.now
    if (seen.flips, seen.piles_won) != (now.flips, now.piles_won):
        raise IllegalMove(TOO_LATE if action == "slap" else say("The pile just changed."))
    if action == "slap" and not now.pattern and any(view.pattern for view in sight.lately):
        raise IllegalMove(TOO_LATE)
    return action


def prize(view: View, seat: int, action: str) -> str | None:
    # A flip or a take waits in the window too, so that a slap made before it still wins.
    is_possible = action != "flip" or seat == view.turn
    return action if view.pattern and is_possible else None


def automatic(view: View) -> Automatic | None:
    return None if view.claimant is None else Automatic(view.claimant, "take", CLAIM_SECONDS)
