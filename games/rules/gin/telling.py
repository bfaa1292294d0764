"""Moves and showdowns in words, for a replay."""

from collections.abc import Sequence

from games.rules.gin.melds import Arrangement, deadwood
from games.rules.gin.scoring import Showdown
from games.rules.gin.table import Table, Verb
from games.words import joined, say, say_in


def tell_action(table: Table, name: str) -> str:
    """The last move that was made at `table`."""
    action = table.actions[-1]
    card, hand = action.card, table.hands[action.seat]
    match action.verb:
        case Verb.PASS:
            return say_in("declines the upcard", "{name} passes {card}.", name=name, card=card)
        case Verb.TAKE:
            return say("{name} takes {card} from the discards.", name=name, card=card)
        case Verb.DRAW:
            return say("{name} draws {card} from the stock.", name=name, card=hand[-1])
        case Verb.DISCARD:
            return say("{name} discards {card}.", name=name, card=card)
    if left := deadwood(hand):
        return say("{name} discards {card}, and knocks with {n}.", name=name, card=card, n=left)
    return say("{name} discards {card}, and has gin.", name=name, card=card)


def tell_hands(shown: Showdown, names: Sequence[str]) -> list[str]:
    """Both hands, the knocker's first, and then what was laid off."""
    defender = 1 - shown.knocker
    lines: list[str] = [
        say("{name}: {cards}", name=names[seat], cards=_in_groups(shown.hands[seat]))
        for seat in (shown.knocker, defender)
    ]
    if laid_off := shown.hands[defender].laid_off:
        lines.append(say("{name} lays off {cards}.", name=names[defender], cards=laid_off))
    return lines


def _in_groups(hand: Arrangement) -> str:
    """Each meld, and then the deadwood."""
    rest = say("deadwood {n}: {cards}", n=hand.deadwood, cards=hand.unmatched)
    return joined(" · ", [*hand.melds, rest if hand.unmatched else ""])
