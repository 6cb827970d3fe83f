"""Erasing a deleted class from the automatic backups, where its names would otherwise live on."""

import shutil
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, delete, inspect, select
from sqlalchemy.exc import DatabaseError

from glifos_web.backups import backup, backup_file, store
from glifos_web.db.engine import db
from glifos_web.db.models import ClassSession, Pupil, SchoolClass

_PATIENCE_SECONDS = 30


class Traces(NamedTuple):
    """How to know a class in a backup. From before a restore, its id may be another class's."""

    class_id: int
    name_key: str | None
    """None where no class has that id."""
    sessions: set[tuple[int, datetime]]
    pupils: set[tuple[int, str, str]]
    tickets: set[tuple[int, int]]


def traces_of(school_class: SchoolClass) -> Traces:
    return _traces_in(db.session.connection(), school_class.id)


def erase_from_backups(traces: Traces) -> bool:
    """Whether every backup is surely rid of the class. All else in them stays as it is."""
    try:
        # A backup that is being made right now may still hold the class.
        with store.lock(_PATIENCE_SECONDS):
            cleaned = [_erase_from(kept.path, traces) for kept in store.listed()]
    except OSError:
        return False
    return all(cleaned)


def _erase_from(path: Path, traces: Traces) -> bool:
    try:
        with store.scratch_file() as draft:
            shutil.copy2(path, draft)
            with backup_file.engine_for(draft).connect() as connection:
                found = _traces_in(connection, traces.class_id)
                if not _is_the_same(found, traces):
                    # A class with its id stays, but may be this one changed beyond recognition.
                    return found.name_key is None
                _delete(connection, traces.class_id)
            backup.put_in_place(draft, path)
    except (OSError, DatabaseError, ValueError):
        return False
    return True


def _traces_in(connection: Connection, class_id: int) -> Traces:
    name_key = select(SchoolClass.name_key).where(SchoolClass.id == class_id)
    sessions = select(ClassSession.id, ClassSession.started_at).where(
        ClassSession.class_id == class_id
    )
    listed = select(Pupil.id, Pupil.given, Pupil.family, Pupil.ticket).filter_by(class_id=class_id)
    # The oldest backups are from before class lists.
    pupils = connection.execute(listed).all() if inspect(connection).has_table("pupils") else []
    return Traces(
        class_id,
        connection.scalar(name_key),
        {(row.id, row.started_at) for row in connection.execute(sessions)},
        {(row.id, row.given, row.family) for row in pupils},
        {(row.id, row.ticket) for row in pupils},
    )


def _is_the_same(then: Traces, now: Traces) -> bool:
    return (
        then.name_key == now.name_key
        or bool(then.sessions & now.sessions)
        # A ticket is random, so one is proof, but it lasts only until its pupil speaks.
        or bool(then.tickets & now.tickets)
        # One name is no proof: two lists can both begin with an Ana.
        or len(then.pupils & now.pupils) > max(1, len(then.pupils) / 2)
    )


def _delete(connection: Connection, class_id: int) -> None:
    connection.exec_driver_sql("PRAGMA foreign_keys = ON")
    connection.execute(delete(SchoolClass).where(SchoolClass.id == class_id))
    connection.commit()
    connection.exec_driver_sql("VACUUM")
