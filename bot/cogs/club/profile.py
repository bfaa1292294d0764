"""/profile."""

import asyncio

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog
from bot.cogs.club.history import ResultsFrom
from bot.draw.screen import Attachment, Button, Screen
from bot.draw.text import dotted, listed, name, record
from bot.gateway.click import Click
from bot.ids import HelpPage
from bot.lobby.feature_hooks import FeatureHooks
from db.clubs.store import Clubs
from db.standings.store import Standings
from db.values.matches import COMPUTERS
from db.values.ratings import ALL, PROVISIONAL_MATCHES, Standing, Tally
from games.catalogue import game_named
from games.words import joined, say, say_n

RECENT_MATCHES = 100
"""How many the chart and the best partner are taken from."""


class Profile(FeatureCog):
    def __init__(self, standings: Standings, clubs: Clubs, hooks: FeatureHooks) -> None:
        self._standings = standings
        self._clubs = clubs
        self._hooks = hooks

    @app_commands.command(description="A player's ratings, record and streaks")
    @app_commands.describe(player="Leave it out for your own")
    async def profile(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        click, standings = Click.of(interaction), self._standings
        person, club_id = player or interaction.user, click.venue.club_id
        season = (await self._clubs.get(club_id)).season
        who = club_id, season, person.id
        title = dotted(name(person.display_name), say("Season {n}", n=season) if season > 1 else "")
        history = [
            [
                Button(ResultsFrom(person.id).id, say("History")),
                Button(HelpPage().id, say("New match")),
            ]
        ]
        rivalry = []
        if person.id != click.user_id:
            tally = await standings.head_to_head(club_id, season, click.user_id, person.id)
            rivalry = [say("Your record against them: {record}", record=record(tally))]
        if rivalry and not club_id:
            # Their matches with other people outside a server are private.
            await click.publish(Screen(title, rivalry, history))
            return
        games = await standings.by_game(*who)
        titles = [line for top in self._hooks.profile_top for line in await top(click, person.id)]
        alone = await self._alone(click, person.id)
        if not games:
            empty = say("No matches against other people yet.")
            key = say("Won–lost–drawn") if alone else ""
            await click.publish(Screen(title, [*titles, empty, *alone], history, footer=key))
            return
        overall = games.pop(ALL)
        lines = [*titles, _standing(say("All games"), overall), *_feats(overall), *rivalry]
        if partner := await standings.best_partner(*who, RECENT_MATCHES):
            lines.append(_partner(*partner))
        lines.append("")
        for game, standing in sorted(games.items(), key=lambda item: -item[1].merit):
            lines.append(_standing(game_named(game).title, standing))
        lines += alone
        ratings = await standings.ratings_over_time(*who, RECENT_MATCHES)
        chart = None
        if ratings and interaction.app_permissions.attach_files:
            chart = await asyncio.to_thread(_chart, ratings)
        footer = say(
            "Rating · won–lost–drawn. A ? means fewer than {n} rated matches.",
            n=PROVISIONAL_MATCHES,
        )
        if not club_id:
            footer = say("Won–lost–drawn, outside my servers.")
        await click.publish(Screen(title, lines, history, footer=footer, file=chart))

    async def _alone(self, click: Click, user_id: int) -> list[str]:
        """How someone has done against the computer here, and whatever other features add."""
        levels = await self._standings.against_computer(click.venue.club_id, user_id)
        lines: list[str] = [
            say("Against {computer}: {record}", computer=COMPUTERS[level], record=record(tally))
            for level, tally in levels.items()
        ]
        for bottom in self._hooks.profile_bottom:
            lines += await bottom(click, user_id)
        return ["", *lines] if lines else []


def _chart(ratings: list[tuple[str, float, int, int]]) -> Attachment:
    # Pillow is loaded only when there is something to draw.
    from bot.draw.chart import rating_chart

    latest = {game: after for game, _, _, after in ratings}
    now = listed([joined(" ", [game_named(game).title, rating]) for game, rating in latest.items()])
    alt_text = say("A chart of ratings, match by match. They now stand at: {ratings}.", ratings=now)
    return Attachment("rating.png", rating_chart(ratings), alt_text)


def _standing(title: str, standing: Standing) -> str:
    rating = f"**{standing.rating}{'?' * standing.is_provisional}**" if standing.rated else ""
    return dotted(joined(" ", [title, rating]), record(standing))


def _partner(known_as: str, tally: Tally) -> str:
    return say("Best partner: {name}, {record}", name=name(known_as), record=record(tally))


def _feats(standing: Standing) -> list[str]:
    lines = [say("Wins in a row: {n} · best {best}", n=standing.streak, best=standing.best_streak)]
    if standing.races_won and not standing.best_margin_ms:
        lines.append(
            say_n(
                "Races won: {n}, a dead heat won by arriving first",
                "Races won: {n}, all dead heats won by arriving first",
                standing.races_won,
            )
        )
    elif standing.races_won:
        lines.append(
            say(
                "Races won: {n} · best by {margin} ms",
                n=standing.races_won,
                margin=standing.best_margin_ms,
            )
        )
    return list(lines)
