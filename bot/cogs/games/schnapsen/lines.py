"""What Schnapsen's screens say."""

from typing import TypeAlias

from bot.draw.text import bold, dotted
from bot.draw.tricks import (
    both,
    last_trick_line,
    lead_line,
    reckoning_lines,
    trick_log,
    versus,
)
from bot.host.scene import Scene
from games.cards import Rank
from games.rules.schnapsen.game import Schnapsen, View
from games.rules.schnapsen.presets import MATCH_GOAL, Options, couple
from games.rules.schnapsen.table import Announcement, Exchange, Marriage, strict_duty
from games.words import joined, say, say_n

SchnapsenScene: TypeAlias = Scene[Options, View]


def asked_about(scene: SchnapsenScene) -> str | None:
    """The move, "close" or "claim", that the viewer is being asked to confirm."""
    return next((move for move in scene.picks if move in scene.legal), None)


def title(scene: SchnapsenScene) -> str:
    game = say("Sixty-six") if scene.options.rules == "sixty-six" else Schnapsen.title
    is_numbered = scene.options.length == "full" and not scene.over
    number = scene.view.sheet.deals + scene.view.in_play
    return dotted(versus(scene, game), say("deal {n}", n=number) if is_numbered else "")


def _card_values(scene: SchnapsenScene) -> str:
    ranks = {
        "ace": Rank.ACE,
        "ten": Rank.TEN,
        "king": Rank.KING,
        "queen": Rank.QUEEN,
        "jack": Rank.JACK,
    }
    order = say(
        "A trump wins, or else the higher card of the suit led: "
        "{ace} 11, {ten} 10, {king} 4, {queen} 3, {jack} 2.",
        **ranks,
    )
    has_nines = scene.options.rules == "sixty-six"
    return joined(" ", [order, say("Nines are worth nothing.") if has_nines else ""])


def story(scene: SchnapsenScene) -> list[str]:
    """The whole position in text. Whose move it is comes last, just above the buttons."""
    if not scene.view.in_play:
        return [*_last_deal(scene), *_match_score(scene)]
    standing = [*_match_score(scene), _stock(scene), _points(scene)]
    if scene.over:
        return standing
    news = [_told(scene, each) for each in recent_announcements(scene)[-1:]]
    return [*standing, _latest(scene), *(_question(scene) or [*news, *_prompt(scene)])]


def caption(scene: SchnapsenScene) -> list[str]:
    """What the picture cannot say."""
    view, reckoning = scene.view, scene.view.sheet.last
    if reckoning and not view.in_play:
        why = [line.reason for line in reckoning.lines if line.seat is None]
        return [last_trick_line(scene, reckoning.last_trick), joined(" ", why), *_scored(scene)]
    if scene.over:
        return []
    return _question(scene) or [*(_news(scene) or [_latest(scene)]), *_prompt(scene)]


def recent_announcements(scene: SchnapsenScene) -> list[Announcement]:
    """Those that have come with the viewer's last card, or since."""
    view = scene.view
    has_led = view.lead is not None and view.leader == scene.seat
    last_played = len(view.tricks) - (not has_led)
    return [
        each
        for each in view.announcements
        if each.after_tricks >= last_played + (scene.seat not in (None, each.seat))
    ]


def earlier(scene: SchnapsenScene) -> list[str]:
    view = scene.view
    lines = [bold(say("This deal")), _stock(scene), _points(scene)]
    lines += [_told(scene, each) for each in view.announcements]
    lines += _tricks_to_see(scene) or [last_trick_line(scene, view.last_trick)]
    if view.in_play and view.sheet.last:
        lines += ["", *_last_deal(scene)]
    return [
        *lines,
        "",
        _card_values(scene),
        say(
            "**Marry:** on your lead, show a suit's {king} and {queen}: +20, or +40 in trumps.",
            king=Rank.KING,
            queen=Rank.QUEEN,
        ),
        say("**Swap:** on your lead, trade the lowest trump for the one that lies face up."),
        say("**Close:** stop the drawing, and promise to reach 66 with the cards in hand."),
    ]


def _match_score(scene: SchnapsenScene) -> list[str]:
    if scene.options.length == "short":
        return []
    scores = both(scene, scene.view.sheet.totals)
    return [say("Game points: {scores} · {n} wins", scores=scores, n=MATCH_GOAL)]


def _scored(scene: SchnapsenScene) -> list[str]:
    assert scene.view.sheet.last
    return [
        scene.about(
            seat,
            "**You score {amount}.**",
            "**{name} scores {amount}.**",
            amount=game_points(str(points), points),
        )
        for seat, points in enumerate(scene.view.sheet.last.points)
        if points
    ]


def game_points(figure: str, number: int) -> str:
    return say_n("{figure} game point", "{figure} game points", number, figure=figure)


