"""The privacy page, and /forget-me."""

import logging
from dataclasses import dataclass, replace

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog
from bot.draw.pages import read_page
from bot.draw.paging import paged
from bot.draw.screen import RED, Button, Screen
from bot.gateway.click import Click
from bot.ids import Control, HelpPage
from bot.lobby.eraser import Eraser
from bot.lobby.router import Router
from bot.refusal import Refusal
from bot.services.peers import NoAnswer
from bot.timing import Scheduler, Timer
from db.connection.errors import Unavailable
from db.connection.scrubbing import Scrub
from db.standings.amendments import Amendments
from db.values.matches import FORMER_PLAYER
from games.words import joined, say

log = logging.getLogger(__name__)

WARNING = (
    say("This removes your id and name from my database, on every server, and cannot be undone."),
    say("- You resign your matches in play, and leave your events."),
    say("- Your ratings, history, reviews, puzzle streak and preferences go."),
    say('- Your opponents keep their results, against "{name}".', name=FORMER_PLAYER),
    say("- A server that has barred you keeps its bar, under a code that does not show your id."),
    say("- Messages already posted in Discord stay."),
)
LEFT = {
    Scrub.DONE: "",
    Scrub.DUE: say("The last traces leave my files within minutes."),
    Scrub.REWRITE_DUE: say("A stray copy of your id may lie in my files until I next restart."),
}
OWN_BACKUPS = say("My backups that still hold your data are deleted within a week.")
OPERATORS_BACKUPS = say("Whoever runs this bot may have backups that still hold your data.")
RETRY_SECONDS = 60


@dataclass(frozen=True)
class PrivacyPage(Control):
    id_format = "privacy:{page}"
    page: int


@dataclass(frozen=True)
class ForgetMe(Control):
    id_format = "forget:{answer}"
    answer: str


class Privacy(FeatureCog):
    def __init__(
        self, eraser: Eraser, amendments: Amendments, scheduler: Scheduler, *, makes_backups: bool
    ) -> None:
        self._about_backups = OWN_BACKUPS if makes_backups else OPERATORS_BACKUPS
        self._eraser = eraser
        self._amendments = amendments
        self._scrubber = Timer(scheduler)

    def route(self, router: Router) -> None:
        router.add(PrivacyPage, self._turn_to)
        router.add(ForgetMe, self._answered)

    async def cog_load(self) -> None:
        """Finish any scrub that the last run left, before a table is in play."""
        if await self._scrub(is_starting=True) is Scrub.DUE:
            self._scrubber.set(RETRY_SECONDS, self._scrub)

    async def cog_unload(self) -> None:
        self._scrubber.cancel()

    @app_commands.command(name="forget-me", description="Delete all that Parlour keeps about you")
    async def forget_me(self, interaction: discord.Interaction) -> None:
        buttons = [
            Button(ForgetMe("yes").id, say("Delete my data"), RED),
            Button(ForgetMe("no").id, say("Keep it")),
        ]
        await Click.of(interaction).send_private(Screen(say("Forget you?"), WARNING, [buttons]))

    async def _turn_to(self, click: Click, wanted: PrivacyPage) -> None:
        sections = read_page("privacy", {}).sections
        page = paged(say("Privacy"), sections, wanted.page, lambda n: PrivacyPage(n).id)
        await click.show(replace(page, rows=[*page.rows, [Button(HelpPage().id, say("Back"))]]))

    async def _answered(self, click: Click, control: ForgetMe) -> None:
        if control.answer != "yes":
            await click.show(Screen(content=say("Nothing was deleted.")))
            return
        voice = await click.voice()
        try:
            # An erasure waits for any void that is being worked out.
            with click.saying_if_slow():
                await self._eraser.erase(click.user_id)
                left = LEFT[await self._scrub()]
        except NoAnswer:
            raise Refusal(
                say(
                    "Part of me is busy or restarting, so some of your data is left. "
                    "Press Delete again in a minute."
                )
            ) from None
        done = say("Done. I no longer know who you are.")
        text = joined(" ", [done, left, self._about_backups])
        await click.edit_patiently(click.message_id or 0, Screen(content=voice.say(text)))

    async def _scrub(self, *, is_starting: bool = False) -> Scrub:
        try:
            return await self._amendments.scrub(is_starting=is_starting)
        except Unavailable as error:
            log.warning("Erased data is still in the database's files: %s", error)
            self._scrubber.set(RETRY_SECONDS, self._scrub)
            return Scrub.DUE
