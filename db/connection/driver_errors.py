"""Turns the errors of SQLAlchemy and its drivers into Parlour's own."""

import re
import sqlite3

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError, OperationalError, SQLAlchemyError

from db.connection.address import ESCAPING, ServerProblem
from db.connection.errors import Locked, Unavailable, Unreachable

LOCK_NOT_AVAILABLE = "55P03"


def as_unavailable(error: Exception) -> Exception:
    """The kind of `Unavailable` that a database's error is. Any other error comes back as it is."""
    if isinstance(error, SQLAlchemyError | OSError):
        cause = getattr(error, "orig", None) or error
        reason = (str(cause) or type(error).__name__).splitlines()[0]
        if isinstance(error, OSError) or _is_link_failure(error):
            return Unreachable(reason)
        return Locked(reason) if _is_lock_timeout(cause) else Unavailable(reason)
    return error


def problem_with_server(url: URL, error: Exception) -> ServerProblem:
    """Why PostgreSQL cannot be used and what to do, without any part of the password."""
    # An @ this late may be the one before the host. Then the host was read from the password.
    if "@" in f"{url.database} {dict(url.query)}":
        return ServerProblem(
            f"Cannot use the database in DATABASE_URL. Check that the server is running. {ESCAPING}"
        )
    where = url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
    return ServerProblem(
        f"Cannot use the database at {where}: {error}. {_advice(error)}, or change DATABASE_URL."
    )


def _advice(error: Exception) -> str:
    """libpq gives its reasons as text alone."""
    if re.search(r"(certificate|key) file", str(error)):
        return (
            "Check that this user can read that file. Parlour's systemd unit hides /home and "
            "/root, so keep such files in /var/lib/parlour/.postgresql"
        )
    if re.search(r"channel binding|SSL|certificate|authentication|password", str(error)):
        return "Check the password, and that the server offers the security that is asked for"
    return "Check that the server is running and that the database exists"


def _is_link_failure(error: SQLAlchemyError) -> bool:
    if not isinstance(error, DBAPIError):
        return False
    # PostgreSQL gives each of its own errors a code. One without a code never reached it.
    has_no_code = isinstance(error, OperationalError) and not getattr(error.orig, "sqlstate", True)
    return error.connection_invalidated or has_no_code


def _is_lock_timeout(cause: BaseException) -> bool:
    # An extended code of SQLite's has its primary code in the low byte.
    is_busy = getattr(cause, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
    return is_busy or getattr(cause, "sqlstate", None) == LOCK_NOT_AVAILABLE
