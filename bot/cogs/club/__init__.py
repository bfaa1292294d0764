"""The welcome, help, rules, standings, settings, the staff's commands and privacy."""

from bot.cogs.base import add_cogs
from bot.cogs.club.door.challenge import Challenges
from bot.cogs.club.door.mentions import Mentions
from bot.cogs.club.door.notices import Notices
from bot.cogs.club.door.notify_me import NotifyMe
from bot.cogs.club.door.open_tables import OpenTables
from bot.cogs.club.door.panel import PicturedPanel
from bot.cogs.club.door.starter import Starter
from bot.cogs.club.door.welcome import Welcome
from bot.cogs.club.downloads import Downloads
from bot.cogs.club.games import Games
from bot.cogs.club.help import Help
from bot.cogs.club.history import History
from bot.cogs.club.leaderboard import Leaderboard
from bot.cogs.club.moderate import Moderate
from bot.cogs.club.preferences import PersonalSettings
from bot.cogs.club.privacy import Privacy
from bot.cogs.club.profile import Profile
from bot.cogs.club.rules import Rules
from bot.cogs.club.settings.commands import ServerSettings
from bot.cogs.club.settings.panel import SettingsPanel
from bot.core import Core
from db.clubs.subscriptions import Subscriptions, erase_subscriptions
from db.clubs.welcomes import Welcomes
from db.events.rulings import Rulings


async def setup(core: Core) -> None:
    downloads = Downloads(core.long_reads)
    panel = PicturedPanel(core.emoji.voice, core.paint)
    await _set_up_the_door(core, panel)
    await add_cogs(
        core,
        Games(core.tables, core.unfinished, core.visibility),
        History(core.standings, Rulings(core.database), downloads),
        Leaderboard(core.standings, core.clubs, downloads, core.scheduler.date),
        Moderate(
            core.tables,
            core.unfinished,
            core.clubs,
            core.standings,
            core.amendments,
            core.hooks,
            core.places,
            core.visibility,
            downloads,
        ),
        PersonalSettings(core.preferences, core.tables, core.unfinished, core.peers, core.workers),
        Privacy(
            core.eraser,
            core.amendments,
            core.scheduler,
            makes_backups=core.database.file is not None,
        ),
        Profile(core.standings, core.clubs, core.hooks),
        Rules(core.games, core.clubs, core.unfinished),
        ServerSettings(
            SettingsPanel(core.games, core.clubs, core.places, panel), core.clubs, core.workers
        ),
    )


async def _set_up_the_door(core: Core, panel: PicturedPanel) -> None:
    client, clubs, places, scheduler = core.client, core.clubs, core.places, core.scheduler
    subscriptions = Subscriptions(core.database)
    starter = Starter(core.new_tables, clubs, places, scheduler)
    welcome = Welcome(client, Welcomes(core.database), clubs, places, panel, scheduler)
    challenges = Challenges(core.games, clubs, core.members, core.admission, starter)
    await add_cogs(
        core,
        challenges,
        Help(core.games, clubs, starter, core.contact),
        Mentions(client, clubs, places, core.emoji.voice, scheduler),
        NotifyMe(core.games, subscriptions),
        OpenTables(core.unfinished, core.visibility),
        welcome,
    )
    client.tree.add_command(challenges.context_menu())
    notices = Notices(
        subscriptions, clubs, core.tables, core.members, core.message_services, scheduler
    )
    core.hooks.match_changed.append(notices.match_changed)
    core.hooks.channel_lost.append(notices.channel_lost)
    core.hooks.erasure_steps.append(erase_subscriptions)
    core.hooks.stopping.append(welcome.stop)
