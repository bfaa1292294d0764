"""Time zones, and the names that people give them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.start_times.vocabulary import LOCALES, MAIN_ZONES, NOT_ZONES, ZONE_NAMES
from bot.start_times.words import Spelling, id_format, spellings

# Discord shows no more choices than this.
_MOST_FOUND = 25
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?::?([0-5]\d))?")
_CITY = re.compile(r"(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/([^/]+)")


def find_zones(text: str) -> list[str]:
    """The IANA zones that the text names, or else up to 25 with a name that contains it."""
    words = id_format(text)
    if not words:
        return list(MAIN_ZONES)
    if (offset := _parse_offset("".join(words))) is not None:
        return _zones_at(offset)[:_MOST_FOUND]
    if words in zone_names():
        return list(zone_names()[words])
    part = " ".join(words)
    matches = sorted(
        (not name.startswith(part), zone not in MAIN_ZONES, zone)
        for each, zones in zone_names().items()
        if part in (name := " ".join(each))
        for zone in zones
    )
    return list(dict.fromkeys(zone for *_, zone in matches))[:_MOST_FOUND]


def load_zone(zone: str) -> tzinfo:
    """The rules of an IANA zone, or of an offset such as "UTC+05:30"."""
    offset = _parse_offset(zone.lower())
    return ZoneInfo(zone) if offset is None else timezone(offset)


def offset_name(offset: timedelta) -> str:
    """As in "UTC+05:30", or "UTC" for no offset."""
    return timezone(offset).tzname(None)


def plain_name(zone: str) -> str:
    """The zone's name, but "UTC+02:00" for "Etc/GMT-2", whose sign would mislead a reader."""
    return offset_name(_offsets(zone)[0] or timedelta()) if zone.startswith("Etc/") else zone


def abbreviations(zone: str) -> set[str]:
    """The zone's abbreviations in winter and summer, in lower case."""
    return {str(each.tzname()).lower() for each in _seasons(zone)}


def territory(zone: str) -> str | None:
    """The code of the zone's country, if it has one."""
    found = get_global("zone_territories").get(get_global("zone_aliases").get(zone, zone))
    return found if found and found.isalpha() else None


@cache
def zone_names() -> dict[Spelling, tuple[str, ...]]:
    """What each name of a zone, city or country can mean, likeliest first."""
    zones = sorted((zone for zone in available_timezones() if "/" in zone), key=_rank)
    locales = [Locale.parse(each) for codes in LOCALES.values() for each in codes]
    names = {name: _distinct(found) for name, found in _group(_places(zones, locales)).items()}
    for name, found in _group(_clock_names(zones, locales)).items():
        names.setdefault(name, _distinct([each for each in found if each in MAIN_ZONES] or found))
    names |= {id_format(zone): (zone,) for zone in zones}
    names |= {name: found for each, found in ZONE_NAMES.items() for name in spellings(each)}
    for name in spellings(NOT_ZONES):
        names.pop(name, None)
    return names


def _places(zones: list[str], locales: list[Locale]) -> Iterator[tuple[str, str]]:
    """Pairs of a city's or country's name and a zone there."""
    aliases = get_global("zone_aliases")
    for zone in zones:
        current = aliases.get(zone, zone)
        # Australia's old names include "North" and "Victoria".
        if current not in zones or (zone != current and zone.startswith("Australia/")):
            continue
        if city := _CITY.fullmatch(zone):
            yield city[1], current
        for locale in locales:
            if city and (translation := locale.time_zones.get(zone, {}).get("city")):
                yield translation, current
            if country := locale.territories.get(territory(zone)):
                yield country, current


def _clock_names(zones: list[str], locales: list[Locale]) -> Iterator[tuple[str, str]]:
    """Pairs of a name such as "EST" or "Eastern Time" and a zone that uses it."""
    for zone in zones:
        if zone in get_global("zone_aliases") or not territory(zone):
            continue
        yield from ((name, zone) for name in abbreviations(zone) if name.isalpha())
        for locale in locales:
            shared = locale.meta_zones.get(get_global("meta_zones").get(zone), {})
            own = locale.time_zones.get(zone, {})
            for name in (*_cldr_names(shared, zone), *_cldr_names(own, zone)):
                yield name, zone
                yield name.removesuffix(" Time"), zone


def _cldr_names(entry: Any, zone: str) -> list[str]:
    """The names in one of Babel's entries, without those for a summer time that the zone lacks."""
    has_summer_time = len(set(_offsets(zone))) > 1
    return [
        name
        for width in ("long", "short")
        for season, name in entry.get(width, {}).items()
        if has_summer_time or season != "daylight"
    ]


def _group(pairs: Iterable[tuple[str, str]]) -> dict[Spelling, list[str]]:
    groups = defaultdict(list)
    for name, zone in dict.fromkeys(pairs):
        groups[id_format(name)].append(zone)
    return groups


def _distinct(zones: list[str]) -> tuple[str, ...]:
    """Drop each zone that keeps the same time as an earlier one."""
    first: dict[object, str] = {}
    for zone in zones:
        first.setdefault(_offsets(zone), zone)
    return tuple(first.values())


def _rank(zone: str) -> tuple[int, bool, str]:
    """Main zones first, then large ones, so that Spain is Madrid rather than Ceuta."""
    position = MAIN_ZONES.index(zone) if zone in MAIN_ZONES else len(MAIN_ZONES)
    is_large = zone.startswith("Europe/") or zone in get_global("windows_zone_mapping").values()
    return position, not is_large, zone


def _zones_at(offset: timedelta) -> list[str]:
    hours, rest = divmod(offset, timedelta(hours=1))
    if not rest and -12 <= hours <= 14:
        # The signs of these zones' names are the wrong way round.
        return [f"Etc/GMT{-hours:+}" if hours else "UTC"]
    zones = {zone for each in zone_names().values() for zone in each}
    current = zones - get_global("zone_aliases").keys()
    return sorted((zone for zone in current if offset in _offsets(zone)), key=_rank)


def _parse_offset(text: str) -> timedelta | None:
    if found := _OFFSET.fullmatch(text):
        size = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return size if found[1] == "+" else -size
    return None


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(each.utcoffset() for each in _seasons(zone))


@cache
def _seasons(zone: str) -> tuple[datetime, ...]:
    """The zone's next January and July."""
    year = datetime.now(UTC).year + 1
    return tuple(datetime(year, month, 15, tzinfo=load_zone(zone)) for month in (1, 7))
