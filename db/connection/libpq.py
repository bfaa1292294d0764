"""Turns a PostgreSQL URL into the settings of libpq, the library behind `psql` and psycopg."""

import os
import re
from pathlib import Path
from ssl import get_default_verify_paths

from psycopg.pq import Conninfo
from sqlalchemy import URL

from db.connection.address import DatabaseProblem

CONNECT_SECONDS = 10
SOCKET_FOLDERS = ("/var/run/postgresql", "/run/postgresql", "/tmp", "/private/tmp")
SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
"""The weakest first."""

_HOST_AND_PORT = re.compile(r"(?:\[(.*)]|([^:]*))(?::(\d*))?")


def read_settings(url: URL) -> tuple[dict[str, str], dict[str, str]]:
    """The settings for libpq, and the rest, which are for the server. Raises `DatabaseProblem`."""
    parts = url.translate_connect_args(username="user", database="dbname")
    given = {name: str(value) for name, value in (parts | dict(url.query)).items()}
    if "database" in given:
        given["dbname"] = given.pop("database")
    _split_hosts(given)
    _read_ssl(given)
    # Names hold any letter. This concerns only the link, and changes nothing that is stored.
    given["client_encoding"] = "utf8"

    # These include what PGHOST and its like say.
    known = {each.keyword.decode(): (each.val or b"").decode() for each in Conninfo.get_defaults()}
    for_libpq = {name: value for name, value in given.items() if name in known}
    for_server = {name: value for name, value in given.items() if name not in known}
    return for_libpq | _defaults(known | for_libpq), for_server


def _split_hosts(given: dict[str, str]) -> None:
    """libpq takes "a:1,b:2" as a list of hosts and a list of ports."""
    hosts, ports = [], []
    for each in given.get("host", "").split(","):
        found = _HOST_AND_PORT.fullmatch(each)
        hosts.append((found[1] or found[2] or "") if found else each)
        ports.append((found[3] or "") if found else "")
    if any(hosts):
        given["host"] = ",".join(hosts)
    if any(ports):
        given["port"] = ",".join(port or given.get("port", "") for port in ports)


def _read_ssl(given: dict[str, str]) -> None:
    """Drivers spell `sslmode` in several ways. If a URL has more than one, the strictest holds."""
    synonyms = {"true": "require", "1": "require", "false": "disable", "0": "allow"}
    modes = [
        synonyms.get(mode := given.pop(name).lower(), mode.replace("_", "-"))
        for name in ("sslmode", "ssl", "requiressl")
        if name in given
    ]
    if not set(modes) <= set(SSL_MODES):
        raise DatabaseProblem(f"sslmode in DATABASE_URL must be one of {', '.join(SSL_MODES)}.")
    if given.get("sslrootcert") == "system":
        # psycopg brings its own OpenSSL, which does not know where this system keeps them.
        paths = get_default_verify_paths()
        given["sslrootcert"] = paths.cafile or paths.openssl_cafile
        modes.append("verify-full")
    if modes:
        given["sslmode"] = max(modes, key=SSL_MODES.index)


def _defaults(settings: dict[str, str]) -> dict[str, str]:
    """Parlour's own choices, for what the operator has left open."""
    defaults = {}
    if not settings["connect_timeout"]:
        defaults["connect_timeout"] = str(CONNECT_SECONDS)
    if not any(settings[name] for name in ("host", "hostaddr", "service")):
        # libpq looks in one folder, chosen where it was built.
        sockets = (Path(folder, f".s.PGSQL.{settings['port']}") for folder in SOCKET_FOLDERS)
        found = (str(each.parent) for each in sockets if os.access(each, os.F_OK))
        defaults["host"] = next(found, "localhost")
    if not any(settings[name] for name in ("sslcert", "sslcertmode", "service")) and _is_hidden(
        "~/.postgresql/postgresql.crt"
    ):
        # Otherwise libpq gives up on TLS, over a client's certificate that nobody asked for.
        defaults["sslcertmode"] = "disable"
    return defaults


def _is_hidden(file: str) -> bool:
    """Whether this user may not even look for the file, as under systemd's ProtectHome."""
    try:
        Path(file).expanduser().stat()
    except (OSError, RuntimeError) as error:
        return isinstance(error, PermissionError)
    return False
