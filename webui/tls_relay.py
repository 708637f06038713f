"""TLS for waitress, which has none of its own.

cheroot has, but shakes hands on the thread that accepts, so that one phone which drops off the
Wi-Fi at that moment holds up all the rest.
"""

import asyncio
import socket
import ssl
import threading
from contextlib import suppress

_HANDSHAKE_LIMIT, _FAREWELL_LIMIT = 20.0, 1.0  # seconds
_CHUNK = 2**18


class TlsRelay:
    """Decrypts connections on an event loop of its own."""

    def __init__(self, context: ssl.SSLContext) -> None:
        self._context, self._loop = context, asyncio.SelectorEventLoop()
        self._relays: set[asyncio.Task[None]] = set()
        self._thread = threading.Thread(target=self._loop.run_forever, name="tls", daemon=True)
        self._thread.start()

    def decrypted(self, connection: socket.socket) -> socket.socket:
        """Take over an accepted connection, and return a socket that carries its plain text."""
        ours, theirs = socket.socketpair()
        self._loop.call_soon_threadsafe(self._begin, connection, ours)
        return theirs

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._end_all(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _begin(self, outer: socket.socket, inner: socket.socket) -> None:
        self._relays.add(task := self._loop.create_task(self._relay(outer, inner)))
        task.add_done_callback(self._relays.discard)

    async def _end_all(self) -> None:
        for relay in self._relays:
            relay.cancel()
        await asyncio.gather(*self._relays, return_exceptions=True)
        await asyncio.sleep(0)  # A transport closes its socket on the loop's next round.

    async def _relay(self, outer: socket.socket, inner: socket.socket) -> None:
        from_app, to_app = await asyncio.open_connection(sock=inner, limit=_CHUNK)
        from_phone, transport = asyncio.StreamReader(_CHUNK), None
        protocol = asyncio.StreamReaderProtocol(from_phone)
        try:
            # Until its user passes the warning, a browser breaks off every handshake.
            with suppress(OSError):
                transport, _ = await self._loop.connect_accepted_socket(
                    lambda: protocol,
                    outer,
                    ssl=self._context,
                    ssl_handshake_timeout=_HANDSHAKE_LIMIT,
                    ssl_shutdown_timeout=_FAREWELL_LIMIT,
                )
                to_phone = asyncio.StreamWriter(transport, protocol, from_phone, self._loop)
                async with asyncio.TaskGroup() as both_ways:
                    both_ways.create_task(_copy(from_phone, to_app))
                    both_ways.create_task(_copy(from_app, to_phone))
        finally:
            to_app.transport.abort()
            if transport:
                transport.abort()


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        try:
            while data := await reader.read(_CHUNK):
                writer.write(data)
                await writer.drain()
        finally:
            writer.close()
