"""/schnapsen, its table and its hands."""

from typing import TypeAlias

import discord
from discord import app_commands

from bot.draw.art import GAP
from bot.draw.screen import BLUE, GREEN, GREY, RED, Button, Row, Screen, in_rows
from bot.draw.text import count
from bot.draw.tricks import (
    both,
    card_buttons,
    in_order,
    large_trick,
    last_trick_line,
    lead_line,
    reckoning_lines,
    who,
)
from bot.host.cog import LEVEL, OPPONENT, PACE, RATED, GameCog, LevelChoice, PaceChoice, Request
from bot.host.scene import Scene
from games.cards import Hand
from games.game import Length
from games.rules.schnapsen import Options, Schnapsen, View
from games.rules.schnapsen.presets import (
    GOAL,
    MATCH_GOAL,
    Claim,
    Rules,
    couple,
    marriage_points,
    points_of,
)
from games.rules.schnapsen.table import Closing, Exchange, Marriage, strict_duty

SchnapsenScene: TypeAlias = Scene[Options, View]

CARD_VALUES = "Ace 11, ten 10, king 4, queen 3, jack 2"
NO_TRICK = (None, None)
ADVICE = {
    "play": "play {}",
    "marry": "marry, and lead {}",
    "exchange": "swap for the turn-up",
    "close": "close the stock",
    "claim": f"claim {GOAL}",
}


class SchnapsenCog(GameCog[Options, View]):
    game = Schnapsen
    has_hands = True

    @app_commands.command(description="Schnapsen and Sixty-six: tricks and marriages, first to 66")
    @app_commands.guild_only()
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: one deal. full: first to 7 game points",
        rules="soft: the relaxed game. sharp: stricter, with no looking back. sixty-six: 24 cards",
        claim="auto: points are shown and 66 wins at once. manual: count for yourself, and claim",
        level=LEVEL,
        rated=RATED,
        pace=PACE,
    )
    async def schnapsen(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        rules: Rules | None = None,
        claim: Claim | None = None,
        level: LevelChoice | None = None,
        rated: bool = True,
        pace: PaceChoice | None = None,
    ) -> None:
        house_rules = {"length": length, "rules": rules, "claim": claim}
        await self.open_table(interaction, Request(house_rules, opponent, level, pace, rated))

    def length(self, options: Options) -> str:
        if options.length == "short":
            return "One deal: about 3 minutes."
        return f"First to {MATCH_GOAL} game points: about 15 minutes."

    def table(self, scene: SchnapsenScene) -> Screen:
        return Screen(
            title=f"{_game_title(scene)} · {_deal_title(scene)}",
            content=_trick(scene),
            lines=_lines(scene),
            rows=[[scene.my_hand, scene.more]],
            footer=CARD_VALUES,
        )

    def hand(self, scene: SchnapsenScene) -> Screen:
        assert scene.seat is not None
        return Screen(
            title=f"{_game_title(scene)} vs {scene.names[1 - scene.seat]}",
            content=_trick(scene),
            lines=_lines(scene),
            rows=[*_marriage_rows(scene), *_card_rows(scene), _stock_row(scene)],
            footer=CARD_VALUES,
        )

    def advice(self, move: str) -> str:
        verb, _, card = move.partition(" ")
        return ADVICE[verb].format(card)

    def is_at_rest(self, view: View) -> bool:
        return view.lead is None


def _game_title(scene: SchnapsenScene) -> str:
    return "Sixty-six" if scene.options.rules == "sixty-six" else "Schnapsen"


def _deal_title(scene: SchnapsenScene) -> str:
    view = scene.view
    return (
        "one deal" if scene.options.length == "short" else f"deal {view.sheet.deals + view.in_play}"
    )


def _trick(scene: SchnapsenScene) -> str:
    return large_trick(scene, scene.view.lead, scene.view.last_trick)


def _lines(scene: SchnapsenScene) -> list[str]:
    """What lasts comes first, so that whose move it is sits just above the buttons."""
    view, first = scene.view, scene.seat or 0
    if not view.in_play:
        return [*_last_deal(scene), *_match_score(scene)]
    standing = [_stock_line(scene), _seat_line(scene, first), _seat_line(scene, 1 - first)]
    if view.sheet.last and not view.tricks:
        # The last deal's score takes the room of the tricks that this one does not have yet.
        lines = [*_last_deal(scene), *_match_score(scene), f"**Deal {view.sheet.deals + 1}**"]
        lines += standing
    else:
        lines = [*_match_score(scene), *standing, *_earlier_tricks(scene)]
        lines.append(last_trick_line(scene, view.last_trick))
    return lines if scene.over else [*lines, *_claim_note(scene), *_prompt(scene)]


def _prompt(scene: SchnapsenScene) -> list[str]:
    view = scene.view
    if _is_asked_to_close(scene):
        penalty = 2 if any(trick.winner != view.leader for trick in view.tricks) else 3
        return [
            "**Close the stock?** Nobody draws again.",
            f"Miss {GOAL}, and {scene.names[1 - view.leader]} scores {penalty}.",
        ]
    news = [line for line in (_announcement(scene), _rule_for_reply(scene)) if line]
    return [*(news or [_quiet_news(scene)]), lead_line(scene, view.leader, view.lead)]


def _claim_note(scene: SchnapsenScene) -> list[str]:
    if scene.seat is None or scene.options.claim == "auto":
        return []
    if scene.view.is_strict and not scene.options.preset.marriage_when_strict:
        return ["A claim counts no marriage now."]
    return ["A claim counts a marriage in hand."]


