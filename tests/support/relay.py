"""A link between two sockets on loopback, which a test can listen in on or freeze."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._far_port = port
        self._writers = []
        self._frozen = set()
        self._is_dead = False
        self.sent = bytearray()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()

    def freeze(self, *, for_good=False):
        """Pass nothing more over the connections that are open, not even their closing."""
        self._frozen.update(self._writers)
        self._is_dead = for_good

    async def _serve(self, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._far_port)
        self._writers += near_writer, far_writer
        if self._is_dead:
            self._frozen.update(self._writers)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._pass(near_reader, far_writer, self.sent),
                self._pass(far_reader, near_writer, bytearray()),
            )

    async def _pass(self, reader, writer, copy):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                copy += data
                if writer not in self._frozen:
                    writer.write(data)
        if writer not in self._frozen:
            writer.close()
