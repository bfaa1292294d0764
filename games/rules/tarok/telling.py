"""A card's play in words, for a replay."""

from collections.abc import Iterator, Sequence

from games.cards import Hand, labels, without
from games.rules.tarok.tableau import Tableau


def tell_play(before: Tableau, after: Tableau, names: Sequence[str]) -> Iterator[str]:
    seat, play = before.play.turn, after.play
    card = play.lead or play.tricks[-1].reply
    played = f"{card.label} from a pile" if card in before.face_up(seat) else card.label
    if play.lead:
        for owner in () if play.tricks else (seat, 1 - seat):
            yield from _turning(names[owner], before.shown(owner), before.face_up(owner))
        yield f"{names[seat]} leads {played}."
        return
    winner, points = play.leader, after.points
    yield (
        f"{names[seat]} plays {played}. Trick {len(play.tricks)} to {names[winner]}, "
        f"who has {points[winner]} to {points[1 - winner]}."
    )
    for owner in (1 - seat, seat):
        taken = without(play.hands[owner], *before.play.hands[owner])
        turned = without(after.face_up(owner), *before.face_up(owner))
        yield from _turning(names[owner], taken, turned)


def _turning(name: str, taken: Hand, turned: Hand) -> Iterator[str]:
    deeds = {"takes up": taken, "turns": turned}
    if done := [f"{verb} {labels(cards)}" for verb, cards in deeds.items() if cards]:
        yield f"{name} {' and '.join(done)}."
