"""What the panel offers for each setting, and what each offer would change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any
from zoneinfo import available_timezones

import discord

from bot.cogs.club.display_choices import PACK_NAMES
from bot.cogs.club.door.game_list import in_order
from bot.cogs.club.settings.changes import with_channel, with_role, with_rule, with_threads
from bot.draw.language import catalogues, own_name
from bot.draw.options import on_or_off
from bot.draw.text import one_line
from bot.host.cog import AnyGameCog
from bot.start_times.vocabulary import MAIN_ZONES
from db.clubs.store import Club
from db.values.matches import ENGLISH, Pace
from games.words import capitalised, say, say_in

REGIONS = {
    "Africa": say("Africa"),
    "America": say("The Americas"),
    "Asia": say("Asia"),
    "Atlantic": say("The Atlantic"),
    "Australia": say("Australia"),
    "Europe": say("Europe"),
    "Indian": say("The Indian Ocean"),
    "Pacific": say("The Pacific"),
}
ROUND_NUMBERS = (*range(11), 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000)


@dataclass(frozen=True, slots=True)
class Offer:
    """A value to choose, or with no `change` a page to go down to."""

    key: str
    label: str
    change: Callable[[Club], Club] | None = None
    is_current: bool = False
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    about: str
    offers: Sequence[Offer]


class Pages:
    """One server's, as they stand."""

    def __init__(
        self, club: Club, interaction: discord.Interaction, games: Mapping[str, AnyGameCog]
    ) -> None:
        self._club = club
        self._interaction = interaction
        self._games = games
        self._settings: dict[str, Callable[[], Page]] = {
            "channels": self._channels,
            "threads": self._threads,
            "pace": self._pace,
            "language": self._language,
            "cards": self._cards,
            "pictures": self._pictures,
            "timezone": self._regions,
            "events": self._events,
            "role": self._role,
            "rules": self._rule_books,
        }

    def settings(self) -> list[Offer]:
        return [Offer(key, page().title) for key, page in self._settings.items()]

    def at(self, path: str) -> Page | None:
        """None for the first page, and for one that no longer exists."""
        match path.split("/"):
            case [setting] if setting in self._settings:
                return self._settings[setting]()
            case ["timezone", region]:
                return self._zones(region)
            case ["rules", game] if game in self._games:
                return self._rules(self._games[game])
            case ["rules", game, option] if game in self._games:
                return self._rule(self._games[game], option)
        return None

    def _one_of(self, field: str, labels: Mapping[Any, str]) -> list[Offer]:
        def setting(value: Any, club: Club) -> Club:
            return replace(club, **{field: value})

        current = getattr(self._club, field)
        return [
            Offer(str(value), capitalised(label), partial(setting, value), value == current)
            for value, label in labels.items()
        ]

    def _channels(self) -> Page:
        guild, member, listed = self._interaction.guild, self._interaction.user, self._club.channels
        places = [
            (each.id, f"#{each.name}" if each is not category else f"📁 {each.name}")
            for category, channels in (guild.by_category() if guild else ())
            for each in (category, *channels)
            if each and isinstance(member, discord.Member)
            if each.permissions_for(member).view_channel
        ]
        anywhere = Offer("any", say("Any channel"), lambda c: replace(c, channels=[]), not listed)
        offers = [
            Offer(
                f"{channel_id}-{channel_id not in listed}",
                one_line(label),
                partial(with_channel, channel_id=channel_id, allowed=channel_id not in listed),
                channel_id in listed,
            )
            for channel_id, label in places
        ]
        about = say("Where tables may be opened. Pick a channel to add it, or to take it off.")
        return Page(say("Channels"), about, [anywhere, *offers])

    def _threads(self) -> Page:
        change = partial(with_threads, allowed=self._interaction.app_permissions)
        offers = [
            Offer(
                str(on),
                capitalised(on_or_off(on)),
                partial(change, on=on),
                on == self._club.threads,
            )
            for on in (True, False)
        ]
        return Page(say("Threads"), say("Whether each table gets a thread of its own."), offers)

    def _pace(self) -> Page:
        labels = {Pace.LIVE: say("Up to 5 minutes a move"), Pace.DAILY: say("24 hours a move")}
        about = say("The usual pace of the thinking games.")
        return Page(say("Pace"), about, self._one_of("pace", labels))

    def _language(self) -> Page:
        labels = {None: say("the opener's")} | {c: own_name(c) for c in (ENGLISH, *catalogues())}
        about = say("The language of new tables.")
        return Page(say("Language"), about, self._one_of("language", labels))

    def _cards(self) -> Page:
        about = say("How cards look at new tables.")
        return Page(say("Pack of cards"), about, self._one_of("cards", PACK_NAMES))

    def _pictures(self) -> Page:
        about = say("Whether new tables are shown as pictures. If not, they are text.")
        labels = {on: on_or_off(on) for on in (True, False)}
        return Page(say("Pictures"), about, self._one_of("pictures", labels))

    def _events(self) -> Page:
        labels = {False: say("Anyone"), True: say("Only the staff")}
        about = say("Who may organise an event.")
        return Page(say("Organisers"), about, self._one_of("only_staff_organise", labels))

    def _regions(self) -> Page:
        offers = [
            *self._one_of("time_zone", {None: say("No time zone")}),
            Offer("common", say("Common zones")),
            *(Offer(region, label) for region, label in REGIONS.items()),
        ]
        return Page(say("Time zone"), say("The zone in which start times are read."), offers)

    def _zones(self, region: str) -> Page:
        zones = _zones_in(region) if region in REGIONS else MAIN_ZONES
        labels = {zone: zone.removeprefix(f"{region}/").replace("_", " ") for zone in zones}
        return replace(self._regions(), offers=self._one_of("time_zone", labels))

    def _role(self) -> Page:
        guild, current = self._interaction.guild, self._club.player_role_id
        change = partial(with_role, allowed=self._interaction.app_permissions)
        offers = [
            Offer(
                str(role.id),
                one_line(f"@{role.name}"),
                partial(change, role=role),
                role.id == current,
            )
            for role in reversed(guild.roles if guild else ())
            if not (role.is_default() or role.managed)
        ]
        none = Offer("none", say("No role"), partial(change, role=None), current is None)
        about = say("The role that an open table may ping for players.")
        return Page(say("Role to call"), about, [none, *offers])

    def _rule_books(self) -> Page:
        offers = [
            Offer(cog.game.name, cog.game.title)
            for cog in in_order(self._games.values())
            if cog.game({}).spelt_options
        ]
        return Page(say("House rules"), say("Each game's usual rules on this server."), offers)

    def _rules(self, cog: AnyGameCog) -> Page:
        name, described = cog.game.name, cog.game.options_model.house_rules()
        rules = self._club.house_rules.get(name, {})
        offers = [
            Offer(
                option,
                capitalised(cog.house_rule(option, value)),
                note=say_in(_HELP, described[option].help) if option in described else None,
            )
            for option, value in cog.game(rules).spelt_options.items()
        ]

        def clear(club: Club) -> Club:
            return replace(club, house_rules={**club.house_rules, name: {}})

        usual = [Offer("clear", say("Clear these house rules"), clear)] * bool(rules)
        return Page(cog.game.title, say("Pick a rule to change it."), [*offers, *usual])

    def _rule(self, cog: AnyGameCog, option: str) -> Page | None:
        game = cog.game(self._club.house_rules.get(cog.game.name, {}))
        if option not in game.spelt_options:
            return None
        current, change = (
            game.spelt_options[option],
            partial(with_rule, game=cog.game, option=option),
        )
        schema = cog.game.options_model.model_json_schema()["properties"][option]
        if isinstance(current, list):
            offers = [
                Offer(
                    f"{item}-{item not in current}",
                    item.replace("_", "-"),
                    partial(change, value=_toggled(current, item)),
                    item in current,
                )
                for item in schema["items"].get("enum", ())
            ]
        else:
            offers = [
                Offer(
                    str(value),
                    capitalised(cog.house_rule(option, value)),
                    partial(change, value=value),
                    value == current,
                )
                for value in _values(schema, current)
            ]
        about = say("Now: {rule}", rule=cog.house_rule(option, current))
        return Page(cog.game.title, about, offers)


_HELP = "option"
"""The context in which the description of a command's option is translated."""


def _toggled(items: Sequence[str], item: str) -> list[str]:
    return [each for each in items if each != item] if item in items else [*items, item]


def _values(schema: Mapping[str, Any], current: Any) -> Sequence[Any]:
    """All that an option can be, or of a wide range the round numbers."""
    if isinstance(current, bool):
        return True, False
    if "enum" in schema or not isinstance(current, int):
        return list(schema.get("enum", [current]))
    least, most = schema.get("minimum", 0), schema.get("maximum", ROUND_NUMBERS[-1])
    numbers = {each for each in (*ROUND_NUMBERS, least, most) if least <= each <= most}
    return sorted({*numbers, current})


@cache
def _zones_in(region: str) -> list[str]:
    return sorted(zone for zone in available_timezones() if zone.startswith(f"{region}/"))
