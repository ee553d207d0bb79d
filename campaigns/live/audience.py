"""The sockets that watch one room, and what each is sent."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Iterable, Mapping

from campaigns.live import frames
from campaigns.live.changes import Changes
from campaigns.live.regions import Painter, Region
from campaigns.log.chain import Entry
from campaigns.table.state import Table
from campaigns.table.viewer import Identity, Viewer
from checks.check import Check

# Daphne passes on only 1000 and 3000-4999.
REVOKED, GONE, LAGGING, REWOUND, CROWDED, RETRY = 4401, 4404, 4408, 4409, 4429, 4503

SOCKETS_OF_A_SEAT = 50
SOCKETS_OF_A_SCREEN = 500
UNSENT_LENGTH = 4_000_000
PRESENCE_SECONDS = 7
logger = logging.getLogger(__name__)


class Listener:
    """One socket's outbox. Filling it never waits, so a slow reader holds up nobody."""

    def __init__(self, identity: Identity, html: bool) -> None:
        self.identity, self.html = identity, html
        self.close_code: int | None = None
        self._outbox: deque[str] = deque()
        self._length = 0
        self._filled = asyncio.Event()
        self._showing: dict[str, int] = {}

    def put(self, *texts: str) -> None:
        if self._length > UNSENT_LENGTH:
            self.close(LAGGING)
        if self.close_code is None:
            self._outbox.extend(texts)
            self._length += sum(map(len, texts))
            self._filled.set()

    def close(self, code: int) -> None:
        self.close_code, self._length = self.close_code or code, 0
        self._outbox.clear()
        self._filled.set()

    async def take(self) -> str | None:
        """The next frame, or None once it is closed."""
        while not self._outbox and self.close_code is None:
            self._filled.clear()
            await self._filled.wait()
        if self.close_code is not None:
            return None
        self._length -= len(self._outbox[0])
        return self._outbox.popleft()

    def news(self, regions: Mapping[str, Region | None]) -> list[str]:
        """The regions that differ from what its page shows. One that it never had is never named."""
        changed = []
        for id, region in regions.items():
            if region is None and self._showing.pop(id, None) is not None:
                changed.append(f'"{id}":null')
            elif region and self._showing.get(id) != hash(region.html):
                self._showing[id] = hash(region.html)
                changed.append(region.as_json)
        return changed


class Audience:
    def __init__(self) -> None:
        self._listeners: dict[Identity, list[Listener]] = {}
        self._elsewhere: dict[str, tuple[float, list[str]]] = {}
        self._present: set[str] = set()

    @property
    def watched(self) -> bool:
        return bool(self._listeners)

    @property
    def seats_here(self) -> list[str]:
        return [identity.seat for identity in self._listeners if identity.seat]

    def admit(self, listener: Listener, table: Table, page_is_current: bool) -> None:
        peers = self._listeners.get(listener.identity, [])
        if len(peers) >= (SOCKETS_OF_A_SEAT if listener.identity.seat else SOCKETS_OF_A_SCREEN):
            listener.close(CROWDED)
            return
        if listener.html:
            regions = Painter(table).paint(Viewer.of(table, listener.identity))
            news = listener.news(regions)
            if not page_is_current:
                listener.put(*frames.updates((), news), frames.frame("regions", ids=list(regions)))
        listener.put(frames.frame("ready", seq=table.seq))
        self._listeners[listener.identity] = [*peers, listener]
        self.show_presence(also_to=[listener])

    def part(self, listener: Listener) -> None:
        if peers := [peer for peer in self._listeners.pop(listener.identity, []) if peer is not listener]:
            self._listeners[listener.identity] = peers
        self.show_presence()

    def dismiss(self, code: int) -> None:
        for listener in self._everyone():
            listener.close(code)

    def broadcast(self, before: Table, table: Table, entries: list[Entry], recalled: Mapping[str, Check]) -> None:
        if not self._listeners:
            return
        painter, changes = Painter(table), None
        for identity, listeners in self._listeners.items():
            try:
                changes = changes or Changes.between(before, table)
                if identity.holds_at(table):
                    _tell(listeners, Viewer.of(table, identity, recalled), entries, painter, changes)
                else:
                    _close(listeners, REVOKED)
            except Exception:
                # The commit stands. These sockets reconnect and catch up, rather than miss it in silence.
                logger.exception("Could not show event %s of %s", table.seq, table.id)
                _close(listeners, RETRY)

    def hear_of(self, process: str, seats: list[str]) -> None:
        self._elsewhere[process] = time.monotonic(), seats
        self.show_presence()

    def show_presence(self, also_to: Iterable[Listener] = ()) -> None:
        since = time.monotonic() - PRESENCE_SECONDS
        self._elsewhere = {process: heard for process, heard in self._elsewhere.items() if heard[0] > since}
        present = {*self.seats_here, *(seat for _, seats in self._elsewhere.values() for seat in seats)}
        told = self._everyone() if present != self._present else also_to
        self._present = present
        text = frames.frame("presence", seats=sorted(present))
        for listener in told:
            listener.put(text)

    def _everyone(self) -> list[Listener]:
        return [listener for listeners in self._listeners.values() for listener in listeners]


def _tell(listeners: list[Listener], viewer: Viewer, entries: list[Entry], painter: Painter, changes: Changes) -> None:
    events = [entry.as_json(viewer) for entry in entries]
    regions = painter.repaint(viewer, changes) if any(listener.html for listener in listeners) else {}
    for listener in listeners:
        listener.put(*frames.updates(events, listener.news(regions) if listener.html else ()))


def _close(listeners: list[Listener], code: int) -> None:
    for listener in listeners:
        listener.close(code)
