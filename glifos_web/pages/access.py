"""Load what an address names, or answer 404. Pages load records by id in no other way."""

from typing import TypeVar

from flask import abort

from glifos_web.records.database import Base, db
from glifos_web.records.models import Round, SchoolClass, Sitting
from glifos_web.records.pupil_models import Pupil

# A larger number would overflow the database's integers instead of matching nothing.
MAX_ID = 2**31 - 1

Model = TypeVar("Model", bound=Base)


def load_class(class_id: int) -> SchoolClass:
    return _load(SchoolClass, class_id)


def load_sitting(session_id: int) -> Sitting:
    return _load(Sitting, session_id)


def load_round(round_id: int) -> Round:
    return _load(Round, round_id)


def load_playable_round(round_id: int) -> Round:
    """A simulated class has reports only: real answers must never land among invented ones."""
    round_ = load_round(round_id)
    return abort(404) if round_.sitting.school_class.simulated else round_


def load_pupil(class_id: int, pupil_id: int) -> Pupil:
    pupil = _load(Pupil, pupil_id)
    return pupil if pupil.class_id == load_class(class_id).id else abort(404)


def _load(model: type[Model], id_: int) -> Model:
    found = db.session.get(model, id_) if 0 < id_ <= MAX_ID else None
    return found or abort(404)
