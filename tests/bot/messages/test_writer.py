"""A writer alone, on a fake clock."""

import asyncio
from asyncio import sleep

from bot.draw.screen import Screen
from bot.gateway.failures import Denied, RateLimited, RequestFailed, TimedOut
from bot.messages.channel import OLD_AGE, QUIET_AFTER_DENIAL, ChannelWriter, StoredMessage
from bot.messages.writer import WriterCallbacks
from bot.table.deliveries import Delivery
from bot.table.snapshot import Snapshot
from games.rules.war import War
from tests.support.virtual import MemoryPlace, dealt, new_scheduler, now, on_fake_clock

SNAPSHOT = Snapshot.of(War, dealt("war", {"hands": ["2C", "3D"]}))


class Written:
    """A message that shows whatever `text` is."""

    def __init__(self):
        self.text, self.place, self.reports, self.posted = "", MemoryPlace(), [], []
        subject = WriterCallbacks(
            lambda: SNAPSHOT,
            lambda _: Screen(content=self.text),
            lambda delivery, _: self.reports.append((delivery, round(now(), 1))),
            lambda: None,
        )
        self.writer = ChannelWriter(
            subject,
            new_scheduler(),
            self.place,
            StoredMessage("it", None, False, lambda: sleep(0), self.posted.append, lambda _: None),
        )

    @property
    def shown(self):
        return [screen.content for screen in self.place.messages.values()]

    async def write(self, text, seconds=1):
        self.text = text
        self.writer.refresh()
        await sleep(seconds)
        return self


class FakeClick:
    def __init__(self, place):
        self.place, self.is_answered, self.was_acknowledged = place, False, False

    def can_edit(self, message_id):
        return True

    def acknowledge_soon(self):
        self.was_acknowledged = self.was_acknowledged or not self.is_answered
        self.is_answered = True

    async def edit(self, message_id, screen):
        self.is_answered = True
        await sleep(0.1)
        self.place.show(message_id, screen)


@on_fake_clock
async def test_only_the_newest_picture_is_sent_and_never_twice():
    message = await Written().write("a", seconds=0.01)
    for text in "bcd":
        await message.write(text, seconds=0.01)
    await sleep(1)
    await message.write("d")
    assert (message.shown, message.place.requests) == (["d"], ["post", "edit"])


@on_fake_clock
async def test_a_click_is_answered_with_the_redraw_or_at_once_if_one_is_in_flight():
    message = await Written().write("a")
    first, second = FakeClick(message.place), FakeClick(message.place)
    for text, click in (("b", first), ("c", second)):
        message.text = text
        message.writer.answer(click)
        await sleep(0.01)
    assert (first.was_acknowledged, second.was_acknowledged) == (False, True)
    await sleep(1)
    assert (message.shown, message.place.requests) == (["c"], ["post"])


@on_fake_clock
async def test_a_passing_fault_is_retried_ever_more_slowly():
    message = Written()
    message.place.failures = [RequestFailed()] * 3
    await message.write("a", seconds=60)
    outcomes = [report for report in message.reports if report[0] is not Delivery.ON_ITS_WAY]
    delayed = [(Delivery.DELAYED, time) for time in (0.1, 1.2, 3.3)]
    assert outcomes == [*delayed, (Delivery.SHOWN, 7.4)]


@on_fake_clock
async def test_a_click_redraws_a_message_that_is_waiting_out_a_rate_limit():
    message = await Written().write("a", seconds=5)
    message.place.failures = [RateLimited(40)]
    await message.write("b", seconds=10)
    assert message.shown == ["a"]
    message.text = "c"
    message.writer.answer(FakeClick(message.place))
    await sleep(1)
    assert message.shown == ["c"]
    await sleep(60)
    assert (message.shown, message.place.requests) == (["c"], ["post", "edit"])


@on_fake_clock
async def test_only_an_edit_that_closely_follows_its_post_is_sent_again():
    calm = await Written().write("a", seconds=5)
    await calm.write("b", seconds=5)
    assert calm.place.requests == ["post", "edit"]
    hasty = await Written().write("a", seconds=0.5)
    await hasty.write("b", seconds=0.5)
    hasty.place.show(hasty.writer.message_id, Screen(content="a"))
    await sleep(5)
    assert (hasty.shown, hasty.place.requests) == (["b"], ["post", "edit", "edit"])


@on_fake_clock
async def test_after_a_denial_it_keeps_quiet():
    message = await Written().write("a")
    message.place.failures = [Denied()]
    await message.write("b")
    await message.write("c", seconds=QUIET_AFTER_DENIAL)
    assert (message.place.requests, message.reports[-1][0]) == (["post", "edit"], Delivery.BLOCKED)
    assert (await message.write("d")).shown == ["d"]


@on_fake_clock
async def test_an_old_picture_that_lands_late_is_drawn_over():
    message = await Written().write("a")
    late = asyncio.Future()
    message.place.failures = [TimedOut(late)]
    await message.write("b", seconds=0.2)
    await message.write("c")
    message.place.show(message.writer.message_id, Screen(content="b"))
    late.set_result(None)
    await sleep(1)
    assert message.shown == ["c"]


@on_fake_clock
async def test_a_message_that_is_old_or_gone_is_replaced():
    message = await Written().write("a", seconds=OLD_AGE + 1)
    await message.write("b")
    message.place.messages.clear()
    await message.write("c")
    assert (len(set(message.posted)), list(message.place.messages)) == (3, message.posted[-1:])
    assert message.place.requests == ["post", "post", "delete", "edit", "post", "delete"]


@on_fake_clock
async def test_a_message_deleted_in_mid_edit_is_not_taken_to_be_on_show():
    message = await Written().write("a")
    await message.write("b", seconds=0.05)
    message.writer.saw_deletion(message.posted)
    await sleep(0.1)
    assert [delivery for delivery, _ in message.reports[-2:]] == [
        Delivery.MISSING,
        Delivery.ON_ITS_WAY,
    ]


@on_fake_clock
async def test_a_deletion_that_is_heard_before_the_post_is_answered_counts():
    message = Written()
    show = message.place.show

    def deleted_at_once(message_id, screen):
        message.place.show = show
        message.writer.saw_deletion({message_id})

    message.place.show = deleted_at_once
    assert (await message.write("a")).shown == ["a"]
