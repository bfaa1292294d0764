"""What Hearts' screens say."""

from typing import TypeAlias

from bot.draw.text import dotted, listed
from bot.draw.tricks import both, laid_line, last_trick_line, reckoning_lines, who
from bot.host.scene import Scene
from bot.host.whist import lines as whist
from bot.host.whist.controls import own_cards_played, sorted_cards
from games.cards import Hand
from games.rules.hearts.game import FIRST_LEAD, Options, View
from games.rules.hearts.passing import Direction
from games.rules.hearts.scoring import JACK, QUEEN, cards_taken, points_of
from games.tricks import figure
from games.words import joined, say

HeartsScene: TypeAlias = Scene[Options, View]


def is_choosing(scene: HeartsScene) -> bool:
    """Whether the viewer has three cards to pass."""
    return scene.seat in scene.view.yet_to_pass


def picked(scene: HeartsScene) -> Hand:
    return sorted_cards(card for card in scene.view.hand if card.code in scene.picks)


def just_received(scene: HeartsScene) -> Hand:
    """The cards that were passed to the viewer, until they play their first."""
    return () if own_cards_played(scene) else scene.view.received


def last_trick_points(scene: HeartsScene) -> int:
    taken = cards_taken(scene.view.tricks[-1:], jack=scene.options.jack)
    return sum(map(points_of, taken))


def story(scene: HeartsScene) -> list[str]:
    view = scene.view
    if not view.in_play:
        return [*_last_deal(scene), _totals(scene)]
    if scene.over:
        return [_totals(scene), _taken(scene)]
    if view.is_passing:
        return [_totals(scene), *_passing(scene)]
    trick = laid_line(scene, view.leader, view.laid)
    return [_totals(scene), _taken(scene), _latest(scene), trick, *_prompt(scene)]


def caption(scene: HeartsScene) -> list[str]:
    """What the picture cannot say."""
    view = scene.view
    if not view.in_play:
        return [_latest(scene), _moon(scene)]
    if scene.over:
        return []
    return _passing(scene) if view.is_passing else [_latest(scene), *_prompt(scene)]


def earlier(scene: HeartsScene) -> list[str]:
    view = scene.view
    deals = [both(scene, map(whist.signed, account.points)) for account in view.accounts]
    return [
        *filter(None, [_taken(scene), _passed(scene), _received(scene, view.received)]),
        "",
        *whist.tricks_to_see(scene),
        *whist.deal_by_deal(deals),
        *filter(None, [_totals(scene)]),
        "",
        _costs(scene),
        say("**Shooting the moon:** take all 26 points, and everyone else gets 26 instead."),
    ]


def _costs(scene: HeartsScene) -> str:
    costs = say("Each heart costs 1, and {queen} costs 13.", queen=QUEEN)
    return joined(
        " ", [costs, say("{jack} takes 10 off.", jack=JACK) if scene.options.jack else ""]
    )


def _totals(scene: HeartsScene) -> str:
    sheet = scene.view.sheet
    if scene.options.length == "short" or not sheet.deals:
        return ""
    return say("Total: {scores}", scores=both(scene, map(figure, sheet.totals)))


def _taken(scene: HeartsScene) -> str:
    return say("Points taken: {scores}", scores=both(scene, map(figure, scene.view.points)))


def _passing(scene: HeartsScene) -> list[str]:
    view = scene.view
    others = [who(scene, seat) for seat in view.yet_to_pass if seat != scene.seat]
    waiting = say("Yet to pass: {names}", names=listed(others)) if others else ""
    if scene.seat is None:
        return [_everyone_passes(view.direction), waiting]
    if not is_choosing(scene):
        return [_passed(scene), waiting]
    receiver = scene.names[view.direction.receiver(scene.seat)]
    chosen = say("Picked: {cards}", cards=picked(scene)) if picked(scene) else _costs(scene)
    return [waiting, say("▶ **Pick three cards to pass to {name}**", name=receiver), chosen]


def _everyone_passes(direction: Direction) -> str:
    return {
        Direction.LEFT: say("Everyone passes three cards to the left."),
        Direction.RIGHT: say("Everyone passes three cards to the right."),
        Direction.ACROSS: say("Everyone passes three cards across the table."),
    }[direction]


def _passed(scene: HeartsScene) -> str:
    view = scene.view
    if scene.seat is None or not view.passed:
        return ""
    receiver = scene.names[view.direction.receiver(scene.seat)]
    return say("You passed {cards} to {name}", cards=sorted_cards(view.passed), name=receiver)


def _received(scene: HeartsScene, cards: Hand) -> str:
    if scene.seat is None or not cards:
        return ""
    giver = scene.names[scene.view.direction.giver(scene.seat)]
    return say("{name} passed you {cards}", name=giver, cards=sorted_cards(cards))


def _latest(scene: HeartsScene) -> str:
    """What has just happened."""
    view = scene.view
    if view.last_trick:
        points = last_trick_points(scene)
        cost = say("costs {figure}", figure=figure(points))
        return dotted(last_trick_line(scene, view.last_trick), cost if points else "")
    if view.direction is Direction.NONE:
        return say("Nobody passes cards in this deal.")
    return _received(scene, view.received) or _costs(scene)


def _prompt(scene: HeartsScene) -> list[str]:
    return [whist.turn_line(scene), _rule(scene) if scene.legal else ""]


def _rule(scene: HeartsScene) -> str:
    view, is_held_back = scene.view, whist.is_held_back(scene)
    if view.lead and is_held_back:
        return whist.following_rule(
            scene, say("No heart or {queen} on the first trick.", queen=QUEEN)
        )
    if view.lead:
        return whist.following_rule(scene, say("You may play any card."))
    if not view.tricks:
        return say("{card} always starts.", card=FIRST_LEAD)
    return say("No leading hearts until one is played.") if is_held_back else ""


def _moon(scene: HeartsScene) -> str:
    shooter = scene.view.accounts[-1].shooter
    if shooter is None:
        return ""
    return scene.about(
        shooter,
        "**You took all 26 points,** so everyone else gets 26 instead.",
        "**{name} took all 26 points,** so everyone else gets 26 instead.",
    )


def _last_deal(scene: HeartsScene) -> list[str]:
    return reckoning_lines(scene, scene.view.accounts[-1], say("Penalty points in this deal"))
