"""A step's table, drawn by the game's own cog, with controls that lead back to the lesson."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, takewhile
from typing import Any, cast

from bot.cogs.learning.lessons import ids
from bot.cogs.learning.screens.practice import by_suit, cards_in_hand, practice_scene
from bot.draw.layout import Picture, Plate, TablePicture
from bot.draw.screen import Button, Menu, Row, Screen
from bot.draw.text import name, one_line
from bot.draw.voice import Voice
from bot.host.cog import AnyGameCog
from bot.host.drawing import draw_scene
from bot.host.scene import Scene
from games.errors import IllegalMove
from games.lessons.lesson import Lesson, worded
from games.lessons.runner import LEARNER, Stage
from games.races.taps import Misfit, Sight
from games.words import say

OTHERS = ("Ada", "Ben", "Cleo", "Dan", "Eva")
"""Who has the other seats. Lessons name them in their sentences."""
PROMPT = "▶"
"""Every game begins its line on what to do now with this."""


@dataclass(frozen=True, slots=True)
class LessonTable:
    lesson: Lesson
    number: int
    stage: Stage
    cog: AnyGameCog
    voice: Voice
    learner: str
    """Their name, as they wrote it."""
    picks: Sequence[str] = ()

    def attempt_id(self, action: str) -> str:
        return ids.Attempt(self.lesson.name, self.number, " ".join(self.picks), action).id

    def objection(self, action: str) -> str | None:
        """As `Stage.objection`, for what a control sends, which in a quick game is a tap."""
        if self.cog.is_quick and self.stage.step.move:
            view = self.stage.position.view(None)
            try:
                action = self.cog.aim(Sight(view, view, ()), LEARNER, action)
            except Misfit:
                # Its own words are about a wait, and a lesson has no clock.
                return worded(self.stage.step.why)
            except IllegalMove as rule:
                return cast(str, rule.args[0])
        return self.stage.objection(action)

    def drawn(self) -> Screen:
        """The position and its news. The step has its own prompt, so the game's is left out."""
        scene = self._scene()
        screen = draw_scene(self.cog, scene, self.voice)
        rows = self._rows(screen.rows, scene.more)
        screen = replace(screen, rows=rows, lines=self._lines(screen))
        if not (shown := screen.illustration):
            return screen
        has_news = (self.stage.has_news or self.picks) and not self.lesson.is_bare
        job = replace(shown.job, picture=_bare(shown.job.picture))
        shown = replace(
            shown,
            job=job if self.lesson.is_bare else shown.job,
            caption=self._without_prompt(shown.caption) if has_news else [],
        )
        return replace(screen, illustration=shown)

    def _scene(self) -> Scene[Any, Any]:
        position = self.stage.position
        others = OTHERS[: position.game.seats - 1]
        scene = practice_scene(
            position,
            LEARNER,
            [name(self.learner), *others],
            [one_line(self.learner), *others],
            self.voice.faces,
            move_id=self.attempt_id,
            picks_id=lambda picks: ids.Tick(self.lesson.name, self.number, " ".join(picks)).id,
            picks=self.picks,
        )
        return scene if self.cog.has_hands else replace(scene, seat=None, view=position.view(None))

    def _lines(self, screen: Screen) -> Sequence[str]:
        """The position in text. Where the hand has no buttons, a line lists it."""
        if not self.cog.has_hands:
            return self._without_prompt(screen.lines)
        lines = [] if self.lesson.is_bare else screen.lines
        if self.stage.step.move:
            # Without a picture, the prompt is what says which card was led.
            return lines
        cards = by_suit(cards_in_hand(self.stage.position, LEARNER))
        is_listed = all(self.voice.faces(card) in screen.content for card in cards)
        held = [] if is_listed else [say("You hold {cards}", cards=cards)]
        return [*self._without_prompt(lines), *held]

    def _without_prompt(self, lines: Sequence[str]) -> list[str]:
        """A hand's last line may instead say whom it waits for, and here nobody need wait."""
        position = self.stage.position
        is_waiting = self.cog.has_hands and position.in_play and LEARNER not in position.awaited
        news = lines[:-1] if is_waiting else lines
        return list(takewhile(lambda line: not line.startswith(PROMPT), news))

    def _rows(self, rows: Sequence[Row], more: Button) -> list[Row]:
        if self.cog.has_hands and not self.stage.step.move:
            return []
        kept = (
            row if isinstance(row, Menu) else [self._button(each) for each in row if each != more]
            for row in rows
        )
        return [row for row in kept if row]

    def _button(self, button: Button) -> Button:
        if not self.stage.step.move:
            # A quick game's cards may be on its buttons, so those stay.
            return replace(button, enabled=False)
        attempt = ids.Attempt.parse(button.id)
        is_instructive = attempt and not self.picks and self._is_instructive(attempt.action)
        return replace(button, enabled=True) if is_instructive else button

    def _is_instructive(self, move: str) -> bool:
        """Whether it names a number or a held card. If that is forbidden, a tap gets the rule."""
        position, (_, _, what) = self.stage.position, move.partition(" ")
        held = chain.from_iterable(position.game.held(position.state, LEARNER))
        return self.cog.has_hands and (what.isdecimal() or any(card.code == what for card in held))


def _bare(picture: Picture) -> Picture:
    """Only the players, their cards and which suit is trumps."""
    if not isinstance(picture, TablePicture):
        return picture
    # Beside a count, a lit plate would be that of the deal's winner.
    places = tuple(
        replace(place, plate=Plate(plate.name, is_lit=plate.is_lit and not picture.count), call="")
        for place in picture.places
        for plate in [place.plate]
    )
    stock = picture.stock and replace(picture.stock, size=0, is_closed=False)
    return replace(picture, places=places, stock=stock, count=None)
