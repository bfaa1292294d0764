"""The lines that go with Piquet's picture: what just happened, and what to do now."""

from bot.cogs.games.piquet import lines
from bot.cogs.games.piquet.calls import call_line, summary
from bot.cogs.games.piquet.details import settlement_lines
from bot.cogs.games.piquet.reasons import EACH_LEAD, call_reason, call_to_explain, trick_reason
from bot.cogs.games.piquet.scene import (
    PiquetScene,
    is_choosing,
    picked,
    recent_bonus,
    seats_from_viewer,
)
from bot.draw.text import listed
from bot.draw.tricks import last_trick_line, lead_line
from games.cards import without
from games.rules.piquet.deal import HAND_SIZE, Phase
from games.rules.piquet.holdings import Category, holdings
from games.rules.piquet.scoring import BONUS_AT, REPIQUE, Score
from games.words import say, say_n

MOST_LINES = 3


def caption(scene: PiquetScene) -> list[str]:
    view = scene.view
    if view.phase is Phase.OVER:
        # Once the match is over, the host adds its score.
        return _ending(scene) if scene.over else [*_ending(scene), _scored(scene)]
    if scene.over:
        return []
    if view.phase is Phase.EXCHANGE:
        return [*_exchanging(scene)[: MOST_LINES - 1], lines.exchange_prompt(scene)]
    if view.phase is Phase.DECLARE:
        prompt = lines.call_prompt(scene)
        news = [call_line(scene, each) for each in view.declarations] or lines.drawn(scene)
        return [*news[len(prompt) - MOST_LINES :], *prompt]
    prompt = [lead_line(scene, view.leader, view.lead)]
    if bonus := recent_bonus(scene):
        return [_bonus(scene, bonus), *prompt]
    if not lines.talon_news(scene) and (call := call_to_explain(scene)):
        reason = call_reason(scene, call)
        # By the second trick, the plates have long had these points.
        return [say("Earlier: {line}", line=reason) if view.tricks else reason, *prompt]
    return [*_playing(scene)[: MOST_LINES - 1], *prompt, *lines.duty(scene)][:MOST_LINES]


def _exchanging(scene: PiquetScene) -> list[str]:
    if picked(scene):
        return [_kept(scene)]
    advice = [say("Long suits, runs and sets can score.")] * is_choosing(scene)
    return [*lines.exchange_news(scene), *advice, *lines.drawn(scene)]


def _kept(scene: PiquetScene) -> str:
    """It may take two lines."""
    kept = without(scene.view.hand, *picked(scene))
    best = [held[0].short_words for category in Category if (held := holdings(kept, category))]
    if not best:
        return say("You would keep no cards.")
    return say("You would keep {holdings}.", holdings=listed(best))


def _playing(scene: PiquetScene) -> list[str]:
    """The news, with what matters most first."""
    view = scene.view
    trick = [trick_reason(scene, each) for each in view.tricks[-1:]]
    if view.tricks:
        return [*lines.talon_news(scene), *trick, *[EACH_LEAD] * (view.lead is None)]
    won = [line for seat in seats_from_viewer(scene) for line in summary(scene, seat)]
    return [*lines.talon_news(scene), *won, *lines.drawn(scene)]


def _bonus(scene: PiquetScene, bonus: Score) -> str:
    """It takes two lines."""
    if bonus.points == REPIQUE:
        return scene.about(
            bonus.seat,
            "**Repique!** You reached {goal} points to 0 by calls alone: +{n}",
            "**Repique!** {name} reached {goal} points to 0 by calls alone: +{n}",
            goal=BONUS_AT,
            n=bonus.points,
        )
    return scene.about(
        bonus.seat,
        "**Pique!** You reached {goal} points to 0 in this deal: +{n}",
        "**Pique!** {name} reached {goal} points to 0 in this deal: +{n}",
        goal=BONUS_AT,
        n=bonus.points,
    )


def _scored(scene: PiquetScene) -> str:
    points = scene.view.tally.points
    seat = max(seats_from_viewer(scene), key=points.__getitem__)
    amount = say_n("{figure} point", "{figure} points", points[seat], figure=points[seat])
    return scene.about(
        seat,
        "**You score {amount} to {n}.**",
        "**{name} scores {amount} to {n}.**",
        amount=amount,
        n=points[1 - seat],
    )


def _ending(scene: PiquetScene) -> list[str]:
    """Why the deal ended, in two lines at most."""
    view = scene.view
    if settlement := settlement_lines(scene):
        return settlement
    trick = [last_trick_line(scene, each) for each in view.tricks[-1:] if not view.lead]
    if view.tally.has_reached_goal:
        return [*trick, say("{n} points end the match at once.", n=view.tally.goal or 0)]
    if view.accounts[-1].thrown_in:
        return lines.exchange_news(scene)
    if view.tricks_won[0] == HAND_SIZE // 2:
        return [*trick, say("Last trick +1. 6 tricks each: no bonus")]
    return [*trick, say("The last trick scores 1 point more.")]
