"""Tells other processes to look at the log. The database is the truth, so a lost ring costs only time."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from campaigns.live.room import detach
from campaigns.log.chance import new_id

GROUP = "saikoro"
logger = logging.getLogger(__name__)


class Bell:
    """With no Redis it does nothing."""

    def __init__(self, heard: Callable[[dict[str, Any]], None]) -> None:
        self._layer = get_channel_layer("bell")
        self._process = new_id()
        self._heard = heard
        self._heads: dict[str, int] = {}
        self._present: dict[str, list[str]] = {}
        self._due = asyncio.Event()
        self.working = True
        if self._layer:
            detach(self._listen(self._layer))
            detach(self._publish(self._layer))

    def ring(self, campaign: str, seq: int) -> None:
        self._heads[campaign] = seq
        self._due.set()

    def announce(self, campaign: str, seats: list[str]) -> None:
        self._present[campaign] = seats
        self._due.set()

    async def _publish(self, layer: Any) -> None:
        while await self._due.wait():
            self._due.clear()
            message = {"type": "bell", "process": self._process, "heads": self._heads, "present": self._present}
            self._heads, self._present = {}, {}
            try:
                await layer.group_send(GROUP, message)
            except (RedisError, OSError) as error:
                if self.working:
                    logger.warning("Redis is out of reach, so other processes will follow more slowly: %s", error)
                self.working = False
                await asyncio.sleep(1)
            else:
                self.working = True

    async def _listen(self, layer: Any) -> None:
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(GROUP, channel)
                while message := await layer.receive(channel):
                    if message["process"] != self._process:
                        self._heard(message)
            except (RedisError, OSError):
                await asyncio.sleep(1)
