"""What the commands that use the settings, the database or Discord have in common."""

import asyncio
import logging
import re
import signal
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import discord
from aiohttp import BasicAuth
from discord.http import Route
from yarl import URL

from bot.cli.problem import PassingProblem, Problem
from bot.gateway.failures import LIBRARY_ERRORS
from bot.settings import GET_A_TOKEN, BadSetting, Settings, load_settings
from db.connection.address import DatabaseProblem, TemporaryProblem
from db.connection.errors import Unavailable
from db.connection.event_loop import run_with_database

log = logging.getLogger(__name__)


class TokenRefused(Problem):
    def __init__(self) -> None:
        super().__init__(f"Discord refused the token in DISCORD_TOKEN.\n{GET_A_TOKEN}")


def run_with_settings(work: Callable[[Settings], Coroutine[Any, Any, None]]) -> int:
    try:
        settings = load_settings()
        run_with_database(settings.database_url, work(settings))
    except (TemporaryProblem, Unavailable) as problem:
        raise PassingProblem(problem) from None
    except (BadSetting, DatabaseProblem) as problem:
        raise Problem(problem) from None
    return 0


def token_of(settings: Settings) -> str:
    if token := settings.token.get_secret_value():
        return token
    raise Problem(
        f"DISCORD_TOKEN is not set.\n{GET_A_TOKEN}\nTo try Parlour without one, run: parlour demo"
    )


def proxy_options(settings: Settings, url: str = "") -> dict[str, Any]:
    """Arguments that send a client through the operator's proxy, to `url` or else to Discord."""
    address = settings.https_proxy.get_secret_value()
    exempt = {"no": settings.no_proxy}
    if not address or proxy_bypass_environment(URL(url or Route.BASE).host or "", exempt):
        return {}
    try:
        proxy = URL(address if "://" in address else f"http://{address}")
    except ValueError:
        proxy = URL()
    if proxy.scheme not in ("http", "https") or not proxy.host:
        # It may be set for other programs, so it does not stop the bot.
        log.warning("HTTPS_PROXY is ignored, since it is not like http://user:password@host:3128.")
        return {}
    # Kept out of the address, the password cannot turn up in an error's message.
    return {"proxy": str(proxy.with_user(None)), "proxy_auth": BasicAuth.from_url(proxy)}


@contextmanager
def explaining_discord() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != 4004:
            raise PassingProblem(f"Discord closed the connection (code {error.code}).") from None
        raise TokenRefused from None
    except (*LIBRARY_ERRORS, discord.GatewayNotFound) as error:
        raise PassingProblem(
            f"Cannot reach Discord: {str(error) or type(error).__name__}. "
            "Check this machine's connection, and HTTPS_PROXY if it is set, then try again."
        ) from None


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """Checks the token. It opens no gateway session, so a running bot is not disturbed."""
    intents = discord.Intents(guilds=True)
    async with discord.Client(intents=intents, **proxy_options(settings)) as client:
        with explaining_discord():
            await client.login(token_of(settings))
        yield client


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. discord.py handles only the second."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


# A failed request's error may quote its address, which for a click holds that click's token.
_CLICK_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.=-]+")


class _Censor(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _CLICK_TOKEN.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line


def start_logging(level: str, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Censor(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # The libraries stay at warnings: below that they log whole messages, hands included.
    for package in ("bot", "db"):
        logging.getLogger(package).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
