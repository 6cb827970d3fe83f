"""Whose classes and room a request or command works on. A laptop's belong to no teacher."""

from flask import current_app, g, has_request_context
from sqlalchemy import ColumnElement, exists, select, true
from sqlalchemy.orm import InstrumentedAttribute

from glifos_web.db.engine import db
from glifos_web.db.models import Teacher


class NobodySignedIn(Exception):
    """A page that is open to strangers has asked for a teacher's records."""


def act_for(teacher_id: int | None) -> None:
    g.teacher_id = teacher_id


def read_for_everybody() -> None:
    """Read every teacher's records: for the command line, whose user can do that anyway."""
    g.reads_for_everybody = True


def teacher_id() -> int | None:
    found: int | None = g.get("teacher_id")
    if found is None and has_request_context() and current_app.config["SCHOOL"]:
        raise NobodySignedIn
    return found


def owns(column: InstrumentedAttribute[int | None]) -> ColumnElement[bool]:
    """The condition of every query that reaches across classes."""
    return true() if "reads_for_everybody" in g else column == teacher_id()


def has_accounts() -> bool:
    return bool(db.session.scalar(select(exists(select(Teacher)))))
