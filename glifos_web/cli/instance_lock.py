"""One Glifos at a time on a laptop's records."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from glifos_web import folders
from glifos_web.app import CannotStart, writing_in
from glifos_web.db import config

# How long to wait for another Glifos that is still starting to say where it is.
_PATIENCE_SECONDS = 10


@contextmanager
def single_instance(instance: str | Path | None) -> Iterator[Callable[[str], None]]:
    """Claim the records, or say who has them. Gives a function that publishes this one's URL.

    The system frees the lock when the process ends, however it ends.
    """
    if config.postgresql_url():
        # PostgreSQL is there to be shared.
        yield lambda url: None
        return
    folder = folders.instance_folder(instance)
    lock, note = FileLock(folder / "running.lock"), folder / "running.url"

    def publish(url: str) -> None:
        # A full disk must not stop a lesson.
        with suppress(OSError):
            note.write_text(url)

    with writing_in(folder):
        _claim(lock, note)
        note.unlink(missing_ok=True)
    try:
        yield publish
    finally:
        note.unlink(missing_ok=True)
        lock.release()


def _claim(lock: BaseFileLock, note: Path) -> None:
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < give_up:
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
            return
        with suppress(FileNotFoundError):
            if url := note.read_text(errors="replace"):
                raise CannotStart(f"Glifos is already running on these records, at {url}")
    raise CannotStart(f"Another Glifos is using the records in {note.parent}. Try again shortly.")
