"""The CSV files of a leaderboard and of results. A large one is made in a worker process."""

from dataclasses import dataclass
from functools import partial

from bot.draw.faces import Faces
from bot.draw.language import language
from bot.draw.sheets import leaderboard_rows, result_rows, sheet
from bot.draw.voice import Voice
from db.connection.database import Database
from db.connection.long_reads import LongReads
from db.events.rulings import Rulings
from db.matches.visibility import Onlooker
from db.standings.store import Standings, listed_on, result_numbers
from db.values.ratings import Board

MOST_RESULTS = 20_000


@dataclass(frozen=True, slots=True)
class ResultsFile:
    data: bytes
    rows: int
    """Without the heading."""
    is_cut_short: bool


class Downloads:
    def __init__(self, long_reads: LongReads) -> None:
        self._long_reads = long_reads

    async def leaderboard(self, board: Board, language_code: str) -> bytes:
        job = partial(_leaderboard, board, language_code)
        return await self._long_reads.run(job, listed_on(board))

    async def results(
        self, guild_id: int, user_id: int | None, onlooker: Onlooker, language_code: str
    ) -> ResultsFile:
        """A player's results, or the whole server's."""
        job = partial(_results, guild_id, user_id, onlooker, language_code)
        return await self._long_reads.run(job, result_numbers(guild_id, user_id, onlooker))


async def _leaderboard(board: Board, language_code: str, database: Database) -> bytes:
    lines = await Standings(database).lines(board, 0, None)
    return sheet(leaderboard_rows(lines), Voice(language(language_code), Faces()))


async def _results(
    guild_id: int, user_id: int | None, onlooker: Onlooker, language_code: str, database: Database
) -> ResultsFile:
    results = await Standings(database).latest(guild_id, user_id, MOST_RESULTS, onlooker)
    rows = result_rows(results, await Rulings(database).find(onlooker, guild_id, user_id))
    data = sheet(rows, Voice(language(language_code), Faces()))
    return ResultsFile(data, len(rows) - 1, is_cut_short=len(results) == MOST_RESULTS)
