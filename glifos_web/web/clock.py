"""The server's time, which is the only one that counts. Pages hand it to the records and rules."""

from datetime import UTC, datetime
from time import time


def seconds() -> float:
    return time()


def now() -> datetime:
    return datetime.fromtimestamp(time(), UTC)
