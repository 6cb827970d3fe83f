"""What Glifos knows about the automatic backups beyond their names, in a file beside the records.

It is outside the database because it is needed most when that is damaged or was replaced.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from threading import RLock

from flask import current_app

_lock = RLock()


@dataclass
class Notes:
    made_before: dict[str, float] = field(default_factory=dict)
    """For each backup that was dated ahead of a later one, the timestamp that it sorts at."""
    superseded: list[str] = field(default_factory=list)
    """Backups of records that the teacher has since replaced, or has chosen to go on without."""
    fuller: str | None = None
    """A backup that holds more than the records did at a start, until the teacher has chosen."""


def read() -> Notes:
    with _lock, suppress(OSError, ValueError, TypeError):
        return Notes(**json.loads(_path().read_bytes()))
    return Notes()


@contextmanager
def editing() -> Iterator[Notes]:
    with _lock:
        notes = read()
        before = asdict(notes)
        yield notes
        if asdict(notes) != before:
            # A full disk must not undo the backup or restore that this follows.
            with suppress(OSError):
                draft = _path().with_suffix(".new")
                draft.write_text(json.dumps(asdict(notes)))
                draft.replace(_path())


def _path() -> Path:
    return Path(current_app.instance_path, "backup_notes.json")
