"""Initialises a worker process. It imports nothing heavy, so that one starts small and fast."""

import multiprocessing
import os
import threading


def start_worker(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """After a `kill -9` of the bot, nobody is left to tell its workers to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
