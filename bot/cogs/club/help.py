"""/help and Play: asks how many are playing, lists the games that suit, and starts one."""

from collections.abc import Mapping
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog, find_game, show_with_cards
from bot.cogs.club.door import ids
from bot.cogs.club.door.game_list import game_list, in_order, suited_to
from bot.cogs.club.door.panel import LEARN, NOTIFY_ME, OPEN_TABLES
from bot.cogs.club.door.starter import Starter
from bot.cogs.club.privacy import PrivacyPage
from bot.draw.pages import PRIMER, game_page
from bot.draw.screen import BLUE, GREEN, Button, Choice, Menu, Row, Screen, link_button
from bot.draw.text import with_links
from bot.gateway.click import Click
from bot.gateway.commands import allows_user_install
from bot.host.cog import AnyGameCog, LevelChoice, Request
from bot.ids import Control, HelpPage, QuickStart, RulesPage
from bot.lobby.router import Router
from bot.lobby.venues import install_link
from bot.messages.screens.challenge import start_buttons
from bot.messages.screens.rules import learn_buttons
from db.clubs.store import Club, Clubs
from db.values.matches import Reach
from games.catalogue import preset_meant
from games.words import say

MOST_PEOPLE = 6
IN_A_SERVER = (
    say("`/games` your matches, and the server's"),
    "`/leaderboard` `/profile` `/history`",
    say("`/event list` tournaments and leagues"),
)
ANYWHERE = (
    say("`/learn` a game, step by step"),
    say("`/puzzle` today's endgame"),
    say("`/rules` how to play"),
    say("`/preferences` language, cards and pings"),
    say("`/forget-me` delete your data"),
)
BACK = Button(HelpPage().id, say("Back"))


@dataclass(frozen=True)
class PickGame(Control):
    """The id differs on each page, since a menu will not send the same choice twice."""

    id_format = "help:{showing}"
    showing: str


class Help(FeatureCog):
    def __init__(
        self, games: Mapping[str, AnyGameCog], clubs: Clubs, starter: Starter, contact: str
    ) -> None:
        """`contact` is the operator's own text, and may be empty."""
        self._games = games
        self._clubs = clubs
        self._starter = starter
        self._contact = with_links(contact)

    def route(self, router: Router) -> None:
        router.add(HelpPage, self._turn_to)
        router.add(ids.AskHowMany, lambda click, _: self._turn_to(click, HelpPage()))
        router.add(PickGame, lambda click, _: self._turn_to(click, HelpPage(click.choice or "")))
        router.add(ids.GamesFor, self._list)
        router.add(ids.Commands, lambda click, _: click.show(_commands(click)))
        router.add(QuickStart, self._play)

    @app_commands.command(description="Pick a card game, and start playing")
    async def help(self, interaction: discord.Interaction) -> None:
        await self._turn_to(Click.of(interaction), HelpPage())

    async def _turn_to(self, click: Click, wanted: HelpPage) -> None:
        if wanted.game in self._games:
            cog, club = self._games[wanted.game], await self._clubs.get(click.venue.club_id)
            await show_with_cards(click, self._introduction(click, cog, club), cog, club.cards)
        else:
            await click.show(self._how_many(click))

    def _how_many(self, click: Click) -> Screen:
        venue = click.venue
        alone = Button(ids.GamesFor(1).id, say("Just me"), GREEN)
        groups = [Button(ids.GamesFor(n).id, str(n), BLUE) for n in range(2, MOST_PEOPLE + 1)]
        counts: list[Row] = [[alone, *groups[:2]], groups[2:]]
        lines: list[str] = [
            say("Alone, you play the computer. With others, I open a table for them to join.")
        ]
        if venue.reach is Reach.OWN_DM:
            counts, lines = [[alone]], [say("In this DM, you play the computer.")]
        if self._contact:
            lines += ["", say("Report a problem: {contact}", contact=self._contact)]
        further = [
            Button(ids.Commands().id, say("Commands")),
            Button(PrivacyPage(0).id, say("Privacy")),
        ]
        in_a_server = [OPEN_TABLES, NOTIFY_ME] * bool(venue.club_id)
        rows = [*counts, self._picker(""), in_a_server, [LEARN, *further]]
        return Screen(say("How many of you are playing?"), lines, rows)

    async def _list(self, click: Click, wanted: ids.GamesFor) -> None:
        people = wanted.people
        title, advice, against = (
            say("Against the computer"),
            say("Tap a game, and I'll deal."),
            "computer",
        )
        if people > 1:
            title, against = say("Games for {n}", n=people), "open"
            advice = say(
                "Tap a game to open its table. The others press **Join**, "
                "and if seats are left, you press **Start**."
            )
        screen = game_list(
            title,
            advice,
            suited_to(people, self._games.values()),
            await self._clubs.get(click.venue.club_id),
            page=wanted.page,
            start_id=lambda game: QuickStart(game, against).id,
            page_id=lambda page: ids.GamesFor(people, page).id,
            back=[BACK],
        )
        await click.show(screen)

    def _introduction(self, click: Click, cog: AnyGameCog, club: Club) -> Screen:
        game = cog.game(club.house_rules.get(cog.game.name, {}))
        lines = [
            *game_page(game.name, game.spelt_options).sections[PRIMER],
            *cog.primer(game.options),
            "",
            cog.length(game.options),
        ]
        computer, *table = start_buttons(game.name, click.venue.reach)
        if table:
            lines.append(say("To challenge a friend: `/{game}`", game=game.name))
        rules = Button(RulesPage(game.name).id, say("Rules"))
        return Screen(
            game.title,
            lines,
            [[computer, *learn_buttons(game.name)], [*table, rules, BACK], self._picker(game.name)],
        )

    async def _play(self, click: Click, start: QuickStart) -> None:
        game = find_game(start.game, await click.voice())
        level: LevelChoice | None = None if start.against == "open" else "easy"
        request = Request(
            preset_meant(game, start.game), level=level, coach=start.against == "coach"
        )
        await self._starter.start(click, self._games[game.name], request)

    def _picker(self, showing: str) -> Menu:
        games = [cog.game({}) for cog in in_order(self._games.values())]
        choices = [
            Choice(game.name, game.title, note=game_page(game.name, game.spelt_options).summary)
            for game in games
        ]
        return Menu(
            PickGame(showing).id,
            say("Pick another game") if showing else say("Or read about a game"),
            choices,
        )


def _commands(click: Click) -> Screen:
    venue, client = click.venue, click.interaction.client
    lines: list[str] = [say("Each game has a command with its house rules, such as `/eights`.")]
    if venue.club_id:
        lines += [
            say("To challenge someone, tap their name, then **Apps** and **Challenge to cards**."),
            "",
            *IN_A_SERVER,
            *ANYWHERE,
            say("`/settings show` for staff"),
        ]
    else:
        lines += ["", "`/games` `/profile` `/history`", *ANYWHERE]
    buttons = [BACK]
    if allows_user_install(client):
        link = install_link(client.application_id or 0)
        buttons.append(link_button(link, say("Play in friends' DMs")))
    return Screen(say("Commands"), lines, [buttons])
