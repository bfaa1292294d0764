"""The settings that libpq is given for a URL."""

import os

import pytest

from db.connection.address import read_url
from db.connection.libpq import read_settings

NOBODY = 65534


def settings_for(address):
    return read_settings(read_url(address))[0]


@pytest.mark.parametrize(
    ("server", "host", "port"),
    [
        ("[::1]:6", "::1", "6"),
        ("a:6,[::1]:7,b", "a,::1,b", "6,7,"),
        ("%2Fsockets:6", "/sockets", "6"),
        ("a/cards?host=/sockets&port=6", "/sockets", "6"),
    ],
)
def test_hosts_are_read_as_psql_reads_them(server, host, port):
    settings = settings_for(f"postgresql://me@{server}")
    assert (settings["host"], settings["port"]) == (host, port)


def test_a_home_that_cannot_be_read_is_not_searched_for_a_certificate(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert "sslcertmode" not in settings_for("postgresql://a/cards")
    user = os.geteuid()
    tmp_path.chmod(0)
    # Root can read any folder.
    os.seteuid(user or NOBODY)
    try:
        assert settings_for("postgresql://a/cards")["sslcertmode"] == "disable"
        assert "sslcertmode" not in settings_for("postgresql://a/cards?sslcert=/mine.crt")
    finally:
        os.seteuid(user)
        tmp_path.chmod(0o700)
