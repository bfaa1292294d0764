"""The formats that an event can have, by name."""

from games.events.knockout import Knockout
from games.events.night import Night
from games.events.round_robin import RoundRobin
from games.events.swiss import Swiss

FORMATS = {each.name: each for each in (Night(), RoundRobin(), Swiss(), Knockout())}
