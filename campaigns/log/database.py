"""The threads that talk to the database. Async code reaches it only through these."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, close_old_connections

from checks.refusals import Unavailable

P = ParamSpec("P")
T = TypeVar("T")
logger = logging.getLogger(__name__)


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def run() -> T:
            try:
                return work(*args, **kwargs)
            except Error as error:
                logger.error("The database failed in %s: %s", getattr(work, "__name__", work), error)
                raise Unavailable(
                    "The table cannot reach its storage. Nothing is lost: try again in a moment."
                ) from error
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)


# Apart, so that an export or a cold load never stands between a tap and its commit.
writing = Lane("writing", 1)
quick = Lane("quick", 3)
slow = Lane("slow", 2)
