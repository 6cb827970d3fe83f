"""Folders for copies of the records that are being made or checked, and their removal.

A crash leaves such a copy behind, with pupils' names in it. Each folder has a lock beside it,
which the system frees when its process ends, so a leftover is one whose lock is free.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from glifos_web import folders

PREFIX = ".glifos-unfinished-"


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    sweep(parent)
    # Fails at once, and with the cause, where nothing can be written.
    folders.check_writable(parent)
    folder = parent / f"{PREFIX}{secrets.token_hex(4)}"
    lock = _acquire(folder)
    try:
        folder.mkdir(folders.PRIVATE)
        yield folder
    finally:
        _remove(folder, lock)


def sweep(parent: Path) -> None:
    """Remove the leftovers in this folder, and none that is in use."""
    with suppress(OSError):
        for leftover in [path for path in parent.glob(f"{PREFIX}*") if path.is_dir()]:
            with suppress(OSError):
                _remove(leftover, _acquire(leftover))


def sweep_records_folder(instance: str) -> None:
    sweep(Path(instance))
    sweep(Path(instance, folders.BACKUPS))


def _acquire(folder: Path) -> BaseFileLock:
    """Raises TimeoutError, an OSError, if the folder is in use."""
    # A download may end in another thread than it began in.
    lock = FileLock(f"{folder}.lock", timeout=0, thread_local=False)
    lock.acquire()
    return lock


def _remove(folder: Path, lock: BaseFileLock) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        lock.release()
        Path(lock.lock_file).unlink()
