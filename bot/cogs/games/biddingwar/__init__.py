"""/biddingwar."""

from bot.cogs.games.biddingwar import lines
from bot.cogs.games.biddingwar.cards import BiddingScene, at_stake
from bot.cogs.games.biddingwar.controls import hand_rows
from bot.cogs.games.biddingwar.details import details
from bot.cogs.games.biddingwar.picture import table_picture
from bot.draw.layout import TablePicture
from bot.draw.screen import Row, Screen
from bot.host.cog import GameCog
from games.rules.biddingwar import BiddingWar, Options, View
from games.words import say, say_n


class BiddingWarCog(GameCog[Options, View]):
    game = BiddingWar
    summary = "The Bidding War: guess the sum of two cards, and bluff"
    has_hands = True
    has_details = True

    def goal(self, options: Options) -> str:
        return (
            say("Win most cards, once through the pack.")
            if options.length == "short"
            else say("Win every card.")
        )

    def minutes(self, options: Options) -> int:
        return 4 if options.length == "short" else 50

    def table(self, scene: BiddingScene) -> Screen:
        return _screen(scene, [[scene.my_hand, scene.details, scene.more]])

    def hand(self, scene: BiddingScene) -> Screen:
        return _screen(scene, [] if scene.over else hand_rows(scene))

    def picture(self, scene: BiddingScene) -> TablePicture:
        return table_picture(scene)

    def caption(self, scene: BiddingScene) -> list[str]:
        return lines.caption(scene)

    def details(self, scene: BiddingScene) -> Screen:
        return Screen(lines=details(scene))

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


def _screen(scene: BiddingScene, rows: list[Row]) -> Screen:
    return Screen(lines.title(scene), lines.story(scene), rows, _large_cards(scene))


def _large_cards(scene: BiddingScene) -> str:
    """The cards whose sum is in question, the viewer's on the left."""
    faces, near, last = scene.faces, scene.near_seat, scene.view.last
    if scene.over and last:
        return faces.large(faces.row(last.deciding))
    cards = at_stake(scene, near) + at_stake(scene, 1 - near)
    return faces.large(*(faces(card) if card else faces.back for card in cards))
