"""Daphne's HTTP and WebSocket protocols, with bounds on what one peer can make the server hold.

As they come, they buffer without limit for a peer that does not read, and take in all that a peer cares to send.
"""

import asyncio
import json
import random
import time
from collections.abc import Callable
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol

from checks.refusals import TooLarge

# Above the largest upload, so that the view which knows that limit is usually the one to explain it.
BODY_BYTES = 8 * 1024 * 1024
QUEUED_MESSAGES = 8
STALL_SECONDS = 60
# Hanging up on a peer that is still sending could lose it the refusal.
LINGER_SECONDS = 5
# How often Daphne checks each connection's timeouts.
ROUND_SECONDS = 2


class Valve:
    """Twisted's push producer. A transport shuts it while its buffer is full, and senders wait."""

    def __init__(self, opened: Callable[[], None] = lambda: None) -> None:
        self.shut_at: float | None = None
        self._open = asyncio.Event()
        self._opened = opened

    async def wait(self) -> None:
        if self.shut_at:
            await self._open.wait()

    def pauseProducing(self) -> None:
        self.shut_at = self.shut_at or time.monotonic()
        self._open.clear()

    def resumeProducing(self) -> None:
        self.shut_at = None
        self._open.set()
        self._opened()

    stopProducing = resumeProducing


class Request(WebRequest):  # type: ignore[misc]
    def __init__(self, *args: Any) -> None:
        # Django reads forms itself, and off the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False)
        self.valve = Valve()
        self._refused_at: float | None = None

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._require_room(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._require_room(self.content.tell() + len(data))
        if not self._refused_at:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._refused_at:
            self.channel.loseConnection()
        else:
            self.registerProducer(self.valve, streaming=True)
            super().process()

    def finish(self) -> None:
        self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: Exception) -> None:
        # Daphne's own raises in mid-response, which leaves the client waiting and stops all reaping of connections.
        if not self._response_started:
            super().handle_exception(exception)
        elif not self.finished:
            self.transport.abortConnection()

    def check_timeouts(self) -> None:
        overdue = _older(self._refused_at, LINGER_SECONDS) or _older(self.valve.shut_at, STALL_SECONDS)
        if overdue and self.transport and not self.finished:
            self.transport.abortConnection()

    def _require_room(self, size: int) -> None:
        if size > BODY_BYTES and not self._refused_at:
            self._refused_at = time.monotonic()
            refusal = TooLarge(f"That is over {BODY_BYTES // 2**20} MB, which is far too large. Check the file.")
            body = json.dumps({"error": refusal.as_error()})
            head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
            self.channel.write(f"HTTP/1.1 413 Content Too Large\r\n{head}\r\n\r\n{body}".encode())


class RequestFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: object) -> Any:
        channel = super().buildProtocol(addr)
        channel.requestFactory = Request
        return channel


class Socket(WebSocketProtocol):  # type: ignore[misc]
    _reading = True

    def connectionMade(self) -> None:
        super().connectionMade()
        self.valve = Valve(opened=self._read_on)
        # In place of the HTTP channel that the socket was upgraded from.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self.valve, True)

    def onOpen(self) -> None:
        super().onOpen()
        # After a restart every socket comes at once, and pinging them all at once would stall the tables.
        self.last_ping = time.time() - random.uniform(0, self.server.ping_interval)

    def check_timeouts(self) -> None:
        # Daphne sends a round's pings in one go, and every table would wait for them and for their answers.
        if time.time() - self.last_ping > self.server.ping_interval:
            asyncio.get_running_loop().call_later(random.uniform(0, ROUND_SECONDS), super().check_timeouts)
        else:
            super().check_timeouts()

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        if self.state == self.STATE_OPEN and self._backed_up():
            self._reading = False
            self.transport.pauseProducing()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Autobahn raises once either side has begun to close.
        if self.state == self.STATE_OPEN:
            super().serverSend(content, binary)
            # Every message is answered, so this is also when the queue has shrunk.
            self._read_on()

    def _backed_up(self) -> bool:
        return bool(self.valve.shut_at or self.application_queue.qsize() > QUEUED_MESSAGES)

    def _read_on(self) -> None:
        if not (self._reading or self._backed_up()):
            self._reading = True
            self.transport.resumeProducing()


def _older(moment: float | None, seconds: float) -> bool:
    return moment is not None and time.monotonic() - moment > seconds
