"""Long work shares one interpreter with every table's commands, so it rests as long as it works."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")
# A turn that took longer than this was waiting, not working.
LONGEST_REST = 0.05


async def paced(turns: Iterable[T]) -> AsyncIterator[T]:
    took = 0.0
    for turn in turns:
        await asyncio.sleep(min(took, LONGEST_REST))
        start = time.monotonic()
        yield turn
        took = time.monotonic() - start
