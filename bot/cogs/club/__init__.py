"""Help, rules, standings, settings, the staff's commands and privacy."""

from bot.cogs.base import add_cogs
from bot.cogs.club.games import Games
from bot.cogs.club.help import Help
from bot.cogs.club.history import History
from bot.cogs.club.leaderboard import Leaderboard
from bot.cogs.club.moderate import Moderate
from bot.cogs.club.preferences import PersonalSettings
from bot.cogs.club.privacy import Privacy
from bot.cogs.club.profile import Profile
from bot.cogs.club.rules import Rules
from bot.cogs.club.settings import ServerSettings
from bot.core import Core
from db.events.rulings import Rulings


async def setup(core: Core) -> None:
    rulings = Rulings(core.database)
    await add_cogs(
        core,
        Games(core.tables, core.unfinished, core.visibility),
        Help(core.games, core.clubs, core.new_tables),
        History(core.standings, rulings),
        Leaderboard(core.standings, core.clubs, core.scheduler.date),
        Moderate(
            core.tables,
            core.unfinished,
            core.clubs,
            core.standings,
            core.amendments,
            core.hooks,
            core.places,
            core.visibility,
            rulings,
        ),
        PersonalSettings(core.preferences, core.tables, core.unfinished, core.peers, core.workers),
        Privacy(core.eraser, core.amendments, core.scheduler),
        Profile(core.standings, core.clubs, core.hooks),
        Rules(core.games, core.clubs, core.unfinished),
        ServerSettings(core.games, core.clubs, core.workers),
    )
