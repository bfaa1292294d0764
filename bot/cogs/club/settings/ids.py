"""The controls of the settings panel. A `path` is such as "pace" or "rules/spades/target"."""

from dataclasses import dataclass

from bot.ids import Control


@dataclass(frozen=True)
class OpenSetting(Control):
    """With no path, the panel's first page."""

    id_format = "settings:{path}:{page}"
    path: str = ""
    page: int = 0


@dataclass(frozen=True)
class ChangeSetting(Control):
    id_format = "settings-set:{path}:{page}:{value}"
    path: str
    page: int
    value: str


@dataclass(frozen=True)
class SettingsMenu(Control):
    """Each value is the id of one of the above. A menu will not send the same choice twice, so
    this holds the id of the click that drew it.
    """

    id_format = "settings-menu:{drawn_by}"
    drawn_by: int


class PostWelcome(Control):
    id_format = "settings-welcome"
