"""How a match ended, or how its event settled it without play, in a word or two."""

from collections.abc import Sequence

from bot.timing import made_at
from db.events.rulings import Ruling
from db.values.events import Decision
from db.values.ratings import Ending
from games.events.tournament import Verdict
from games.words import say

ENDINGS = {
    Ending.PLAYED: say("played out"),
    Ending.RESIGN: say("by resignation"),
    Ending.TIMEOUT: say("on time"),
}
DECISIONS = {
    Decision.NO_SHOW: say("forfeit: no-show"),
    Decision.WITHDRAWAL: say("forfeit: withdrawal"),
    Decision.DEADLINE: say("decided at the deadline"),
    Decision.AWARDED: say("awarded"),
    Decision.VOIDED: say("voided"),
    Decision.ABANDONED: say("abandoned"),
}


def paired_at(ruling: Ruling) -> float:
    """When its players were paired, or failing that when its event was created."""
    return made_at(ruling.fixture.match_id or ruling.event_id)


def how_ruled(ruling: Ruling) -> str:
    assert ruling.fixture.decision, "a ruling is a decision"
    return DECISIONS[ruling.fixture.decision]


def winner_of(ruling: Ruling) -> int | None:
    """The seat."""
    pairing = ruling.fixture.pairing
    return None if pairing.winner is None else pairing.players.index(pairing.winner)


def ruling_words(ruling: Ruling, names: Sequence[str]) -> str:
    """As in "Ann wins (awarded)". `names` are those of its seats."""
    winner, how = winner_of(ruling), how_ruled(ruling)
    if winner is not None:
        return say("{name} wins ({how})", name=names[winner], how=how)
    if ruling.fixture.pairing.verdict is Verdict.DRAW:
        return say("a draw ({how})", how=how)
    return say("nobody scores ({how})", how=how)
