"""Reading DATABASE_URL as people write it."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

EXAMPLES = "sqlite:///parlour.db or postgresql://user:password@host/parlour"
ESCAPING = "In a password, write @ as %40, / as %2F and ? as %3F."

_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(.*)", re.IGNORECASE | re.DOTALL)
# A password may hold any mark, so the user's part runs to the last @ before the host's own ?.
_USER = re.compile(r"(?![^@]*/[^@]*\?[^@]*=)([^:@]*)(?::([^@]*(?:@[^@?]*(?=@))*))?@(.*)", re.DOTALL)
_SERVER = re.compile(r"([^/?]*)(?:/([^?]*))?(?:\?(.*))?", re.DOTALL)
_ANY_HOST = re.compile(r"(?:\[.*]|[^:]*)(?::\d*)?")
_ONE_HOST = re.compile(r"(?:([\w.-]*)|\[([\w:.]+)])(?::(\d{1,5}))?")


class DatabaseProblem(Exception):
    """Something that the operator must fix. The message says what, and holds no password."""


class TemporaryProblem(DatabaseProblem):
    """It can pass by itself, so the same command may work later."""


class ServerProblem(TemporaryProblem):
    """The database's server cannot be used just now."""


def read_url(text: str) -> URL:
    """The URL with its asyncio driver filled in. Raises `DatabaseProblem`."""
    if found := _POSTGRES.fullmatch(text):
        return _postgres(found[1])
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise DatabaseProblem(f"DATABASE_URL is not a URL. Write it like {EXAMPLES}.") from None
    if url.get_backend_name() == "sqlite":
        return _sqlite(url)
    raise DatabaseProblem(f"DATABASE_URL must be SQLite or PostgreSQL, like {EXAMPLES}.")


def is_postgres(text: str) -> bool:
    return _POSTGRES.fullmatch(text) is not None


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


def _postgres(address: str) -> URL:
    """SQLAlchemy's reading, and libpq's, take part of a password that holds an @ for the host."""
    if find_spec("psycopg") is None:
        raise DatabaseProblem(
            "PostgreSQL needs the postgres extra. In Parlour's folder, run: "
            f'{sys.executable} -m pip install --constraint constraints.txt ".[postgres]"'
        )
    found = _USER.fullmatch(address)
    user, password, rest = found.groups() if found else (None, None, address)
    server = _SERVER.fullmatch(rest)
    assert server, "the pattern fits any text"
    hosts, database, query = server.groups("")
    # In user:password/name, with the host left out, libpq's error would quote the password.
    if not all(map(_ANY_HOST.fullmatch, hosts.split(","))):
        raise DatabaseProblem(
            "The port in DATABASE_URL is not a number, or the host is missing. "
            f"Write it like postgresql://user:password@host:5432/parlour. {ESCAPING}"
        )
    # A + is a space in a web form, but not here.
    options = dict(parse_qsl(query.replace("+", "%2B"), keep_blank_values=True))
    host = _ONE_HOST.fullmatch(hosts)
    if not host:
        # A list of hosts, or a socket's folder.
        options.setdefault("host", unquote(hosts))
    return URL.create(
        "postgresql+psycopg",
        username=unquote(user) if user else None,
        password=unquote(password) if password else None,
        host=(host[1] or host[2]) if host else None,
        port=int(host[3]) if host and host[3] else None,
        database=unquote(database) or None,
        query=options,
    )
