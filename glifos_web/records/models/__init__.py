"""The tables. Importing this package puts every one of them in the metadata."""

from glifos_web.records.models.pupils import Pupil, Rotation, new_ticket
from glifos_web.records.models.rooms import (
    SCHOOL_DAY,
    AtTurn,
    Device,
    Hands,
    Remote,
    Room,
    Step,
    StepRow,
    Vote,
)
from glifos_web.records.models.rounds import AnswerRow, MoveRow, Round, SchoolClass, Sitting
from glifos_web.records.models.teachers import SignIn, Teacher

__all__ = [
    "SCHOOL_DAY",
    "AnswerRow",
    "AtTurn",
    "Device",
    "Hands",
    "MoveRow",
    "Pupil",
    "Remote",
    "Room",
    "Rotation",
    "Round",
    "SchoolClass",
    "SignIn",
    "Sitting",
    "Step",
    "StepRow",
    "Teacher",
    "Vote",
    "new_ticket",
]
