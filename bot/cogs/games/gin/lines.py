"""What Gin Rummy's screens say."""

from bot.cogs.games.gin.scene import GinScene, arranged, best_knock, is_choosing_knock
from bot.draw.text import bold, dotted
from bot.draw.tricks import both, versus, who
from games.rules.gin.game import MATCH_GOAL, Gin
from games.rules.gin.melds import Arrangement
from games.rules.gin.scoring import Showdown
from games.rules.gin.table import LAST_STOCK, Action, Phase, Verb
from games.tricks import Reckoning
from games.words import joined, say, say_n

LOW_STOCK = LAST_STOCK + 4


def title(scene: GinScene) -> str:
    view = scene.view
    is_numbered = scene.options.length == "full" and not scene.over
    # A void deal is not counted, and is dealt again under the same number.
    number = view.sheet.deals + (view.showdown is None)
    return dotted(versus(scene, Gin.title), say("deal {n}", n=number) if is_numbered else "")


def story(scene: GinScene) -> list[str]:
    """The whole position in text. Whose move it is comes last, just above the buttons."""
    view = scene.view
    if view.sheet.last and not view.in_play:
        return [*deal_result(scene, view.sheet.last), *match_score(scene)]
    standing = [*match_score(scene), dotted(_stock(scene), knock_rule(view.limit))]
    turn = [] if scene.over else [_latest(scene), _prompt(scene)]
    return [*standing, *_hand_lines(arranged(view.hand)), *turn]


def caption(scene: GinScene) -> list[str]:
    """What the picture cannot say."""
    view = scene.view
    if shown := view.showdown:
        return [_knocked(scene, shown), _explained(scene, shown), _scored(scene, shown)]
    if view.sheet.last and not view.in_play:
        return view.sheet.last.told(scene.names)
    if scene.over:
        return []
    return [_latest(scene), _tip(scene), _prompt(scene)]


def knock_rule(limit: int) -> str:
    return say("knock at {n} or less", n=limit) if limit else say("only gin may knock")


def match_score(scene: GinScene) -> list[str]:
    if scene.options.length == "short":
        return []
    scores = both(scene, scene.view.sheet.totals)
    return [say("Points: {scores} · {n} wins", scores=scores, n=MATCH_GOAL)]


def deal_result(scene: GinScene, reckoning: Reckoning) -> list[str]:
    """Both hands, what was laid off, and the sum."""
    scoring = reckoning.told(who(scene, seat) for seat in (0, 1))
    if not isinstance(reckoning, Showdown):
        return scoring
    lines = [bold(_knocked(scene, reckoning))]
    for seat in (reckoning.knocker, 1 - reckoning.knocker):
        lines += _hand_lines(reckoning.hands[seat], who(scene, seat))
    return [*lines, *filter(None, [_laid_off(scene, reckoning)]), *scoring]


def told(scene: GinScene, action: Action, before: Action | None) -> str:
    """A move in words. A discard is told together with the pick-up `before` it."""
    seat, card = action.seat, action.card
    match action.verb:
        case Verb.PASS:
            return scene.about(seat, "You passed {card}.", "{name} passed {card}.", card=card)
        case Verb.TAKE:
            return scene.about(seat, "You took {card}.", "{name} took {card}.", card=card)
        case Verb.DRAW if seat == scene.seat:
            return say("You drew {card}.", card=scene.view.hand[-1])
        case Verb.DRAW:
            return say("{name} drew from the stock.", name=scene.names[seat])
    if before and before.verb is Verb.TAKE:
        return scene.about(
            seat,
            "You took {taken} and discarded {card}.",
            "{name} took {taken} and discarded {card}.",
            taken=before.card,
            card=card,
        )
    return scene.about(
        seat, "You drew, and discarded {card}.", "{name} drew, and discarded {card}.", card=card
    )


def _stock(scene: GinScene) -> str:
    return say("{n} in the stock", n=scene.view.stock)


