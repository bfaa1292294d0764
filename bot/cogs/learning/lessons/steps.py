"""A step's screens: its table, with the lesson's words and buttons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cogs.learning.lessons import ids
from bot.cogs.learning.lessons.menu import all_lessons_button, play_button, rules_button
from bot.cogs.learning.lessons.table import PROMPT, LessonTable
from bot.draw.screen import BAIZE, BLUE, GOLD, Button, Row, Screen
from bot.draw.text import bold, dotted
from bot.ids import Learn
from games.lessons.lesson import worded
from games.lessons.library import all_lessons
from games.words import joined, say


@dataclass(frozen=True, slots=True)
class StepScreens:
    table: LessonTable

    def plain(self) -> Screen:
        return self._screen()

    def resumed(self) -> Screen:
        if not self.table.number:
            return self._screen()
        again = Button(self._go_to(0, "start"), say("Start again"))
        return self._screen(say("This is where you left off."), more=[again])

    def after_success(self) -> Screen:
        """For the step after the one that was got right."""
        answer = self.table.lesson.steps[self.table.number - 1].answer
        return self._screen(say("✅ Right!") if answer is None else say("✅ Right: {n}.", n=answer))

    def after_mistake(self, why: str) -> Screen:
        return self._screen(mistake=joined(" ", ["❌", why, say("Try again.")]))

    @property
    def _is_last(self) -> bool:
        return self.table.number == self.table.lesson.last

    def _screen(self, opening: str = "", mistake: str = "", more: Sequence[Button] = ()) -> Screen:
        table, lesson = self.table, self.table.lesson
        drawn = table.drawn().with_lines(before=[*filter(None, [opening, self._jump()])])
        words = [*filter(None, [worded(table.stage.step.text), self._task(), mistake])]
        caption = drawn.illustration.caption if drawn.illustration else ()
        return replace(
            drawn.with_text(_apart(drawn.lines, words), _apart(caption, words)),
            title=dotted(say("Learn"), lesson.title, f"{table.number + 1}/{len(lesson.steps)}"),
            rows=[*drawn.rows, *self._onward(), [*self._ways_out(), *more]],
            colour=GOLD if self._is_last else BAIZE,
        )

    def _jump(self) -> str:
        """Says so, if the table does not follow on from the step before."""
        step = self.table.stage.step
        if not self.table.number:
            return ""
        if step.deal is not None:
            return say("🔀 Now a different deal.")
        return say("⏩ Later in the same deal.") if step.skip else ""

    def _task(self) -> str:
        if self._is_last:
            return say("🎓 **That's the whole lesson.**")
        task = self.table.stage.step.task
        return joined(" ", [PROMPT, bold(worded(task))]) if task else ""

    def _onward(self) -> list[Row]:
        table, step = self.table, self.table.stage.step
        if self._is_last:
            # The second row is where Next was, so that a double tap starts no match.
            again = Button(self._go_to(0, "start"), say("Start again"))
            return [[play_button(table.lesson.game)], [rules_button(table.lesson.game), again]]
        if step.choices:
            return [[Button(table.attempt_id(str(n)), str(n), BLUE) for n in step.choices]]
        if step.move:
            return []
        return [[Button(self._go_to(table.number + 1, "next"), say("Next ▶"), BLUE)]]

    def _ways_out(self) -> list[Button]:
        lesson, number = self.table.lesson, self.table.number
        if number:
            return [Button(self._go_to(number - 1, "back"), say("Back")), all_lessons_button()]
        if first := all_lessons().get(lesson.builds_on):
            label = say("Basics: {lesson}", lesson=first.title)
            return [Button(Learn(first.name).id, label), all_lessons_button()]
        return [all_lessons_button()]

    def _go_to(self, number: int, key: str) -> str:
        return ids.GoToStep(self.table.lesson.name, number, key).id


def _apart(above: Sequence[str], below: Sequence[str]) -> list[str]:
    return [*above, "", *below] if above else [*below]
