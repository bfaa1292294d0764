"""What to tell someone whose click or command has failed."""

import logging

from bot.draw.text import plain
from bot.gateway.failures import RequestFailed
from bot.refusal import Refusal
from db.connection.errors import Unavailable
from games.errors import BadOptions, RuleError
from games.words import Words, say

log = logging.getLogger(__name__)

KEPT_PRIVATE = say(
    "This server keeps your apps' replies private, so nobody would see a table. "
    "Its staff can allow you **Use External Apps** and **Send Messages**."
)


def explanation(error: BaseException) -> str:
    """The reason, in `Words`. A fault of the bot's own is also logged."""
    if isinstance(error, BadOptions):
        # It may quote what someone typed.
        reason = error.for_players
        return Words(lambda voice: plain(voice.say(reason)))
    if isinstance(error, Refusal | RuleError):
        return error.args[0] if error.args and isinstance(error.args[0], str) else str(error)
    if isinstance(error, Unavailable):
        log.warning("The database is unavailable: %s", error)
        return say("I can't reach my database, so that didn't count. Nothing is lost: try again.")
    if isinstance(error, RequestFailed):
        log.warning("A request to Discord failed: %s", error)
        return say("Discord did not take my answer. Please try again.")
    log.error("A click or command failed.", exc_info=error)
    return say("Something went wrong on my side. Nothing is lost: please try again.")
