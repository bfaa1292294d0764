"""/biddingwar, its table and its hands."""

from dataclasses import replace
from typing import Any, Literal, TypeAlias

import discord
from discord import app_commands

from bot.draw.screen import BLUE, GREY, RED, Button, Choice, Menu, Row, Screen, in_rows
from bot.draw.text import dotted
from bot.draw.tricks import both, versus
from bot.host.cog import LEVEL, OPPONENT, PACE, RATED, GameCog, LevelChoice, PaceChoice, Request
from bot.host.scene import Scene
from games.game import Length
from games.rules.biddingwar import GUESSES, BiddingWar, Options, Verdict, View, worth
from games.words import joined, say, say_n

BiddingScene: TypeAlias = Scene[Options, View]

LIKELY_BIDS = 10
MENU_SIZE = 25


class BiddingWarCog(GameCog[Options, View]):
    game = BiddingWar
    has_hands = True

    @app_commands.command(description="The Bidding War: guess the sum of two cards, and bluff")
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

    def goal(self, options: Options) -> str:
        return (
            say("Win most cards, once through the pack.")
            if options.length == "short"
            else say("Win every card.")
        )

    def minutes(self, options: Options) -> int:
        return 4 if options.length == "short" else 50

    def house_rule(self, option: str, value: Any) -> str:
        match option, value:
            case "rules", "classic":
                return say("two cards each in a war")
            case "rules", _:
                return say("the house game")
            case "peek", _:
                return (
                    say("you see your own card")
                    if value
                    else say("you guess without seeing your card")
                )
        return super().house_rule(option, value)

    def table(self, scene: BiddingScene) -> Screen:
        view = scene.view
        stage = say("war") if view.battle.war_cards else say("battle {n}", n=view.battles + 1)
        return Screen(
            title=dotted(versus(scene, say("Bidding War")), "" if scene.over else stage),
            content=_large_cards(scene),
            lines=[_standing(scene), *_story(scene)],
            rows=[[scene.my_hand, scene.more]],
            footer=say("An ace counts 1, and a jack, queen or king 10."),
        )

    def hand(self, scene: BiddingScene) -> Screen:
        screen = self.table(scene)
        if scene.over:
            return replace(screen, rows=[])
        sums = _possible_sums(scene)
        rows = _bids(scene, sums) if scene.view.battle.war_cards else _guesses(scene, sums)
        possible = say("The sum is from {least} to {most}.", least=sums[0], most=sums[-1])
        battle = scene.view.battle
        if scene.legal and len(battle.guesses) == 1:
            possible = say(
                "Sum: {least} to {most}. Stay 2 away from {n}.",
                least=sums[0],
                most=sums[-1],
                n=battle.guesses[0],
            )
        return replace(screen, lines=[*screen.lines, possible], rows=rows)

    def advice(self, move: str) -> str:
        verb, _, number = move.partition(" ")
        return {
            "guess": say("guess {n}", n=number),
            "bid": say("bid {n}", n=number),
            "call": say("call"),
        }[verb]

    def amount(self, figure: str, number: int) -> str:
        return say_n("{figure} card", "{figure} cards", number, figure=figure)

    def is_at_rest(self, view: View) -> bool:
        return not view.battle.guesses


def _large_cards(scene: BiddingScene) -> str:
    """The cards whose sum is in question, the viewer's on the left."""
    view, faces, first = scene.view, scene.faces, scene.seat or 0
    if scene.over and view.last:
        return faces.large(faces.row(view.last.war_cards or view.last.battle_cards))
    drawn = [view.on_table[seat][1:] or view.on_table[seat] for seat in (first, 1 - first)]
    return faces.large(*(faces(card) if card else faces.back for cards in drawn for card in cards))


def _standing(scene: BiddingScene) -> str:
    view = scene.view
    counts = both(scene, view.scores)
    if scene.options.length == "full" or scene.over:
        return say("Cards: {counts}", counts=counts)
    return say("Won: {counts} · {n} left each", counts=counts, n=view.counts[0])


def _story(scene: BiddingScene) -> list[str]:
    view = scene.view
    if scene.over:
        return _verdict_lines(scene, view.last) if view.last else []
    if view.battle.war_cards:
        return _war_lines(scene)
    lines: list[str] = [say("Guess the sum of the two cards."), say("The closer guess wins them.")]
    if view.last:
        lines = _verdict_lines(scene, view.last)
    battle = view.battle
    if battle.guesses:
        lines.append(
            scene.about(
                battle.opener,
                "Now you have guessed {n}.",
                "Now {name} has guessed {n}.",
                n=battle.guesses[0],
            )
        )
    return [*lines, scene.about(battle.turn, "▶ **Your turn to guess**", "**{name} to guess**")]


def _verdict_lines(scene: BiddingScene, last: Verdict) -> list[str]:
    deciding, battle = last.war_cards or last.battle_cards, last.battle
    said: str = say("Last guesses: {guesses}", guesses=both(scene, map(battle.guess_of, (0, 1))))
    if last.war_cards:
        bidder = (battle.opener + len(battle.bids) - 1) % 2
        said = scene.about(
            bidder,
            "Your bid of {n} was called.",
            "{name}'s bid of {n} was called.",
            n=battle.bids[-1],
        )
    made = say("{cards} made {sum}.", cards=deciding, sum=worth(deciding))
    if last.winner is None:
        return [said, joined(" ", [made, say("Each kept a card.")])]
    won = scene.about_n(
        last.winner,
        ("You won {n} card.", "You won {n} cards."),
        ("{name} won {n} card.", "{name} won {n} cards."),
        len(last.spoils(last.winner)),
    )
    bonus: list[str] = []
    if last.bonus and last.war_cards:
        bonus = [say("That includes the war's bonus: {cards}", cards=last.bonus)]
    elif last.bonus:
        bonus = [say("Exact, so with a bonus: {cards}", cards=last.bonus)]
    return [said, joined(" ", [made, won]), *bonus]


def _war_lines(scene: BiddingScene) -> list[str]:
    battle = scene.view.battle
    tied = scene.faces.row(cards[0] for cards in scene.view.on_table)
    lines = [
        say("{cards}: equally close, so war!", cards=tied),
        say("Bid on the sum of the new cards."),
    ]
    if not battle.bids:
        return [
            *lines,
            scene.about(battle.turn, "▶ **Bid that it is at least…**", "**{name} to bid**"),
        ]
    return [
        *lines,
        scene.about(
            1 - battle.turn,
            "You bid that it is at least {n}.",
            "{name} bid that it is at least {n}.",
            n=battle.bids[-1],
        ),
        scene.about(
            battle.turn, "▶ **Bid higher, or Call if you doubt it**", "**{name} to raise or call**"
        ),
    ]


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
            say("Other bid: {bids}", bids=f"{part[0]}–{part[-1]}" if len(part) > 1 else part[0]),
            [Choice(f"bid {bid}", str(bid)) for bid in part],
        )
        for part in (rest[:lower], rest[lower:])
        if part
    ]
    call = Button(scene.move("call"), say("Call"), RED, enabled="call" in scene.legal)
    return [*in_rows([_number(scene, "bid", bid, sums) for bid in likely]), *menus, [call]]
