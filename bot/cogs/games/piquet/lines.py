"""What Piquet's screens say. A hand says all that the table does, and what its owner knows."""

from typing import TypeAlias

from bot.draw.text import count
from bot.draw.tricks import both, in_order, last_trick_line, lead_line, reckoning_lines, who
from bot.host.scene import Scene
from games.cards import Hand, of_suit, without
from games.rules.piquet.account import Account
from games.rules.piquet.deal import Phase
from games.rules.piquet.declarations import Answer, Declaration
from games.rules.piquet.game import TIE_BREAK_DEALS
from games.rules.piquet.holdings import Category, Holding, holdings, strength
from games.rules.piquet.options import Options
from games.rules.piquet.scoring import RUBICON, Kind
from games.rules.piquet.view import View

PiquetScene: TypeAlias = Scene[Options, View]

# A message has room for a played deal's account and two more, each with both its hands.
MOST_ACCOUNTS = 3
BREAK = "\N{ZERO WIDTH SPACE}"


def is_choosing(scene: PiquetScene) -> bool:
    """Whether the viewer has yet to exchange. Younger may pick cards while waiting for elder."""
    view = scene.view
    return (
        scene.seat is not None and view.phase is Phase.EXCHANGE and view.taken[scene.seat] is None
    )


def picked(scene: PiquetScene) -> Hand:
    return in_order((card for card in scene.view.hand if card.code in scene.picks), strength)


def task(scene: PiquetScene) -> str:
    """What a player must do now, in a word or two."""
    view = scene.view
    if not scene.legal:
        return ""
    if view.phase is Phase.EXCHANGE:
        return f"discard {0 if 'stand' in scene.legal else 1}–{view.most_to_take[view.turn]}"
    if view.phase is Phase.DECLARE:
        return "your call" if view.turn == view.elder else "your answer"
    if view.lead is None:
        return "your lead"
    return f"follow {view.lead.suit.word}" if of_suit(view.hand, view.lead.suit) else "any card"


def footer(scene: PiquetScene) -> str:
    if scene.over:
        return ""
    if scene.view.phase is Phase.PLAY:
        return "Lead 1, winning reply 1, most tricks 10"
    return "Long suits, runs and high sets score"


def story(scene: PiquetScene) -> list[str]:
    view = scene.view
    if view.phase is Phase.OVER:
        return [*_accounts(scene), f"**Total:** {both(scene, view.tally.totals)}", *_paid(scene)]
    if view.phase is Phase.EXCHANGE:
        opening = [*_cut(scene), *_accounts(scene), *_standing(scene), *_blanche(scene)]
        return [*opening, *_exchanging(scene), *_own_cards(scene)]
    lines = [*_standing(scene), _exchanged(scene), *_blanche(scene), *_own_cards(scene)]
    for declaration in view.declarations:
        lines += _declaration(scene, declaration)
    if view.phase is Phase.DECLARE:
        return lines + _declaring(scene)
    return [*lines, *_bonus(scene), BREAK, *_playing(scene)]


def _row(scene: PiquetScene, cards: Hand) -> str:
    return scene.faces.row(in_order(cards, strength))


def _standing(scene: PiquetScene) -> list[str]:
    view, preset = scene.view, scene.options.preset
    deals = 1 if scene.options.length == "short" else preset.deals
    if deals and view.number > deals:
        deals += TIE_BREAK_DEALS
    terms = [f"**Deal {view.number}{f' of {deals}' if deals else ''}**"]
    if preset.goal:
        terms.append(f"{preset.goal} wins")
    terms.append(f"elder: {who(scene, view.elder)}")
    return [" · ".join(terms), f"Score: {both(scene, view.tally.totals)}"]


def _cut(scene: PiquetScene) -> list[str]:
    if not scene.cut:
        return []
    lower, higher = sorted((0, 1), key=lambda seat: strength(scene.cut[seat]))
    if scene.options.preset.lower_cut_deals:
        outcome = f"{who(scene, lower)} cut lower, and so dealt"
    else:
        choice = "lead" if higher == scene.view.elder else "deal"
        outcome = f"{who(scene, higher)} cut higher, and chose to {choice}"
    return [f"**The cut:** {both(scene, map(scene.faces, scene.cut))}", outcome, BREAK]


def _accounts(scene: PiquetScene) -> list[str]:
    accounts = scene.view.accounts[-MOST_ACCOUNTS:]
    return [line for account in accounts for line in (*_account(scene, account), BREAK)]


def _account(scene: PiquetScene, account: Account) -> list[str]:
    if not account.thrown_in:
        heading = f"Deal {account.number}: {both(scene, account.points)}"
        return reckoning_lines(scene, account, heading)
    hands = [f"{who(scene, n)} {_row(scene, hand)}" for n, hand in enumerate(account.thrown_in)]
    return [*reckoning_lines(scene, account, "Thrown in"), *hands]


