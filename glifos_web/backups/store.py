"""The backups that Glifos makes by itself, in the folder `backups` beside the records."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock
from flask import current_app

from glifos_web import folders
from glifos_web.backups import backup, notes
from glifos_web.db import scratch

STAMP = "%Y-%m-%dT%H%M%SZ"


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
    return Path(current_app.instance_path, folders.BACKUPS)


def lock(seconds: float) -> BaseFileLock:
    """For one process at a time to make or clean the automatic backups."""
    return FileLock(Path(current_app.instance_path, "backup.lock"), timeout=seconds)


def listed(kind: Kind | None = None) -> list[BackupFile]:
    """Last made first. Files with other names are the teacher's own, and are left alone."""
    made_before = notes.read().made_before
    found = filter(None, map(_described, folder().glob("*.sqlite")))
    return sorted(
        (kept for kept in found if kind in (None, kept.kind)),
        key=lambda kept: (_sorts_at(kept, made_before), kept.kind),
        reverse=True,
    )


def since_last_restore() -> list[BackupFile]:
    """The backups of the records that are in use, in which an id means what it means now."""
    superseded = notes.read().superseded
    return list(
        takewhile(
            lambda kept: kept.kind != Kind.BEFORE_RESTORE and kept.path.name not in superseded,
            listed(),
        )
    )


def supersede_all() -> None:
    """Note that the records in use no longer follow from any backup made so far."""
    with notes.editing() as edited:
        edited.superseded, edited.fuller = [kept.path.name for kept in listed()], None


def find(name: str) -> BackupFile | None:
    return next((kept for kept in listed() if kept.path.name == name), None)


def add(kind: Kind, now: datetime) -> Path:
    """Back up the records, and only then delete the oldest of that kind."""
    folder().mkdir(mode=folders.PRIVATE, exist_ok=True)
    scratch.sweep_records_folder(current_app.instance_path)
    earlier, now = listed(), now.astimezone(UTC).replace(microsecond=0)
    while (path := folder() / f"{now:{STAMP}}-{kind}.sqlite").exists():
        now += timedelta(seconds=1)
    backup.write(path)
    _sort_before(now, earlier)
    for kept in [kept for kept in earlier if kept.kind == kind][KEPT[kind] - 1 :]:
        if kept.path.name != notes.read().fuller:
            kept.path.unlink(missing_ok=True)
    return path


@contextmanager
def scratch_file() -> Iterator[Path]:
    """A private path on the records' own disk, for as long as the block lasts."""
    with scratch.folder_in(Path(current_app.instance_path)) as private:
        yield private / "backup.sqlite"


def _sort_before(now: datetime, earlier: list[BackupFile]) -> None:
    """Keep the order of making when the clock is wrong, or was when a backup got its name."""
    with notes.editing() as edited:
        limit, made_before = now.timestamp(), {}
        for kept in earlier:
            limit = min(_sorts_at(kept, edited.made_before), limit - 0.001)
            if limit < kept.made_at.timestamp():
                made_before[kept.path.name] = limit
        edited.made_before = made_before


def _sorts_at(kept: BackupFile, made_before: dict[str, float]) -> float:
    return made_before.get(kept.path.name, kept.made_at.timestamp())


def _described(path: Path) -> BackupFile | None:
    if name := _NAME.fullmatch(path.name):
        with suppress(ValueError, FileNotFoundError):
            return BackupFile(
                datetime.fromisoformat(name[1]), Kind(name[2]), path, path.stat().st_size
            )
    return None
