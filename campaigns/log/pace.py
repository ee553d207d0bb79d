"""Long work goes in short turns with rests between, since a thread that holds the GIL slows every table."""

import asyncio
import time

# A turn that took longer than this was waiting, not working.
LONGEST_REST = 0.1


class Pace:
    def __init__(self) -> None:
        self._since = time.monotonic()

    async def rest(self) -> None:
        """For as long as the work since the last rest took."""
        await asyncio.sleep(min(time.monotonic() - self._since, LONGEST_REST))
        self._since = time.monotonic()
