"""Sends a click on a table's control to the function that deals with it."""

from collections.abc import Awaitable, Callable

from bot.click import Click, Refusal
from bot.host import lobby, more, playing
from bot.host.host import Host
from bot.host.ids import Verb
from games.errors import RuleError

HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {
    Verb.ACCEPT: lobby.accept,
    Verb.DECLINE: lobby.decline,
    Verb.CANCEL: lobby.cancel,
    Verb.JOIN: lobby.join,
    Verb.START: lobby.start,
    Verb.WISH: lobby.wish,
    Verb.REMATCH: lambda table, click: table.host.opener.rematch(table, click),
    Verb.MOVE: playing.move,
    Verb.TAP: playing.tap,
    Verb.PICK: playing.pick,
    Verb.UNPICK: playing.unpick,
    Verb.AUTO: playing.auto,
    Verb.HAND: playing.my_hand,
    Verb.MORE: more.more,
    Verb.HINT: more.hint,
    Verb.PAUSE: more.pause,
    Verb.RESUME: more.resume,
    Verb.ASK_RESIGN: more.ask_resign,
    Verb.RESIGN: more.resign,
}


async def route(host: Host, click: Click, match_id: str, verb: str, *details: str) -> None:
    table = await host.table(int(match_id))
    if table is None or verb not in HANDLERS:
        raise Refusal("This table has closed. `/help` will get you a new one.")
    try:
        await HANDLERS[verb](table, click, *details)
    except (Refusal, RuleError) as reason:
        await table.display.refuse(click, reason)
