"""The settings panel: a summary, and a page of buttons or a menu for each setting."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.cogs.base import check_staff
from bot.cogs.club.door.panel import PicturedPanel, needs
from bot.cogs.club.settings import ids
from bot.cogs.club.settings.pages import Offer, Pages
from bot.cogs.club.settings.summary import summary
from bot.draw.paging import page_buttons, page_number, page_of
from bot.draw.screen import BLUE, GREY, Button, Choice, Menu, Row, Screen
from bot.draw.text import bold, listed, plain
from bot.gateway.click import Click
from bot.gateway.explaining import explanation
from bot.gateway.places import Places
from bot.gateway.throttle import Priority
from bot.host.cog import AnyGameCog
from bot.lobby.router import Router
from bot.refusal import Refusal
from db.clubs.store import Club, Clubs
from games.errors import BadOptions
from games.words import Words, marked, say

MOST_BUTTONS, MOST_CHOICES = 4, 25
LONGEST_LABEL = 30
"""For a button, which on a phone is one line."""


class SettingsPanel:
    """Every press checks for staff."""

    def __init__(
        self, games: Mapping[str, AnyGameCog], clubs: Clubs, places: Places, welcome: PicturedPanel
    ) -> None:
        self._games = games
        self._clubs = clubs
        self._places = places
        self._welcome = welcome

    def route(self, router: Router) -> None:
        router.add(ids.OpenSetting, self._open)
        router.add(ids.ChangeSetting, self._change)
        router.add(ids.SettingsMenu, self._chosen)
        router.add(ids.PostWelcome, lambda click, _: self.post_welcome(click, click.channel_id))

    def screen(self, click: Click, club: Club, path: str = "", number: int = 0) -> Screen:
        pages = Pages(club, click.interaction, self._games)
        page = pages.at(path)
        if page is None:
            menu = _menu(click, say("Change a setting"), pages.settings(), "", 0)
            welcome = Button(ids.PostWelcome().id, say("Post the welcome panel here"))
            return replace(summary(click, club, self._games), rows=[menu, [welcome]])
        number, count = page_of(number, len(page.offers), MOST_CHOICES)
        offers = page.offers[number * MOST_CHOICES :][:MOST_CHOICES]
        rows: list[Row] = [[_button(offer, path, number) for offer in offers]]
        lines = [page.about]
        if len(page.offers) > MOST_BUTTONS or any(
            len(each.label) > LONGEST_LABEL for each in offers
        ):
            rows = [_menu(click, say("Choose"), offers, path, number)]
            if current := [_as_text(each.label) for each in page.offers if each.is_current]:
                lines.append(marked("✓ {}", bold(listed(current[:MOST_CHOICES]))))
        parent = path.rpartition("/")[0]
        back = [Button(ids.OpenSetting(parent).id, say("Back"))]
        back += [Button(ids.OpenSetting().id, say("All settings"))] * bool(parent)
        rows += [page_buttons(number, count, lambda n: ids.OpenSetting(path, n).id), back]
        return Screen(
            page.title, lines, rows, footer=page_number(number, count) if count > 1 else ""
        )

    async def post_welcome(self, click: Click, channel_id: int) -> None:
        """Raises `Refusal`."""
        club = await self._clubs.get(check_staff(click))
        guild, channel = click.interaction.client.get_guild(club.guild_id), f"<#{channel_id}>"
        if guild is None:
            raise Refusal(say("That works only in a server that has added me."))
        if missing := needs(self._places.venue(guild.id, channel_id)):
            raise Refusal(
                say(
                    "I can't post in {channel} without {permissions}.",
                    channel=channel,
                    permissions=missing,
                )
            )
        screen = await self._welcome.draw(club, guild)
        await self._places.channel(channel_id, Priority.FIRST).post(screen, key=f"panel {click.id}")
        done = say(
            "The panel is in {channel}. Its buttons never expire, so you can pin it.",
            channel=channel,
        )
        await click.show(Screen(content=done))

    async def _chosen(self, click: Click, _: ids.SettingsMenu) -> None:
        if change := ids.ChangeSetting.parse(click.choice or ""):
            await self._change(click, change)
        else:
            await self._open(click, ids.OpenSetting.parse(click.choice or "") or ids.OpenSetting())

    async def _open(self, click: Click, wanted: ids.OpenSetting) -> None:
        club = await self._clubs.get(check_staff(click))
        await click.show(self.screen(click, club, wanted.path, wanted.page))

    async def _change(self, click: Click, wanted: ids.ChangeSetting) -> None:
        def change(club: Club) -> Club:
            """An offer that has gone changes nothing, and the page then shows how things stand."""
            page = Pages(club, click.interaction, self._games).at(wanted.path)
            offer = next((o for o in page.offers if o.key == wanted.value), None) if page else None
            return offer.change(club) if offer and offer.change else club

        try:
            club = await self._clubs.change(check_staff(click), change)
        except (Refusal, BadOptions) as reason:
            club = await self._clubs.get(check_staff(click))
            warning = [marked("⚠️ {}", explanation(reason))]
        else:
            warning = []
        await click.show(
            self.screen(click, club, wanted.path, wanted.page).with_lines(after=warning)
        )


def _id(offer: Offer, path: str, number: int) -> str:
    if offer.change:
        return ids.ChangeSetting(path, number, offer.key).id
    return ids.OpenSetting(f"{path}/{offer.key}".lstrip("/")).id


def _label(offer: Offer) -> str:
    return marked("✓ {}", offer.label) if offer.is_current else offer.label


def _as_text(label: str) -> str:
    """A label that is not the bot's own words is a name that someone gave a channel or a role."""
    return label if isinstance(label, Words) else plain(label)


def _button(offer: Offer, path: str, number: int) -> Button:
    return Button(_id(offer, path, number), _label(offer), BLUE if offer.is_current else GREY)


def _menu(click: Click, placeholder: str, offers: Sequence[Offer], path: str, number: int) -> Menu:
    choices = [Choice(_id(each, path, number), _label(each), note=each.note) for each in offers]
    return Menu(ids.SettingsMenu(click.id).id, placeholder, choices)
