"""The assumptions that the bot can test alone, in the order in which it tests them."""

import asyncio
from dataclasses import replace
from functools import partial
from statistics import median

import discord
from yarl import URL

from bot.draw.art import Design
from bot.draw.screen import Attachment
from bot.gateway.throttle import Priority
from bot.selftest import screens
from bot.selftest.assumption import NotHeld, NotTested, assumption, ms
from bot.selftest.channel import holds_threads, missing, needed_to_play, needed_to_post
from bot.selftest.cleanup import Made
from bot.selftest.screens import WORKING
from bot.selftest.session import Session
from bot.selftest.waits import until
from bot.timing import made_at

REPORT_IT = "Please report it."
READING = ("read_message_history",)
MOST_CLOCK_ERROR = 2
LEAST_EDITS_A_SECOND = 0.9
"""One, less a margin for rounding in the headers."""
BURST = 5


@assumption(
    "The bot has the permissions that it needs",
    advice="Parlour will refuse a table here, or do without pictures, reactions or threads. "
    "Allow them in the channel's settings, under Permissions.",
)
async def permissions(session: Session) -> str:
    if lacking := missing(session.channel, needed_to_play(session.channel)):
        raise NotHeld(f"it lacks {lacking}")
    return ""


@assumption(
    "Clicks are sent over the gateway",
    advice="No command or button will work. At https://discord.com/developers/applications, "
    "clear Interactions Endpoint URL under General Information.",
)
async def gateway_clicks(session: Session) -> str:
    if session.client.application and session.client.application.interactions_endpoint_url:
        raise NotHeld("the application has them sent to a web address")
    return ""


@assumption(
    "A message can be posted",
    advice="No table can be opened here. Check that the bot is not timed out, and that AutoMod "
    "does not block it, or try another channel.",
)
async def post(session: Session) -> str:
    if lacking := missing(session.channel, needed_to_post(session.channel)):
        raise NotTested(f"it needs {lacking}")
    session.message_id = session.first_post_id = await session.post(session.screen(WORKING))
    return ms(session.traffic.latest("POST", "*/messages").seconds)


@assumption(
    "A message can be edited",
    advice=f"Tables will not follow the play. Try another channel. {REPORT_IT}",
    after=[post],
)
async def edit(session: Session) -> str:
    return ms((await session.edit(session.screen(WORKING))).seconds)


@assumption(
    "An edit straight after a post stays",
    advice="Parlour repeats such an edit, so a new table may flicker once. If one keeps showing an "
    "old position, please report it.",
    after=[edit],
    permissions=READING,
)
async def early_edit(session: Session) -> str:
    await asyncio.sleep(session.waits.late_copy)
    if not footer_of(await session.read()).endswith(f"#{session.version}"):
        raise NotHeld("the message went back to its first text")
    return f"for {session.waits.late_copy:g} s"


@assumption(
    "The gateway reports an edit",
    advice=f"A table whose embed is suppressed stays hidden until someone clicks it. {REPORT_IT}",
    after=[edit],
)
async def edit_event(session: Session) -> str:
    screen = session.screen(WORKING)
    await session.edit(screen)
    footers = session.client.footers
    if not await until(
        lambda: footers.get(session.message_id) == screen.footer, session.waits.event
    ):
        raise NotHeld(f"nothing came in {session.waits.event:g} s")
    return ""


@assumption(
    "This machine's clock agrees with the time in an id",
    advice="Races stay fair. But each time the bot starts, deadlines and events' times are out by "
    "that much until someone clicks. Have the system set its clock by NTP.",
    after=[post],
)
async def clock(session: Session) -> str:
    ahead, error = clock_offset(session)
    detail = f"{ms(abs(ahead))} {'ahead' if ahead > 0 else 'behind'}, ± {ms(error)}"
    if abs(ahead) > MOST_CLOCK_ERROR + error:
        raise NotHeld(detail)
    return detail


@assumption(
    "A post that is sent twice with one nonce lands once",
    advice="After a crash or a lost answer, a table may show twice until Parlour deletes the "
    f"copy. {REPORT_IT}",
    after=[post],
)
async def nonce(session: Session) -> str:
    screen = session.screen(WORKING)
    first = await session.post(screen, key=session.mark)
    if await session.post(screen, key=session.mark) != first:
        raise NotHeld("it made two messages")
    return ""


@assumption(
    "The gateway reports a deletion",
    advice=f"A deleted table comes back only when it is next redrawn. {REPORT_IT}",
    after=[post],
)
async def delete_event(session: Session) -> str:
    message_id = await session.post(session.screen(WORKING))
    await session.cleanup.delete(Made("a message", message_id))
    if not await until(lambda: message_id in session.client.deleted, session.waits.event):
        raise NotHeld(f"nothing came in {session.waits.event:g} s")
    return ""


@assumption(
    "A channel takes an edit a second",
    advice="Play stays right, but the computer's moves and slaps by reaction show late. Give each "
    f"table a thread of its own. {REPORT_IT}",
    after=[edit],
)
async def edit_limit(session: Session) -> str:
    for _ in range(BURST):
        limit = (await session.edit(session.screen(WORKING))).limit
        if limit is None:
            raise NotTested("Discord's answer named no limit")
        if not limit.remaining:
            break
    edits = session.traffic.successes("PATCH", "*/channels/*/messages/*")
    assert limit
    limits = (each.limit for each in session.traffic.requests if each.limit)
    # The wait for a reset is longest just as a window opens, or once a bucket has been emptied.
    window = max(each.reset_after for each in limits if each.bucket == limit.bucket)
    usual = median(each.seconds for each in edits)
    detail = f"it allows {limit.requests} in {window:.1f} s, and an edit took about {ms(usual)}"
    if limit.requests < LEAST_EDITS_A_SECOND * window:
        raise NotHeld(detail)
    return detail


