"""Erasing a deleted class from the automatic backups, where its names would otherwise live on."""

import shutil
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from flask import current_app
from sqlalchemy import delete, or_, select, tuple_
from sqlalchemy.exc import DatabaseError

from glifos_web.records.backups import backup, backup_file, shelf
from glifos_web.records.database import db
from glifos_web.records.models import SchoolClass, Sitting

_PATIENCE_SECONDS = 30


class Traces(NamedTuple):
    """How to know a class in a backup. From before a restore, its id may be another class's."""

    class_id: int
    name_key: str
    sessions: list[tuple[int, datetime]]


def traces_of(school_class: SchoolClass) -> Traces:
    query = select(Sitting.id, Sitting.started_at).where(Sitting.class_id == school_class.id)
    sessions = [(id_, started_at) for id_, started_at in db.session.execute(query)]
    return Traces(school_class.id, school_class.name_key, sessions)


def erase_from_backups(traces: Traces) -> bool:
    """Whether every backup could be cleaned. All else in them stays as it is."""
    # A backup that is being made right now may still hold the class.
    lock = FileLock(Path(current_app.instance_path, "backup.lock"), timeout=_PATIENCE_SECONDS)
    try:
        with lock:
            cleaned = [_erase_from(kept.path, traces) for kept in shelf.listed()]
    except OSError:
        return False
    return all(cleaned)


def _erase_from(path: Path, traces: Traces) -> bool:
    try:
        with shelf.scratch_file() as draft:
            shutil.copy2(path, draft)
            if _delete_in(draft, traces):
                backup.put_in_place(draft, path)
    except (OSError, DatabaseError):
        return False
    return True


def _delete_in(draft: Path, traces: Traces) -> bool:
    sessions = select(Sitting.class_id).where(
        tuple_(Sitting.id, Sitting.started_at).in_(traces.sessions)
    )
    is_the_same = or_(SchoolClass.name_key == traces.name_key, SchoolClass.id.in_(sessions))
    statement = delete(SchoolClass).where(SchoolClass.id == traces.class_id, is_the_same)
    with backup_file.engine_for(draft).connect() as connection:
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")
        if not connection.execute(statement).rowcount:
            return False
        connection.commit()
        connection.exec_driver_sql("VACUUM")
    return True
