"""When a session begins and ends."""

from datetime import datetime

from sqlalchemy import select

from glifos_web.db.engine import db, writing
from glifos_web.db.models import ClassSession, SchoolClass


def join_or_begin(school_class: SchoolClass, now: datetime, time_zone: str | None) -> ClassSession:
    with writing():
        class_session = db.session.scalar(
            select(ClassSession)
            .where(ClassSession.class_id == school_class.id)
            .order_by(ClassSession.id.desc())
            .limit(1)
            .execution_options(populate_existing=True)
        )
        if class_session is None or not class_session.is_open(now):
            class_session = ClassSession(
                school_class=school_class, started_at=now, time_zone=time_zone
            )
            db.session.add(class_session)
        class_session.active_at = now
        db.session.flush()
    return class_session


def end(class_session: ClassSession) -> None:
    with writing():
        class_session.ended = True