def _stock(scene: SchnapsenScene) -> str:
    view = scene.view
    if not view.stock:
        return say("Trumps: **{suit}** · no stock left", suit=view.turn_up.suit)
    if view.closing:
        return say("Trumps: **{suit}** · stock closed", suit=view.turn_up.suit)
    return say("Trumps {card} · {n} in the stock", card=view.turn_up, n=view.stock)


def _points(scene: SchnapsenScene) -> str:
    view = scene.view
    if scene.options.claim == "auto" or scene.over:
        return say("Points: {scores} · 66 wins", scores=both(scene, view.points))
    tricks = (sum(trick.winner == seat for trick in view.tricks) for seat in (0, 1))
    return say("Tricks: {scores} · claim at 66", scores=both(scene, tricks))


def _latest(scene: SchnapsenScene) -> str:
    """What has just happened."""
    view = scene.view
    if view.last_trick is None:
        return say("Win tricks to score their cards.")
    won = last_trick_line(scene, view.last_trick)
    is_untouched = all(
        each.after_tricks < len(view.tricks) or each.seat != scene.seat
        for each in view.announcements
    )
    has_drawn = not view.closing and len(view.hand) == scene.options.preset.hand_size
    return dotted(
        won, say("you drew {card}", card=view.hand[-1]) if has_drawn and is_untouched else ""
    )


def _news(scene: SchnapsenScene) -> list[str]:
    """The last announcement, if no trick has been finished since."""
    latest = scene.view.announcements[-1:]
    return [_told(scene, each) for each in latest if each.after_tricks == len(scene.view.tricks)]


def _prompt(scene: SchnapsenScene) -> list[str]:
    return [lead_line(scene, scene.view.leader, scene.view.lead), *_rule(scene)]


def _rule(scene: SchnapsenScene) -> list[str]:
    view = scene.view
    if not scene.legal:
        return []
    if view.lead is None:
        may_marry = any(move.startswith("marry") for move in scene.legal)
        return (
            [
                say(
                    "Or **Marry**: score your {king} and {queen}, and lead one.",
                    king=Rank.KING,
                    queen=Rank.QUEEN,
                )
            ]
            if may_marry
            else []
        )
    if not view.is_strict:
        return [say("You may play any card.")]
    suit, allowed = view.lead.suit, strict_duty(view.hand, view.lead, view.turn_up.suit)
    return [allowed.rule or say("No {suit} or trumps: play any card.", suit=suit)]


def _question(scene: SchnapsenScene) -> list[str]:
    view, move = scene.view, asked_about(scene)
    if move is None:
        return []
    rival = scene.names[1 - view.leader]
    penalty = 2 if any(trick.winner != view.leader for trick in view.tricks) else 3
    if move == "close":
        return [
            say("**Close the stock?** Nobody draws again."),
            say("Miss 66, and {name} gets {n} game points.", name=rival, n=penalty),
        ]
    if view.closing and view.closing.seat == view.leader:
        penalty = 2 if view.closing.other_has_trick else 3
    counts_marriage = not view.is_strict or scene.options.preset.marriage_when_strict
    return [
        say("**Claim 66?** A marriage in hand counts.")
        if counts_marriage
        else say("**Claim 66?** No marriage counts now."),
        say("If wrong, {name} gets {n} game points.", name=rival, n=penalty),
    ]


def _told(scene: SchnapsenScene, what: Announcement) -> str:
    if isinstance(what, Marriage):
        return scene.about(
            what.seat,
            "You married {cards} for {n} points",
            "{name} married {cards} for {n} points",
            cards=couple(what.suit),
            n=what.points,
        )
    if isinstance(what, Exchange):
        return scene.about(
            what.seat,
            "You swapped {given} for {taken}",
            "{name} swapped {given} for {taken}",
            given=what.given,
            taken=what.taken,
        )
    return scene.about(what.seat, "You closed the stock.", "{name} closed the stock.")


def _tricks_to_see(scene: SchnapsenScene) -> list[str]:
    seat, tricks = scene.seat, scene.view.tricks
    if not scene.view.in_play or scene.over:
        return trick_log(scene, tricks)
    if seat is None or not scene.options.preset.may_look_back:
        return []
    mine = tuple(card for trick in tricks if trick.winner == seat for card in trick.cards)
    theirs = next((trick.cards for trick in tricks if trick.winner != seat), ())
    lines = [
        say("Your tricks: {cards}", cards=mine) if mine else "",
        say("{name}'s first trick: {cards}", name=scene.names[1 - seat], cards=theirs)
        if theirs
        else "",
    ]
    return list(filter(None, lines))


def _last_deal(scene: SchnapsenScene) -> list[str]:
    view = scene.view
    assert view.sheet.last
    heading = say(
        "Points in deal {n}: {scores}", n=view.sheet.deals, scores=both(scene, view.last_points)
    )
    return reckoning_lines(scene, view.sheet.last, heading)
