"""Which records a list or a download holds."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, select, true

from glifos_web.db.models import ClassSession, Round, SchoolClass
from glifos_web.game.settings import Mode
from glifos_web.rounds.classes import are_own


class Scope(NamedTuple):
    """Some sessions, or one class's, or with neither, all of the teacher's."""

    class_id: int | None = None
    session_ids: Collection[int] | None = None
    mode: Mode | None = None
    """Only the rounds of this mode."""

    @property
    def sessions(self) -> ColumnElement[bool]:
        if self.session_ids is not None:
            return ClassSession.id.in_(self.session_ids)
        if self.class_id:
            return ClassSession.class_id == self.class_id
        return ClassSession.class_id.in_(select(SchoolClass.id).where(are_own()))

    @property
    def rounds(self) -> ColumnElement[bool]:
        return of_mode(self.mode)


def of_mode(mode: Mode | None) -> ColumnElement[bool]:
    return Round.mode == mode if mode else true()
