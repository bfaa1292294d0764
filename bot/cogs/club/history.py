"""/history."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog
from bot.cogs.club.downloads import Downloads
from bot.draw.endings import signed
from bot.draw.rulings import ENDINGS, paired_at, ruling_words
from bot.draw.screen import Attachment, Button, Screen
from bot.draw.sheets import unrated_status
from bot.draw.text import bold, dotted, listed, seat_name, seat_names, when
from bot.gateway.click import Click
from bot.ids import Control, HelpPage, OpenReplay, OpenReview
from bot.lobby.router import Router
from bot.refusal import Refusal
from db.events.rulings import Ruling, Rulings
from db.standings.store import NEWEST, HistoryPage, Standings
from db.values.matches import Match
from db.values.ratings import Ending, Place, Result
from games.catalogue import game_named
from games.computer.question import has_values
from games.words import joined, say, say_n

PAGE = 5
RULINGS_SHOWN = 5


@dataclass(frozen=True)
class ResultsFrom(Control):
    """A page of a player's results."""

    id_format = "history:{user_id}:{start}"
    user_id: int
    start: str = "first"
    """The number of the page's first result. Any word stands for the newest."""

    @property
    def number(self) -> int:
        return int(self.start) if self.start.isdecimal() else NEWEST


@dataclass(frozen=True)
class HistorySheet(Control):
    id_format = "history-csv:{user_id}"
    user_id: int


class History(FeatureCog):
    def __init__(self, standings: Standings, rulings: Rulings, downloads: Downloads) -> None:
        self._downloads = downloads
        self._standings = standings
        self._rulings = rulings

    def route(self, router: Router) -> None:
        router.add(ResultsFrom, self._turn_to)
        router.add(HistorySheet, self._download)

    @app_commands.command(description="Past matches, to replay or download")
    @app_commands.describe(player="Leave it out for your own")
    async def history(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self._turn_to(Click.of(interaction), ResultsFrom((player or interaction.user).id))

    async def _turn_to(self, click: Click, wanted: ResultsFrom) -> None:
        user_id, club_id, onlooker = wanted.user_id, click.venue.club_id, click.onlooker
        page = await self._standings.history(club_id, user_id, wanted.number, PAGE, onlooker)
        rulings = await self._rulings.find(onlooker, club_id, user_id)
        seats = [
            *(seat for match, _ in page.matches for seat in match.seats),
            *(seat for ruling in rulings for seat in ruling.seats),
        ]
        if not seats:
            await click.show(
                Screen(
                    say("History"),
                    [say("No matches here yet.")],
                    [[Button(HelpPage().id, say("New match"))]],
                )
            )
            return
        player = next(seat for seat in seats if seat.user_id == user_id)
        replays = [
            Button(OpenReplay(match.id).id, say("Replay {n}", n=number))
            for number, (match, _) in enumerate(page.matches, start=1)
        ]
        reviews = [
            Button(OpenReview(match.id).id, say("Review {n}", n=number))
            for number, (match, _) in enumerate(page.matches, start=1)
            if has_values(game_named(match.game)) and match.seat_of(click.user_id) is not None
        ]
        await click.show(
            Screen(
                dotted(say("History"), seat_name(player)),
                history_lines(page, user_id, rulings),
                [
                    replays,
                    reviews,
                    [*history_buttons(page, wanted), Button(HistorySheet(user_id).id, say("CSV"))],
                ],
            )
        )

    async def _download(self, click: Click, wanted: HistorySheet) -> None:
        await send_results(click, self._downloads, click.venue.club_id, wanted.user_id)


async def send_results(
    click: Click, downloads: Downloads, guild_id: int, user_id: int | None
) -> None:
    """Answer with a CSV of a player's results, or of the whole server's."""
    voice = await click.voice()
    file = await downloads.results(guild_id, user_id, click.onlooker, voice.language.code)
    if not file.rows:
        raise Refusal(say("No matches here yet."))
    text = say_n("{n} result, newest first.", "{n} results, newest first.", file.rows)
    if file.is_cut_short:
        text = joined(" ", [text, say("Whoever runs me can export any older ones.")])
    await click.send_private(Screen(content=text, file=Attachment("results.csv", file.data)))


def history_lines(page: HistoryPage, user_id: int, rulings: Sequence[Ruling] = ()) -> list[str]:
    """The page's results, numbered, and among them the pairings that were settled unplayed."""
    overruled = {each.fixture.match_id: each for each in rulings if each.has_result}
    dated: list[tuple[float, str]] = []
    for number, (match, result) in enumerate(page.matches, start=1):
        line = joined(" ", [f"`{number}.`", _summary(match, result, user_id)])
        note = _in_its_event(overruled[match.id]) if match.id in overruled else ""
        dated.append((result.ended_at, joined("\n", [line, note])))
    unplayed = [each for each in rulings if not each.has_result and page.covers(paired_at(each))]
    dated += [(paired_at(each), _unplayed(each)) for each in unplayed[-RULINGS_SHOWN:]]
    lines: list[str] = [line for _, line in sorted(dated, key=lambda each: -each[0])]
    if (more := len(unplayed) - RULINGS_SHOWN) > 0:
        lines.append(say("…and {n} more that were not played: see **CSV**.", n=more))
    return lines


def history_buttons(page: HistoryPage, shown: ResultsFrom) -> list[Button]:
    if not page.newer and not page.older:
        return []
    newer = replace(shown, start=str(page.newer or "none-newer"))
    older = replace(shown, start=str(page.older or "none-older"))
    return [
        Button(newer.id, say("◀ Newer"), enabled=bool(page.newer)),
        Button(older.id, say("Older ▶"), enabled=bool(page.older)),
    ]


def _in_its_event(ruling: Ruling) -> str:
    return say("⚖️ In its event: {ruling}", ruling=ruling_words(ruling, seat_names(ruling.seats)))


def _unplayed(ruling: Ruling) -> str:
    one, other = seat_names(ruling.seats)
    players = say("{one} v {other}", one=one, other=other)
    heading = dotted(bold(game_named(ruling.game).title), players, when(paired_at(ruling)))
    return joined("\n", [heading, _in_its_event(ruling)])


def _summary(match: Match, result: Result, user_id: int) -> str:
    placing = result.placings[match.seat_of(user_id) or 0]
    rivals = {Place.WON: Place.LOST, Place.DREW: Place.DREW, Place.LOST: Place.WON}[placing.place]
    others = [n for n, each in enumerate(result.placings) if not placing.is_with(each)]
    named = [n for n in others if result.placings[n].place is rivals] or others
    names = listed([seat_names(match.seats)[n] for n in named])
    how: str = {
        Place.WON: say("🏆 Won against {names}", names=names),
        Place.DREW: say("Drew with {names}", names=names),
        Place.LOST: say("Lost to {names}", names=names),
    }[placing.place]
    if partners := [
        n for n, each in enumerate(result.placings) if each is not placing and n not in others
    ]:
        how = dotted(how, say("with {name}", name=seat_names(match.seats)[partners[0]]))
    elif placing.rank and placing.place is Place.LOST:
        how = dotted(how, say("place {n} of {all}", n=placing.rank, all=len(match.seats)))
    change = say("voided") if result.voided else unrated_status(result)
    if placing.rating_before is not None and placing.rating_after is not None:
        change = say("rating {change}", change=signed(placing.rating_after - placing.rating_before))
    heading = dotted(bold(game_named(match.game).title), when(result.ended_at))
    ending = "" if result.ending is Ending.PLAYED else ENDINGS[result.ending]
    return joined("\n", [heading, dotted(how, ending, change)])
