"""Long work gives way to commands. A thread that computes holds the GIL, and one that writes holds SQLite's lock."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
# Frames leave a few turns of the event loop after their command has ended.
FLUSH_SECONDS = 0.002
# However thick commands come, long work has one turn for each such wait.
WAIT_SECONDS, TURN_SECONDS = 0.03, 0.01
# A writer that waits for SQLite's lock only tries it now and then, so it must be free most of the time.
REST_SECONDS = 0.02


class _Traffic:
    def __init__(self) -> None:
        self.commands = 0
        self._calm = threading.Event()
        self._waited = self._resumed_at = 0.0

    def count(self, change: int) -> None:
        self.commands += change
        if self.commands:
            self._calm.clear()
        else:
            self._calm.set()

    def let_pass(self) -> None:
        now = time.monotonic()
        worked = now - self._resumed_at
        if self._waited >= WAIT_SECONDS and worked < TURN_SECONDS:
            return
        # Waits add up across short lulls, and the work done in those counts against them.
        waited = max(0.0, self._waited - worked * WAIT_SECONDS / TURN_SECONDS)
        if self._calm.wait(WAIT_SECONDS - waited):
            time.sleep(FLUSH_SECONDS)
        self._resumed_at = time.monotonic()
        self._waited = min(WAIT_SECONDS, waited + self._resumed_at - now)


_traffic = _Traffic()


@contextmanager
def right_of_way() -> Iterator[None]:
    """For a command, on the event loop."""
    _traffic.count(+1)
    try:
        yield
    finally:
        _traffic.count(-1)


def give_way() -> None:
    """For a thread that holds no lock: it stops while a command is under way."""
    if _traffic.commands:
        _traffic.let_pass()


def giving_way(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        give_way()
        yield item


def repeat(step: Callable[[str], bool], campaign: str) -> None:
    """Until `step` says that it is done, in a process that cannot see the server's commands."""
    while not step(campaign):
        time.sleep(REST_SECONDS)
