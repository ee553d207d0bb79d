"""One campaign in one process. Only its room commits, evolves and broadcasts, one command at a time."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

from django.utils import timezone

from campaigns.history import summaries
from campaigns.live.audience import GONE, REWOUND, Audience
from campaigns.live.throttle import Throttle
from campaigns.log import database, read, snapshots
from campaigns.log.append import Commit, Overtaken
from campaigns.log.chain import Entry, Head, chained
from campaigns.log.chance import SystemChance
from campaigns.log.pace import right_of_way
from campaigns.log.tasks import detach
from campaigns.table.decide import checks_needed, decide
from campaigns.table.evolve import evolve
from campaigns.table.state import Table
from campaigns.table.turn import Reply, Turn
from campaigns.table.viewer import Identity, Viewer
from checks.check import Check
from checks.commands import Command, Draw
from checks.refusals import Refusal, Reused, Unavailable

T = TypeVar("T")
# Each lost race means that another writer got through, so this is reached only under a storm.
ATTEMPTS = 50


class Room:
    def __init__(self, table: Table, head: Head, append: Callable[[Commit], Awaitable[None]]) -> None:
        self.table, self.head = table, head
        self.audience = Audience()
        self.throttle = Throttle.for_commands()
        self.used_at = time.monotonic()
        self._append = append
        self._lock = asyncio.Lock()
        self._following = False
        self._failed_at = 0.0
        # Promised seeds by check, so that a roll need not read its own back.
        self._seeds: dict[str, dict[str, str]] = {}

    @property
    def id(self) -> str:
        return self.table.id

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    async def submit(self, identity: Identity, command: Command) -> Reply:
        with right_of_way():
            return await self._in_turn(lambda: self._commit(lambda turn: decide(turn, command), identity, command))

    async def perform(self, action: Callable[[Turn], None]) -> Reply:
        """For what no seat does, such as taking one."""
        return await self._in_turn(lambda: self._commit(action))

    async def refresh(self) -> None:
        """Another process may have written since."""
        await self._in_turn(self._catch_up)

    def follow(self) -> None:
        """Refreshes soon. However often it is asked, one refresh waits its turn."""
        if not self._following:
            self._following = True
            detach(self._follow())

    async def recall(self, checks: Collection[str], table: Table) -> dict[str, Check]:
        """As they stood at `table`, since another process may have written more than it knows of."""
        missing = [id for id in checks if id not in table.checks]
        return await database.quick(read.checks, self.id, missing, table.seq) if missing else {}

    async def _in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        async def run() -> T:
            async with self._lock:
                # Else, while the database hangs, each in the queue would wait out its own timeout in turn.
                if self._failed_at > asked_at:
                    raise database.out_of_reach()
                try:
                    return await work()
                except Unavailable:
                    self._failed_at = time.monotonic()
                    raise

        asked_at = self.used_at = time.monotonic()
        # A client that hangs up cancels its caller, which must not come between a commit and its broadcast.
        return await asyncio.shield(detach(run()))

    async def _follow(self) -> None:
        async with self._lock:
            self._following = False
            # The next round tries again.
            with suppress(Unavailable):
                await self._catch_up()

    async def _commit(
        self, action: Callable[[Turn], None], identity: Identity | None = None, command: Command | None = None
    ) -> Reply:
        """Decides on what the room holds. It reads the database only when that leads to a refusal or a lost race."""
        for _ in range(ATTEMPTS):
            try:
                return await self._attempt(action, identity, command)
            except Unavailable:
                raise
            except (Refusal, Overtaken) as setback:
                moved = await self._catch_up()
                if identity and command and (reply := await self._first_reply(identity, command)):
                    return reply
                if not moved and isinstance(setback, Refusal):
                    raise
        raise Unavailable("The table is too busy just now. Try again in a moment.")

    async def _attempt(
        self, action: Callable[[Turn], None], identity: Identity | None, command: Command | None
    ) -> Reply:
        table = self.table
        recalled = await self.recall(checks_needed(table, command), table) if command else {}
        viewer = Viewer.of(table, identity, recalled) if identity else Viewer(table)
        chance = SystemChance(await self._seeds_for(command))
        turn = Turn(viewer, timezone.now(), chance)
        action(turn)

        entries = list(chained(self.head, turn.events))
        reply = turn.reply | {"seq": entries[-1].seq}
        receipt = None
        if identity and command:
            receipt = read.Receipt(str(command.id), _digest(identity, command), json.dumps(reply))
        await self._append(Commit(self.id, entries, chance.seeds, receipt))

        if check := turn.subject:
            recalled[check.id] = check
            self._remember_seed(check, chance)
        self._advance(turn.table, entries, table.checks | recalled)
        return reply

    async def _first_reply(self, identity: Identity, command: Command) -> Reply | None:
        Viewer.of(self.table, identity)
        receipt = await database.quick(read.receipt, self.id, str(command.id))
        if receipt and receipt.digest != _digest(identity, command):
            raise Reused("That id belongs to another command. Give each command an id of its own.")
        return json.loads(receipt.reply) if receipt else None

    async def _seeds_for(self, command: Command | None) -> dict[str, str]:
        if not isinstance(command, Draw) or (check := self.table.checks.get(command.check)) is None:
            return {}
        held = self._seeds.get(check.id, {})
        return dict(held) if check.commitment in held else await database.quick(read.seeds, self.id, check.id)

    def _remember_seed(self, check: Check, chance: SystemChance) -> None:
        if check.commitment in chance.seeds:
            self._seeds[check.id] = {check.commitment: chance.seeds[check.commitment]}
        if not check.is_open:
            self._seeds = {id: seed for id, seed in self._seeds.items() if id != check.id and id in self.table.checks}

    async def _catch_up(self) -> bool:
        start = self.head
        while True:
            # From the head itself, to notice a log that was deleted or restored under the room.
            entries = await database.quick(read.page, self.id, self.head.seq - 1)
            if not entries or entries[0].head != self.head:
                await self._start_over()
                return self.head != start
            if entries[1:]:
                table = self.table
                for entry in entries[1:]:
                    table = evolve(table, entry.event)
                self._advance(table, entries[1:], await self.recall(read.checks_behind(entries[1:]), table))
            if len(entries) < read.PAGE:
                return self.head != start

    async def _start_over(self) -> None:
        self.table, self.head = await snapshots.load_in_steps(self.id)
        self.audience.dismiss(REWOUND if self.head.seq else GONE)

    def _advance(self, table: Table, entries: list[Entry], recalled: dict[str, Check]) -> None:
        before, self.table, self.head = self.table, table, entries[-1].head
        self.audience.broadcast(before, table, entries, recalled)
        if before.seq // snapshots.EVERY != table.seq // snapshots.EVERY:
            detach(self._checkpoint())

    async def _checkpoint(self) -> None:
        # It is only a cache, and the next one will do.
        with suppress(Unavailable):
            await database.slow(snapshots.save, self.table, self.head)
            await summaries.level(self.id)


def _digest(identity: Identity, command: Command) -> str:
    """Without defaults, so that a command which is resent after an upgrade has added a field is still the same."""
    fields = json.dumps(command.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
    return sha256(f"{identity.seat}:{command.type}:{fields}".encode()).hexdigest()
