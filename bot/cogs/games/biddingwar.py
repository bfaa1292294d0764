"""/biddingwar, its table and its hands."""

from dataclasses import replace
from typing import Literal, TypeAlias

import discord
from discord import app_commands

from bot.draw.screen import BLUE, GREY, RED, Button, Choice, Menu, Row, Screen, in_rows
from bot.draw.tricks import both, who
from bot.host.cog import LEVEL, OPPONENT, PACE, RATED, GameCog, LevelChoice, PaceChoice, Request
from bot.host.scene import Scene
from games.game import Length
from games.rules.biddingwar import GUESSES, BiddingWar, Options, Verdict, View, worth

BiddingScene: TypeAlias = Scene[Options, View]

LIKELY_BIDS = 10
MENU_SIZE = 25


class BiddingWarCog(GameCog[Options, View]):
    game = BiddingWar
    has_hands = True

    @app_commands.command(description="The Bidding War: guess the sum of two cards, and bluff")
    @app_commands.guild_only()
    @app_commands.describe(
        opponent=OPPONENT,
        length="short: once through the pack. full: until one player has every card",
        rules="house: one card each in a war, and a bonus. classic: two cards each",
        level=LEVEL,
        pace=PACE,
        rated=RATED,
        peek="False to guess without seeing your own card",
    )
    async def biddingwar(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Length | None = None,
        rules: Literal["house", "classic"] | None = None,
        level: LevelChoice | None = None,
        pace: PaceChoice | None = None,
        rated: bool = True,
        peek: bool | None = None,
    ) -> None:
        house_rules = {"length": length, "rules": rules, "peek": peek}
        await self.open_table(interaction, Request(house_rules, opponent, level, pace, rated))

    def length(self, options: Options) -> str:
        if options.length == "short":
            return "Most cards won, once through the pack: about 4 minutes."
        return "Win every card: about 50 minutes, and often hours."

    def table(self, scene: BiddingScene) -> Screen:
        view = scene.view
        left = f" · {view.counts[0]} left" if scene.options.length == "short" else ""
        stage = "war" if view.battle.war_cards else f"battle {view.battles + 1}"
        return Screen(
            title="Bidding War" if scene.over else f"Bidding War · {stage}",
            content=_large_cards(scene),
            lines=[
                both(scene, view.scores) + left,
                *_verdict_lines(scene, view.last),
                *([] if scene.over else _battle_lines(scene)),
            ],
            rows=[[scene.my_hand, scene.more]],
            footer="Ace 1, court cards 10",
        )

    def hand(self, scene: BiddingScene) -> Screen:
        screen = self.table(scene)
        if scene.over:
            return screen
        sums = _possible_sums(scene)
        rows = _bids(scene, sums) if scene.view.battle.war_cards else _guesses(scene, sums)
        return replace(
            screen, lines=[*screen.lines, f"The sum is {sums[0]}–{sums[-1]}."], rows=rows
        )

    def is_at_rest(self, view: View) -> bool:
        return not view.battle.guesses


def _large_cards(scene: BiddingScene) -> str:
    """The cards whose sum is in question, the viewer's on the left."""
    view, faces, first = scene.view, scene.faces, scene.seat or 0
    if scene.over and view.last:
        return faces.large(faces.row(view.last.war_cards or view.last.battle_cards))
    drawn = [view.on_table[seat][1:] or view.on_table[seat] for seat in (first, 1 - first)]
    return faces.large(*(faces(card) if card else faces.back for cards in drawn for card in cards))


def _verdict_lines(scene: BiddingScene, last: Verdict | None) -> list[str]:
    if last is None:
        return [f"Last {scene.faces.row((None, None))}", "No battle yet."]
    deciding = last.war_cards or last.battle_cards
    guesses = " and ".join(map(str, last.battle.guesses))
    said = f"bid {last.battle.bids[-1]}" if last.war_cards else f"guessed {guesses}"
    result = "Each kept a card."
    if last.winner is not None:
        bonus = f", with {scene.faces.row(last.bonus)}" if last.bonus else ""
        result = f"{who(scene, last.winner)} won {len(last.spoils(last.winner))}{bonus}"
    return [f"Last {scene.faces.row(deciding)} = {worth(deciding)}, {said}", result]


def _battle_lines(scene: BiddingScene) -> list[str]:
    battle = scene.view.battle
    mover, other = who(scene, battle.turn), who(scene, 1 - battle.turn)
    if not battle.war_cards:
        said = f"{other} guessed {battle.guesses[0]}." if battle.guesses else "A new battle."
        return [said, f"**{mover} to guess**"]
    if battle.bids:
        return [f"{other} bid at least {battle.bids[-1]}.", f"**{mover} to raise or call**"]
    tied = scene.faces.row(cards[0] for cards in scene.view.on_table)
    guesses = " and ".join(map(str, battle.guesses))
    return [f"{tied} lay between {guesses}: war!", f"**{mover} to bid: at least…**"]


def _possible_sums(scene: BiddingScene) -> range:
    at_stake = [card for cards in scene.view.on_table for card in cards[1:] or cards]
    known, unknown = worth(filter(None, at_stake)), at_stake.count(None)
    return range(known + unknown, known + 10 * unknown + 1)


def _number(scene: BiddingScene, verb: str, number: int, sums: range) -> Button:
    move = f"{verb} {number}"
    style = BLUE if number in sums else GREY
    return Button(scene.move(move), str(number), style, enabled=move in scene.legal)


def _guesses(scene: BiddingScene, sums: range) -> list[Row]:
    return in_rows([_number(scene, "guess", number, sums) for number in GUESSES])


def _bids(scene: BiddingScene, sums: range) -> list[Row]:
    bids = scene.view.battle.numbers()
    likely = [bid for bid in bids if bid >= sums[0]][:LIKELY_BIDS]
    rest = [bid for bid in bids if bid not in likely] if scene.legal else []
    lower = max(sum(bid < sums[0] for bid in rest), len(rest) - MENU_SIZE)
    menus = [
        Menu(
            scene.move(f"from {part[0]}"),
            f"Other bid: {part[0]}–{part[-1]}" if len(part) > 1 else f"Other bid: {part[0]}",
            [Choice(f"bid {bid}", str(bid)) for bid in part],
        )
        for part in (rest[:lower], rest[lower:])
        if part
    ]
    call = Button(scene.move("call"), "Call", RED, enabled="call" in scene.legal)
    return [*in_rows([_number(scene, "bid", bid, sums) for bid in likely]), *menus, [call]]
