"""A PostgreSQL server of a test's own, on loopback, which the test may restart."""

import os
import shutil
import socket
import subprocess
from pathlib import Path
from tempfile import mkdtemp

PG_CTL = shutil.which("pg_ctl") or max(
    Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
)


class Cluster:
    def __enter__(self):
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._folder = Path(mkdtemp(prefix="parlour-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = port = free.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
        self._options = f"-h 127.0.0.1 -p {port} -k {self._folder}"
        self._control("initdb", "-o", "--auth trust --encoding UTF8 --no-locale -U postgres")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        self._control("start", "--wait", "--log", "log", "-o", self._options)

    def crash(self):
        self._control("stop", "--mode", "immediate")

    def _control(self, *arguments):
        command = [PG_CTL, "--silent", "--pgdata", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True)
