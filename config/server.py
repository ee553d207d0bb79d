"""Daphne, set up for the table."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor
from twisted.internet.defer import Deferred

from campaigns.live.audience import RETRY
from config.protocols import Request, RequestFactory, Socket

DRAIN_SECONDS = 5
# When a process ends, all of its sockets come to the others at once.
BACKLOG = 1024


class TableServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, ready: Callable[[int], None], signal_handlers: bool = True) -> None:
        from config.asgi import application

        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            signal_handlers=signal_handlers,
            request_buffer_size=65536,
            # Longer than the database may take, so that a socket is told why it cannot join.
            websocket_handshake_timeout=20,
            ready_callable=lambda: ready(self.listening_addresses[0][1]),
            server_name="saikoro",
        )

    def stop(self) -> None:
        """Ends as SIGTERM does. Any thread may call it."""
        if reactor.running:
            reactor.callFromThread(super().stop)
        else:
            super().stop()

    def listen_success(self, port: Any) -> None:
        # Daphne makes its factories as it runs, so this is the first chance to change them.
        super().listen_success(port)
        self._port, port.factory = port, RequestFactory(self)
        self.ws_factory.protocol = Socket
        # A message over the limit gets close code 1009, not a cut line.
        self.ws_factory.setProtocolOptions(failByDrop=False)

    async def handle_reply(self, protocol: Request | Socket, message: dict[str, Any]) -> None:
        await protocol.valve.wait()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        """Sends sockets to another process, and gives requests time to finish."""
        self._port.stopListening()
        deadline = time.monotonic() + DRAIN_SECONDS
        busy = True
        while busy and time.monotonic() < deadline:
            for protocol in self.connections:
                if isinstance(protocol, Socket) and protocol.state == protocol.STATE_OPEN:
                    protocol.serverClose(RETRY)
            busy = bool(self._unfinished())
            # Also after the last has finished, for its reply to leave the buffer.
            await asyncio.sleep(0.05)
        for task in self._unfinished():
            task.cancel()
        await asyncio.sleep(0.05)

    def _unfinished(self) -> list[asyncio.Future[None]]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]
