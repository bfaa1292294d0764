"""`parlour replay FILE`: checks records against the rules, and tells them or sums them up."""

from collections.abc import Iterator
from json import dumps
from typing import Any

from bot.cli.problem import Problem
from bot.cli.records import find_records, read_text
from bot.draw.options import show_value
from games.computer.question import Question
from games.computer.question import hint as computer_ranking
from games.log import LEAVING, Move
from games.position import Position
from games.record import BadRecord, Step, play_out, read_record, replay, summary
from games.review import Choice, Verdict, choices, reason
from games.telling import tell_result, tell_step


def main(file: str, json: bool, steps: bool, finish: bool, hint: bool, review: bool) -> int:
    if steps and not json:
        raise Problem("--steps goes with --json. Without it, every step is told anyway.")
    status = 0
    for number, record in enumerate(find_records(read_text(file))):
        if number and not json:
            print()
        try:
            if isinstance(record, BadRecord):
                raise record
            if json:
                print(
                    dumps(_summed_up(record, steps=steps, finish=finish, hint=hint, review=review))
                )
            else:
                for line in _told(record, finish=finish, hint=hint, review=review):
                    print(line)
        except BadRecord as error:
            status = 1
            where = "" if error.entry is None else f" at entry {error.entry}"
            told = f"Record {number + 1} is refused{where}: {error}"
            print(dumps({"error": str(error), "entry": error.entry}) if json else told)
    return status


def _summed_up(
    record: object, *, steps: bool, finish: bool, hint: bool, review: bool
) -> dict[str, Any]:
    game, log = read_record(record)
    position = Position.start(game)
    each_step = []
    to_judge: list[Choice] = []
    for step in replay(game, log):
        position = step.after
        if review:
            to_judge += choices([step])
        if steps:
            each_step.append(summary(position))
    for step in play_out(position) if finish else ():
        position = step.after
    answer = summary(position)
    if steps:
        answer["steps"] = each_step
    if hint:
        answer["hint"] = [computer_ranking(position, seat) for seat in position.seats]
    if review:
        answer["review"] = [_spelt(choice.judge()) for choice in to_judge]
    return answer


def _spelt(verdict: Verdict) -> dict[str, Any]:
    return {
        "entry": verdict.entry,
        "seat": verdict.seat,
        "best": verdict.best,
        "loss": round(verdict.loss, 3),
        "exact": verdict.is_exact,
        "mistake": verdict.is_mistake,
    }


def _told(record: object, *, finish: bool, hint: bool, review: bool) -> Iterator[str]:
    game, log = read_record(record)
    position = Position.start(game)
    names = _names(record, game.seats)
    options = "; ".join(f"{key} {show_value(value)}" for key, value in game.spelt_options.items())
    yield f"{game.title}: {' v '.join(names)} ({options})"

    def every_step() -> Iterator[Step]:
        yield from replay(game, log)
        yield from play_out(position) if finish else ()

    for step in every_step():
        position = step.after
        told = tell_step(step, names) + (_second_opinion(step) if hint else "")
        told += "".join(map(_judged, choices([step] if review else [])))
        yield f"{step.before.version:>4}  " + told.replace("\n", "\n      ")
    yield tell_result(position, names)


def _second_opinion(step: Step) -> str:
    move = step.entry
    if not isinstance(move, Move) or move.move in LEAVING:
        return ""
    question = Question.about(step.before, move.seat)
    best = question.hint()[0]
    is_same = question.is_same(move.move, best)
    return "" if is_same else f"\n(The computer would have played otherwise: {best})"


def _judged(choice: Choice) -> str:
    verdict = choice.judge()
    if not verdict.is_mistake:
        return ""
    cost = verdict.loss if verdict.is_exact else f"about {verdict.loss:.1f}"
    why = reason(choice.question, verdict.best, [verdict.move], verdict.values)
    return f"\n(A mistake, which costs {cost}. Better: {verdict.best}. {why}".rstrip() + ")"


def _names(record: object, seats: int) -> list[str]:
    given = record.get("players") if isinstance(record, dict) else None
    if isinstance(given, list) and len(given) == seats and all(isinstance(n, str) for n in given):
        # A terminal would obey control characters.
        return ["".join(filter(str.isprintable, name))[:32] for name in given]
    return [f"Seat {seat}" for seat in range(seats)]