@assumption(
    "A picture is uploaded in time",
    advice="Tables and hands will be text. If there was no answer, this machine's upload is too "
    "slow: check its connection and any proxy.",
    after=[edit],
    permissions=["attach_files", *READING],
)
async def upload(session: Session) -> str:
    request = await session.edit(session.screen(WORKING, hand=0))
    if not picture_in(await session.read()):
        raise NotHeld("the message has no picture")
    return ms(request.seconds)


@assumption(
    "A new picture replaces the old one",
    advice="Hands will show cards that have been played. Have players turn pictures off in "
    f"/preferences. {REPORT_IT}",
    after=[upload],
)
async def picture_replaced(session: Session) -> str:
    old = picture_in(await session.read())
    request = await session.edit(session.screen(WORKING, hand=1))
    message = await session.read()
    if picture_in(message) in ("", old):
        raise NotHeld("the new picture is not shown")
    if any(each.filename == old for each in message.attachments):
        raise NotHeld("the old picture is still there")
    return ms(request.seconds)


@assumption(
    "A picture stays through an edit that does not send it again",
    advice="A hand will lose its picture when only its text changes. Have players turn pictures "
    f"off in /preferences. {REPORT_IT}",
    after=[picture_replaced],
)
async def picture_kept(session: Session) -> str:
    held = Attachment(picture_in(await session.read()), b"", is_uploaded=True)
    await session.edit(replace(session.screen(WORKING), file=held))
    if picture_in(await session.read()) != held.name:
        raise NotHeld("the picture has gone")
    return ""


@assumption(
    "A card can be uploaded as an emoji, and shown on a button",
    advice="Cards will be text. If the code is 30008, delete some of the application's emoji at "
    "https://discord.com/developers/applications.",
    after=[edit],
    permissions=READING,
)
async def card_emoji(session: Session) -> str:
    client, name = session.client, f"selftest_{session.mark}"

    async def delete() -> None:
        # It is found by name, since an upload may land although its answer is lost.
        for each in await session.request(client.fetch_application_emojis):
            if each.name == name:
                await session.request(each.delete)

    session.cleanup.add(Made("the application's emoji named selftest_…", name), delete)
    uploading = partial(client.create_application_emoji, name=name, image=Design("AS").draw())
    emoji = await session.cleanup.shield(session.request(uploading))
    await session.edit(session.screen(WORKING, screens.button(session.mark, "card", str(emoji))))
    rows = [row for row in (await session.read()).components if isinstance(row, discord.ActionRow)]
    if not any(getattr(button, "emoji", None) for row in rows for button in row.children):
        raise NotHeld("the button has no emoji")
    return ms(session.traffic.latest("POST", "*/emojis").seconds)


@assumption(
    "A thread can be opened and posted in",
    advice="Tables will stay in the channel, and share its limit on edits. If the code is 160006, "
    "archive some of the server's threads.",
    after=[post],
    permissions=["create_public_threads", "send_messages_in_threads"],
)
async def thread(session: Session) -> str:
    channel = session.channel
    if not holds_threads(channel):
        raise NotTested("this kind of channel holds none")
    if missing(channel, ["manage_threads"]):
        raise NotTested("deleting it would need Manage Threads, which play does not need")
    # A thread takes the id of the message that it starts from, so it can be deleted even if the
    # answer is lost. The bot's own code might also take a thread that a running bot has made.
    thread_id = await session.post(session.screen(WORKING))
    place = session.places.channel(thread_id, Priority.NOW)

    async def delete() -> None:
        made = await session.request(partial(session.client.fetch_channel, thread_id))
        assert isinstance(made, discord.Thread)
        await session.request(made.delete)

    session.cleanup.add(Made("a thread", thread_id), delete)
    opening = partial(
        channel.get_partial_message(thread_id).create_thread, name=session.say(screens.TITLE)
    )
    await session.cleanup.shield(session.request(opening))
    await session.cleanup.shield(place.post(session.screen(WORKING)))
    return ms(session.traffic.latest("POST", "*/threads").seconds)


@assumption(
    "The bot can add a reaction",
    advice="Ratscrew's table will have no 👋 to tap. Open it with `slap_by: button`.",
    after=[post],
    permissions=["add_reactions", *READING],
)
async def react(session: Session) -> str:
    for emoji in screens.SUITS:
        await session.place.react(session.message_id, emoji)
    return ms(median(each.seconds for each in session.traffic.successes("PUT", "*/reactions/*")))


ASSUMPTIONS = (
    permissions,
    gateway_clicks,
    post,
    edit,
    early_edit,
    edit_event,
    clock,
    nonce,
    delete_event,
    edit_limit,
    upload,
    picture_replaced,
    picture_kept,
    card_emoji,
    thread,
    react,
)


def clock_offset(session: Session) -> tuple[float, float]:
    """How far this machine's clock is ahead of the first post's id, and the margin of error."""
    request = session.traffic.successes("POST", "*/messages")[0]
    return request.midpoint - made_at(session.first_post_id), request.seconds / 2


def footer_of(message: discord.Message) -> str:
    return (message.embeds[0].footer.text or "") if message.embeds else ""


def picture_in(message: discord.Message) -> str:
    """The name of the file that a message's embed shows, or nothing."""
    url = URL((message.embeds[0].image.url or "") if message.embeds else "")
    # Discord swaps `attachment://NAME` for the file's address, and may then not list the file.
    if url.scheme != "attachment":
        return url.name
    return next((each.filename for each in message.attachments if each.filename == url.host), "")
