"""What the dashboard and the stage look back on."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, exists, func, select, true
from sqlalchemy.orm import selectinload

from glifos_web.db.engine import db
from glifos_web.db.models import AnswerRow, ClassSession, MoveRow, Round, SchoolClass
from glifos_web.game.score import earns_invitation
from glifos_web.game.settings import Mode
from glifos_web.rounds.classes import are_own

INVITATION_ROUNDS = 3


class Run(NamedTuple):
    won: int
    players: list[str]
    rescued: bool


def last_class() -> SchoolClass | None:
    """The class that most recently started a round."""
    return db.session.scalar(
        select(SchoolClass)
        .join(ClassSession)
        .join(Round)
        .where(are_own(), ~SchoolClass.archived, ~SchoolClass.simulated)
        .order_by(Round.id.desc())
        .limit(1)
    )


def last_round(school_class: SchoolClass, mode: Mode | None = None) -> Round | None:
    query = _rounds_of(school_class).order_by(Round.id.desc()).limit(1)
    return db.session.scalar(query.where(Round.mode == mode) if mode else query)


def unfinished_rounds() -> Sequence[Round]:
    return db.session.scalars(
        select(Round)
        .join(ClassSession)
        .join(SchoolClass)
        .where(are_own(), ~Round.over, ~SchoolClass.archived)
        .order_by(Round.id.desc())
    ).all()


def sessions(limit: int) -> Sequence[ClassSession]:
    return db.session.scalars(
        select(ClassSession)
        .join(SchoolClass)
        .where(are_own(), ~SchoolClass.archived)
        .order_by(ClassSession.started_at.desc())
        .limit(limit)
        .options(selectinload(ClassSession.rounds))
    ).all()


def best_runs(round_: Round, limit: int) -> list[Run]:
    """The class's runs before this one with like settings, best first; the earlier wins a tie."""
    best = db.session.scalars(
        _rounds_of(round_.class_session.school_class)
        .where(
            Round.id != round_.id,
            _ended_before(round_),
            Round.mode == round_.mode,
            Round.row_size == round_.row_size,
            Round.memorize_seconds == round_.memorize_seconds,
            Round.refill_seconds == round_.refill_seconds,
            Round.drawn == round_.drawn,
            Round.questions == round_.questions,
            Round.ending.is_not(None),
            Round.won > 0,
            ~Round.assisted,
            ~Round.practice,
        )
        .order_by(Round.won.desc(), Round.rescued, Round.id)
        .limit(limit)
    )
    return [Run(run.won, run.players, run.rescued) for run in best]


def is_ready_for_challenge(school_class: SchoolClass) -> bool:
    latest = db.session.scalars(
        _rounds_of(school_class)
        .where(Round.mode == Mode.COOPERATIVE, Round.asked > 0, ~Round.assisted, ~Round.practice)
        .order_by(Round.id.desc())
        .limit(INVITATION_ROUNDS)
    ).all()
    return earns_invitation(sum(r.won for r in latest), sum(r.asked for r in latest))


def _ended_before(round_: Round) -> ColumnElement[bool]:
    """By time and not by id: solitaire players on tablets finish in any order."""
    if not round_.over:
        return true()
    end = select(func.max(MoveRow.at)).where(MoveRow.round_id == round_.id).scalar_subquery()
    return ~exists().where(AnswerRow.round_id == Round.id, AnswerRow.at > end)


def _rounds_of(school_class: SchoolClass) -> Select[Round]:
    return select(Round).join(ClassSession).where(ClassSession.class_id == school_class.id)
