"""How a test hears of changes: by waiting for a condition, or through a hook."""

import asyncio
import time
import traceback

# A predicate may look at something that announces no change, such as a file or the bot's output.
RECHECK_SECONDS = 0.1


class Watch:
    def __init__(self, describe):
        self.hooks = []
        # Unknown routes, and exceptions in hooks or in the stand-in itself.
        self.failures = []
        self._describe = describe
        self._sleepers = set()

    def changed(self):
        for sleeper in self._sleepers:
            if not sleeper.done():
                sleeper.set_result(None)

    def message_changed(self, message):
        for hook in self.hooks:
            try:
                hook(message)
            except Exception:
                # A test's own mistake must not reach the bot as a server error.
                self.failures.append(traceback.format_exc())
        self.changed()

    async def until(self, predicate, seconds, what):
        """The predicate's first true value. AssertionError if none comes in time."""
        deadline = time.monotonic() + seconds
        while not (value := predicate()):
            left = deadline - time.monotonic()
            if left <= 0:
                raise self.timed_out(seconds, what)
            sleeper = asyncio.get_running_loop().create_future()
            self._sleepers.add(sleeper)
            try:
                await asyncio.wait([sleeper], timeout=min(left, RECHECK_SECONDS))
            finally:
                self._sleepers.discard(sleeper)
        return value

    def timed_out(self, seconds, what):
        return AssertionError(f"Waited {seconds:.3g} s in vain for {what}\n{self._describe()}")
