"""A review's screens: its progress, its summary, and a second go at each costly choice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.cogs.learning import ids
from bot.cogs.learning.screens.practice import (
    amount,
    by_suit,
    cards_in_hand,
    figure,
    line_of_play,
    move_words,
    practice_scene,
    worth_words,
)
from bot.draw.naming import match_name
from bot.draw.screen import BLUE, SLATE, Attachment, Button, Row, Screen, with_buttons
from bot.draw.text import bold, dotted, seat_labels, seat_names
from bot.draw.voice import Voice
from bot.host.cog import AnyGameCog
from bot.host.drawing import draw_scene
from bot.host.scene import Scene
from bot.ids import OpenReplay
from db.values.matches import Match
from games.computer.question import Question
from games.log import Move
from games.position import Position
from games.record import Step
from games.review import Report, Verdict, reason
from games.telling import tell_step
from games.words import joined, say, say_in, say_n

RETRIED = 3
"""How many of the costliest choices are made again."""
BAR_WIDTH = 10


def progress(match: Match, share_done: float | None) -> Screen:
    """The button serves if the bot restarts, or the wait outlasts this message's token."""
    done = round(BAR_WIDTH * (share_done or 0))
    lines = [say("Reviewing the match…"), "🟩" * done + "⬜" * (BAR_WIDTH - done)]
    if share_done is None:
        lines[0] = say("Waiting for its turn to be reviewed…")
    refresh = Button(ids.ReviewSummary(match.id).id, say("Refresh"))
    return Screen(_title(match), lines, [[refresh]], colour=SLATE)


def summary(match: Match, game: AnyGameCog, report: Report, chart: Attachment | None) -> Screen:
    replay = Button(OpenReplay(match.id).id, say("Replay"))
    if not report.verdicts:
        nothing = say("It ended before you had a choice to make.")
        return Screen(_title(match), [nothing], [[replay]], colour=SLATE)
    lines = [*_choices_made(game, report), "", *_luck_or_play(game, report)]
    learn = [
        Button(
            ids.RetryChoice(match.id, first.entry).id, say("Try your costliest choices again"), BLUE
        )
        for first in report.costliest(1)
    ]
    footer = say("Each choice is judged by what you could know then.")
    if chart:
        footer = joined(
            " ",
            [
                say("The chart is your expected lead, with your costliest choices numbered."),
                footer,
            ],
        )
    return Screen(_title(match), lines, [learn, [replay]], "", footer, SLATE, chart)


def swing(game: AnyGameCog, report: Report) -> Attachment:
    # Pillow is loaded only when there is something to draw.
    from bot.draw.chart import swing_chart

    labels = dict.fromkeys(report.mistakes, "")
    labels |= {each: str(n) for n, each in enumerate(report.costliest(RETRIED), start=1)}
    leads, marks = [0.0], {}
    for each in report.verdicts:
        if each in labels:
            # What the best move would have led to comes first, so that a slip is always a drop.
            leads.append(each.lead + each.best_value.worth)
            marks[len(leads)] = labels[each]
        leads.append(each.lead + each.value.worth)
    leads.append(report.margin)
    alt_text = say(
        "A chart of your expected lead, choice by choice. It ran from {low} to {high}.",
        low=figure(min(leads), is_signed=True),
        high=amount(game, max(leads), is_signed=True),
    )
    return Attachment("swing.png", swing_chart(leads, marks), alt_text)


