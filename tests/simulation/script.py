"""What goes wrong in one seed's world, and when."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from db.values.matches import Pace

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


class Trouble(Enum):
    PROCESS_DOWN = auto()
    DATABASE_DOWN = auto()
    DATABASE_STALLED = auto()
    """Whatever is asked of it waits, and then succeeds."""
    DISCORD_DOWN = auto()
    DRAWS_FAIL = auto()
    """Discord is up, but takes no message."""
    DATE_WRONG = auto()


OUTAGES = set(Trouble) - {Trouble.DRAWS_FAIL, Trouble.DATE_WRONG}


@dataclass(frozen=True)
class Spell:
    trouble: Trouble
    start: float
    end: float
    skew: float = 0


class Script:
    def __init__(self, seed):
        rng = Random(seed)
        self.pace = rng.choice(list(Pace))
        is_daily = self.pace is Pace.DAILY
        self.game = "biddingwar" if is_daily else rng.choice(["biddingwar", "ratscrew"])
        self.allowance = DAY if is_daily else MINUTE if self.game == "ratscrew" else 5 * MINUTE
        # Weeks of real heartbeats would be nearly all of the work.
        self.heartbeat = HOUR if is_daily else 10
        self.has_computer = self.game == "biddingwar" and rng.random() < 0.25
        self.failing_saves = rng.choice([0, 0.1])
        self.failing_draws = rng.choice([0, 0.1])
        self.crashing_saves = rng.choice([0, 0.2])
        self.moves = rng.randrange(12)
        """After this many, the players walk away."""
        self.calm_from = (self.moves + 3) * self.allowance
        self.spells = [self._spell(rng) for _ in range(rng.randrange(self.moves + 3))]
        self.calm_from = max([self.calm_from, *(spell.end for spell in self.spells)])
        self.end = self.calm_from + (self.moves + 4) * self.allowance
        if is_daily and rng.random() < 0.5:
            nights = range(rng.randrange(10, DAY // 2), int(self.end), DAY - HOUR)
            self.spells += [Spell(Trouble.PROCESS_DOWN, night, night + 5) for night in nights]

    def _spell(self, rng):
        trouble, start = rng.choice(list(Trouble)), rng.uniform(1, self.calm_from)
        # An outage that falls between two heartbeats, and that nothing runs into, cannot be known.
        least = 1 if trouble is Trouble.PROCESS_DOWN else self.heartbeat + 6
        seconds = least + rng.choice([0, rng.uniform(0, 1.1 * self.allowance)])
        return Spell(trouble, start, start + seconds, rng.choice([2 * MINUTE, -10 * MINUTE]))

    def during(self, time, *troubles):
        return [s for s in self.spells if s.start <= time < s.end and s.trouble in troubles]

    def next_run(self, time):
        """The start and the end of the first run of the process from this time on."""
        while downs := self.during(time, Trouble.PROCESS_DOWN):
            time = downs[0].end
        crashes = [s.start for s in self.spells if s.trouble is Trouble.PROCESS_DOWN]
        return time, min(end for end in (*crashes, max(time, self.end)) if end >= time)

    def seconds_up(self, start, end):
        """How much of this time the bot could have taken a move in."""
        total = 0
        outages = [spell for spell in self.spells if spell.trouble in OUTAGES]
        for outage in sorted(outages, key=lambda spell: spell.start):
            total += max(0, min(end, outage.start) - start)
            start = max(start, outage.end)
        return total + max(0, end - start)
