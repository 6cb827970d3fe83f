"""The backups that Glifos makes by itself, in the folder `backups` beside the records."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from filelock import BaseFileLock, FileLock
from flask import current_app

from glifos_web.backups import backup

STAMP = "%Y-%m-%dT%H%M%SZ"
_ABANDONED_AFTER = timedelta(days=1)


class Kind(StrEnum):
    DAILY = "daily"
    RECENT = "recent"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


KEPT = {Kind.DAILY: 14, Kind.RECENT: 3, Kind.BEFORE_UPGRADE: 5, Kind.BEFORE_RESTORE: 5}

_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\dT\d{{6}}Z)-({'|'.join(Kind)})\.sqlite")


class BackupFile(NamedTuple):
    made_at: datetime
    kind: Kind
    path: Path
    size: int


def folder() -> Path:
    return Path(current_app.instance_path, "backups")


def lock(seconds: float) -> BaseFileLock:
    """For one process at a time to make or clean the automatic backups."""
    return FileLock(Path(current_app.instance_path, "backup.lock"), timeout=seconds)


def listed(kind: Kind | None = None) -> list[BackupFile]:
    """Newest first. Files with other names are the teacher's own, and are left alone."""
    found = filter(None, map(_described, folder().glob("*.sqlite")))
    return sorted((kept for kept in found if kind in (None, kept.kind)), reverse=True)


def find(name: str) -> BackupFile | None:
    return next((kept for kept in listed() if kept.path.name == name), None)


def add(kind: Kind, now: datetime) -> Path:
    """Back up the records, and only then let the oldest of that kind go."""
    folder().mkdir(mode=0o700, exist_ok=True)
    _sweep()
    older = listed(kind)
    while (path := folder() / f"{now.astimezone(UTC):{STAMP}}-{kind}.sqlite").exists():
        now += timedelta(seconds=1)
    backup.write(path)
    for kept in older[KEPT[kind] - 1 :]:
        kept.path.unlink(missing_ok=True)
    return path


@contextmanager
def scratch_file() -> Iterator[Path]:
    """A private path on the records' own disk, for as long as the block lasts."""
    with TemporaryDirectory(prefix=backup.UNFINISHED, dir=current_app.instance_path) as scratch:
        yield Path(scratch, "backup.sqlite")


def _described(path: Path) -> BackupFile | None:
    if name := _NAME.fullmatch(path.name):
        with suppress(ValueError, FileNotFoundError):
            return BackupFile(
                datetime.fromisoformat(name[1]), Kind(name[2]), path, path.stat().st_size
            )
    return None


def _sweep() -> None:
    """Remove what a crash left half written."""
    for place in (folder(), folder().parent):
        for leftover in place.glob(f"{backup.UNFINISHED}*"):
            with suppress(OSError):
                if time.time() - leftover.stat().st_mtime > _ABANDONED_AFTER.total_seconds():
                    shutil.rmtree(leftover)
