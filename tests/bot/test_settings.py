"""`.env` as people really save it."""

import os
from pathlib import Path

import pytest

from bot.settings import BadSetting, Settings, load_settings

CLEAN = "DISCORD_TOKEN=abc.def\nPARLOUR_RACE_WINDOW_MS=300\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("PARLOUR_", "DISCORD_", "DATABASE_")):
            monkeypatch.delenv(name)

    def run(content):
        file = tmp_path / ".env"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(file)

    return run


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        f"# Zoë’s bot\n{CLEAN}".encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        "\n# mine\nexport DISCORD_TOKEN = \"abc.def\"  \n\nparlour_race_window_ms='300' # ms",
        CLEAN.replace("=abc.def", "=Bot abc.def"),
        CLEAN.replace("=abc.def", "=“bot abc.def”"),
        CLEAN + "DATABASE_URL=\nSOMETHING_ELSE=1\n",
        CLEAN + "DISCORD_TOKEN=\n",
        CLEAN.replace("=300", "=“300”") + "PARLOUR_LOG_LEVEL=“info”\n",
    ],
)
def test_it_works_like_a_clean_one(load, saved):
    settings = load(saved)
    assert settings == load(CLEAN)
    assert (settings.token.get_secret_value(), settings.race_window_ms) == ("abc.def", 300)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("\n\nsecret.token\n", "Line 3 of"),
        ('DISCORD_TOKEN="secret.token\n', "Line 1 of"),
        ("DISCORD_TOKEN: secret.token\n", "Line 1 of"),
        ("DISCORD_TOKEN=secret token\n", "DISCORD_TOKEN should hold no spaces"),
        ("PARLOUR_RACE_WINDOW_MS=soon\n", "_MS should be a whole number, in digits alone. Fix"),
        ("PARLOUR_TOKEN=secret.token\n", "Is it DISCORD_TOKEN"),
        ("PARLOUR_RACE_WINDOW=3\n", "Is it PARLOUR_RACE_WINDOW_MS"),
        ("DATABSE_URL=sqlite:///real.db\n", "Is it DATABASE_URL"),
        ("PARLOUR_HEARTBEAT_URL=example.org/secret\n", "PARLOUR_HEARTBEAT_URL should be one whole"),
        ("PARLOUR_HEARTBEAT_URL=https://example.org:secret\n", "PARLOUR_HEARTBEAT_URL should be"),
        (f"PARLOUR_CONTACT={'a' * 201}\n", "PARLOUR_CONTACT should have at most 200"),
        ("PARLOUR_CONTACT=Ask in #help\n", "cut short at its #"),
        ("PARLOUR_CONTACT= #help\n", "cut short at its #"),
        ("export PARLOUR_CONTACT=Ask in #🎴cards\n", "cut short at its #"),
        ("PARLOUR_CONTACT='Bob's DMs'\n", "Line 1 of .* check its quotes"),
        (b"\x89PNG\0\0", "not text"),
    ],
)
def test_or_it_names_the_cause_and_never_the_token(load, saved, cause):
    with pytest.raises(BadSetting, match=cause) as refused:
        load(saved)
    assert "secret" not in str(refused.value)


def test_a_contact_loses_only_the_quotes_around_it(load, monkeypatch):
    monkeypatch.setenv("PARLOUR_CONTACT", '"Bot team,\n in #help"')
    assert load(CLEAN).contact == "Bot team, in #help"
    monkeypatch.delenv("PARLOUR_CONTACT")
    assert load('PARLOUR_CONTACT="Zoe\u0308, in #help" # ours').contact == "Zoë, in #help"


def test_an_empty_file_brings_no_warning_about_its_characters(load, caplog):
    assert load(b"") == load("\n")
    assert caplog.messages == []


def test_dockers_env_file_may_keep_quotes_and_spaces_around_any_value(load, monkeypatch):
    lines = {
        "PARLOUR_LOG_LEVEL": "debug ",
        "PARLOUR_BAD_TOKEN_WAIT_SECONDS": '"60"',
        "PARLOUR_MONITOR_HOST": "'::1'",
        "PARLOUR_MONITOR_PORT": '""',
        "PARLOUR_SHARDS": '"0/2"',
    }
    from_file = load("".join(f"{name}={value}\n" for name, value in lines.items()))
    for name, value in lines.items():
        monkeypatch.setenv(name, value)
    assert load("") == from_file


def test_the_environment_wins(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"Bot from.env"')
    assert load(CLEAN).token.get_secret_value() == "from.env"


def test_the_example_shows_every_setting_at_its_default(load):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    assert example.count("=") == len(Settings.model_fields)
    assert load(example.replace("# PARLOUR_", "PARLOUR_").replace("# DATA", "DATA")) == load("")
