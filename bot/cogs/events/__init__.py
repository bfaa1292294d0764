"""Nights, tournaments and leagues. Start at `runner.py`. The formats are in `games/events/`."""

from functools import partial

from bot.cogs.base import add_cogs
from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.announcer import Announcer
from bot.cogs.events.commands import Events
from bot.cogs.events.copies import StrayCopies
from bot.cogs.events.creation import EventCreation
from bot.cogs.events.director import Director
from bot.cogs.events.ids import EventAction
from bot.cogs.events.listings import Listings
from bot.cogs.events.night.buttons import NightButtons
from bot.cogs.events.night.director import NightDirector
from bot.cogs.events.night.tables import NightHost
from bot.cogs.events.organiser_actions import OrganiserActions
from bot.cogs.events.player_buttons import PlayerButtons
from bot.cogs.events.prizes import Prizes
from bot.cogs.events.reminders import Reminders
from bot.cogs.events.roles import Roles
from bot.cogs.events.rounds import RoundsDirector
from bot.cogs.events.runner import EventRunner
from bot.cogs.events.start_questions import StartQuestions
from bot.cogs.events.tables import EventTables
from bot.cogs.events.titles import title_lines
from bot.core import Core
from db.events.night_tables import NightTables
from db.events.store import EventStore
from games.events.tournament import Format


async def setup(core: Core) -> None:
    games, clubs, places, preferences = core.games, core.clubs, core.places, core.preferences
    store = EventStore(core.database)
    admission = EventAdmission(core.admission, core.members, clubs, core.database)
    tables = EventTables(
        games, core.tables, core.opener, core.unfinished, clubs, places, preferences
    )
    scheduler, client = core.scheduler, core.client
    assert client.user, "features are set up after the login"
    host = NightHost(
        games,
        NightTables(core.database),
        core.unfinished,
        core.tables,
        core.opener,
        core.new_tables,
        clubs,
        places,
        preferences,
        client.user.id,
    )
    nights = NightDirector(store, host, admission, scheduler)
    rounds = RoundsDirector(
        store, tables, games, places, admission, core.uptime, scheduler, core.workers
    )

    def director_for(format: Format) -> Director:
        return nights if format.is_drop_in else rounds

    copies = StrayCopies(client, core.throttle)
    announcer = Announcer(store, director_for, places, preferences, copies, scheduler.date)
    errands = [
        Reminders(store, announcer, clubs, scheduler).send_if_due,
        Listings(client, core.throttle, store, preferences, scheduler).keep_in_step,
    ]
    runner = EventRunner(
        store,
        director_for,
        announcer,
        Prizes(store, Roles(client, core.throttle)),
        errands,
        clubs,
        core.standings,
        admission,
        scheduler,
        until_connected=client.wait_until_ready,
    )
    times = StartQuestions(core.workers, clubs, preferences, core.scheduler)
    creation = EventCreation(
        games, store, runner, announcer, clubs, admission, places, core.visibility, times
    )
    actions = OrganiserActions(
        store, runner, tables, announcer, rounds, admission, times, core.rates
    )
    buttons = PlayerButtons(store, runner, announcer, rounds, clubs, admission, preferences)
    night_buttons = NightButtons(store, runner, host, admission, preferences)
    await add_cogs(core, Events(store, creation, actions, buttons, night_buttons, times))

    hooks = core.hooks
    hooks.started.append(runner.start)
    hooks.stopping.append(runner.cancel)
    hooks.match_changed.append(runner.match_changed)
    hooks.someone_barred.append(runner.update_all_in)
    hooks.channel_lost.append(runner.give_up_in)
    hooks.erasure_steps.append(runner.erase)
    hooks.renamed.append(store.rename)
    hooks.server_finders.append(partial(_server_of, store))
    hooks.profile_top.append(partial(title_lines, store))


async def _server_of(store: EventStore, custom_id: str) -> int | None:
    control = EventAction.parse(custom_id)
    event = await store.get(control.event_id) if control else None
    return event.guild_id if event else None
