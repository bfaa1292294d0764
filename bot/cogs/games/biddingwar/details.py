"""What Details says: the latest battles, and the rules of this table."""

from bot.cogs.games.biddingwar.cards import BiddingScene
from bot.cogs.games.biddingwar.lines import standing, won_line
from games.cards import FULL_PACK
from games.rules.biddingwar import LEAST_GAP, Verdict, worth
from games.words import joined, say

LONGEST_LOG_WITH_RULES = 12
"""In battles. A message cannot hold both a longer log and the rules."""


def details(scene: BiddingScene) -> list[str]:
    log = _log(scene)
    has_rules = not scene.over and len(log) <= LONGEST_LOG_WITH_RULES
    return [standing(scene), *log, *(["", *_reminders(scene)] if has_rules else [])]


def _log(scene: BiddingScene) -> list[str]:
    """The latest battles, up to a pack's worth of cards, which is as many as a message holds."""
    lines: list[str] = []
    room = len(FULL_PACK)
    for age, verdict in enumerate(reversed(scene.view.verdicts)):
        room -= sum(map(len, verdict.cards))
        if room < 0:
            break
        lines.append(joined(" ", [f"`{scene.view.battles - age}.`", _told(scene, verdict)]))
    return lines[::-1]


def _told(scene: BiddingScene, verdict: Verdict) -> str:
    """In two lines: what was said, and who won which cards."""
    battle, seat, total = verdict.battle, verdict.winner, worth(verdict.deciding)
    if battle.bids:
        said = say("War: a bid of {n}. It was {sum}.", n=battle.bids[-1], sum=total)
    else:
        first, second = battle.guesses
        said = say("Guesses {n} and {m}. It was {sum}.", n=first, m=second, sum=total)
    cards = verdict.battle_cards + verdict.war_cards + verdict.bonus
    won = say("A tie: {cards}", cards=cards) if seat is None else won_line(scene, seat, cards)
    return joined("\n", [said, won])


def _reminders(scene: BiddingScene) -> list[str]:
    if scene.options.rules == "house":
        war = say(
            "**War:** if the guesses are equally close, you each draw one more card and bid on "
            "the sum of those two. The winner takes all four, and the next card of each pile."
        )
    else:
        war = say(
            "**War:** if the guesses are equally close, you each draw two more cards and bid on "
            "the sum of those four. The winner takes all six."
        )
    return [
        say("An ace counts 1, and a jack, queen or king 10."),
        say(
            "**Guess:** the second guess must be at least {gap} away from the first. "
            "An exact one also wins the next card of each pile.",
            gap=LEAST_GAP,
        ),
        say("Blue numbers are sums that are possible, given what you can see."),
        war,
        say("**Call:** show the cards. You win if their sum is below the last bid, or else lose."),
    ]
