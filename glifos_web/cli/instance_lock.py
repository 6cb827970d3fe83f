"""One Glifos at a time on a laptop's records, and the way to ask it to quit."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from glifos_web import folders
from glifos_web.app import CannotStart, writing_in
from glifos_web.db import config

LOCK_FILE, URL_FILE, QUIT_FILE = "running.lock", "running.url", "running.quit"

# How long to wait for another Glifos that is still starting, or is already stopping.
_PATIENCE_SECONDS = 10


class AlreadyRunning(CannotStart):
    def __init__(self, url: str) -> None:
        super().__init__(f"Glifos is already running on these records, at {url}")
        self.url = url


class RecordsInUse(CannotStart):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"Another Glifos is using the records in {folder}. Try again shortly.")


@contextmanager
def single_instance(instance: str | Path | None) -> Iterator[Callable[[str], None]]:
    """Lock the records, or say who has them. Gives a function that publishes this one's URL.

    The system frees the lock when the process ends, however it ends.
    """
    if config.postgresql_url():
        # Several servers may share one PostgreSQL database.
        yield lambda url: None
        return
    folder = folders.instance_folder(instance)
    lock = FileLock(folder / LOCK_FILE)

    def publish(url: str) -> None:
        # A full disk must not stop a lesson.
        with suppress(OSError):
            (folder / URL_FILE).write_text(url)

    with writing_in(folder):
        _acquire(lock, folder)
    _remove_notes(folder)
    try:
        yield publish
    finally:
        _remove_notes(folder)
        # The disk may be gone.
        with suppress(OSError):
            lock.release()


def is_running(folder: Path) -> bool:
    if not (folder / LOCK_FILE).exists():
        return False
    try:
        with FileLock(folder / LOCK_FILE, timeout=0):
            return False
    except Timeout:
        return True


def ask_to_quit(folder: Path, seconds: float) -> bool:
    """Whether the Glifos on these records has stopped within that time.

    The request is a file, so it needs the same rights as the records, on every system.
    """
    give_up = time.monotonic() + seconds
    try:
        while is_running(folder):
            if time.monotonic() > give_up:
                return False
            # Each time, because a Glifos that is just starting removes an old request.
            (folder / QUIT_FILE).touch()
            time.sleep(0.1)
    finally:
        _remove(folder / QUIT_FILE)
    return True


def is_asked_to_quit(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / QUIT_FILE).exists()
    return False


def _acquire(lock: BaseFileLock, folder: Path) -> None:
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < give_up:
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
            return
        with suppress(FileNotFoundError):
            if url := (folder / URL_FILE).read_text(errors="replace"):
                raise AlreadyRunning(url)
    raise RecordsInUse(folder)


def _remove_notes(folder: Path) -> None:
    _remove(folder / URL_FILE)
    _remove(folder / QUIT_FILE)


def _remove(path: Path) -> None:
    # The folder may have become read-only, or be gone.
    with suppress(OSError):
        path.unlink()
