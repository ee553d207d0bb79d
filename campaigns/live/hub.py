"""The rooms of this process."""

import asyncio
import logging
import time
from functools import cache
from typing import Any

from campaigns.live.bell import Bell
from campaigns.live.room import Room
from campaigns.log import database, read, snapshots
from campaigns.log.append import Commit, Writer
from campaigns.log.tasks import detach
from checks.refusals import Unavailable

ROUND_SECONDS = 2
# With no bell, the rounds are all that tells this process what others wrote.
DEAF_ROUND_SECONDS = 0.5
IDLE_SECONDS = 600
logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.bell = Bell(self._heard)
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self.writer = Writer()
        detach(self._make_rounds())

    async def room(self, campaign: str) -> Room:
        """The room, level with the log."""
        room = self.rooms.get(campaign)
        if room is None:
            if campaign not in self._opening:
                self._opening[campaign] = detach(self._open(campaign))
            room = await asyncio.shield(self._opening[campaign])
        await room.refresh()
        return room

    def announce(self, room: Room) -> None:
        self.bell.announce(room.id, room.audience.seats_here)

    async def _open(self, campaign: str) -> Room:
        try:
            room = self.rooms[campaign] = Room(*await snapshots.load_in_steps(campaign), self._append)
        finally:
            del self._opening[campaign]
        return room

    async def _append(self, commit: Commit) -> None:
        await self.writer.append(commit)
        self.bell.ring(commit.campaign, commit.entries[-1].seq)

    def _heard(self, message: dict[str, Any]) -> None:
        for campaign, seq in message["heads"].items():
            if (room := self.rooms.get(campaign)) and room.audience.watched and seq > room.head.seq:
                room.follow()
        for campaign, seats in message["present"].items():
            if room := self.rooms.get(campaign):
                room.audience.hear_of(message["process"], seats)

    async def _make_rounds(self) -> None:
        while True:
            await asyncio.sleep(ROUND_SECONDS if self.bell.state == "ok" else DEAF_ROUND_SECONDS)
            try:
                await self._make_round()
            except Unavailable:
                pass
            except Exception:
                logger.exception("A round of the rooms failed")

    async def _make_round(self) -> None:
        """Drops idle rooms, and checks the head of watched ones: the last ring may be the one that was lost."""
        for room in list(self.rooms.values()):
            if room.audience.watched:
                room.used_at = time.monotonic()
                room.audience.show_presence()
                self.announce(room)
            elif time.monotonic() - room.used_at > IDLE_SECONDS and not room.busy:
                del self.rooms[room.id]
        if watched := {room: room.head for room in self.rooms.values() if room.audience.watched}:
            heads = await database.quick(read.heads, [room.id for room in watched])
            for room, head in watched.items():
                # A room that moved during the query was level with the log as it did so.
                if room.head == head != heads.get(room.id):
                    room.follow()


@cache
def hub() -> Hub:
    """Made on first use, inside the server's event loop."""
    return Hub()
