"""Appending to the log. The key (campaign, seq) is the only lock: of two racing writers, one must decide again."""

import asyncio
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.db import DatabaseError, IntegrityError, OperationalError
from psycopg.errors import DeadlockDetected, LockNotAvailable

from campaigns.log import database
from campaigns.log.chain import Entry
from campaigns.log.insert import insert
from campaigns.log.read import Receipt
from campaigns.log.tasks import detach
from campaigns.models import Event

# How long a failed write counts against the health of a process that has not written since.
FAILING_SECONDS = 30
_COLUMNS = (
    *("campaign_id", "seq", "salt", "body", "digest", "hash"),
    *("check_id", "character_id", "seed", "command_id", "command_digest", "reply"),
)
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Commit:
    """The events of one command, which are stored together or not at all."""

    campaign: str
    entries: Sequence[Entry]
    seeds: Mapping[str, str] = field(default_factory=dict)
    receipt: Receipt | None = None


class Overtaken(Exception):
    """Another writer took that place in the log, or carried out that command."""


def append(commits: Sequence[Commit]) -> None:
    insert(Event, _COLUMNS, [row for commit in commits for row in _rows(commit)])


def _rows(commit: Commit) -> Iterator[tuple[str | int | None, ...]]:
    for entry in commit.entries:
        audience, seed = entry.event.audience, commit.seeds.get(getattr(entry.event, "commitment", ""))
        chain = entry.seq, entry.salt, entry.body, entry.digest, entry.hash
        receipt = commit.receipt if commit.receipt and entry is commit.entries[-1] else (None, None, None)
        yield commit.campaign, *chain, audience.check, audience.sheet, seed, *receipt


def _append_apart(commits: Sequence[Commit]) -> list[Exception | None]:
    """Tries them together, then one by one, so that one campaign's failure is never another's."""
    try:
        # In one order in every process, or two batches could each wait for the other.
        append(sorted(commits, key=lambda commit: commit.campaign))
    except DatabaseError as error:
        held_up = isinstance(error.__cause__, LockNotAvailable | DeadlockDetected)
        if isinstance(error, OperationalError) and not held_up:
            raise
        if len(commits) > 1:
            return [outcome for commit in commits for outcome in _append_apart([commit])]
        if isinstance(error, IntegrityError):
            return [Overtaken()]
        logger.error("Could not append to %s: %s", commits[0].campaign, str(error).partition("\n")[0])
        return [database.out_of_reach()]
    return [None] * len(commits)


class Writer:
    """Whatever queues during one commit goes into the next, so a busy server shares its waits for the disk."""

    def __init__(self) -> None:
        self._queued: list[tuple[Commit, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None
        self._failing_until = 0.0

    @property
    def failing(self) -> bool:
        return time.monotonic() < self._failing_until

    async def append(self, commit: Commit) -> None:
        stored = asyncio.get_running_loop().create_future()
        self._queued.append((commit, stored))
        if self._task is None or self._task.done():
            self._task = detach(self._drain())
        await stored

    async def _drain(self) -> None:
        while self._queued:
            batch, self._queued = self._queued, []
            try:
                outcomes = await database.writing(_append_apart, [commit for commit, _ in batch])
                self._failing_until = 0
            except Exception as error:
                outcomes = [error] * len(batch)
                self._failing_until = time.monotonic() + FAILING_SECONDS
            for (_, stored), outcome in zip(batch, outcomes, strict=True):
                if outcome:
                    stored.set_exception(outcome)
                else:
                    stored.set_result(None)
