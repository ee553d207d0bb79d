"""Tells other processes to look at the log. The database is the truth, so a lost ring costs only time."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, Literal

from channels.layers import get_channel_layer

from campaigns.live.room import detach
from campaigns.log.chance import new_id

GROUP = "saikoro"
BEAT_SECONDS = 1
SILENCE_SECONDS = 4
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
        self.state: Literal["unused", "connecting", "ok", "down"] = "connecting" if self._layer else "unused"
        if self._layer:
            detach(self._stay_connected())

    def ring(self, campaign: str, seq: int) -> None:
        if self._layer:
            self._heads[campaign] = seq
            self._due.set()

    def announce(self, campaign: str, seats: list[str]) -> None:
        if self._layer:
            self._present[campaign] = seats
            self._due.set()

    async def _stay_connected(self) -> None:
        while True:
            try:
                await self._connect()
            except* Exception as errors:
                if self.state != "down":
                    logger.warning("Redis is out of reach, so processes follow more slowly: %r", errors.exceptions[0])
                self.state = "down"
            await asyncio.sleep(BEAT_SECONDS)

    async def _connect(self) -> None:
        await self._layer.flush()
        channel = await self._layer.new_channel()
        await self._layer.group_add(GROUP, channel)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(channel))
            tasks.create_task(self._publish())
            while True:
                self._due.set()
                await asyncio.sleep(BEAT_SECONDS)

    async def _publish(self) -> None:
        while await self._due.wait():
            self._due.clear()
            message = {"type": "bell", "process": self._process, "heads": self._heads, "present": self._present}
            self._heads, self._present = {}, {}
            await self._layer.group_send(GROUP, message)

    async def _listen(self, channel: str) -> None:
        while True:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await self._layer.receive(channel)
            if message["process"] != self._process:
                self._heard(message)
            elif self.state != "ok":
                logger.info("Redis is connected")
                self.state = "ok"
