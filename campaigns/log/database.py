"""The threads that talk to the database. Async code reaches it only through these.

Each keeps one connection, so a process holds at most six, and needs no pool.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from checks.refusals import Unavailable

P = ParamSpec("P")
T = TypeVar("T")
# A connection is tried before it is relied on, if it has been idle for longer or another has failed since its use.
FRESH_SECONDS = 1
logger = logging.getLogger(__name__)


def out_of_reach() -> Unavailable:
    return Unavailable("The table cannot reach its storage. Nothing is lost: try again in a moment.")


class Lane:
    _failed_at = 0.0

    def __init__(self, name: str, threads: int, patience: float) -> None:
        self._name, self._patience = name, patience
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._thread = threading.local()
        self._trouble = ""

    async def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises Unavailable if the database fails or hangs. Work that had begun may yet take effect."""
        try:
            async with asyncio.timeout(self._patience):
                result = await asyncio.wrap_future(self._threads.submit(self._run, partial(work, *args, **kwargs)))
        except (Error, TimeoutError) as error:
            # Only the first line, since PostgreSQL goes on to quote the row.
            self._report(str(error).partition("\n")[0] or f"no answer in {self._patience} seconds")
            raise out_of_reach() from error
        self._report("")
        return result

    async def until_done(self, step: Callable[P, bool], *args: P.args, **kwargs: P.kwargs) -> None:
        """Each step queues by itself, so that a long way to go holds up nobody else in the lane."""
        while not await self(step, *args, **kwargs):
            pass

    def _run(self, work: Callable[[], T]) -> T:
        doubtful = getattr(self._thread, "used_at", 0) < max(time.monotonic() - FRESH_SECONDS, Lane._failed_at)
        if connection.connection and doubtful and not connection.is_usable():
            connection.close()
        try:
            if connection.connection is None:
                self._connect()
            return work()
        finally:
            self._thread.used_at = time.monotonic()
            if connection.errors_occurred:
                Lane._failed_at = time.monotonic()
                connection.close()

    def _connect(self) -> None:
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                # So that a process which froze in mid-commit does not hold up the others.
                ms = round(self._patience * 1000)
                cursor.execute(
                    f"SET statement_timeout = {ms}; SET idle_in_transaction_session_timeout = {ms};"
                    f"SET lock_timeout = {ms // 5}"
                )

    def _report(self, trouble: str) -> None:
        """An outage is logged as it begins and ends, not for every request in it."""
        if trouble and trouble != self._trouble:
            logger.error("The database failed (%s): %s", self._name, trouble)
        elif self._trouble and not trouble:
            logger.info("The database works again (%s)", self._name)
        self._trouble = trouble


PATIENCE = 5
# Apart, so that an export or a cold load never stands between a tap and its commit.
writing = Lane("writing", 1, PATIENCE)
quick = Lane("quick", 3, PATIENCE)
slow = Lane("slow", 2, 60)
