"""The demo's addresses: the page, each phone's WebSocket, and the pictures and files."""

import mimetypes
from itertools import chain
from pathlib import Path

from aiohttp import hdrs, web

from bot.demo import guard
from bot.demo.actions import Phone
from bot.demo.connection import Connection
from bot.demo.entrants import Entrants
from bot.demo.keeper import Keeper
from bot.demo.mistake import Mistake
from bot.demo.room import Person, Room
from bot.demo.shown import PICTURES

PAGE = Path(__file__).with_name("page")
# An id is never used again for another picture.
FOR_GOOD = {hdrs.CACHE_CONTROL: "private, max-age=86400, immutable"}


class Server:
    def __init__(self, room: Room, keeper: Keeper, entrants: Entrants) -> None:
        self._room = room
        self._keeper = keeper
        self._entrants = entrants
        self.app = app = web.Application(middlewares=[guard.refuse_other_sites])
        app.on_response_prepare.append(guard.add_headers)
        app.router.add_static("/page", PAGE)
        app.router.add_get("/", self._page)
        app.router.add_get("/{person}", self._page)
        app.router.add_get("/socket/{person}", self._socket)
        app.router.add_get("/emoji/{id}", self._emoji)
        app.router.add_get("/files/{person}/{id}/{name}", self._file)

    async def _page(self, request: web.Request) -> web.StreamResponse:
        if "person" in request.match_info:
            self._person(request)
        return web.FileResponse(PAGE / "index.html")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        phone = Phone(self._person(request), self._room, self._keeper, self._entrants)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await Connection(socket, phone).serve()
        return socket

    async def _emoji(self, request: web.Request) -> web.Response:
        for emoji in self._room.discord.emojis.values():
            if str(emoji.id) == request.match_info["id"]:
                return web.Response(body=emoji.image, content_type="image/png", headers=FOR_GOOD)
        raise web.HTTPNotFound(text="The bot has no such emoji.")

    async def _file(self, request: web.Request) -> web.Response:
        person = self._person(request)
        held = (file for each in self._room.messages_of(person) for file in each.current.files)
        for file in chain(held, person.files_sent.values()):
            if str(file.id) == request.match_info["id"]:
                kind = _content_type(file.name)
                return web.Response(body=file.data, content_type=kind, headers=FOR_GOOD)
        raise web.HTTPNotFound(text="That file is gone, or is for someone else.")

    def _person(self, request: web.Request) -> Person:
        try:
            return self._room.find_person(request.match_info["person"])
        except Mistake as mistake:
            raise web.HTTPNotFound(text=str(mistake)) from None


def _content_type(name: str) -> str | None:
    """Anything but a picture is a download, so that no file can run as one of our pages."""
    if name.lower().endswith(PICTURES):
        return mimetypes.guess_type(name)[0]
    return "application/octet-stream"
