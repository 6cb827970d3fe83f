"""Erases a deleted class from the automatic backups, where its names would otherwise stay.

A backup from before a restore may be of another computer's records, with the class under another
id and another class under its id. So a class is recognized by what it holds.
"""

import shutil
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from flask import current_app
from sqlalchemy import Connection, delete, inspect, null, select
from sqlalchemy.exc import DatabaseError

from glifos_web.backups import backup, backup_file, restoring, store
from glifos_web.db import scratch
from glifos_web.db.engine import db
from glifos_web.db.models import ClassSession, Pupil, SchoolClass

_PATIENCE_SECONDS = 30


class Traces(NamedTuple):
    """What a class can be recognized by."""

    class_id: int
    name: str
    name_key: str
    teacher_id: int | None
    sessions: set[tuple[int, datetime]]
    tickets: set[tuple[int, int]]
    pupils: set[tuple[str, str]]


def traces_of(school_class: SchoolClass) -> Traces:
    return _classes_in(db.session.connection())[school_class.id]


def erase_from_backups(deleted: Traces) -> bool:
    """Whether no copy in the records folder can still hold the class. All else in them stays."""
    others = _classes_in(db.session.connection())
    others.pop(deleted.class_id, None)
    try:
        # A backup that is being made right now may still hold the class.
        with store.lock(_PATIENCE_SECONDS):
            scratch.sweep_records_folder(current_app.instance_path)
            same_ids = store.since_last_restore()
            cleaned = [
                _erase_from(kept.path, deleted, [*others.values()], has_same_ids=kept in same_ids)
                for kept in store.listed()
            ]
            return all(cleaned) and not any(_mentions(file, deleted) for file in _other_copies())
    except OSError:
        return False


def _erase_from(path: Path, deleted: Traces, others: list[Traces], has_same_ids: bool) -> bool:
    try:
        with store.scratch_file() as draft:
            shutil.copy(path, draft)
            with backup_file.engine_for(draft).connect() as connection:
                # Whatever became a class that the teacher still has is left alone.
                candidates = [
                    then
                    for then in _classes_in(connection).values()
                    if _has_shared_history(then, deleted)
                    or not any(_is_the_same(then, other) for other in others)
                    or (has_same_ids and then.class_id == deleted.class_id)
                ]
                same = [then for then in candidates if _is_the_same(then, deleted)]
                if not same:
                    return not any(_may_be(then, deleted, has_same_ids) for then in candidates)
                _delete(connection, max(same, key=lambda then: _likeness(then, deleted)).class_id)
            backup.put_in_place(draft, path)
    except (OSError, DatabaseError, ValueError):
        return False
    return True


def _is_the_same(then: Traces, now: Traces) -> bool:
    has_its_id, has_its_name = then.class_id == now.class_id, _has_the_name(then, now)
    return (
        _has_shared_history(then, now)
        or (has_its_id and has_its_name)
        or ((has_its_id or has_its_name) and _has_most_pupils(then, now))
    )


def _may_be(then: Traces, now: Traces, has_same_ids: bool) -> bool:
    """Too little to erase it, and too much to say that the class is gone."""
    lists_differ = bool(then.pupils and now.pupils) and not then.pupils & now.pupils
    return (
        (has_same_ids and then.class_id == now.class_id)
        or (_has_the_name(then, now) and not lists_differ)
        or (then.teacher_id == now.teacher_id and _has_most_pupils(then, now))
    )


def _likeness(then: Traces, now: Traces) -> tuple[bool, bool]:
    return _has_shared_history(then, now), _has_the_name(then, now)


def _has_shared_history(then: Traces, now: Traces) -> bool:
    # A ticket is random, so one is proof, but a pupil gets a new one after speaking.
    return bool(then.sessions & now.sessions or then.tickets & now.tickets)


def _has_the_name(then: Traces, now: Traces) -> bool:
    # A laptop's class has no teacher until one adopts it.
    return then.name_key == now.name_key and then.teacher_id in (None, now.teacher_id)


def _has_most_pupils(then: Traces, now: Traces) -> bool:
    # One name is no proof: two lists can both have an Ana.
    return len(then.pupils & now.pupils) > max(1, len(then.pupils) / 2)


def _classes_in(connection: Connection) -> dict[int, Traces]:
    # The oldest backups are from before class lists and accounts.
    tables = inspect(connection).get_table_names()
    teacher_id = SchoolClass.teacher_id if "teachers" in tables else null()
    found = {
        id_: Traces(id_, name, name_key, teacher, set(), set(), set())
        for id_, name, name_key, teacher in connection.execute(
            select(SchoolClass.id, SchoolClass.name, SchoolClass.name_key, teacher_id)
        )
    }
    sessions = select(ClassSession.class_id, ClassSession.id, ClassSession.started_at)
    for session in connection.execute(sessions):
        if session.class_id in found:
            found[session.class_id].sessions.add((session.id, session.started_at))
    pupils = select(Pupil.class_id, Pupil.id, Pupil.ticket, Pupil.given, Pupil.family)
    for pupil in connection.execute(pupils) if "pupils" in tables else ():
        if pupil.class_id in found:
            found[pupil.class_id].tickets.add((pupil.id, pupil.ticket))
            found[pupil.class_id].pupils.add((pupil.given, pupil.family))
    return found


def _delete(connection: Connection, class_id: int) -> None:
    connection.exec_driver_sql("PRAGMA foreign_keys = ON")
    connection.execute(delete(SchoolClass).where(SchoolClass.id == class_id))
    connection.commit()
    connection.exec_driver_sql("VACUUM")


def _other_copies() -> list[Path]:
    """Damaged records that were set aside, and backups that the teacher renamed to keep."""
    own = {kept.path for kept in store.listed()}
    set_aside = Path(current_app.instance_path).glob(f"{restoring.SET_ASIDE}*/*")
    found = (*set_aside, *store.folder().glob("*"))
    return [path for path in found if path.is_file() and path not in own]


def _mentions(file: Path, deleted: Traces) -> bool:
    """By its bytes, since it may be damaged. SQLite stores a row's texts one after the other."""
    content = file.read_bytes()
    names = [given + family for given, family in deleted.pupils]
    found = sum(name.encode() in content for name in names)
    has_the_name = (deleted.name + deleted.name_key).encode() in content
    return has_the_name or found > max(1, len(names) / 2)
