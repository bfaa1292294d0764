"""/eights."""

from bot.cogs.games.eights import lines
from bot.cogs.games.eights.controls import hand_rows, is_too_large_for_buttons
from bot.cogs.games.eights.picture import table_picture
from bot.cogs.games.eights.scene import EightsScene, held
from bot.draw.layout import TablePicture
from bot.draw.screen import Screen
from bot.host.cog import GameCog
from games.cards import SUITS, Suit
from games.rules.eights.game import Eights, View
from games.rules.eights.options import GOAL_FOR_EACH_SEAT, Options
from games.words import say, say_in


class EightsCog(GameCog[Options, View]):
    game = Eights
    familiarity = 4
    summary = "Crazy Eights, or Mau-Mau: match the suit or rank, and be first out. For two to six"
    seconds_a_move = 60
    usual_computers = 3
    has_hands = True
    has_details = True
    holds_deals = True

    def goal(self, options: Options) -> str:
        if options.length == "short":
            return say("One deal.")
        return say("First to {n} points for each player at the table.", n=GOAL_FOR_EACH_SEAT)

    def minutes(self, options: Options) -> int:
        return 3 if options.length == "short" else 15

    def primer(self, options: Options) -> list[str]:
        actions = say("A queen skips, an ace reverses, and a two makes the next player draw two.")
        return [actions] if options.has_actions else []

    def table(self, scene: EightsScene) -> Screen:
        rows = [[scene.my_hand, scene.details, scene.more]]
        return Screen(lines.title(scene), lines.story(scene), rows, _large_top_card(scene))

    def hand(self, scene: EightsScene) -> Screen:
        content = (
            say("Your hand: {cards}", cards=held(scene))
            if is_too_large_for_buttons(scene)
            else _large_top_card(scene)
        )
        return Screen(lines.title(scene), lines.story(scene), hand_rows(scene), content)

    def picture(self, scene: EightsScene) -> TablePicture:
        return table_picture(scene)

    def caption(self, scene: EightsScene) -> list[str]:
        return lines.caption(scene)

    def details(self, scene: EightsScene) -> Screen:
        return Screen(lines=lines.earlier(scene))

    def advice(self, move: str) -> str:
        if move == "draw":
            return say_in("a move in Crazy Eights", "draw")
        if move == "pass":
            return say_in("a move in Crazy Eights", "pass")
        card = move.removeprefix("play ")
        eight, _, suit = card.rpartition(" ")
        if suit in SUITS:
            return say("play {card} and name {suit}", card=eight, suit=Suit(suit))
        return say("play {card}", card=card)


def _large_top_card(scene: EightsScene) -> str:
    """With the suit that it names, since an eight's own suit would mislead."""
    faces, named = scene.faces, scene.view.named
    suit = faces.emoji.get(named.word) if named else None
    return faces.large(faces(scene.view.top), *filter(None, [suit]))
