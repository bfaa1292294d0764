"""Writes a moment out in full."""

import re
from datetime import datetime, timedelta

from babel import Locale
from babel.dates import format_date

from bot.start_times.types import Moment
from bot.start_times.zones import load_zone, offset_name

# Discord's limit for a button.
_LONGEST_LABEL = 80

LABEL = re.compile(
    r"\w+,? \d\d?\.? \w+ \d{4}, (?P<clock>\d\d(?::\d\d){1,2}) "
    r"(?:(?P<no_zone>UTC)|\((?:UTC|\w+/).*\))"
)
"""The shape of what `describe` writes in English, German and French."""


def describe(moment: Moment, language: str) -> str:
    """As in "Friday 15 January 2027, 20:00 (Europe/Vienna)", in at most 80 characters.

    In English, German and French, `read_time` reads the label back as the same moment.
    """
    local = datetime.fromtimestamp(moment.timestamp, load_zone(moment.zone or "UTC"))
    clock = f"{local:%H:%M:%S}".removesuffix(":00")
    if moment.zone is None:
        zone = "UTC"
    elif local.utcoffset() == local.replace(fold=1 - local.fold).utcoffset():
        zone = f"({moment.zone})"
    else:
        # The clocks go back, so they show this time twice.
        zone = f"({moment.zone}, {offset_name(local.utcoffset() or timedelta())})"
    locale = Locale.parse(language.replace("-", "_"))
    full = "EEEE d MMMM y" if locale.language == "en" else "full"
    label = f"{format_date(local, full, locale)}, {clock} {zone}"
    return label if len(label) <= _LONGEST_LABEL else f"{local:%Y-%m-%d}T{clock} {zone}"
