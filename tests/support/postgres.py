"""A PostgreSQL server of a test's own, on loopback, which the test may restart."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

PG_CTL = shutil.which("pg_ctl") or max(
    Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
)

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
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = port = free.getsockname()[1]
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

    def crash(self):
        _control(self._folder, "stop", "--mode", "immediate")


def _new_folder():
    folder = Path(mkdtemp(prefix="parlour-postgres-"))
    if _USER:
        shutil.chown(folder, _USER)
    return folder


def _control(folder, *arguments):
    command = [PG_CTL, "--silent", "--pgdata", "data", *arguments]
    subprocess.run(command, cwd=folder, user=_USER, check=True)
