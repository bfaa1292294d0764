"""What came earlier in Piquet: the exchange, the calls, the tricks, and each deal's account."""

from bot.cogs.games.piquet.calls import call_in_full
from bot.cogs.games.piquet.scene import PiquetScene, sorted_cards
from bot.draw.language import Language
from bot.draw.text import bold
from bot.draw.tricks import both, reckoning_lines, trick_log, who
from bot.draw.voice import Voice
from games.rules.piquet.account import Account
from games.rules.piquet.deal import Phase
from games.rules.piquet.scoring import RUBICON, Kind
from games.tricks import scored
from games.words import joined, say

MOST_LETTERS = 3600
"""In English. Discord takes 4,096, and a translation is longer."""


def earlier(scene: PiquetScene) -> list[str]:
    """As many sections as a message has room for."""
    view = scene.view
    accounts = [account_lines(scene, account) for account in reversed(view.accounts)]
    this_deal = [_exchange(scene), _calls(scene), _tricks(scene)]
    if view.phase is Phase.OVER:
        sections = [accounts[0], *this_deal, *accounts[1:]]
    else:
        sections = [*this_deal, *accounts, _scoring(scene)]
    voice, room = Voice(Language(), scene.faces), MOST_LETTERS
    lines: list[str] = []
    for section in filter(None, sections):
        length = sum(len(voice.say(line)) + 1 for line in section)
        if length <= room:
            lines, room = [*lines, "", *section], room - length
    return lines[1:]


def deal_scored(scene: PiquetScene, account: Account) -> str:
    return say("Points in deal {n}: {scores}", n=account.number, scores=both(scene, account.points))


def account_lines(scene: PiquetScene, account: Account) -> list[str]:
    if not account.thrown_in:
        return reckoning_lines(scene, account, deal_scored(scene, account))
    hands = [
        joined(" ", [who(scene, seat), sorted_cards(hand)])
        for seat, hand in enumerate(account.thrown_in)
    ]
    return [*reckoning_lines(scene, account, say("Shown, and dealt again")), *hands]


def settlement_lines(scene: PiquetScene) -> list[str]:
    paid, totals = scene.view.settlement, scene.view.tally.totals
    if not paid:
        return []
    if scene.options.preset.settlement == "games":
        if paid == 2:
            return [say("The loser has under 50 points, so the win counts double.")]
        return [say("The loser reached 50 points, so the win does not count double.")]
    if min(totals) < RUBICON:
        return [
            say(
                "The loser fell short of 100, so pays **{n} points**: 100 plus both totals.", n=paid
            )
        ]
    return [say("The loser pays **{n} points**: 100 plus the difference.", n=paid)]


def _exchange(scene: PiquetScene) -> list[str]:
    view = scene.view
    played = {*view.played_by(0), *view.played_by(1)}
    unplayed = tuple(card for card in view.looked_at if card not in played)
    lines = [
        bold(say("Deal {n}", n=view.number)),
        say("The cut: {cards}", cards=both(scene, map(scene.faces, scene.cut)))
        if scene.cut
        else "",
        scene.about(
            view.elder,
            "You exchange first, and lead the first card.",
            "{name} exchanges first, and leads the first card.",
        ),
        say("Cards exchanged: {counts}", counts=both(scene, view.taken))
        if None not in view.taken
        else "",
        view.discards and say("You discarded {cards}", cards=sorted_cards(view.discards)),
        view.drawn and say("You drew {cards}", cards=sorted_cards(view.drawn)),
        unplayed and say("You saw in the talon, and left: {cards}", cards=unplayed),
        view.talon_shown and say("Shown from the talon: {cards}", cards=view.talon_shown),
    ]
    if view.blanche and view.blanche.cards:
        cards = sorted_cards(view.blanche.cards)
        lines.append(say("The hand with no king, queen or jack: {cards}", cards=cards))
    return [line for line in lines if isinstance(line, str) and line]


def _calls(scene: PiquetScene) -> list[str]:
    view = scene.view
    lines = [line for each in view.declarations for line in call_in_full(scene, each)]
    return lines + [
        scored(who(scene, each.seat), each.points, each.reason)
        for each in view.tally.scores
        if each.kind in (Kind.BLANCHE, Kind.BONUS) and view.phase is not Phase.OVER
    ]


def _tricks(scene: PiquetScene) -> list[str]:
    view = scene.view
    if not view.tricks:
        return []
    heading = bold(say("Tricks: {scores}", scores=both(scene, view.tricks_won)))
    points = [say("Points this deal: {scores}", scores=both(scene, view.tally.points))]
    return [heading, *trick_log(scene, view.tricks), *points * (view.phase is not Phase.OVER)]


def _scoring(scene: PiquetScene) -> list[str]:
    """How to score from here on."""
    calls = [
        say("After the exchange come three calls. In each, only the better hand scores."),
        say(
            "**Longest suit:** 1 point a card. "
            "Between equal lengths, add up the cards: ace 11, king to jack 10."
        ),
        say("**Best run**, in one suit: 3 or 4 cards score that many points, and 5 score 15."),
        say("**Best set**, of tens or higher: 3 of a kind score 3 points, and 4 score 14."),
    ]
    play = say(
        "**Tricks:** follow suit, with no trumps. You score 1 point for each card that you lead, "
        "1 for beating a lead, and 1 for the last trick. "
        "Winning 7 tricks adds 10, and all 12 adds 40."
    )
    return [play] if len(scene.view.tricks) > 1 else [*calls, play]