def _last_deal(scene: SchnapsenScene) -> list[str]:
    view = scene.view
    assert view.sheet.last
    heading = f"Deal {view.sheet.deals}: {both(scene, view.last_points)}"
    return reckoning_lines(scene, view.sheet.last, heading)


def _match_score(scene: SchnapsenScene) -> list[str]:
    if scene.options.length == "short":
        return []
    return [f"Game to {MATCH_GOAL}: {both(scene, scene.view.sheet.totals)}"]


def _stock_line(scene: SchnapsenScene) -> str:
    view = scene.view
    trumps = f"Trumps **{view.turn_up.suit.word}**"
    if not view.stock:
        return f"{trumps} · stock gone"
    closed = " closed" if view.closing else ""
    return f"{trumps} {scene.faces(view.turn_up)} · stock {view.stock}{closed}"


def _seat_line(scene: SchnapsenScene, seat: int) -> str:
    view = scene.view
    if scene.options.claim == "auto" or scene.over:
        parts = [f"{who(scene, seat)} **{view.points[seat]}**/{GOAL}"]
    else:
        tricks = sum(trick.winner == seat for trick in view.tricks)
        parts = [who(scene, seat), count(tricks, "trick")]
    if scene.seat is None:
        parts.append(count(view.hand_sizes[seat], "card"))
    for announcement in (made for made in view.announcements if made.seat == seat):
        match announcement:
            case Marriage(suit=suit):
                parts.append(scene.faces.row(couple(suit)))
            case Exchange(taken=taken):
                parts.append(f"took {scene.faces(taken)}")
            case Closing():
                parts.append("closed")
    return " · ".join(parts)


def _earlier_tricks(scene: SchnapsenScene) -> list[str]:
    seat, tricks = scene.seat, scene.view.tricks
    if seat is None or not scene.options.preset.may_look_back:
        return []
    mine = [card for trick in tricks if trick.winner == seat for card in trick.cards]
    theirs = next((trick.cards for trick in tricks if trick.winner != seat), None)
    return [
        f"Your tricks {scene.faces.row(mine or NO_TRICK)}",
        f"Their first trick {scene.faces.row(theirs or NO_TRICK)}",
    ]


def _announcement(scene: SchnapsenScene) -> str:
    """The latest one, until its trick is done."""
    view, faces = scene.view, scene.faces
    match [made for made in view.announcements if made.after_tricks == len(view.tricks)]:
        case [*_, Marriage(seat=seat, suit=suit, points=points)]:
            return f"{who(scene, seat)} married {faces.row(couple(suit))} for {points}."
        case [*_, Exchange(seat=seat, given=given, taken=taken)]:
            return f"{who(scene, seat)} swapped {faces(given)} for {faces(taken)}"
        case [*_, Closing(seat=seat)]:
            return f"{who(scene, seat)} closed the stock."
    return ""


def _rule_for_reply(scene: SchnapsenScene) -> str:
    view = scene.view
    if not scene.legal or not view.is_strict:
        return ""
    return strict_duty(view.hand, view.lead, view.turn_up.suit).rule


def _quiet_news(scene: SchnapsenScene) -> str:
    view = scene.view
    if not view.tricks:
        return "The cards are dealt."
    if not view.closing and len(view.hand) == scene.options.preset.hand_size:
        return f"You drew {scene.faces(view.hand[-1])}"
    return "Follow suit, and win if you can." if view.is_strict else "Any card may be played."


def _held(scene: SchnapsenScene) -> Hand:
    return in_order(scene.view.hand, points_of, scene.view.turn_up.suit)


def _marriage_rows(scene: SchnapsenScene) -> list[Row]:
    """The row stays when there is no marriage, so that the cards below it never move."""
    trumps = scene.view.turn_up.suit
    buttons = [
        scene.faces.button(scene.move(move), card, f"Marry +{points}", GREEN)
        for card in _held(scene)
        for move, points in [(f"marry {card.code}", marriage_points(card.suit, trumps))]
        if move in scene.legal
    ]
    return in_rows(buttons or [Button(scene.move("marry"), "Marry", enabled=False)], 4)


def _card_rows(scene: SchnapsenScene) -> list[Row]:
    size, gap = scene.options.preset.hand_size, scene.faces.emoji.get(GAP)
    cards = card_buttons(scene, _held(scene))
    gaps = [
        Button(scene.move(f"gap {place}"), "" if gap else "·", emoji=gap, enabled=False)
        for place in range(len(cards), size)
    ]
    return in_rows([*cards, *gaps], size if size <= 5 else size // 2)


def _stock_row(scene: SchnapsenScene) -> list[Button]:
    if _is_asked_to_close(scene):
        # The way back takes the place of the button that asked, so a double tap closes nothing.
        return [
            Button(scene.move("close"), "Close it now", RED),
            Button(scene.pick("close"), "Keep it open"),
        ]
    legal, lowest = scene.legal, scene.options.preset.lowest_trump(scene.view.turn_up.suit)
    swap = "exchange" in legal
    buttons = [
        Button(
            scene.move("exchange"), f"Swap {lowest.rank.word}", BLUE if swap else GREY, enabled=swap
        ),
        Button(scene.pick("close"), "Close…", enabled="close" in legal),
    ]
    if scene.options.claim == "manual":
        buttons.append(Button(scene.move("claim"), f"Claim {GOAL}", enabled="claim" in legal))
    return buttons


def _is_asked_to_close(scene: SchnapsenScene) -> bool:
    return "close" in scene.picks and "close" in scene.legal
