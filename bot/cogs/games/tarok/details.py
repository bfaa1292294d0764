"""What Details says: the deal so far, the deal before, and how to read the table."""

from bot.cogs.games.tarok.cards import TarokScene, sorted_hand
from bot.cogs.games.tarok.counting import count_lines, match_lines
from bot.cogs.games.tarok.lines import bid_lines, score_lines
from bot.draw.text import bold
from bot.draw.tricks import both, last_trick_line, trick_log
from games.rules.tarok.scoring import DECLARED, DEFEATED, UNDECLARED
from games.words import say


def details(scene: TarokScene) -> list[str]:
    view = scene.view
    lines = [bold(say("This deal")), *bid_lines(scene), *count_lines(scene)]
    if not view.in_play or scene.over:
        return [*lines, *trick_log(scene, view.tricks), *_last_deal(scene)]
    return [*lines, *_in_play(scene), *_last_deal(scene), "", *_reminders(scene)]


def _in_play(scene: TarokScene) -> list[str]:
    """The rules keep all but the latest trick face down until the deal ends."""
    view = scene.view
    return [
        say("Tricks played: {n} of 27", n=len(view.tricks)),
        *([last_trick_line(scene, view.last_trick)] if view.tricks else []),
        say("Cards in hand: {counts}", counts=both(scene, (side.held for side in view.sides))),
        *(
            say(
                "{name} drew these from the piles, and still holds them: {cards}",
                name=scene.names[seat],
                cards=sorted_hand(side.shown),
            )
            for seat, side in enumerate(view.sides)
            if side.shown and seat != scene.seat
        ),
    ]


def _last_deal(scene: TarokScene) -> list[str]:
    sheet = scene.view.sheet
    if not sheet.last:
        return []
    heading = bold(say("Game points for deal {n}", n=sheet.deals))
    return ["", heading, *score_lines(scene), *match_lines(scene)]


def _reminders(scene: TarokScene) -> list[str]:
    lines = [
        say(
            "**Trumps** are the gold cards, from 1 up to 21. The Fool, with a star, is the highest."
        ),
        say(
            "**Suits** rank K, Q, N, J, then 10 down to 7 in spades and clubs, "
            "or A, 2, 3, 4 in hearts and diamonds."
        ),
        say(
            "**Points:** a king, the Fool, trump 21 and trump 1 are worth 5, Q 4, N 3, J 2 and "
            "any other card 1. Each card won scores its worth less ⅔. There are 70 in all."
        ),
        say(
            "**Piles:** play a top card as if it were in your hand. "
            "If a trump or a king turns up next, you draw it into your hand."
        ),
    ]
    if not scene.options.is_strohmandeln:
        return [*lines, say("**Game points:** the deal's winner scores 1 for each point over 35.")]
    return [
        *lines,
        say("You also draw each pile's last card, without showing it."),
        say(
            "**Game points:** take the game and reach 36 points to score {kept}. Fall short, and "
            "your opponent scores {broken}. If both pass, the winner scores {passed}.",
            kept=DECLARED,
            broken=DEFEATED,
            passed=UNDECLARED,
        ),
        say(
            "**Bonuses** of 1 game point: for winning all four kings, for the Fool with trumps 1 "
            "and 21, and for a last trick that holds trump 1."
        ),
    ]
