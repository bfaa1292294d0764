"""/tarok, its table and its hands."""

from typing import Literal, TypeAlias

import discord
from discord import app_commands

from bot.draw.screen import BLUE, GREEN, GREY, Button, Menu, Row, Screen, in_rows
from bot.draw.text import count
from bot.draw.tricks import (
    both,
    in_order,
    large_trick,
    last_trick_line,
    lead_line,
    reckoning_lines,
    who,
)
from bot.host.cog import LEVEL, OPPONENT, PACE, RATED, GameCog, LevelChoice, PaceChoice, Request
from bot.host.scene import Scene
from games.cards import TRUMPS, Hand, Suit, of_suit, without
from games.game import Length
from games.rules.tarok import Options, Tarok, View
from games.rules.tarok.game import PASS, TAKE
from games.rules.tarok.pack import BLACK, HALF, RED, TRICKS, strength
from games.rules.tarok.scoring import DECLARED, DEFEATED, UNDECLARED

TarokScene: TypeAlias = Scene[Options, View]

MINUTES_A_DEAL = 8
# Of Discord's five rows, one is left for the host.
CARD_ROWS, ROW_WIDTH = 4, 5
MENUS = {"trump": TRUMPS, "spade or club": BLACK, "heart or diamond": RED}
RAISED_FIGURES = "⁰¹²³⁴⁵"


class TarokCog(GameCog[Options, View]):
    game = Tarok
    has_hands = True

    @app_commands.command(description="Tarok for two: 22 trumps, and piles that open as you play")
    @app_commands.guild_only()
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: one deal. full: as many as `deals` says",
        rules="piles: score your margin. strohmandeln: bigger hands, a bid and bonuses",
        deals="Deals in a full match",
        level=LEVEL,
        pace=PACE,
        rated=RATED,
    )
    async def tarok(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        rules: Literal["piles", "strohmandeln"] | None = None,
        deals: Literal[1, 2, 4, 6] | None = None,
        level: LevelChoice | None = None,
        pace: PaceChoice | None = None,
        rated: bool = True,
    ) -> None:
        house_rules = {"rules": rules, "deals": 1 if length == "short" else deals}
        await self.open_table(interaction, Request(house_rules, opponent, level, pace, rated))

    def length(self, options: Options) -> str:
        minutes = MINUTES_A_DEAL * options.deals
        return f"Higher score after {count(options.deals, 'deal')}: about {minutes} minutes."

    def table(self, scene: TarokScene) -> Screen:
        return _screen(scene, "Tarok", [[scene.my_hand, scene.more]])

    def hand(self, scene: TarokScene) -> Screen:
        rival = scene.names[1 - (scene.seat or 0)]
        return _screen(scene, f"Tarok vs {rival}", _controls(scene))

    def advice(self, move: str) -> str:
        return "take the game" if move == TAKE else move

    def is_at_rest(self, view: View) -> bool:
        return view.lead is None


def _screen(scene: TarokScene, title: str, rows: list[Row]) -> Screen:
    view, first = scene.view, scene.seat or 0
    content = large_trick(scene, view.lead, view.last_trick)
    if len(view.tricks) == TRICKS:
        points = f"Points {both(scene, (side.points for side in view.sides))}"
        return Screen(title, [*_reckoning(scene), points, _score_line(scene)], rows, content)
    order = (0, 1) if scene.seat is None else (1 - first, first)
    lines = [
        *([*_reckoning(scene), ""] if view.sheet.last and not view.tricks else []),
        _score_line(scene),
        f"Points {both(scene, (f'**{side.points}**' for side in view.sides))}",
        *_bid_lines(scene),
        *(line for seat in order for line in _side_lines(scene, seat)),
        *_own_lines(scene),
        last_trick_line(scene, view.last_trick),
        *([] if scene.over else _turn_lines(scene)),
    ]
    stage = "bidding" if view.is_bidding else f"trick {len(view.tricks) + 1}/{TRICKS}"
    footer = f"{HALF + 1} points win · K, Fool, 21, 1: 5 · Q 4 · N 3 · J 2"
    return Screen(f"{title} · {stage}", lines, rows, content, footer)