def _hand_lines(hand: Arrangement, name: str = "") -> list[str]:
    """The melds, after their owner's name if one is given, and then the deadwood."""
    melds, lines = joined(" · ", hand.melds), list[str]()
    if name:
        lines.append(say("{name}: {cards}", name=name, cards=melds or say("no melds")))
    elif melds:
        lines.append(say("Melds: {cards}", cards=melds))
    if hand.unmatched:
        lines.append(say("Deadwood **{n}**: {cards}", n=hand.deadwood, cards=hand.unmatched))
    return lines


def _latest(scene: GinScene) -> str:
    """What has just happened."""
    actions = scene.view.actions
    if not actions:
        return say("Collect sets and runs of three.")
    return told(scene, actions[-1], actions[-2] if len(actions) > 1 else None)


def _tip(scene: GinScene) -> str:
    """What a knock does, that the stock is running out, or in a first turn what deadwood is."""
    view = scene.view
    if view.stock == LAST_STOCK:
        return say("Last turn: with no knock, nobody scores.")
    if (best := best_knock(scene)) and best[1]:
        return say("If you knock, less deadwood wins.")
    if view.stock <= LOW_STOCK:
        return say_n(
            "Only {n} more card may be drawn.",
            "Only {n} more cards may be drawn.",
            view.stock - LAST_STOCK,
        )
    has_discarded = any(a.seat == scene.seat and a.verb is Verb.DISCARD for a in view.actions)
    is_new = scene.seat is not None and not has_discarded and not view.sheet.last
    return say("Cards in no set or run are deadwood.") if is_new else ""


def _prompt(scene: GinScene) -> str:
    view, name = scene.view, scene.names[scene.view.turn]
    if view.phase is Phase.DISCARD:
        return _discard_prompt(scene) if scene.legal else say("**{name} to discard**", name=name)
    if view.phase is Phase.MUST_DRAW:
        return scene.about(view.turn, "▶ You both passed, so **Draw**", "**{name} to draw**")
    if view.phase is Phase.TAKE_OR_PASS:
        return scene.about(
            view.turn,
            "▶ **Take** {card}, or **Pass**",
            "**{name} to take {card} or pass**",
            card=view.discards[0],
        )
    return scene.about(
        view.turn,
        "▶ **Draw** a card, or **Take** {card}",
        "**{name} to draw or take {card}**",
        card=view.discards[0],
    )


def _discard_prompt(scene: GinScene) -> str:
    if is_choosing_knock(scene):
        return say("▶ **Tap the card to knock with**")
    if not (best := best_knock(scene)):
        return say("▶ **Tap a card to discard it**")
    if left := best[1]:
        return say("▶ Discard, or **Knock** with {n} deadwood", n=left)
    return say("▶ No deadwood: press **Gin!**")


def _knocked(scene: GinScene, shown: Showdown) -> str:
    if shown.is_gin:
        return scene.about(
            shown.knocker, "You made gin: no deadwood.", "{name} made gin: no deadwood."
        )
    return scene.about(
        shown.knocker,
        "You knocked with {n} deadwood.",
        "{name} knocked with {n} deadwood.",
        n=shown.hands[shown.knocker].deadwood,
    )


def _laid_off(scene: GinScene, shown: Showdown) -> str:
    defender = 1 - shown.knocker
    if not (cards := shown.hands[defender].laid_off):
        return ""
    return scene.about(
        defender,
        "You laid off {cards} on their melds.",
        "{name} laid off {cards} on those melds.",
        cards=cards,
    )


def _explained(scene: GinScene, shown: Showdown) -> str:
    if shown.winner == shown.knocker:
        return _laid_off(scene, shown)
    return scene.about(
        shown.winner,
        "You had no more than that: an undercut.",
        "{name} had no more than that: an undercut.",
    )


def _scored(scene: GinScene, shown: Showdown) -> str:
    points = shown.points[shown.winner]
    amount = say_n("{figure} point", "{figure} points", points, figure=points)
    return scene.about(
        shown.winner, "**You score {amount}.**", "**{name} scores {amount}.**", amount=amount
    )
