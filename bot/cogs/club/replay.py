"""The Replay button: step through an ended match in private, and download its record."""

import asyncio
import json
import re
from dataclasses import replace

from bot.click import Click, Refusal
from bot.cogs.base import ClubCog, Routes
from bot.draw.screen import SLATE, Attachment, Button, Row, Screen
from bot.draw.text import name
from bot.host import screens
from bot.host.ids import replay_id
from bot.host.story import Story
from db.matches import Match, Status, record_of
from db.ratings import Result
from games.cards import CARDS, Rank
from games.catalogue import game_named
from games.log import Entry
from games.position import Position
from games.record import Step
from games.telling import tell_step

LEAP = 10
_BY_LABEL = {card.label: card for card in CARDS.values() if card.rank is not Rank.JOKER}
_CARD = re.compile(rf"(?<!\w)({'|'.join(_BY_LABEL)})(?!\w)")
_SEAT = re.compile(r"\{(\d)}")


class Replay(ClubCog):
    def routes(self) -> Routes:
        return {"replay": self._step_to, "record": self._download}

    async def _step_to(self, click: Click, match_id: str, step: str = "", _: str = "") -> None:
        match, log, result = await self._ended(click, int(match_id))
        number = max(1, min(int(step or 1), len(log)))
        # A long match takes long enough to replay that other tables would feel it.
        screen = await asyncio.to_thread(self._screen, match, log, result, number)
        # The first press comes from a table, a hand or a list, and those stay as they are.
        await (click.show(screen) if step else click.whisper(screen))

    async def _download(self, click: Click, match_id: str) -> None:
        match, log, _ = await self._ended(click, int(match_id))
        record = json.dumps(record_of(match, log)) + "\n"
        file = Attachment(f"{match.game}-{match.id}.json", record.encode())
        await click.whisper(Screen(content="`parlour replay` reads this record.", file=file))

    async def _ended(self, click: Click, match_id: int) -> tuple[Match, list[Entry], Result | None]:
        stored = await self.host.read(match_id)
        if stored is None or not (
            stored[0].guild_id == click.interaction.guild_id
            or stored[0].seat_of(click.user_id) is not None
        ):
            raise Refusal("I have no such match here. `/history` lists those that I have.")
        if stored[0].status is not Status.OVER:
            raise Refusal("A replay shows every hand, so it must wait until the match has ended.")
        return stored

    def _screen(self, match: Match, log: list[Entry], result: Result | None, number: int) -> Screen:
        story = Story(game_named(match.game)(match.options, len(match.seats)), log[: number - 1])
        before = story.position
        step = Step(before, log[number - 1], before.after(log[number - 1]))
        story.extend([step.entry], step.after)
        # As at the live table, the end of a deal is shown together with the start of the next.
        while story.position.deal_is_due:
            entry = log[story.position.version]
            story.extend([entry], story.position.after(entry))
        then = match if story.position.outcome else replace(match, status=Status.PLAYING)
        scene = screens.scene(then.with_every_seat(auto=False), story, self.host.faces, None)
        table = self.host.cogs[match.game].table(scene)
        return replace(
            table,
            lines=[*table.lines, "", self._told(match, step), *_ending(match, step.after, result)],
            rows=_controls(match.id, number, len(log)),
            footer=f"Replay · step {number} of {len(log)}",
            colour=SLATE,
        )

    def _told(self, match: Match, step: Step) -> str:
        """Names go in last, so that one spelt like a card stays a name."""
        told = tell_step(step, [f"{{{seat}}}" for seat in range(len(match.seats))])
        drawn = _CARD.sub(lambda found: self.host.faces(_BY_LABEL[found[0]]), told)
        return "▸ " + _SEAT.sub(lambda found: name(match.seats[int(found[1])].name), drawn)


def _ending(match: Match, position: Position, result: Result | None) -> list[str]:
    return screens.result_lines(match, position.outcome, result) if position.outcome else []


def _controls(match_id: int, number: int, last: int) -> list[Row]:
    def to(target: int, label: str) -> Button:
        target = max(1, min(target, last))
        return Button(f"{replay_id(match_id)}:{target}:{label}", label, enabled=target != number)

    return [
        [to(number - 1, "◀ Back"), to(number + 1, "Next ▶")],
        [to(1, "First"), to(number - LEAP, f"−{LEAP}"), to(number + LEAP, f"+{LEAP}")],
        [to(last, "Last"), Button(f"record:{match_id}", "Download record")],
    ]
