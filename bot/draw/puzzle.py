"""A puzzle's screens: the position to solve, how it ended, and the line to share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot import ids
from bot.draw.practice import amount, by_suit, line_of_play, practice_scene
from bot.draw.scene import Drawings
from bot.draw.screen import BLUE, GOLD, GREEN, SLATE, Button, Row, Screen, with_buttons
from bot.draw.text import bold, dotted, name, when
from bot.draw.voice import Voice
from bot.table.waits import DAY
from db.matches import COMPUTERS
from db.puzzles import Progress, Streak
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
    game: Drawings
    voice: Voice

    def in_play(self, so_far: ids.PuzzleMoves, moves: Sequence[Move]) -> Screen:
        position = self.puzzle.after(moves)
        drawn = self._hand(so_far, moves)
        theirs, *_ = position.game.held(position.state, 1 - self.puzzle.seat)
        # The solver could have counted these, had they played the deal themselves.
        held = [say("They hold {cards}", cards=by_suit(theirs))] if theirs else []
        lines = [self._goal, *held, "", *drawn.lines]
        buttons = [replace(self._again, enabled=bool(moves)), self._give_up]
        return replace(
            drawn, title=self._title, lines=lines, rows=with_buttons(drawn.rows, buttons)
        )

    def failed(self, so_far: ids.PuzzleMoves, attempt: Attempt) -> Screen:
        slip = say("❌ Not this time. It slipped at your move {n}.", n=(attempt.slip or 0) + 1)
        lines = [self._goal, "", *self._hand(so_far, attempt.moves).lines, "", slip]
        rows = [[replace(self._again, style=BLUE)], [self._give_up]]
        return Screen(self._title, lines, rows, colour=SLATE)

    def solved(
        self, progress: Progress, streak: Streak, moves: Sequence[Move], *, can_share: bool
    ) -> Screen:
        """`progress` is solved only if this counted for the day."""
        end = self._hand(ids.PuzzleMoves(*self._key), moves or self.puzzle.solution).lines
        lines, share = [self._goal, "", *end, "", say("✅ **Solved!**")], []
        if progress.is_solved:
            lines += [
                streak_line(streak),
                "",
                share_line(self.puzzle.game, self.day, progress, streak),
            ]
            lines += ["", say("The next comes {when}.", when=when((self.day + 1) * DAY))]
            share = [Button(ids.SharePuzzle(*self._key).id, say("Share"), GREEN)] * can_share
        rows: list[Row] = [share, [self._another]]
        return Screen(self._title, lines, rows, colour=GOLD)

    def solution(self) -> Screen:
        line = line_of_play(self.game, self.voice, self.puzzle.solution, NAMES)
        lines = [self._goal, "", say("With best play from here:"), *line]
        return Screen(self._title, lines, [[self._again, self._another]], colour=SLATE)

    @property
    def _key(self) -> tuple[str, int]:
        return self.puzzle.game, self.day

    @property
    def _title(self) -> str:
        kind = say("Daily puzzle") if self.day > 0 else say("Practice puzzle")
        return dotted(kind, game_named(self.puzzle.game).title)

    @property
    def _goal(self) -> str:
        goal = say("Win the deal by {amount}.", amount=amount(self.game, self.puzzle.goal))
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
        scene = practice_scene(
            self.puzzle.after(moves),
            self.puzzle.seat,
            NAMES,
            self.voice.faces,
            move_id=lambda move: so_far.then(move).id,
            # Nothing in an endgame is ticked, so these ids are only on dead buttons.
            picks_id=lambda ticks: so_far.then(" ".join(ticks)).id,
        )
        return self.game.hand(scene)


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