def _paid(scene: PiquetScene) -> list[str]:
    paid, totals = scene.view.settlement, scene.view.tally.totals
    if not paid:
        return []
    if scene.options.preset.settlement == "games":
        return ["A double game: the loser has under 50" if paid == 2 else "A single game"]
    if min(totals) < RUBICON:
        return [f"Rubiconed, with under {RUBICON}", f"Settlement **{paid}**: 100 + both totals"]
    return [f"Settlement **{paid}**: 100 + the difference"]


def _blanche(scene: PiquetScene) -> list[str]:
    blanche = scene.view.blanche
    if blanche is None:
        return []
    cards = [_row(scene, blanche.cards)] if blanche.cards else []
    return [f"{who(scene, blanche.seat)} +10: carte blanche", *cards]


def _exchanging(scene: PiquetScene) -> list[str]:
    view = scene.view
    taken = view.taken[view.elder]
    done = "The cards are dealt"
    if taken:
        done = f"{who(scene, view.elder)} exchanged {count(taken, 'card')}"
    if scene.over:
        return [done]
    whose = "Your turn" if view.turn == scene.seat else scene.names[view.turn]
    return [done, f"**{whose} to exchange** up to {view.most_to_take[view.turn]}"]


def _exchanged(scene: PiquetScene) -> str:
    return f"Exchanged: {both(scene, scene.view.taken)}"


def _own_cards(scene: PiquetScene) -> list[str]:
    view = scene.view
    if is_choosing(scene):
        discards = picked(scene)
        kept = without(view.hand, *discards)
        chosen = _row(scene, discards) or f"{scene.faces(None)} tap cards below"
        return [BREAK, f"Discarding {chosen}", *(_kept(kept, category) for category in Category)]
    seen = {
        "You discarded": _row(scene, view.discards),
        "You drew": _row(scene, view.drawn),
        "Rest of talon": scene.faces.row(view.looked_at),
        "Talon shown": scene.faces.row(view.talon_shown),
    }
    return [f"{what} {cards}" for what, cards in seen.items() if cards]


def _kept(hand: Hand, category: Category) -> str:
    """One line, however much is held, so that the toggles do not move under a thumb."""
    held = holdings(hand, category)
    if not held:
        return f"Kept {category}: none"
    more = f" +{len(held) - 1} more" if len(held) > 1 else ""
    return f"Kept {category}: {_best(held[0])}{more}"


def _best(holding: Holding) -> str:
    size, top = len(holding.cards), holding.cards[0]
    if holding.category is Category.POINT:
        return f"{size} in {top.suit.word}, {holding.merit[1]} pips"
    if holding.category is Category.SEQUENCE:
        return f"{size} to the {top.rank.word}"
    return str(holding.call)


def _declaration(scene: PiquetScene, declaration: Declaration) -> list[str]:
    """Elder's call with younger's answer, and then what came of it."""
    answer = declaration.answer_word(scene.options.preset.not_good)
    said = (
        f"{declaration.call}? {answer.capitalize()}" if declaration.call else "elder calls nothing"
    )
    said = f"**{declaration.category.title()}:** {said}".strip()
    return [said, _shown(scene, declaration)] if declaration.is_settled else [said]


def _shown(scene: PiquetScene, declaration: Declaration) -> str:
    elder, younger = scene.view.elder, 1 - scene.view.elder
    held = declaration.elder_shows + declaration.younger_shows
    cards = " · ".join(scene.faces.row(holding.cards) for holding in held)
    if declaration.answer is Answer.EQUAL:
        return f"No score {cards}"
    if held:
        winner = elder if declaration.elder_shows else younger
        return f"{who(scene, winner)} +{declaration.points} {cards}"
    if scene.view.is_blind:
        return f"{who(scene, younger)} {'will' if declaration.call else 'may'} show after the lead"
    return "No score"


def _declaring(scene: PiquetScene) -> list[str]:
    view = scene.view
    if scene.over or view.category is None:
        return []
    verb = "call" if view.turn == view.elder else "answer"
    if view.turn != scene.seat:
        return [f"**{scene.names[view.turn]} to {verb}** the {view.category}"]
    held = " · ".join(scene.faces.row(each.cards) for each in holdings(view.hand, view.category))
    return [f"**Your turn to {verb}** the {view.category}", f"You hold {held or 'none'}"]


def _bonus(scene: PiquetScene) -> list[str]:
    return [
        f"**{who(scene, score.seat)} +{score.points}**: {score.reason}"
        for score in scene.view.tally.scores
        if score.kind is Kind.BONUS
    ]


def _playing(scene: PiquetScene) -> list[str]:
    view = scene.view
    lines = [
        f"This deal: {both(scene, view.tally.points)}",
        f"Tricks: {both(scene, view.tricks_won)}",
        last_trick_line(scene, view.tricks[-1] if view.tricks else None),
    ]
    return lines if scene.over else [*lines, lead_line(scene, view.leader, view.lead)]
