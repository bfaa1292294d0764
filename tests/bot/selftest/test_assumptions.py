"""With each assumption broken in turn, that line of the report fails, and no other."""

import asyncio
import time
from dataclasses import replace
from math import inf
from types import SimpleNamespace

import pytest

from bot.demo.standin import ids
from bot.demo.standin.interactions import Interaction
from bot.demo.standin.routes import application
from bot.demo.standin.versions import Version
from bot.selftest import attended, closing, unattended
from bot.selftest.run import IN_ORDER
from tests.support.selftest import left_behind, lines_of

pytestmark = pytest.mark.slow

EVERY = (*IN_ORDER, *closing.ASSUMPTIONS)
BREAKAGES = {}


def breaks(assumption, says, **waits):
    """Register a way to break an assumption, and what the report must then say."""

    def register(breakage):
        BREAKAGES[breakage.__name__] = assumption, says, waits, breakage

    return register


@pytest.fixture
def scene(discord, channel, operator, monkeypatch):
    def wrap(owner, name, wrapper):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, **kw: wrapper(original, *args, **kw))

    def delay(event, seconds, only=lambda data: True):
        def dispatch(send, name, data, *rest):
            if name != event or not only(data):
                send(name, data, *rest)
            elif seconds < inf:
                asyncio.get_running_loop().call_later(seconds, send, name, data, *rest)

        wrap(discord.gateway, "dispatch", dispatch)

    return SimpleNamespace(
        discord=discord,
        channel=channel,
        operator=operator,
        fail=discord.faults.fail,
        wrap=wrap,
        delay=delay,
    )


@breaks(unattended.permissions, "it lacks Attach Files, Add Reactions")
def permissions_are_missing(scene):
    scene.discord.faults.revoke(scene.channel, "attach_files", "add_reactions")


@breaks(unattended.gateway_clicks, "clear Interactions Endpoint URL")
def clicks_go_to_a_web_address(scene):
    scene.discord.options.interactions_url = f"{scene.discord.url}/interactions"


@breaks(unattended.post, "HTTP 403, code 50013")
def posts_are_refused(scene):
    scene.fail("POST", "/channels/*/messages", code=50013, times=inf)


@breaks(unattended.post, "HTTP 503")
def a_post_lands_but_its_answer_is_lost(scene):
    scene.fail("POST", "/channels/*/messages", status=503, applied=True)


@breaks(unattended.edit, "HTTP 403, code 50005")
def edits_are_refused(scene):
    scene.fail("PATCH", "/channels/*", code=50005, times=inf)


@breaks(unattended.early_edit, "went back to its first text", late_copy=1)
def a_late_copy_undoes_the_first_edit(scene):
    scene.discord.faults.repeat_posts(0.5)
    hooks = scene.discord.watch.hooks
    # Later posts are spared, since the test's taps come sooner than any person's.
    repeat = hooks.pop()
    hooks.append(lambda message: len(scene.discord.history) == 1 and repeat(message))


@breaks(unattended.edit_event, "nothing came", event=0.5)
def edits_are_not_reported(scene):
    scene.discord.options.echo_edits = False


@breaks(unattended.clock, "behind")
def the_clock_is_slow(scene):
    scene.wrap(ids, "now_ms", lambda now: now() + 60_000)


@breaks(unattended.nonce, "two messages")
def nonces_are_ignored(scene):
    class Forgetful(dict):
        def get(self, _):
            return None

    scene.channel.by_nonce = Forgetful()


@breaks(unattended.delete_event, "nothing came", event=0.5)
def deletions_are_not_reported(scene):
    scene.delay("MESSAGE_DELETE", inf)


@breaks(unattended.edit_limit, "100 in ")
def edits_are_scarce(scene):
    scene.discord.options.channel_limit = 100, 600


@breaks(unattended.upload, "HTTP 413, code 40005")
def uploads_are_refused(scene):
    scene.fail("*", "*", code=40005, only_uploads=True, times=inf)


@breaks(unattended.upload, "has no picture (no answer)")
def uploads_are_slow(scene):
    scene.fail("*", "*", hang=True, only_uploads=True, times=inf)


@breaks(unattended.picture_replaced, "the old picture is still there")
def pictures_pile_up(scene):
    def edited(edit, old, body, uploads):
        return replace(edit(old, body, uploads), files=(*old.files, *uploads))

    scene.wrap(Version, "edited", edited)


@breaks(unattended.picture_kept, "the picture has gone")
def every_edit_drops_the_files(scene):
    scene.wrap(Version, "edited", lambda edit, old, *new: edit(replace(old, files=()), *new))


@breaks(unattended.card_emoji, "HTTP 503")
def an_emoji_lands_but_its_answer_is_lost(scene):
    scene.fail("POST", "*/emojis", status=503, applied=True)


