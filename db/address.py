"""Reading DATABASE_URL as people write it."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

EXAMPLES = "sqlite:///parlour.db or postgresql://user:password@host/parlour"


class DatabaseProblem(Exception):
    """Something that the operator must fix. The message says what, and holds no password."""


class ServerProblem(DatabaseProblem):
    """The database's server cannot be used just now."""


def read_url(text: str) -> URL:
    """The URL with its asyncio driver filled in. Raises `DatabaseProblem`."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise DatabaseProblem(f"DATABASE_URL is not a URL. Write it like {EXAMPLES}.") from None
    match url.get_backend_name():
        case "sqlite":
            return _sqlite(url)
        case "postgres" | "postgresql":
            return _postgres(url)
    raise DatabaseProblem(f"DATABASE_URL must be SQLite or PostgreSQL, like {EXAMPLES}.")


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def existing_file(url: URL) -> Path | None:
    """As `sqlite_file`, but raises `DatabaseProblem` if the file is not there."""
    file = sqlite_file(url)
    if file and not file.is_file():
        raise DatabaseProblem(
            f"There is no database at {file}. Run this from the bot's folder, or set DATABASE_URL."
        )
    return file


def _sqlite(url: URL) -> URL:
    if url.host or url.database in (None, "", ":memory:"):
        raise DatabaseProblem(
            "DATABASE_URL must name a file after three slashes, like sqlite:///parlour.db "
            "or sqlite:////var/lib/parlour/parlour.db."
        )
    file = Path(str(url.database)).expanduser().resolve()
    return url.set(drivername="sqlite+aiosqlite", database=str(file))


def _postgres(url: URL) -> URL:
    if find_spec("asyncpg") is None:
        raise DatabaseProblem(
            "PostgreSQL needs the postgres extra. In Parlour's folder, run: "
            'pip install ".[postgres]"'
        )
    # Hosting services hand out libpq's spelling of this setting, which asyncpg does not take.
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    return url.set(drivername="postgresql+asyncpg", query=query)
