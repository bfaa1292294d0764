"""The path of every REST request: delay, faults, token, limits, its handler, the count, delay."""

import asyncio
import functools
import json
import traceback
from collections.abc import Mapping
from typing import Any

from aiohttp import BodyPartReader, web

from bot.demo.standin.errors import Refusal
from bot.demo.standin.faults import Faults
from bot.demo.standin.interactions import Interaction
from bot.demo.standin.limits import Limits
from bot.demo.standin.payload import Payload
from bot.demo.standin.routes import ROUTES
from bot.demo.standin.routes.route import Call, Reply, Route
from bot.demo.standin.tally import Entry, Refused, Tally
from bot.demo.standin.versions import File
from bot.demo.standin.world import World

PREFIX = "/api/v10"


class Rest:
    def __init__(
        self, world: World, interactions: Mapping[str, Interaction], faults: Faults
    ) -> None:
        self.tally = Tally()
        self._world = world
        self._interactions = interactions
        self._faults = faults
        self._limits = Limits(world.options)

    def install(self, router: web.UrlDispatcher) -> None:
        """Add the routes. The last catches everything, so other routes must be added first."""
        for route in ROUTES:
            handler = functools.partial(self._serve, route)
            router.add_route(route.method, PREFIX + route.path, handler)
        router.add_route("*", "/{anything:.*}", self._serve_unknown)

    async def _serve_unknown(self, request: web.Request) -> web.Response:
        path = request.path.removeprefix(PREFIX)
        self._world.watch.failures.append(f"Unknown route: {request.method} {path}")
        self.tally.refused.append(Refused(request.method, path, 404))
        self._world.watch.changed()
        return _response(404, {"code": 0, "message": "404: Not Found"}, {})

    async def _serve(self, route: Route, request: web.Request) -> web.Response:
        try:
            body, uploads = await self._read(request)
        except ConnectionError:
            # The bot was killed part of the way through sending.
            return web.Response(status=400)
        call = Call(
            self._world,
            self._interactions,
            self._limits,
            request.match_info,
            body,
            uploads,
            request.query,
        )
        await self._world.delay.wait()

        if uploads and self._faults.upload_seconds:
            await asyncio.sleep(self._faults.upload_seconds)
        path = request.path.removeprefix(PREFIX)
        fault = self._faults.striking(request.method, path, has_upload=bool(uploads))
        if fault and fault.lands_late:
            self._world.watch.changed()
            await fault.cancelled.wait()
            fault = None
        result = None
        if fault is None or fault.applied:
            result = self._run(route, call, request.headers.get("Authorization"))
        if fault and (result := fault.refusal()) is None:
            self._count(route, 0)
            await fault.cancelled.wait()
            return web.Response(status=504)

        response = self._conclude(route, path, call, result)
        await self._world.delay.wait()
        return response

    async def _read(self, request: web.Request) -> tuple[Any, list[File]]:
        if request.content_type != "multipart/form-data":
            raw = await request.read()
            return json.loads(raw) if raw else {}, []
        parts = [
            (part.filename or "", bytes(await part.read()))
            async for part in await request.multipart()
            if isinstance(part, BodyPartReader)
        ]
        body: Payload = next((json.loads(data) for name, data in parts if not name), {})
        listed = body.get("data", body).get("attachments", ())
        alt_texts = {each.get("filename"): each.get("description") for each in listed}
        folder = f"{self._world.url}/cdn/attachments"
        return body, [
            File(name, data, f"{folder}/{name}", alt_texts.get(name))
            for name, data in parts
            if name
        ]

    def _run(self, route: Route, call: Call, authorization: str | None) -> Reply | Refusal:
        """The handler's result, or a Refusal."""
        try:
            if route.token == "bot":
                if authorization != f"Bot {self._world.options.token}":
                    return Refusal(401, "Unauthorized")
                call.headers = self._limits.charge_bot(route.rate, int(call.path.get("channel", 0)))
            return route.handler(call)
        except Refusal as refusal:
            return refusal
        except Exception:
            self._world.watch.failures.append(traceback.format_exc())
            return Refusal(501, "The stand-in could not handle this request")

    def _conclude(
        self, route: Route, path: str, call: Call, result: Reply | Refusal
    ) -> web.Response:
        if not isinstance(result, Refusal):
            status = 204 if result is None else 200
            self._count(route, status)
            return _response(status, result, call.headers)
        if interaction := self._interactions.get(call.path.get("token", "")):
            interaction.errors.append(result.code or result.status)
        if 400 <= result.status < 500 and result.status != 429:
            self.tally.refused.append(Refused(route.method, path, result.code or result.status))
        self.tally.last_refusals.append(f"{route.name}: {result}")
        self._count(route, result.status, result.code)
        return _response(result.status, result.body, call.headers | result.headers)

    def _count(self, route: Route, status: int, code: int = 0) -> None:
        self.tally.counts[Entry(route.token, route.name, status, code)] += 1
        self._world.watch.changed()


def _response(status: int, body: Reply, headers: dict[str, str]) -> web.Response:
    if body is None:
        return web.Response(status=status, headers=headers)
    # Given text, aiohttp would add a charset, and discord.py would then not parse the body.
    encoded = json.dumps(body).encode()
    return web.Response(
        status=status, body=encoded, content_type="application/json", headers=headers
    )
