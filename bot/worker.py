"""The start of a thinking process. It imports nothing heavy, so that one starts small and fast."""

import multiprocessing
import os
import signal
import threading


def settle_in(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Ctrl-C reaches every process in the terminal. The bot closes its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """After a `kill -9` of the bot, nobody is left to tell its workers to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