@breaks(unattended.card_emoji, "the button has no emoji (HTTP 400, code 50035)")
def an_emoji_is_refused_on_a_button(scene):
    def emoji_made(make, *args):
        scene.fail("PATCH", "/channels/*", code=50035)
        return make(*args)

    scene.wrap(application, "Emoji", emoji_made)


@breaks(unattended.thread, "HTTP 403, code 50013")
def threads_are_refused(scene):
    scene.fail("POST", "*/threads", code=50013, times=inf)


@breaks(unattended.thread, "HTTP 503")
def a_thread_lands_but_its_answer_is_lost(scene):
    scene.fail("POST", "*/threads", status=503, applied=True)


@breaks(unattended.react, "HTTP 403, code 50013")
def reactions_are_refused(scene):
    scene.fail("PUT", "*/reactions/*", code=50013, times=inf)


@breaks(attended.click, "HTTP 400, code 40060")
def another_program_answers_first(scene):
    scene.fail("POST", "*/callback", code=40060, times=inf)


@breaks(attended.click, "HTTP 404, code 10062")
def the_answer_is_too_late(scene):
    scene.discord.options.answer_deadline = 0


@breaks(attended.click_footer, "it came with none")
def clicks_come_without_embeds(scene):
    def without_embeds(payload, interaction):
        whole = payload(interaction)
        return whole | {"message": whole["message"] | {"embeds": []}}

    scene.wrap(Interaction, "_payload", without_embeds)


@breaks(attended.direct_message, "HTTP 403, code 50007")
def dms_are_closed(scene):
    scene.discord.faults.close_dms(scene.operator.user)


@breaks(attended.private_reply, "everyone could see it")
def private_replies_are_public(scene):
    scene.wrap(Interaction, "new_reply", lambda reply, click, **_: reply(click, ephemeral=False))


@breaks(attended.token_edit, "the reply has no picture (HTTP 413")
def a_token_takes_no_upload(scene):
    scene.fail("PATCH", "/webhooks/*", code=40005, only_uploads=True, times=inf)


@breaks(attended.answers_are_free, "Give each table a thread")
def answers_count(scene):
    options = scene.discord.options
    options.channel_limit, options.answers_count = (100, 1.5), True


@breaks(attended.taps_during_edits, "an interaction failed")
def discord_rejects_a_tap(scene):
    scene.operator.presses[-1] = "some-failed"


@breaks(attended.steady_delay, "Raise PARLOUR_RACE_WINDOW_MS")
def one_click_is_held_up(scene):
    def press(_, message, custom_id):
        at_ms = (time.time() - 2.5 * custom_id.endswith("private")) * 1000
        scene.discord.click(scene.operator.user, message, custom_id=custom_id, at_ms=at_ms)

    scene.wrap(scene.operator, "press", press)


@breaks(attended.reaction_toggle, "only one of them was")
def taking_a_reaction_off_is_not_reported(scene):
    def unreact(_, user, message, emoji):
        scene.operator.press(message, message.controls[0].custom_id)

    scene.wrap(scene.discord, "unreact", unreact)


@breaks(attended.reaction_delay, "slap_by: button")
def reactions_are_slow(scene):
    scene.delay("MESSAGE_REACTION_ADD", 1)


@breaks(attended.dm_picture, "the DM has no picture")
def a_dm_takes_no_upload(scene):
    dm = scene.discord.dm_channel(scene.operator.user)
    scene.fail("PATCH", f"/channels/{dm.id}/*", code=40005, only_uploads=True, times=inf)


@breaks(closing.cleaned_up, "left behind: a thread (HTTP 403")
def the_thread_cannot_be_deleted(scene):
    scene.fail("DELETE", "/channels/" + "[0-9]" * len(str(scene.channel.id)), code=50013)


@breaks(closing.never_too_fast, "1 of ")
def a_limit_is_hidden(scene):
    scene.fail("PUT", "*/reactions/*", status=429, retry_after=0.01)


def test_every_assumption_has_a_breakage():
    assert {each[0] for each in BREAKAGES.values()} == set(EVERY)


async def test_everything_holds(discord, check):
    status, report = await check()
    assert (status, len(lines_of(report, "held"))) == (0, len(EVERY)), report
    assert left_behind(discord) == discord.refused == []
    assert all(each.answer for each in discord.interactions)
    assert [(each.shard, each.shard_count) for each in discord.identifies] == [(2, 3)]


@pytest.mark.parametrize("name", BREAKAGES)
async def test_only_the_broken_assumption_fails(scene, discord, check, name):
    assumption, says, waits, breakage = BREAKAGES[name]
    breakage(scene)
    status, report = await check(**waits)
    failures = lines_of(report, "NOT HELD")
    assert (status, [each.partition(":")[0] for each in failures]) == (3, [assumption.claim]), (
        report
    )
    assert says in failures[0]
    excuses = "it needs", "too long to reset"
    assert all(any(map(each.count, excuses)) for each in lines_of(report, "not tested")), report
    assert len(left_behind(discord)) == 2 * (assumption is closing.cleaned_up)
    assert len(discord.refused) <= 3
