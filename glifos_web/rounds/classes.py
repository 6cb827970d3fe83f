"""Classes, found by name."""

import unicodedata
from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from glifos_web.db import owner
from glifos_web.db.engine import db, writing
from glifos_web.db.models import SchoolClass
from glifos_web.web.sorting import sort_key

MAX_NAME_LENGTH = 60


def tidy_name(name: str) -> str:
    """One line with single spaces, and no control characters."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in name)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def name_key(name: str) -> str:
    # Folded here because SQLite's lower() knows only ASCII.
    return unicodedata.normalize("NFKC", tidy_name(name)).casefold().replace(" ", "")


def simulated_key(name: str) -> str:
    # No typed name has a space in its key, so no real round can find its way into this class.
    return f"simulated {name_key(name)}"


def are_own() -> ColumnElement[bool]:
    """The classes that a list, a search or a download may reach. All of them ask here."""
    return owner.owns(SchoolClass.teacher_id)


def current() -> Sequence[SchoolClass]:
    query = select(SchoolClass).where(are_own(), ~SchoolClass.archived, ~SchoolClass.simulated)
    return sorted(db.session.scalars(query), key=lambda school_class: sort_key(school_class.name))


def find(name: str) -> SchoolClass | None:
    query = select(SchoolClass).where(are_own(), SchoolClass.name_key == name_key(name))
    return db.session.scalar(query)


def find_or_add(name: str) -> SchoolClass:
    """Naming an archived class brings it back."""
    with writing():
        school_class = find(name) or SchoolClass(
            name=tidy_name(name), name_key=name_key(name), teacher_id=owner.teacher_id()
        )
        school_class.archived = False
        db.session.add(school_class)
        db.session.flush()
    return school_class
