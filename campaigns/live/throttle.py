"""Token buckets, one for each seat or address."""

import time

from django.conf import settings

from checks.refusals import TooFast

MISSES_A_MINUTE = 30
_REMEMBERED = 10_000


class Throttle:
    def __init__(self, per_second: float, burst: float, message: str) -> None:
        self._per_second, self._burst, self._message = per_second, burst, message
        self._buckets: dict[str | None, tuple[float, float]] = {}

    @classmethod
    def for_commands(cls) -> "Throttle":
        rate = settings.RATE_LIMIT
        return cls(rate, max(1, 2 * rate), "That is too many commands at once. Wait a second, then try again.")

    @classmethod
    def for_misses(cls) -> "Throttle":
        return cls(
            MISSES_A_MINUTE / 60, MISSES_A_MINUTE, "Too many wrong links or keys. Wait a minute, then try again."
        )

    def require(self, key: str | None) -> None:
        if self._per_second and self._left(key) < 1:
            raise TooFast(self._message)

    def spend(self, key: str | None) -> None:
        self.require(key)
        left = self._left(key) - 1
        self._buckets.pop(key, None)
        self._buckets[key] = left, time.monotonic()
        if len(self._buckets) > _REMEMBERED:
            del self._buckets[next(iter(self._buckets))]

    def _left(self, key: str | None) -> float:
        left, at = self._buckets.get(key, (self._burst, 0))
        return min(self._burst, left + (time.monotonic() - at) * self._per_second)
