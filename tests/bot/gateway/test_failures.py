"""Sorting the libraries' errors."""

import aiohttp
import pytest

from bot.gateway.failures import RequestFailed, translating_errors


async def test_a_request_made_while_the_bot_closes_merely_fails():
    async with aiohttp.ClientSession() as session:
        pass
    with pytest.raises(RequestFailed), translating_errors():
        await session.get("http://127.0.0.1")


def test_a_bug_is_not_taken_for_a_failed_request():
    with pytest.raises(RuntimeError), translating_errors():
        raise RuntimeError("a bug")
