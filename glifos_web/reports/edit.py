"""Notes, practice rounds, and renaming, archiving and deleting."""

from collections.abc import Iterable

from sqlalchemy import delete, func, select
from sqlalchemy.exc import IntegrityError

from glifos_web.db import owner
from glifos_web.db.engine import db, writing
from glifos_web.db.models import ClassSession, Pupil, Round, SchoolClass
from glifos_web.db.vacuum import erase_traces
from glifos_web.rounds import classes

MAX_NOTE_LENGTH = 500


class NameTaken(Exception):
    """Another class has this name, whatever its letter case and spacing."""


def write_note(class_session: ClassSession, note: str) -> None:
    with writing():
        class_session.note = note


def mark_practice(round_: Round, practice: bool) -> None:
    with writing():
        round_.practice = practice


def rename(school_class: SchoolClass, name: str) -> None:
    try:
        with writing():
            school_class.name = classes.tidy_name(name)
            school_class.name_key = classes.name_key(name)
    except IntegrityError as error:
        raise NameTaken from error


def archive(school_class: SchoolClass, archived: bool) -> None:
    with writing():
        school_class.archived = archived


def add_simulated_class(name: str) -> SchoolClass:
    key, teacher_id = classes.simulated_key(name), owner.teacher_id()
    with writing():
        school_class = SchoolClass(name=name, name_key=key, simulated=True, teacher_id=teacher_id)
        db.session.add(school_class)
        db.session.flush()
    return school_class


def count_pupils(school_class: SchoolClass) -> int:
    query = select(func.count(Pupil.id)).where(Pupil.class_id == school_class.id)
    return db.session.scalar(query) or 0


def delete_session(class_session: ClassSession) -> None:
    with writing():
        db.session.execute(delete(ClassSession).where(ClassSession.id == class_session.id))
    erase_traces()


def delete_classes(school_classes: Iterable[SchoolClass]) -> None:
    """Their pupils, sessions, rounds and votes follow by foreign key."""
    ids = [school_class.id for school_class in school_classes]
    with writing():
        db.session.execute(delete(SchoolClass).where(SchoolClass.id.in_(ids)))
    erase_traces()
