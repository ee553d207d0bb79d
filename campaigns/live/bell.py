"""Tells other processes to look at the log. The database is the truth, so a lost ring costs only time."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal

from channels.layers import get_channel_layer
from redis import RedisError

from campaigns.log.chance import new_id
from campaigns.log.tasks import detach

GROUP = "saikoro"
BEAT_SECONDS = 1
SILENCE_SECONDS = 3
logger = logging.getLogger(__name__)


class Bell:
    """The layer loses messages without a word, so the bell counts as working only while it hears its own beat."""

    def __init__(self, heard: Callable[[dict[str, Any]], None]) -> None:
        self._layer: Any = get_channel_layer("bell")
        self._process = new_id()
        self._heard = heard
        self._heads: dict[str, int] = {}
        self._present: dict[str, list[str]] = {}
        self._due = asyncio.Event()
        self._echoed_at = time.monotonic()
        self.state: Literal["unused", "connecting", "ok", "down"] = "connecting" if self._layer else "unused"
        if self._layer:
            # None is ever cancelled, nor the layer flushed: redis-py can swallow a cancellation, and flush awaits one.
            for work in (self._listen, self._publish, self._beat):
                detach(work())

    def ring(self, campaign: str, seq: int) -> None:
        if self._layer:
            self._heads[campaign] = seq
            self._due.set()

    def announce(self, campaign: str, seats: list[str]) -> None:
        if self._layer:
            self._present[campaign] = seats
            self._due.set()

    async def _beat(self) -> None:
        while True:
            if self.state != "down" and time.monotonic() - self._echoed_at > SILENCE_SECONDS:
                logger.warning("Redis is out of reach, so processes follow each other more slowly")
                self.state = "down"
            if self.state != "ok":
                # The layer subscribes only to what it believes that it is not subscribed to.
                for step in (self._layer.group_discard, self._layer.group_add):
                    # A RuntimeError says that the layer's reader is reconnecting too. The next beat tries again.
                    with _outage(), suppress(RuntimeError):
                        await step(GROUP, self._process)
            self._due.set()
            await asyncio.sleep(BEAT_SECONDS)

    async def _publish(self) -> None:
        while await self._due.wait():
            self._due.clear()
            message = {"type": "bell", "process": self._process, "heads": self._heads, "present": self._present}
            self._heads, self._present = {}, {}
            with _outage():
                await self._layer.group_send(GROUP, message)
            if self.state == "down":
                await asyncio.sleep(BEAT_SECONDS / 2)

    async def _listen(self) -> None:
        while True:
            with _outage():
                self._take(await self._layer.receive(self._process))

    def _take(self, message: dict[str, Any]) -> None:
        if message["process"] != self._process:
            self._heard(message)
            return
        if self.state != "ok":
            logger.info("Redis is connected")
        self.state, self._echoed_at = "ok", time.monotonic()


@contextmanager
def _outage() -> Iterator[None]:
    """The missing echo reports an outage. Whatever else goes wrong must not end the bell."""
    try:
        yield
    except (RedisError, OSError):
        pass
    except Exception:
        logger.exception("The bell failed")
