"""The operator's settings, from the environment and from `.env`."""

import os
import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Annotated, Literal

from dotenv.parser import parse_stream
from pydantic import (
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from db.connection.shards import Shards

ENV_FILE = Path(".env")
PREFIX = "PARLOUR_"
QUOTES = "\"'“”\u2018’"
LONGEST_CONTACT = 200
_CHANNEL_AS_COMMENT = re.compile(r"""[^=]*=(?!\s*["']).*\s#\S""")
"""A line with a #channel in an unquoted value, where the # would begin a comment."""

GET_A_TOKEN = """\
To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it.
  3. Put the line DISCORD_TOKEN=your-token in a file named .env, in this folder."""


class BadSetting(Exception):
    """The message says what to fix, and never holds the token."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    token: SecretStr = Field(SecretStr(""), alias="DISCORD_TOKEN")
    database_url: str = Field("sqlite:///parlour.db", alias="DATABASE_URL", repr=False)
    https_proxy: SecretStr = Field(SecretStr(""), alias="HTTPS_PROXY")
    no_proxy: str = Field("", alias="NO_PROXY")
    shards: Annotated[Shards | None, NoDecode] = None
    race_window_ms: int = Field(250, ge=0, le=2000)
    tables_per_player: int = Field(25, ge=1)
    tables_per_server: int = Field(1000, ge=1)
    requests_a_second: int = Field(45, ge=1)
    monitor_port: int | None = Field(None, ge=1, le=65535)
    monitor_host: str = "127.0.0.1"
    heartbeat_url: SecretStr = SecretStr("")
    contact: str = ""
    bad_token_wait_seconds: int = Field(0, ge=0, le=86400)
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(lambda text: text.upper())
    ] = "INFO"

    @model_validator(mode="before")
    @classmethod
    def _unquote_all(cls, given: dict[str, object]) -> dict[str, object]:
        """Docker's --env-file keeps a value's quotes, and a word processor curls them."""
        values = {name: _unquote(v) if isinstance(v, str) else v for name, v in given.items()}
        return {name: value for name, value in values.items() if value != ""}

    @field_validator("token", "database_url", "https_proxy", mode="before")
    @classmethod
    def _drop_pasted_extras(cls, value: object) -> object:
        """Drop a lone quote, and the "Bot " that Discord's examples put before a token."""
        if not isinstance(value, str):
            return value
        return re.sub(r"(?i)^bot\s+", "", value.strip(QUOTES).strip())

    @field_validator("contact", mode="before")
    @classmethod
    def _make_one_line(cls, text: str) -> str:
        return " ".join(unicodedata.normalize("NFC", text).split())

    @field_validator("heartbeat_url")
    @classmethod
    def _check_url(cls, url: SecretStr) -> SecretStr:
        if (text := url.get_secret_value()) and not _is_web_address(text):
            raise ValueError("should be one whole address, like https://example.org/ping/abc")
        return url

    @field_validator("contact")
    @classmethod
    def _check_contact(cls, contact: str) -> str:
        if len(contact) > LONGEST_CONTACT:
            raise ValueError(
                f"should have at most {LONGEST_CONTACT} characters, not {len(contact)}"
            )
        return contact

    @field_validator("shards", mode="before")
    @classmethod
    def _read_shards(cls, value: object) -> object:
        return Shards.parse(value) if isinstance(value, str) else value

    @field_validator("token")
    @classmethod
    def _check_token(cls, token: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[!-~]*", token.get_secret_value()):
            raise ValueError("should hold no spaces or unusual characters; copy it again")
        return token


def _unquote(text: str) -> str:
    text = text.strip()
    is_quoted = len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES
    return text[1:-1].strip() if is_quoted else text


def _is_web_address(text: str) -> bool:
    try:
        url = URL(text)
    except ValueError:
        return False
    return url.scheme in ("http", "https") and bool(url.host) and len(text.split()) == 1


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    """The environment wins over the file. Raises `BadSetting`."""
    fields = {
        (field.alias or PREFIX + name).upper(): field.alias or name
        for name, field in Settings.model_fields.items()
    }
    from_file = _read(env_file) if env_file.exists() else {}
    for name in from_file:
        meant = None if name in fields else _setting_meant_by(name, fields)
        if meant and meant not in {*from_file, *os.environ}:
            raise BadSetting(f"{env_file} sets {name}, which is no setting. Is it {meant}?")
    given = {
        fields[name]: value
        for name, value in from_file.items()
        if name in fields and not os.environ.get(name)
    }
    try:
        return Settings(**given)  # type: ignore[arg-type]
    except ValidationError as error:
        names = {field: name for name, field in fields.items()}
        faults = [f"{names[str(each['loc'][0])]} {_rule_broken(each)}." for each in error.errors()]
        raise BadSetting(f"{' '.join(faults)} Fix it in {env_file} or the environment.") from None


def _setting_meant_by(name: str, settings: Iterable[str]) -> str | None:
    """The setting that an unknown name is a misspelling of, or None if it is another program's."""
    # HTTP_PROXY is close to HTTPS_PROXY, but is a real setting of other programs.
    ours = [each for each in settings if not each.endswith("_PROXY")]
    if not name.startswith(PREFIX):
        return next(iter(get_close_matches(name, ours, cutoff=0.88)), None)
    # The shared prefix would outweigh the rest of the name.
    by_ending = {each.removeprefix(PREFIX): each for each in ours}
    return by_ending[get_close_matches(name.removeprefix(PREFIX), by_ending, cutoff=0)[0]]


def _rule_broken(fault: ErrorDetails) -> str:
    if fault["type"] == "int_parsing":
        return "should be a whole number, in digits alone"
    return fault["msg"].removeprefix("Value error, ").removeprefix("Input ")


def _read(env_file: Path) -> dict[str, str]:
    """The file's values that are not empty, by their names in capitals."""
    # A service has its settings in the environment, and so is spared this import's memory.
    from bs4 import UnicodeDammit

    try:
        data = env_file.read_bytes()
    except OSError as error:
        raise BadSetting(f"Cannot read {env_file}: {error}") from None
    # Given no bytes, it warns that some could not be decoded.
    text = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise BadSetting(f"{env_file} is not text in one encoding. Save it as UTF-8.")
    values = {}
    for line in parse_stream(StringIO(text, newline=None)):
        if line.error or (line.key and line.value is None):
            # The line itself may be the token, so only its number is given.
            blank_lines = len(line.original.string) - len(line.original.string.lstrip("\n"))
            raise BadSetting(
                f"Line {line.original.line + blank_lines} of {env_file} is not a setting. "
                "Write it as NAME=value, as in DISCORD_TOKEN=your-token, and check its quotes."
            )
        name = (line.key or "").upper()
        if name == "PARLOUR_CONTACT" and _CHANNEL_AS_COMMENT.match(line.original.string):
            raise BadSetting(
                f'{name} in {env_file} would be cut short at its #. Put it in "straight quotes".'
            )
        if line.value:
            values[name] = line.value
    return values
