"""What Tarok's table and hands say."""

from bot.cogs.games.tarok.cards import TarokScene, just_drawn, pile_tops, sorted_hand
from bot.cogs.games.tarok.counting import (
    count_lines,
    match_lines,
    playing_on_lines,
    points_line,
    scored_line,
    trick_line,
    viewer_first,
    worth_lines,
)
from bot.draw.faces import Faces
from bot.draw.text import dotted
from bot.draw.tricks import last_trick_line, lead_line, versus, who
from games.cards import Suit, of_suit
from games.rules.tarok.game import PileView, Tarok
from games.rules.tarok.scoring import DECLARED, DEFEATED, UNDECLARED
from games.tricks import duty_to_follow
from games.words import joined, say

CAPTION_LINES, STORY_LINES = 3, 7
RAISED_FIGURES = "⁰¹²³⁴⁵"
ALL_PLAYED = say("That was the last of the 27 tricks.")
PROMISE = say("**Take** promises 36 of the 70 points.")
STAKES = say("Win {kept} game points, or give away {broken}.", kept=DECLARED, broken=DEFEATED)


def title(scene: TarokScene) -> str:
    view, deals = scene.view, scene.options.deals
    stage = say("deal {n} of {deals}", n=view.sheet.deals + view.in_play, deals=deals)
    return dotted(versus(scene, Tarok.title), "" if deals == 1 or scene.over else stage)


def hand_line(scene: TarokScene) -> str:
    """Every card in the viewer's hand, since a large one has too few buttons to show them."""
    hand = scene.view.hand
    return say("You hold {cards}", cards=sorted_hand(hand)) if hand else ""


def story(scene: TarokScene) -> list[str]:
    """The position in text, but for `hand_line`. Whose move it is comes last."""
    view = scene.view
    if not view.in_play:
        ending = [last_trick_line(scene, view.last_trick), ALL_PLAYED, *count_lines(scene)]
        return [*ending, *score_lines(scene), *(match_lines(scene) or [scored_line(scene)])]
    if scene.over:
        return [*match_lines(scene), points_line(scene)]
    if view.is_bidding:
        passing = say("If both pass, the winner gets {n}.", n=UNDECLARED)
        terms = [PROMISE, STAKES, passing] if scene.legal else [PROMISE]
        return [*match_lines(scene), *bid_lines(scene), *terms, _bid_prompt(scene)]
    standing = [*match_lines(scene), points_line(scene), *_piles(scene)]
    prompt, news = _prompt(scene), [_latest(scene), *_draws(scene), *playing_on_lines(scene)]
    return [*standing, *news[: STORY_LINES - len(standing) - len(prompt)], *prompt]


def caption(scene: TarokScene) -> list[str]:
    """What the picture cannot say."""
    view = scene.view
    if not view.in_play:
        return [last_trick_line(scene, view.last_trick), ALL_PLAYED, scored_line(scene)]
    if scene.over:
        return []
    if view.is_bidding:
        told = [PROMISE, STAKES] if scene.legal else [*bid_lines(scene), PROMISE]
        return [*told, _bid_prompt(scene)]
    prompt, notices = _prompt(scene), [*_draws(scene), *playing_on_lines(scene)]
    if notices and _is_following(scene):
        # The dimmed cards show this rule too, so it is the line to give up.
        prompt = prompt[:1]
    news = [_latest(scene), *notices, *worth_lines(view)]
    return [*news[: CAPTION_LINES - len(prompt)], *prompt]


def score_lines(scene: TarokScene) -> list[str]:
    """Each reason for which the latest deal to end scored."""
    assert scene.view.sheet.last
    return scene.view.sheet.last.told(who(scene, seat) for seat in (0, 1))


def bid_lines(scene: TarokScene) -> list[str]:
    """Where the bidding stands, in one line. There is none before the first bid."""
    view = scene.view
    if view.declarer is not None:
        return [
            scene.about(
                view.declarer, "You have promised 36 points.", "{name} has promised 36 points."
            )
        ]
    if view.is_bidding and view.bids:
        return [scene.about(view.leader, "You passed.", "{name} passed.")]
    return [say("Both passed. 36 points win the deal.")] if view.bids else []


def _bid_prompt(scene: TarokScene) -> str:
    return scene.about(
        scene.view.turn, "▶ **Take the game, or pass?**", "**{name} to take or pass**"
    )


def _latest(scene: TarokScene) -> str:
    """What has just happened, or else the aim."""
    if scene.view.tricks:
        return trick_line(scene)
    return next(iter(bid_lines(scene)), say("Gold cards are trumps. 36 points win."))


def _draws(scene: TarokScene) -> list[str]:
    return [
        scene.about(
            seat, "You drew {cards} from a pile", "{name} drew {cards} from a pile", cards=cards
        )
        for seat in viewer_first(scene)
        if (cards := just_drawn(scene, seat))
    ]


def _piles(scene: TarokScene) -> list[str]:
    """The viewer's come last, as they lie nearer."""
    return [
        scene.about(seat, "Your piles: {piles}", "{name}'s piles: {piles}", piles=joined(" ", row))
        for seat in ((1, 0) if scene.seat == 0 else (0, 1))
        if (row := [_pile(scene.faces, p) for p in scene.view.sides[seat].piles if p.up or p.down])
    ]


def _pile(faces: Faces, pile: PileView) -> str:
    return joined(
        "", [faces(pile.up) if pile.up else faces.back, RAISED_FIGURES[pile.down] * bool(pile.down)]
    )


def _prompt(scene: TarokScene) -> list[str]:
    view = scene.view
    return list(filter(None, [lead_line(scene, view.leader, view.lead), _rule(scene)]))


def _is_following(scene: TarokScene) -> bool:
    """Whether the viewer holds a card of the suit that has been led."""
    lead = scene.view.lead
    return lead is not None and bool(of_suit(scene.view.hand + pile_tops(scene), lead.suit))


def _rule(scene: TarokScene) -> str:
    """What the viewer may reply with. For their first lead, what a blue button is."""
    view, tops = scene.view, pile_tops(scene)
    if not scene.legal:
        return ""
    if view.lead is None:
        is_first = all(trick.leader != scene.seat for trick in view.tricks)
        return say("Blue buttons are cards on your piles.") if is_first and tops else ""
    suit, allowed = view.lead.suit, duty_to_follow(view.hand + tops, view.lead, Suit.TRUMPS)
    if not allowed.rule:
        return say("You can't follow, so play any card.")
    if suit is Suit.TRUMPS:
        return say("You must play a trump (gold) too.")
    if allowed.cards[0].suit is suit:
        return allowed.rule
    return say("No {suit}, so play a trump (gold).", suit=suit)