def _reckoning(scene: TarokScene) -> list[str]:
    sheet = scene.view.sheet
    return reckoning_lines(scene, sheet.last, f"End of deal {sheet.deals}") if sheet.last else []


def _score_line(scene: TarokScene) -> str:
    view = scene.view
    score = both(scene, view.sheet.totals)
    if len(view.tricks) == TRICKS:
        return f"Score {score}"
    return f"Deal {view.sheet.deals + 1}/{scene.options.deals} · score {score}"


def _bid_lines(scene: TarokScene) -> list[str]:
    view = scene.view
    if not scene.options.is_strohmandeln:
        return []
    if view.declarer is not None:
        return [f"{who(scene, view.declarer)} took the game"]
    if not view.is_bidding:
        return ["Both passed"]
    return ["No bid yet" if view.turn == view.leader else f"{who(scene, view.leader)} passed"]


def _side_lines(scene: TarokScene, seat: int) -> list[str]:
    side, faces = scene.view.sides[seat], scene.faces
    piles = " ".join(
        (faces.back if pile.down and not pile.up else faces(pile.up)) + RAISED_FIGURES[pile.down]
        for pile in side.piles
    )
    return [
        f"**{who(scene, seat)}** · {side.held} in hand",
        f"Piles {piles}",
        f"Took up {faces.row(side.shown or (None,))}",
    ]


def _own_lines(scene: TarokScene) -> list[str]:
    if scene.seat is None:
        return []
    hand = in_order(scene.view.hand, strength)
    trumps = of_suit(hand, Suit.TRUMPS)
    groups = {"Trumps": trumps, "Suits": without(hand, *trumps)}
    return [f"{word} {scene.faces.row(cards or (None,))}" for word, cards in groups.items()]


def _turn_lines(scene: TarokScene) -> list[str]:
    view = scene.view
    if not view.is_bidding:
        return [lead_line(scene, view.leader, view.lead)]
    if not scene.legal:
        return [f"**{scene.names[view.turn]} to take or pass**"]
    return [
        "**Take the game, or pass?**",
        f"Take: you score {DECLARED} with {HALF + 1} points, or else give away {DEFEATED}.",
        f"If both pass, the winner scores {UNDECLARED}.",
    ]


def _controls(scene: TarokScene) -> list[Row]:
    """A button for each legal card. While they do not fit, one more group goes into a menu."""
    view = scene.view
    if not scene.legal:
        return []
    if view.is_bidding:
        return [[Button(scene.move(TAKE), "Take", GREEN), Button(scene.move(PASS), "Pass")]]
    playable = in_order(view.hand + view.sides[view.turn].face_up, strength)
    cards = tuple(card for card in playable if f"play {card.code}" in scene.legal)
    menus: list[Row] = []
    for kind, group in MENUS.items():
        listed = tuple(card for card in cards if card in group)
        if listed and len(cards) > (CARD_ROWS - len(menus)) * ROW_WIDTH:
            menus.append(_menu(scene, kind, listed))
            cards = without(cards, *listed)
    return [*menus, *in_rows(_buttons(scene, cards), ROW_WIDTH)]


def _buttons(scene: TarokScene, cards: Hand) -> list[Button]:
    on_piles = scene.view.sides[scene.view.turn].face_up
    # A word makes a full row wrap on a phone, so there the colour alone marks a pile card.
    word = "pile" if len(cards) < ROW_WIDTH else ""
    return [
        scene.faces.button(scene.move(f"play {card.code}"), card, label, style)
        for card in cards
        for label, style in [(word, BLUE) if card in on_piles else ("", GREY)]
    ]


def _menu(scene: TarokScene, kind: str, cards: Hand) -> Menu:
    on_piles = scene.view.sides[scene.view.turn].face_up
    choices = [
        scene.faces.choice(f"play {card.code}", card, "From a pile" if card in on_piles else None)
        for card in cards
    ]
    verb = "Play" if scene.view.lead else "Lead"
    return Menu(scene.move(kind.split()[0]), f"{verb} a {kind} ({len(cards)})", choices)
