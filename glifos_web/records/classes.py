"""Classes, found by name."""

import unicodedata
from collections.abc import Sequence

from sqlalchemy import select

from glifos_web.records.database import db, writing
from glifos_web.records.models import SchoolClass

MAX_NAME_LENGTH = 60


def tidy_name(name: str) -> str:
    """One line with single spaces, and no control characters."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in name)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def name_key(name: str) -> str:
    # Folded here because SQLite's lower() knows only ASCII.
    return unicodedata.normalize("NFKC", tidy_name(name)).casefold().replace(" ", "")


def current() -> Sequence[SchoolClass]:
    query = select(SchoolClass).where(~SchoolClass.archived, ~SchoolClass.simulated)
    return db.session.scalars(query.order_by(SchoolClass.name_key)).all()


def find(name: str) -> SchoolClass | None:
    return db.session.scalar(select(SchoolClass).where(SchoolClass.name_key == name_key(name)))


def find_or_add(name: str) -> SchoolClass:
    """Naming an archived class brings it back."""
    with writing():
        school_class = find(name) or SchoolClass(name=tidy_name(name), name_key=name_key(name))
        school_class.archived = False
        db.session.add(school_class)
        db.session.flush()
    return school_class
