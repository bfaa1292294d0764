"""The picture that ends a quick game: who won, and everyone's place and score."""

from bot.draw.layout import Plate, ResultPicture
from bot.draw.text import listed, seat_labels
from bot.host.cog import AnyGameCog
from bot.table.presence import is_party
from bot.table.snapshot import Snapshot
from games.cards import read_cards
from games.log import RESIGN, TIMEOUT
from games.words import say

ORNAMENT = read_cards("JC QD KS AH")
HOW_LEFT = {RESIGN: say("resigned"), TIMEOUT: say("out of time")}
PODIUM = 3


def result_picture(snapshot: Snapshot, game: AnyGameCog) -> ResultPicture:
    outcome, labels = snapshot.position.outcome, seat_labels(snapshot.match.seats)
    assert outcome, "only an ended match has a result"
    winners, placings = outcome.winners, snapshot.result.placings if snapshot.result else ()
    ranks = {n: each.rank for n, each in enumerate(placings) if each.rank}
    places = [
        (ranks.get(seat) or (2 if winners and seat not in winners else 1), seat)
        for seat in snapshot.position.seats
    ]
    scores = snapshot.position.game.scores(snapshot.position.state)
    places.sort(key=lambda place: (place[0], -scores[place[1]]))
    finishers = []
    for order, (rank, seat) in enumerate(places):
        score, note = _figures(snapshot, game, seat)
        if order >= PODIUM:
            # These plates are small, and a figure with its unit would crowd out the name.
            score, note = "", score or note
        stand_in = say("Player {n}", n=seat + 1)
        finishers.append((rank, Plate(labels[seat], score, note, rank == 1, stand_in)))
    champions = listed([labels[seat] for seat in winners])
    heading = say("{name} wins!", name=champions) if winners else say("A draw")
    return ResultPicture(heading, tuple(finishers), ORNAMENT)


def _figures(snapshot: Snapshot, game: AnyGameCog, seat: int) -> tuple[str, str]:
    """A seat's score with its unit, and a few words to go under it."""
    position, left = snapshot.position, snapshot.log.left.get(seat)
    score = position.game.scores(position.state)[seat]
    amount = game.amount(str(score), score)
    if left is None:
        return amount, game.feat(snapshot.position.public_view, seat)
    # Whoever leaves a party gives up their cards, and is not ranked by them.
    return "" if is_party(snapshot.match) else amount, HOW_LEFT[left]
