"""/tarok, its table and its hands."""

from typing import Literal, TypeAlias

import discord
from discord import app_commands

from bot.draw.faces import Faces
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
from games.rules.tarok.game import PASS, TAKE, PileView
from games.rules.tarok.pack import BLACK, HALF, PACK, RED, TRICKS, strength
from games.rules.tarok.scoring import DECLARED, DEFEATED, UNDECLARED

TarokScene: TypeAlias = Scene[Options, View]

MINUTES_A_DEAL = 8
# Of Discord's five rows, one is left for the host.
CARD_ROWS, ROW_WIDTH = 4, 5
MENUS = {"trump": TRUMPS, "spade or club": BLACK, "heart or diamond": RED}
RAISED_FIGURES = "⁰¹²³⁴⁵"
VALUES = "K, Fool, 21, 1 count 5; Q 4; N 3; J 2"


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
        return _screen(scene, "Tarok", [[scene.my_hand, scene.more]], VALUES)

    def hand(self, scene: TarokScene) -> Screen:
        rival = scene.names[1 - (scene.seat or 0)]
        title = " · ".join(filter(None, (f"Tarok vs {rival}", _task(scene))))
        return _screen(scene, title, _controls(scene), f"{VALUES} · Blue buttons play from a pile")

    def advice(self, move: str) -> str:
        return "take the game" if move == TAKE else move

    def is_at_rest(self, view: View) -> bool:
        return view.lead is None


def _screen(scene: TarokScene, title: str, rows: list[Row], footer: str) -> Screen:
    view = scene.view
    content = large_trick(scene, view.lead, view.last_trick)
    score = f"Score {both(scene, view.sheet.totals)}"
    if len(view.tricks) == TRICKS:
        points = f"Points {both(scene, (side.points for side in view.sides))}"
        return Screen(title, [*_reckoning(scene), points, score], rows, content)
    stage = "bidding" if view.is_bidding else f"trick {len(view.tricks) + 1}/{TRICKS}"
    lines = [
        *([] if view.tricks else _reckoning(scene)),
        f"**Deal {view.sheet.deals + 1}/{scene.options.deals}** · {stage} · {HALF + 1} points win",
        *([score] if scene.options.deals > 1 else []),
        *_bid_lines(scene),
        *(line for seat in ((1, 0) if scene.seat == 0 else (0, 1)) for line in _side(scene, seat)),
        *_own_lines(scene),
        *([] if view.is_bidding else [last_trick_line(scene, view.last_trick)]),
        *([] if scene.over else _turn_lines(scene)),
    ]
    return Screen(title, lines, rows, content, footer)


def _task(scene: TarokScene) -> str:
    """What the viewer is to do, for the title of a hand."""
    view = scene.view
    if not scene.legal:
        return ""
    if view.lead is None:
        return "your bid" if view.is_bidding else "your lead"
    suits = {card.suit for card in _legal_cards(scene)}
    if suits == {view.lead.suit}:
        return f"follow {view.lead.suit.word}"
    return "play a trump" if suits == {Suit.TRUMPS} else "play any card"


def _reckoning(scene: TarokScene) -> list[str]:
    sheet = scene.view.sheet
    if sheet.last is None:
        return []
    return [*reckoning_lines(scene, sheet.last, f"End of deal {sheet.deals}"), ""]


def _bid_lines(scene: TarokScene) -> list[str]:
    view = scene.view
    if not scene.options.is_strohmandeln:
        return []
    if view.declarer is not None:
        return [f"{who(scene, view.declarer)} took the game"]
    if not view.is_bidding:
        return ["Both passed"]
    return ["No bid yet" if view.turn == view.leader else f"{who(scene, view.leader)} passed"]


def _side(scene: TarokScene, seat: int) -> list[str]:
    side, faces = scene.view.sides[seat], scene.faces
    if scene.view.is_bidding:
        return []
    return [
        f"**{who(scene, seat)} · {count(side.points, 'point')}** · {side.held} in hand",
        f"Piles {' '.join(_pile(faces, pile) for pile in side.piles)}",
        f"Took up {faces.row(side.shown or (None,))}",
    ]


def _pile(faces: Faces, pile: PileView) -> str:
    if not pile.down:
        return faces(pile.up)
    return (faces(pile.up) if pile.up else faces.back) + RAISED_FIGURES[pile.down]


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
        f"Take: win {DECLARED}, or give away {DEFEATED}",
        f"Both pass: the winner gets {UNDECLARED}",
    ]


def _legal_cards(scene: TarokScene) -> Hand:
    return in_order((card for card in PACK if f"play {card.code}" in scene.legal), strength)


def _controls(scene: TarokScene) -> list[Row]:
    """A button for each legal card. While they do not fit, one more group goes into a menu."""
    view = scene.view
    if not scene.legal:
        return []
    if view.is_bidding:
        return [[Button(scene.move(TAKE), "Take", GREEN), Button(scene.move(PASS), "Pass")]]
    cards = _legal_cards(scene)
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