@dataclass(frozen=True, slots=True)
class ReviewedChoice:
    """One of a player's choices, to be made again."""

    match: Match
    game: AnyGameCog
    voice: Voice
    report: Report
    verdict: Verdict
    position: Position

    def question(self, picks: Sequence[str]) -> Screen:
        drawn, entry = draw_scene(self.game, self._scene(picks), self.voice), self.verdict.entry
        chosen = say("You chose: {move}. Is there better?", move=self._words(self.verdict.move))
        details = Button(ids.ChoiceDetails(self.match.id, entry).id, say("Details"))
        buttons = [
            *[details] * self.game.has_details,
            Button(ids.ChooseAgain(self.match.id, entry).id, say("Show the answer")),
        ]
        rows = with_buttons(drawn.rows, buttons)
        return replace(drawn, title=self._title, rows=rows).with_lines(before=[chosen, ""])

    def details(self) -> Screen:
        back = Button(ids.RetryChoice(self.match.id, self.verdict.entry).id, say("Back"))
        return replace(self.game.details(self._scene()), title=self._title, rows=[[back]])

    def answer(self, tried: Verdict | None, line: Sequence[Move]) -> Screen:
        """`tried` is the verdict on a fresh choice, and `line` follows the best move exactly."""
        verdict, place = self.verdict, self._place
        question = Question.about(self.position, verdict.seat)
        why = reason(question, verdict.best, [verdict.move], verdict.values)
        played = say("In the match: {move}", move=self._words(verdict.move))
        lines = [
            *([self._second_try(tried), ""] if tried else []),
            say("Best: {move}", move=self._words(verdict.best)),
            why or worth_words(self.game, verdict.values, verdict.best, len(self.match.seats)),
            "",
            played,
            self._cost(verdict),
        ]
        explore = [Button(ids.MoveCosts(*place).id, say("Compare moves"))]
        if len(line) > 1:
            lines += ["", say("With best play from here:")]
            lines += line_of_play(self.game, self.voice, line, self._names)
            explore.append(Button(ids.BestLineStep(*place, 1).id, say("Step through")))
        again = Button(ids.RetryChoice(*place).id, say("Try again"))
        return self._still(self._scene(), lines, [explore, [again, self._onward]])

    def costs(self, losses: Mapping[str, float]) -> Screen:
        """Each move, with how much less it is worth than the best."""
        verdict = self.verdict
        lines = [worth_words(self.game, verdict.values, verdict.best, len(self.match.seats))]
        for move, loss in losses.items():
            cost = amount(self.game, -loss, is_signed=True) if round(loss, 1) else say("as good")
            cost = say_in("of all moves", "best") if move == verdict.best else cost
            mine = [say("your move")] * (move == verdict.move)
            lines.append(dotted(self._words(move), cost, *mine))
        screen = self._still(self._scene(), lines, [[self._to_answer, self._onward]])
        if verdict.is_exact:
            return screen
        return replace(screen, footer=say("These are averages over the cards you could not see."))

    def line_step(self, line: Sequence[Move], number: int) -> Screen:
        """The table after `number` moves of `line`. Every hand is shown, as the seat knew them."""
        number, before = max(1, min(number, len(line))), self.position
        for move in line[: number - 1]:
            before = before.after(move)
        step = Step(before, line[number - 1], after := before.after(line[number - 1]))
        held = {seat: after.game.held(after.state, seat) for seat in after.seats}
        del held[self.verdict.seat]
        scene = replace(self._scene(position=after), revealed=held if self.verdict.is_exact else {})

        def to(target: int, label: str) -> Button:
            control = ids.BestLineStep(*self._place, target)
            return Button(control.id, label, enabled=1 <= target <= len(line))

        onward = replace(to(number + 1, say("Next ▶")), style=BLUE)
        rows = [[to(number - 1, say("◀ Back")), onward], [self._to_answer]]
        told = self.voice.say(tell_step(step, self._names)).splitlines()
        # A picture shows what the move led to, but not how the deal was scored.
        lines = [joined(" ", ["▸", told[0]]), *told[1:] * (not after.in_play)]
        footer = say("Best play · move {n} of {all}", n=number, all=len(line))
        return replace(self._still(scene, lines, rows, after), footer=footer)

    def _still(
        self,
        scene: Scene[Any, Any],
        lines: Sequence[str],
        rows: Sequence[Row],
        position: Position | None = None,
    ) -> Screen:
        """A position with no move to make, and then `lines`. As text, it lists the hand."""
        drawn = draw_scene(self.game, scene, self.voice)
        hand = by_suit(cards_in_hand(position or self.position, self.verdict.seat))
        held = [say("Your hand: {cards}", cards=hand)] if hand else []
        drawn = drawn.with_text([*drawn.lines, *held, ""]).with_lines(after=lines)
        return replace(drawn, title=self._title, rows=rows, footer="", colour=SLATE)

    @property
    def _place(self) -> tuple[int, int]:
        return self.match.id, self.verdict.entry

    @property
    def _to_answer(self) -> Button:
        return Button(ids.ChooseAgain(*self._place).id, say("Back to the answer"))

    @property
    def _names(self) -> list[str]:
        return seat_names(self.match.seats)

    @property
    def _title(self) -> str:
        costliest = self.report.costliest(RETRIED)
        if self.verdict not in costliest:
            return say("Review")
        number = costliest.index(self.verdict) + 1
        return dotted(say("Review"), say("choice {n} of {all}", n=number, all=len(costliest)))

    @property
    def _onward(self) -> Button:
        costliest = self.report.costliest(RETRIED)
        if self.verdict not in costliest[:-1]:
            return Button(ids.ReviewSummary(self.match.id).id, say("Summary"), BLUE)
        following = costliest[costliest.index(self.verdict) + 1]
        return Button(ids.RetryChoice(self.match.id, following.entry).id, say("Next ▶"), BLUE)

    def _scene(
        self, picks: Sequence[str] = (), position: Position | None = None
    ) -> Scene[Any, Any]:
        place = self._place
        return practice_scene(
            position or self.position,
            self.verdict.seat,
            self._names,
            seat_labels(self.match.seats),
            self.voice.faces,
            move_id=lambda move: ids.ChooseAgain(*place, move).id,
            picks_id=lambda ticks: ids.RetryChoice(*place, " ".join(ticks)).id,
            picks=picks,
        )

    def _words(self, move: str) -> str:
        return move_words(self.game, self.voice, move)

    def _second_try(self, tried: Verdict) -> str:
        move = self._words(tried.move)
        if tried.move == self.verdict.best or tried.is_best:
            return say("✅ {move}: nothing is better.", move=move)
        return joined(
            " ", ["❌" if tried.is_mistake else "🟡", joined(": ", [move, self._cost(tried)])]
        )

    def _cost(self, verdict: Verdict) -> str:
        cost = amount(self.game, verdict.loss)
        if verdict.is_exact:
            return say("It costs {amount}.", amount=cost)
        if verdict.loss > verdict.value.doubt:
            return say("It costs about {amount}.", amount=cost)
        return say("It may cost {amount}, but that is too close to be sure of.", amount=cost)


