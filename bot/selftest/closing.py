"""The assumptions that are tested last, even after Ctrl-C."""

from functools import partial
from http import HTTPStatus

import discord

from bot.selftest.assumption import NotHeld, assumption
from bot.selftest.cleanup import Made
from bot.selftest.session import Session
from bot.selftest.unattended import REPORT_IT, footer_of


@assumption(
    "All that the test made is deleted",
    advice="Delete it by hand. Parlour may also leave old copies of its tables behind.",
)
async def cleaned_up(session: Session) -> str:
    cleanup, seconds = session.cleanup, session.waits.cleanup
    are_all_answered = await cleanup.finish_requests(seconds / 2)
    # A post may land although its answer is lost, and Discord may post a notice of the thread.
    for message in session.client.own_posts:
        if message.channel.id == session.channel.id and _is_from_this_run(session, message):
            cleanup.add(Made("a message", message.id), partial(session.place.delete, message.id))
    await cleanup.delete_all(seconds / 2)
    left = [each.kind for each in cleanup.left]
    left += [] if are_all_answered else ["perhaps something that Discord never confirmed"]
    if left:
        raise NotHeld(f"left behind: {', '.join(dict.fromkeys(left))}")
    return ""


@assumption(
    "Keeping to the limits in Discord's headers avoids a 429",
    advice="Parlour waits and tries again, so play is only slower. If a running bot was busy "
    f"meanwhile, test again when it is quiet. Otherwise Discord has a hidden limit. {REPORT_IT}",
)
async def never_too_fast(session: Session) -> str:
    requests = session.traffic.requests
    refused = sum(each.status == HTTPStatus.TOO_MANY_REQUESTS for each in requests)
    detail = f"{refused} of {len(requests)} requests got one"
    if refused:
        raise NotHeld(detail)
    return detail


ASSUMPTIONS = (cleaned_up, never_too_fast)


def _is_from_this_run(session: Session, message: discord.Message) -> bool:
    if message.type is discord.MessageType.thread_created and message.reference:
        return Made("a thread", message.reference.channel_id) in session.cleanup.left
    return footer_of(message).startswith(session.mark)
