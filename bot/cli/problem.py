"""The error that ends a command with a message on what to fix, and no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Problem(Exception):
    status = 2
    """Running the same command again will not help."""


class PassingProblem(Problem):
    status = 1
    """It may work later, so a service manager should try again."""


@contextmanager
def explaining_path(path: Path) -> Iterator[None]:
    """Even asking whether a path exists can fail, as it does in another user's folder."""
    try:
        yield
    except OSError as error:
        raise Problem(f"Cannot use {path}: {error.strerror}. Name another file.") from None
