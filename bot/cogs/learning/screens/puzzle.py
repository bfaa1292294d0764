"""A puzzle's screens: the position to solve, how it ended, and the line to share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.cogs.learning import ids
from bot.cogs.learning.screens.practice import amount, by_suit, line_of_play, practice_scene
from bot.draw.screen import BLUE, GOLD, GREEN, RED, SLATE, Button, Row, Screen, with_buttons
from bot.draw.text import bold, dotted, name, when
from bot.draw.voice import Voice
from bot.host.cog import AnyGameCog
from bot.host.drawing import draw_scene
from bot.table.waits import DAY
from db.learning.puzzles import Progress, Streak
from db.values.matches import COMPUTERS
from games.catalogue import game_named
from games.computer.player import Level
from games.log import Move
from games.puzzles import Attempt, Puzzle
from games.words import joined, say, say_n

NAMES = [COMPUTERS[Level.HARD]] * 2
MISSES_DRAWN = 5


@dataclass(frozen=True, slots=True)
class PuzzleScreens:
    puzzle: Puzzle
    day: int
    game: AnyGameCog
    voice: Voice
    is_past: bool = False
    """True for a daily puzzle whose day is over."""

    def in_play(self, so_far: ids.PuzzleMoves, moves: Sequence[Move]) -> Screen:
        drawn, position = self._hand(so_far, moves), self.puzzle.after(moves)
        theirs, *_ = position.game.held(position.state, 1 - self.puzzle.seat)
        held = [say("They hold {cards}", cards=by_suit(theirs))] if theirs else []
        buttons = [replace(self._again, enabled=bool(moves)), self._give_up]
        rows = with_buttons(drawn.rows, buttons)
        drawn = replace(drawn, title=self._title, lines=[*held, "", *drawn.lines], rows=rows)
        return drawn.with_lines(before=[self._goal])

    def failed(self, so_far: ids.PuzzleMoves, attempt: Attempt) -> Screen:
        slip = say("❌ Not this time. Your move {n} lost it.", n=(attempt.slip or 0) + 1)
        rows = [[replace(self._again, style=BLUE)], [self._give_up]]
        return self._ending(self._hand(so_far, attempt.moves), [slip], rows, SLATE)

    def solved(
        self, progress: Progress, streak: Streak, moves: Sequence[Move], *, can_share: bool
    ) -> Screen:
        """`progress` is solved only if this counted for the day."""
        end = self._hand(ids.PuzzleMoves(*self._key), moves or self.puzzle.solution)
        lines: list[str] = [say("✅ **Solved!**")]
        share = []
        if progress.is_solved:
            lines += [
                streak_line(streak),
                "",
                share_line(self.puzzle.game, self.day, progress, streak),
            ]
            lines += ["", say("The next comes {when}.", when=when((self.day + 1) * DAY))]
            share = [Button(ids.SharePuzzle(*self._key).id, say("Share"), GREEN)] * can_share
        elif progress.has_given_up:
            lines.append(say("It adds nothing to your streak, since you had seen the solution."))
        elif self.is_past:
            lines.append(
                say("It adds nothing to your streak, since its day is over. `/puzzle` has today's.")
            )
        rows: list[Row] = [share, [self._another]]
        return self._ending(end, lines, rows, GOLD)

    def give_up_question(self) -> Screen:
        text = say("See the solution? This puzzle will then not count for your streak.")
        back = Button(ids.PuzzleMoves(*self._key).id, say("No, try again"), BLUE)
        give_up = Button(ids.GiveUp(*self._key).id, say("Show the solution"), RED)
        return Screen(self._title, [self._goal, "", text], [[give_up], [back]], colour=SLATE)

    def solution(self) -> Screen:
        line = line_of_play(self.game, self.voice, self.puzzle.solution, NAMES)
        start = self._hand(ids.PuzzleMoves(*self._key), ())
        lines = [say("With best play from here:"), *line]
        return self._ending(start.with_text([]), lines, [[self._again, self._another]], SLATE)

    def _ending(
        self, drawn: Screen, lines: Sequence[str], rows: Sequence[Row], colour: int
    ) -> Screen:
        drawn = replace(drawn, title=self._title, rows=rows, content="", footer="", colour=colour)
        return drawn.with_lines(before=[self._goal], after=["", *lines])

    @property
    def _key(self) -> tuple[str, int]:
        return self.puzzle.game, self.day

    @property
    def _title(self) -> str:
        kind = say("Daily puzzle") if self.day > 0 else say("Practice puzzle")
        kind = say("Past puzzle") if self.is_past else kind
        return dotted(kind, game_named(self.puzzle.game).title)

    @property
    def _goal(self) -> str:
        goal = say(
            "Win the deal, and gain {amount} on your opponent.",
            amount=amount(self.game, self.puzzle.goal),
        )
        return joined(" ", ["🎯", bold(goal if self.puzzle.goal > 1 else say("Win the deal."))])

    @property
    def _again(self) -> Button:
        return Button(ids.PuzzleMoves(*self._key).id, say("Start again"))

    @property
    def _give_up(self) -> Button:
        return Button(ids.ShowSolution(*self._key).id, say("Give up"))

    @property
    def _another(self) -> Button:
        return Button(ids.AnotherPuzzle(*self._key).id, say("Another"), BLUE)

    def _hand(self, so_far: ids.PuzzleMoves, moves: Sequence[Move]) -> Screen:
        position, rival = self.puzzle.after(moves), 1 - self.puzzle.seat
        scene = practice_scene(
            position,
            self.puzzle.seat,
            NAMES,
            NAMES,
            self.voice.faces,
            move_id=lambda move: so_far.then(move).id,
            # Nothing in an endgame is ticked, so these ids are only on dead buttons.
            picks_id=lambda ticks: so_far.then(" ".join(ticks)).id,
        )
        # The solver could have counted their cards, had they played the deal themselves.
        revealed = {rival: position.game.held(position.state, rival)}
        return draw_scene(self.game, replace(scene, revealed=revealed), self.voice)


def shared(user_name: str, game: str, day: int, progress: Progress, streak: Streak) -> Screen:
    content = joined("\n", [bold(name(user_name)), share_line(game, day, progress, streak)])
    return Screen(content=content, rows=[[Button(ids.OpenPuzzle(game, day).id, say("Try it"))]])


def share_line(game: str, day: int, progress: Progress, streak: Streak) -> str:
    """It has a square for each try, and no card."""
    tries = "🟥" * min(MISSES_DRAWN, progress.misses) + "🟩"
    dated = (date(1970, 1, 1) + timedelta(days=day)).isoformat()
    return dotted("Parlour", game_named(game).title, dated, tries, f"🔥{streak.days}")


def streak_line(streak: Streak) -> str:
    return say_n(
        "🔥 Puzzle streak: {n} day · best {best}",
        "🔥 Puzzle streak: {n} days · best {best}",
        streak.days,
        best=streak.best,
    )
