"""Piquet's whole position in text, for where there is no picture."""

from bot.cogs.games.piquet.calls import call_line, summary, with_points
from bot.cogs.games.piquet.details import account_lines, deal_scored, settlement_lines
from bot.cogs.games.piquet.reasons import trick_reason
from bot.cogs.games.piquet.scene import (
    PiquetScene,
    are_calls_news,
    is_choosing,
    picked,
    recent_bonus,
    sorted_cards,
)
from bot.draw.text import bold, dotted
from bot.draw.tricks import both, lead_line, versus, who
from games.cards import Hand, of_suit, without
from games.rules.piquet.deal import Phase
from games.rules.piquet.game import TIE_BREAK_DEALS, Piquet
from games.rules.piquet.holdings import Category, holdings
from games.rules.piquet.scoring import BLANCHE, Kind, by_seat
from games.tricks import scored
from games.words import say, say_n


def title(scene: PiquetScene) -> str:
    number, deals = scene.view.number, scene.options.preset.deals
    stage: str = say("deal {n}", n=number)
    if deals:
        stage = say(
            "deal {n} of {deals}", n=number, deals=deals + TIE_BREAK_DEALS * (number > deals)
        )
    return dotted(
        versus(scene, Piquet.title), "" if scene.over or scene.options.length == "short" else stage
    )


def story(scene: PiquetScene) -> list[str]:
    """Whose move it is comes last, just above the buttons."""
    view = scene.view
    if view.phase is Phase.OVER:
        totals = [_totals(scene)] * (scene.options.length == "full")
        return [*account_lines(scene, view.accounts[-1]), *totals, *settlement_lines(scene)]
    if scene.over:
        return [_totals(scene)]
    if view.phase is Phase.EXCHANGE:
        own = _kept(scene) if is_choosing(scene) else drawn(scene)
        return [_totals(scene), *exchange_news(scene), *own, exchange_prompt(scene)]
    calls = [call_line(scene, declaration) for declaration in view.declarations]
    if view.phase is Phase.DECLARE:
        return [_totals(scene), *drawn(scene), *calls, *call_prompt(scene)]
    prompt = [lead_line(scene, view.leader, view.lead), *duty(scene)]
    news = _bonus(scene) or talon_news(scene)
    if not view.tricks:
        return [_totals(scene), *(news or drawn(scene)), *calls, *prompt]
    tricks = say("Tricks: {scores}", scores=both(scene, view.tricks_won))
    late_calls = _youngers_calls(scene) if are_calls_news(scene) else []
    last_trick = trick_reason(scene, view.tricks[-1])
    return [_totals(scene), tricks, *late_calls, *news, last_trick, *prompt]


def _totals(scene: PiquetScene) -> str:
    tally = scene.view.tally
    has_goal = scene.options.length == "full" and not scene.over
    goal = say("{n} wins", n=tally.goal) if tally.goal and has_goal else ""
    return dotted(say("Points: {scores}", scores=both(scene, tally.totals)), goal)


def exchange_news(scene: PiquetScene) -> list[str]:
    """The latest of all that can come before a seat's exchange, in one line or two."""
    view = scene.view
    last = view.accounts[-1] if view.accounts else None
    if last and last.thrown_in:
        blanche = _blanche(scene, last.points.index(BLANCHE))
        return [blanche, say("So the cards were dealt again.")]
    if view.blanche:
        return [_blanche(scene, view.blanche.seat)]
    if taken := view.taken[view.elder]:
        name = scene.names[view.elder]
        return [
            say_n("You exchanged {n} card.", "You exchanged {n} cards.", taken)
            if view.elder == scene.seat
            else say_n(
                "{name} exchanged {n} card.", "{name} exchanged {n} cards.", taken, name=name
            )
        ]
    if last:
        return [deal_scored(scene, last)]
    if not scene.cut:
        return [say("The cards are dealt.")]
    return [scene.about(view.elder, "The cut lets you go first.", "The cut lets {name} go first.")]


def _blanche(scene: PiquetScene, seat: int) -> str:
    return scene.about(
        seat,
        "You got no king, queen or jack: +{n}",
        "{name} got no king, queen or jack: +{n}",
        n=BLANCHE,
    )


def exchange_prompt(scene: PiquetScene) -> str:
    seat = scene.view.turn
    most, name = scene.view.most_to_take[seat], scene.names[seat]
    if seat == scene.seat:
        return say("▶ **Tap up to {n} cards to exchange**", n=most)
    return say("**{name} to exchange** up to {n} cards", name=name, n=most)


def _kept(scene: PiquetScene) -> list[str]:
    kept = without(scene.view.hand, *picked(scene))
    if not kept:
        return [say("You would keep no cards.")]
    return [_best(kept, category) for category in Category]


def _best(hand: Hand, category: Category) -> str:
    held = holdings(hand, category)
    if category is Category.POINT:
        return say("Your longest suit: {cards}", cards=held[0].short_words)
    if category is Category.SET:
        if not held:
            return say("You have no 3 of a kind, tens or up.")
        return say("Your best set: {cards}", cards=held[0].cards)
    if not held:
        return say("You have no run of 3 in a suit.")
    cards = held[0].cards
    return say("Your best run: {top} down to {bottom}", top=cards[0], bottom=cards[-1])


def drawn(scene: PiquetScene) -> list[str]:
    cards = sorted_cards(scene.view.drawn)
    return [say("You drew {cards}", cards=cards)] if cards else []


def talon_news(scene: PiquetScene) -> list[str]:
    is_news = bool(scene.view.talon_shown) and are_calls_news(scene)
    return [say("The talon is shown: see Details.")] * is_news


def call_prompt(scene: PiquetScene) -> list[str]:
    view = scene.view
    assert view.category
    if view.turn != scene.seat:
        return [say("**{name} to call**", name=scene.names[view.turn])]
    best = _best(view.hand, view.category)
    if not holdings(view.hand, view.category):
        return [best, say("▶ **Press Call nothing to go on**")]
    return [best, say("▶ **Call it, or hide it and score 0**")]


def duty(scene: PiquetScene) -> list[str]:
    lead = scene.view.lead
    if not scene.legal or lead is None:
        return []
    if of_suit(scene.view.hand, lead.suit):
        return [say("You must follow {suit}.", suit=lead.suit)]
    return [say("You have no {suit}: play any card.", suit=lead.suit)]


def _youngers_calls(scene: PiquetScene) -> list[str]:
    """They are shown only with the first lead, so a quick reply would hide them."""
    younger = 1 - scene.view.elder
    points = by_seat(scene.view.tally.scores, Kind.HOLDING)[younger]
    return [with_points(line, points) for line in summary(scene, younger)]


def _bonus(scene: PiquetScene) -> list[str]:
    bonus = recent_bonus(scene)
    return [bold(scored(who(scene, bonus.seat), bonus.points, bonus.reason))] if bonus else []
