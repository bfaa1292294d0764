"""Reads a click's custom id as a typed control, and calls that control's handler."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.ids import Control, RulesPage, TableControl
from bot.lobby.hosted_table import HostedTable
from bot.lobby.tables import Tables
from bot.refusal import Refusal
from db.values.matches import Reach
from games.errors import RuleError
from games.words import say

C = TypeVar("C", bound=Control)
T = TypeVar("T", bound=TableControl)


class Router:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._handlers: dict[type[Control], Callable[[Click, Any], Awaitable[None]]] = {}

    def add(self, kind: type[C], handler: Callable[[Click, C], Awaitable[None]]) -> None:
        self._handlers[kind] = handler

    def add_at_table(
        self, kind: type[T], handler: Callable[[HostedTable, Click, T], Awaitable[None]]
    ) -> None:
        """As `add`, for a handler that is given the control's table too."""

        async def at_table(click: Click, control: T) -> None:
            table = await self._tables.get(control.match_id)
            if table is None:
                await _say_closed(click)
                return
            table.messages.click_came(click)
            try:
                await handler(table, click, control)
            except (Refusal, RuleError) as reason:
                await table.messages.refuse(click, reason)
            table.messages.click_handled(click)

        self.add(kind, at_table)

    async def dispatch(self, click: Click, custom_id: str) -> None:
        """Deal with a click. Whatever goes wrong is explained to the person who made it."""
        try:
            for kind, handler in self._handlers.items():
                if control := kind.parse(custom_id):
                    self._leave_panel(click, control)
                    return await handler(click, control)
            raise Refusal(say("That button no longer does anything. Try `/help`."))
        except Exception as error:
            await click.explain(error)

    def _leave_panel(self, click: Click, control: Control) -> None:
        """Stop redrawing a panel that is about to show the rules."""
        if isinstance(control, RulesPage) and (table := self._tables.in_memory(control.match_id)):
            table.personal.release_panel(click)


async def _say_closed(click: Click) -> None:
    closed = say("This table has closed. `/help` will get you a new one.")
    if click.venue.reach is Reach.CLICKS:
        # It may have closed while nothing could reach it, and still look open.
        await click.replace_page(Screen(content=closed))
    else:
        await click.send_private(closed)
