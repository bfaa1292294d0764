"""The cog of a game of the whist family, but for what each game says and scores."""

from collections.abc import Sequence
from typing import TypeVar

from bot.draw.screen import Row, Screen
from bot.draw.text import dotted
from bot.draw.tricks import large_trick
from bot.host.cog import GameCog
from bot.host.scene import Scene
from bot.host.whist.lines import deal_number
from games.game import OptionsT
from games.whist import WhistView

WhistViewT = TypeVar("WhistViewT", bound=WhistView)
MINUTES_A_DEAL = 5


class WhistCog(GameCog[OptionsT, WhistViewT]):
    seconds_a_move = 90
    has_hands = True
    has_details = True
    holds_deals = True

    def reminder(self, options: OptionsT) -> str:
        """What a newcomer must not forget, in a few words for the title."""
        raise NotImplementedError

    def story(self, scene: Scene[OptionsT, WhistViewT]) -> Sequence[str]:
        """The whole position in text. Whose move it is comes last, just above the buttons."""
        raise NotImplementedError

    def hand_rows(self, scene: Scene[OptionsT, WhistViewT]) -> Sequence[Row]:
        raise NotImplementedError

    def table(self, scene: Scene[OptionsT, WhistViewT]) -> Screen:
        return self._screen(scene, [[scene.my_hand, scene.details, scene.more]])

    def hand(self, scene: Scene[OptionsT, WhistViewT]) -> Screen:
        return self._screen(scene, self.hand_rows(scene))

    def is_at_rest(self, view: WhistViewT) -> bool:
        return not view.laid

    def _screen(self, scene: Scene[OptionsT, WhistViewT], rows: Sequence[Row]) -> Screen:
        view = scene.view
        reminder = "" if scene.over else self.reminder(scene.options)
        title = dotted(self.game.title, deal_number(scene), reminder)
        trick = large_trick(scene, view.lead, view.last_trick, *view.laid[1:])
        return Screen(title, list(filter(None, self.story(scene))), rows, trick)
