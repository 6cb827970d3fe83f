"""The server's time, which is the only one that counts. Pages hand it to the records and rules.

The time of day can be set back or jump ahead at any moment, so durations are measured on the
monotonic clock, from when this process first sees a moment.
"""

from datetime import UTC, datetime
from functools import lru_cache
from time import monotonic, time
from typing import NamedTuple


class Stopwatch(NamedTuple):
    head_start: float
    """How long ago the moment was when it was first seen. Negative if it lay ahead."""
    started: float

    @property
    def running(self) -> float:
        return monotonic() - self.started

    @property
    def elapsed(self) -> float:
        return self.head_start + self.running


def seconds() -> float:
    return time()


def now() -> datetime:
    return datetime.fromtimestamp(time(), UTC)


@lru_cache(maxsize=4096)
def stopwatch(moment: float) -> Stopwatch:
    """Times the seconds since `moment`. The first call starts it, and later calls get the same."""
    return Stopwatch(time() - moment, monotonic())
