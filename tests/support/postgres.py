"""A PostgreSQL server of a test's own, on loopback, which the test may restart."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

import psycopg

PG_CTL = shutil.which("pg_ctl") or max(
    Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
)
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")

# PostgreSQL refuses to run as root.
_USER = "postgres" if os.geteuid() == 0 else None
_INITDB = "--auth trust --encoding UTF8 --no-locale -U postgres"


@contextmanager
def cluster_files():
    """The data folder of a new server, for each `Cluster` to copy."""
    folder = _new_folder()
    try:
        _control(folder, "initdb", "-o", f"{_INITDB} --no-sync")
        yield folder / "data"
    finally:
        shutil.rmtree(folder)


class Cluster:
    def __init__(self, files=None):
        """With `files`, it starts from a copy of them and never flushes, so it is no benchmark."""
        self._files = files

    def __enter__(self):
        self._folder = _new_folder()
        self.port = port = _free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
        self._options = f"-h 127.0.0.1 -p {port} -k {self._folder}"
        if self._files:
            subprocess.run(["cp", "-Rp", self._files, self._folder], user=_USER, check=True)
            # Only the server is ever crashed, and what it wrote outlives that without a flush.
            self._options += " -c fsync=off"
        else:
            _control(self._folder, "initdb", "-o", _INITDB)
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        _control(self._folder, "start", "--wait", "--log", "log", "-o", self._options)

    def require_tls(self, password):
        """From now on, take only TLS with this password. Returns the server's certificate."""
        data = self._folder / "data"
        making = "req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt"
        names = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
        command = ["openssl", *making.split(), *names.split()]
        subprocess.run(command, cwd=data, user=_USER, check=True, capture_output=True)
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"ALTER ROLE postgres PASSWORD '{password}'")
        (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 scram-sha-256\n")
        self._options += " -c ssl=on"
        self.crash()
        self.start()
        return data / "server.crt"

    def crash(self):
        _control(self._folder, "stop", "--mode", "immediate")


@contextmanager
def pooler(server_port, settings):
    """PgBouncer in front of a server on loopback, with these lines of settings. Yields its URL."""
    folder, port = _new_folder(), _free_port()
    (folder / "pooler.ini").write_text(
        f"[databases]\npostgres = host=127.0.0.1 port={server_port} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\n{settings}\n"
    )
    command = [PGBOUNCER, "pooler.ini"]
    with subprocess.Popen(command, cwd=folder, user=_USER, stderr=subprocess.PIPE) as process:
        try:
            assert any(b"process up" in line for line in process.stderr)
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
        finally:
            process.kill()
            shutil.rmtree(folder)


def _free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


def _new_folder():
    folder = Path(mkdtemp(prefix="parlour-postgres-"))
    if _USER:
        shutil.chown(folder, _USER)
    return folder


def _control(folder, *arguments):
    command = [PG_CTL, "--silent", "--pgdata", "data", *arguments]
    subprocess.run(command, cwd=folder, user=_USER, check=True)