def _title(match: Match) -> str:
    return dotted(say("Review"), match_name(match))


def _choices_made(game: AnyGameCog, report: Report) -> list[str]:
    made, mistakes = len(report.verdicts), len(report.mistakes)
    best = bold(say("Best moves: {n} of {all}", n=report.best, all=made))
    if report.best == made:
        return [best]
    return [
        best,
        say("The rest cost {amount}.", amount=amount(game, report.cost)),
        say_n("{n} was a clear mistake.", "{n} were clear mistakes.", mistakes)
        if mistakes
        else say("None was a clear mistake."),
    ]


def _luck_or_play(game: AnyGameCog, report: Report) -> list[str]:
    play = report.their_cost - report.cost - report.partners_cost
    if abs(report.luck) >= abs(play):
        mostly = (
            say("Good luck outweighed the difference in play.")
            if report.luck > 0
            else say("Bad luck outweighed the difference in play.")
        )
    else:
        mostly = (
            say("It was mostly their weaker moves.")
            if play > 0
            else say("It was mostly your weaker moves.")
        )
        if play < 0 and report.partners_cost > report.cost:
            mostly = say("It was mostly your side's weaker moves.")
    # Rounded first, so that the figures on show add up.
    mine, theirs, margin = (round(n, 1) for n in (report.cost, report.their_cost, report.margin))
    partners = round(report.partners_cost, 1)
    total = amount(game, margin, is_signed=True)
    lines = [
        say("Your weaker moves: {figure}", figure=figure(-mine, is_signed=True)),
        *[say("Your partner's weaker moves: {figure}", figure=figure(-partners))] * bool(partners),
        say("Their weaker moves: {figure}", figure=figure(theirs, is_signed=True)),
        say("Luck: {figure}", figure=figure(margin + mine + partners - theirs, is_signed=True)),
        say("Your expected lead when it ended early: {amount}", amount=total)
        if report.was_left
        else say("In all: {amount}", amount=total),
    ]
    return [*lines, bold(mostly)] if round(report.margin, 1) else list(lines)
