"""The assumptions that need a person's taps, in the order in which they are tested."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from statistics import median

import discord

from bot.draw.footer import version_in
from bot.gateway.click import Click
from bot.gateway.failures import REQUEST_TIMEOUT, RequestFailed, translating_errors
from bot.gateway.throttle import Priority
from bot.selftest import screens, unattended
from bot.selftest.assumption import NotHeld, NotTested, assumption, ms
from bot.selftest.cleanup import Made
from bot.selftest.screens import ONE_MOMENT, SLAP, TAPS_WANTED
from bot.selftest.session import Session, Tap
from bot.selftest.unattended import REPORT_IT, clock_offset, picture_in
from bot.selftest.waits import until
from games.words import joined

MOST_REACTION_GAP = 0.15


@assumption(
    "A click arrives, and its answer redraws the message",
    advice="Players will see “This interaction failed”. If the code is 40060, another program "
    "with this token answered first, such as a Parlour older than 1.2.0: stop it, and test again. "
    "Otherwise look for a slow connection or proxy, since Discord allows 3 s.",
    after=[unattended.edit, unattended.gateway_clicks],
)
async def click(session: Session) -> str:
    # The click's answer must not wait for the channel's limit.
    await session.wait_for_room(2)
    session.tell(f"Now press Start in the channel. Waiting up to {session.waits.person:g} s…")
    session.message_id = await session.post(session.screen(screens.START, "start"))
    start = (await tap_on(session, "start")).click
    session.tell("Go on in Discord, as the message there asks.")
    await start.edit(session.message_id, session.screen(ONE_MOMENT))
    return f"answered in {ms(session.traffic.latest('POST', '*/callback').ended - start.arrived)}"


@assumption(
    "A click carries the footer of its message",
    advice=f"Parlour cannot tell which card a slap was meant for. {REPORT_IT}",
    after=[click],
)
async def click_footer(session: Session) -> str:
    if not version_in(session.clicks_on("start")[0].footer):
        raise NotHeld("it came with none")
    return ""


@assumption(
    "A private reply is private",
    advice=f"My hand will fail, or show a hand to everyone. Play from the DMs. {REPORT_IT}",
    after=[click],
)
async def private_reply(session: Session) -> str:
    await ask(session, screens.PRESS_NEXT, "private")
    tap = (await tap_on(session, "private")).click
    message_id = await session.reply_privately(tap, session.screen(screens.PRIVATE))
    if message_id is None:
        raise NotHeld("it could not be sent")
    session.private_reply_id = message_id
    if not (await read_reply(tap, message_id)).flags.ephemeral:
        raise NotHeld("everyone could see it")
    return ""


@assumption(
    "A click's token edits its private reply, picture and all",
    advice=f"My hand will be text, or will not follow the play. Play from the DMs. {REPORT_IT}",
    after=[private_reply, unattended.upload],
)
async def token_edit(session: Session) -> str:
    tap, message_id = session.clicks_on("private")[0], session.private_reply_id
    await tap.edit(message_id, session.screen(screens.PRIVATE, hand=0))
    reply = await read_reply(tap, message_id)
    # With its picture, the reply would push the next steps off a phone's screen.
    with suppress(RequestFailed):
        await session.cleanup.delete(Made("a private reply", message_id))
    if not picture_in(reply):
        raise NotHeld("the reply has no picture")
    return ms(session.traffic.latest("PATCH", "*/webhooks/*").seconds)


@assumption(
    "Redraws through a click do not count against the channel's limit",
    advice="Play stays right, but quick games redraw about once a second. Give each table a "
    "thread of its own. Tables in this channel spoil the measurement, so test in a quiet one.",
    after=[click],
)
async def answers_are_free(session: Session) -> str:
    check_person_is_there(session)
    start = session.clicks_on("start")[0]
    await start.edit(session.message_id, session.screen(ONE_MOMENT))
    if not await session.wait_for_room():
        raise NotTested("the limit takes too long to reset")
    await start.edit(session.message_id, session.screen(screens.PRESS_NEXT, "limit"))
    tap = (await tap_on(session, "limit")).click
    # One answer and one edit by token. The next edit's headers then show whether they counted.
    for _ in range(2):
        await tap.edit(session.message_id, session.screen(ONE_MOMENT))
    limit = (await session.edit(session.screen(ONE_MOMENT))).limit
    if limit is None:
        raise NotTested("Discord's answer named no limit")
    detail = f"{limit.remaining} of {limit.requests} left after them and one plain edit"
    if limit.remaining < limit.requests - 1:
        raise NotHeld(detail)
    return detail


@assumption(
    "No tap is lost while its message is being edited",
    advice=f"A slap may be lost to a redraw. Open Ratscrew with `slap_by: reaction`. {REPORT_IT}",
    after=[click],
)
async def taps_during_edits(session: Session) -> str:
    check_person_is_there(session)
    edits, deadline = 0, session.scheduler.now() + session.waits.person
    while (taps := len(session.clicks_on("tap"))) < TAPS_WANTED:
        if session.scheduler.now() > deadline:
            session.has_person_left = True
            raise NotTested(f"{taps} of {TAPS_WANTED} taps came in {session.waits.person:g} s")
        progress = joined("\n", [screens.KEEP_TAPPING, "🟩" * taps + "⬜" * (TAPS_WANTED - taps)])
        await session.edit(session.screen(progress, "tap"))
        edits += 1
        await asyncio.sleep(session.waits.between_edits)
    await ask(session, screens.ANY_FAILED, "none-failed", "some-failed")
    answer = await tap_on(session, "none-failed", "some-failed")
    if answer.button == "some-failed":
        raise NotHeld("Discord said that an interaction failed")
    return f"{TAPS_WANTED} taps during {edits} edits"


@assumption(
    "Clicks' delays differ by less than the race window",
    advice="A slap that was first may arrive too late to count. Raise PARLOUR_RACE_WINDOW_MS "
    "above that difference.",
    after=[click],
)
async def steady_delay(session: Session) -> str:
    delays = click_delays(session)
    if len(delays) < TAPS_WANTED:
        raise NotTested("there were too few taps")
    spread = max(delays) - min(delays)
    detail = f"by {ms(spread)} over {len(delays)} clicks; the window is {ms(session.race_window)}"
    if spread > session.race_window:
        raise NotHeld(detail)
    return detail


@assumption(
    "Adding 👋 and taking it off are both reported",
    advice=f"Slaps by reaction will be missed. Open Ratscrew with `slap_by: button`. {REPORT_IT}",
    after=[click, unattended.react],
)
async def reaction_toggle(session: Session) -> str:
    def heard() -> set[bool]:
        return {
            each.is_added
            for each in session.client.reactions
            if (each.message_id, each.user_id) == (session.message_id, session.person_id)
            # A skin tone comes after the emoji itself.
            if each.emoji.startswith(SLAP)
        }

    check_person_is_there(session)
    await session.place.react(session.message_id, SLAP)
    await ask(session, screens.REACT, "unheard")
    await wait_for_person(session, lambda: len(heard()) == 2 or session.clicks_on("unheard"))
    if len(heard()) < 2:
        raise NotHeld("only one of them was" if heard() else "neither was")
    return ""


@assumption(
    "A reaction takes about as long to arrive as a click",
    advice="The quicker of the two wins close slaps. Open Ratscrew with `slap_by: button`.",
    after=[click, unattended.react],
)
async def reaction_delay(session: Session) -> str:
    """A person's reaction has no time, so the bot's own are timed instead."""
    requests = session.traffic.successes("PUT", f"*/{session.first_post_id}/reactions/*")
    arrivals = [
        each.arrived
        for each in session.client.reactions
        if (each.message_id, each.user_id) == (session.first_post_id, session.channel.guild.me.id)
    ]
    if len(arrivals) != len(requests):
        raise NotTested("the bot's own reactions were not all reported")
    ahead, clock_error = clock_offset(session)
    of_click = median(click_delays(session)) - ahead
    of_reaction = median(at - each.midpoint for at, each in zip(arrivals, requests, strict=True))
    error = clock_error + median(each.seconds for each in requests) / 2
    detail = f"reaction {ms(of_reaction)}, click {ms(of_click)}, ± {ms(error)}"
    if abs(of_reaction - of_click) > MOST_REACTION_GAP + error:
        raise NotHeld(detail)
    return detail


@assumption(
    "A DM reaches the person who tapped",
    advice="If the code is 50007 or 50278, that person takes no DMs from this server, and plays "
    "with My hand instead. To test DMs, allow them in the server's Privacy Settings.",
    after=[click],
)
async def direct_message(session: Session) -> str:
    assert session.person_id
    place = session.places.dm(session.person_id, None, Priority.NOW)
    session.dm = place, await session.post(session.screen(screens.PRIVATE), place)
    return ms(session.traffic.latest("POST", "*/messages").seconds)


@assumption(
    "A DM can be edited to show a picture",
    advice=f"Hands in DMs will be text, or will not follow the play. Use My hand. {REPORT_IT}",
    after=[direct_message, unattended.upload],
)
async def dm_picture(session: Session) -> str:
    assert session.dm
    place, message_id = session.dm
    await place.edit(message_id, session.screen(screens.PRIVATE, hand=1))
    if not picture_in(await session.read(message_id, place)):
        raise NotHeld("the DM has no picture")
    return ms(session.traffic.latest("PATCH", "*/channels/*/messages/*").seconds)


ASSUMPTIONS = (
    click,
    click_footer,
    direct_message,
    private_reply,
    token_edit,
    answers_are_free,
    taps_during_edits,
    steady_delay,
    reaction_toggle,
    reaction_delay,
    dm_picture,
)


def check_person_is_there(session: Session) -> None:
    if session.has_person_left:
        raise NotTested("an earlier step was not done")


async def ask(session: Session, text: str, *buttons: str) -> None:
    check_person_is_there(session)
    # discord.py holds back the answer to a request that uses the limit up, and a tap cannot wait.
    await session.wait_for_room(2)
    await session.edit(session.screen(text, *buttons))


async def wait_for_person(session: Session, is_done: Callable[[], object]) -> None:
    if not await until(is_done, session.waits.person):
        session.has_person_left = True
        raise NotTested(f"no tap came in {session.waits.person:g} s")


async def tap_on(session: Session, *buttons: str) -> Tap:
    """The first tap on any of these buttons."""
    await wait_for_person(session, lambda: any(session.clicks_on(each) for each in buttons))
    return next(tap for tap in session.taps if tap.button in buttons)


def click_delays(session: Session) -> list[float]:
    """From the time in each click's id to its arrival. They include this machine's clock error."""
    return [tap.click.arrived - tap.click.stamp for tap in session.taps]


async def read_reply(click: Click, message_id: int) -> discord.Message:
    with translating_errors():
        async with asyncio.timeout(REQUEST_TIMEOUT):
            return await click.interaction.followup.fetch_message(message_id)
