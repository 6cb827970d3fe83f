"""When a session begins and ends."""

from datetime import datetime

from sqlalchemy import select

from glifos_web.records.database import db, writing
from glifos_web.records.models import SchoolClass, Sitting


def join_or_begin(school_class: SchoolClass, now: datetime, time_zone: str | None) -> Sitting:
    with writing():
        sitting = db.session.scalar(
            select(Sitting)
            .where(Sitting.class_id == school_class.id)
            .order_by(Sitting.id.desc())
            .limit(1)
            .execution_options(populate_existing=True)
        )
        if sitting is None or not sitting.is_open(now):
            sitting = Sitting(school_class=school_class, started_at=now, time_zone=time_zone)
            db.session.add(sitting)
        sitting.active_at = now
        db.session.flush()
    return sitting


def end(sitting: Sitting) -> None:
    with writing():
        sitting.ended = True
