"""A season's champions: whoever tops each of its leaderboards."""

from bot.draw.screen import GOLD, Screen
from bot.draw.text import bold, listed, seat_names
from db.standings.store import Standings
from db.values.matches import Seat
from db.values.ratings import ALL, Board
from games.catalogue import all_games
from games.words import joined, say

MOST_NAMED = 5


async def champions_of(standings: Standings, guild_id: int, season: int) -> Screen:
    titles = {ALL: say("All games")} | {key: game.title for key, game in all_games().items()}
    lines: list[str] = []
    for game, title in titles.items():
        top = await standings.lines(Board(guild_id, season, ALL, game), 0, MOST_NAMED)
        first = [
            Seat(line.user_id, line.name) for line in top if line.rank == 1 and line.standing.wins
        ]
        if best := list(map(bold, seat_names(first))):
            lines.append(
                joined(" ", ["🏆", say("{game}: {names}", game=title, names=listed(best))])
            )
    onward = say("Season {n} has begun.", n=season + 1)
    lines = lines or [say("Nobody won a match in it.")]
    return Screen(say("The champions of season {n}", n=season), [*lines, "", onward], colour=GOLD)
