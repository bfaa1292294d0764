"""Rules of thumb for a player who sees both seats' playable cards, but nothing face down.

`covers` are the pile cards with others beneath them. Playing those early brings trumps to the hand
while they are still of use. The weights were tuned by playing these rules against themselves.
"""

from math import inf

from games.computer.bits import Cards, above, each, highest, lowest
from games.computer.players.tarok.cardsets import (
    BLANKS,
    FOOL,
    MOND,
    PAGAT,
    SIDE_SUITS,
    SUIT,
    TRUMPS,
    VALUE,
)
from games.computer.players.tarok.guessing import World


def usual_lead(mine: Cards, theirs: Cards, covers: Cards) -> Cards:
    """Each suit offers one card, and the most appealing is led."""
    their_trumps = theirs & TRUMPS
    best, most = _trump_lead(mine & TRUMPS, their_trumps)
    for suit in SIDE_SUITS:
        if not (held := mine & suit):
            continue
        against = theirs & suit
        if against and held > against:
            # A winner is worth more if it catches a court card, or will soon be trumped.
            card = highest(above(held, highest(against)) & covers or held)
            appeal = 5 + 2.7 * VALUE[lowest(against)] - 2 * against.bit_count()
            uncovering = 6
        elif against:
            card = lowest(held & covers or held)
            appeal = 1.8 * (held.bit_count() - against.bit_count()) - 1.4 * VALUE[card] - 3
            uncovering = 9
        else:
            # A cheap card that must be trumped wears their trumps down, but saves their Pagat.
            card = lowest(held & covers or held)
            appeal = 6.5 - 3.3 * VALUE[card] if their_trumps else 4
            appeal -= 2 if their_trumps & PAGAT else 0
            uncovering = 4
        if card & covers:
            appeal += uncovering
        if against & covers:
            appeal -= 6
        if appeal > most:
            best, most = card, appeal
    return best


def _trump_lead(mine: Cards, theirs: Cards) -> tuple[Cards, float]:
    """The trump to lead, and its appeal."""
    if not mine:
        return 0, -inf
    card = lowest(mine & ~(PAGAT | MOND) or mine & ~PAGAT or mine)
    if not theirs:
        return card, -7
    winner = lowest(above(mine, highest(theirs)))
    if winner and not theirs & ~(PAGAT | MOND):
        return winner, 8
    if theirs > card and VALUE[card] > 1:
        return card, -12
    if mine.bit_count() <= theirs.bit_count():
        return card, -10
    # The longer trumps can draw the others, and the Pagat with them.
    return winner or card, 6.5 if theirs & PAGAT else 0.5


def usual_reply(mine: Cards, theirs: Cards, covers: Cards, lead: Cards) -> Cards:
    suit = SUIT[lead]
    if following := mine & suit:
        winners = above(following, lead)
        if suit == TRUMPS:
            if winners & MOND and theirs & FOOL:
                return MOND
            return lowest(winners or following & ~PAGAT or following)
        cheap_covers = following & covers & BLANKS
        if not winners or (cheap_covers and lead & BLANKS and not winners & covers):
            return lowest(cheap_covers or following)
        winners = winners & covers or winners
        top = highest(winners)
        # The top card is kept back if it can take a trick of its own.
        return highest(winners ^ top) if winners != top and top > theirs & suit > 0 else top
    if trumps := mine & TRUMPS:
        return trumps & PAGAT or (theirs & FOOL and trumps & MOND) or lowest(trumps)
    return lowest(mine & BLANKS & covers or mine & BLANKS) or min(each(mine), key=VALUE.__getitem__)


def usual_card(world: World, lead: Cards) -> Cards:
    """My lead, or my reply if there is a `lead`."""
    if lead:
        return usual_reply(world.mine, world.theirs, world.covers, lead)
    return usual_lead(world.mine, world.theirs, world.covers)
