"""A card's play in words, for a replay."""

from collections.abc import Iterator, Sequence

from games.cards import Hand, without
from games.rules.tarok.tableau import Tableau
from games.words import before_that, by_name, joined, say


def tell_play(before: Tableau, after: Tableau, names: Sequence[str]) -> Iterator[str]:
    seat, play = before.play.turn, after.play
    card = play.lead or play.tricks[-1].reply
    name, is_from_pile = names[seat], card in before.face_up(seat)
    if play.lead:
        if is_from_pile:
            yield say("{name} leads {card} from a pile.", name=name, card=card)
        else:
            yield say("{name} leads {card}.", name=name, card=card)
        for owner in () if play.tricks else (seat, 1 - seat):
            yield from map(
                before_that, _turning(names[owner], before.shown(owner), before.face_up(owner))
            )
        return
    played = say("{name} plays {card}.", name=name, card=card)
    if is_from_pile:
        played = say("{name} plays {card} from a pile.", name=name, card=card)
    won = say(
        "{name} wins trick {n}. Points: {scores}.",
        n=len(play.tricks),
        name=names[play.leader],
        scores=by_name(names, after.points),
    )
    yield joined(" ", [played, won])
    for owner in (1 - seat, seat):
        taken = without(play.hands[owner], *before.play.hands[owner])
        turned = without(after.face_up(owner), *before.face_up(owner))
        yield from _turning(names[owner], taken, turned)


def _turning(name: str, taken: Hand, turned: Hand) -> Iterator[str]:
    if taken and turned:
        yield say(
            "{name} draws {taken} and turns up {turned}.", name=name, taken=taken, turned=turned
        )
    elif taken:
        yield say("{name} draws {taken} from a pile.", name=name, taken=taken)
    elif turned:
        yield say("{name} turns up {turned}.", name=name, turned=turned)
