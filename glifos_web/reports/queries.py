"""What the reports and exports read."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, case, func, select
from sqlalchemy.orm import QueryableAttribute, defer, selectinload
from sqlalchemy.orm.attributes import set_committed_value

from glifos_web.db.engine import db, streaming
from glifos_web.db.models import AnswerRow, ClassSession, Round, SchoolClass
from glifos_web.game.cards import Feature, Question
from glifos_web.game.settings import Mode
from glifos_web.game.state import Answer
from glifos_web.rounds.classes import are_own

GROUP_MODES = tuple(mode for mode in Mode if mode.is_group)

Counts = tuple[int, int, int]
"""Right answers, questions answered, and how many of those asked for a symbol."""

_BATCH = 50
_ANSWER_COLUMNS = (
    AnswerRow.position,
    AnswerRow.asked_for,
    *(getattr(AnswerRow, name) for name in Answer._fields if name != "question"),
)
_WITH_ROUNDS = selectinload(ClassSession.rounds).defer(Round.deck).lazyload(Round.class_session)


class Scope(NamedTuple):
    """One session, one class, or with neither, all of the teacher's."""

    class_id: int | None = None
    session_id: int | None = None

    @property
    def condition(self) -> ColumnElement[bool]:
        if self.session_id:
            return ClassSession.id == self.session_id
        if self.class_id:
            return ClassSession.class_id == self.class_id
        return ClassSession.class_id.in_(select(SchoolClass.id).where(are_own()))


def classes(archived: bool) -> list[SchoolClass]:
    """Real classes first."""
    query = select(SchoolClass).where(are_own(), SchoolClass.archived == archived)
    return list(db.session.scalars(query.order_by(SchoolClass.simulated, SchoolClass.name_key)))


def simulated_classes() -> list[SchoolClass]:
    return list(db.session.scalars(select(SchoolClass).where(are_own(), SchoolClass.simulated)))


def count_sessions(scope: Scope) -> int:
    return db.session.scalar(select(func.count(ClassSession.id)).where(scope.condition)) or 0


def count_answers(scope: Scope) -> int:
    query = select(func.count()).select_from(AnswerRow).join(Round).join(ClassSession)
    return db.session.scalar(query.where(scope.condition)) or 0


def latest_sessions(scope: Scope, skip: int, limit: int) -> Sequence[ClassSession]:
    query = select(ClassSession).where(scope.condition).offset(skip).limit(limit)
    newest_first = query.order_by(ClassSession.started_at.desc(), ClassSession.id.desc())
    return db.session.scalars(newest_first.options(_WITH_ROUNDS)).all()


def sessions_of(school_class: SchoolClass, mode: Mode | None = None) -> Sequence[ClassSession]:
    """Oldest first, and without their rounds."""
    query = select(ClassSession).where(ClassSession.class_id == school_class.id)
    if mode:
        query = query.where(ClassSession.rounds.any(Round.mode == mode))
    return db.session.scalars(query.order_by(ClassSession.started_at, ClassSession.id)).all()


def answered_sessions_until(class_session: ClassSession, limit: int) -> Sequence[ClassSession]:
    """The class's latest sessions with a group answer, up to this one, oldest first."""
    query = select(ClassSession).where(
        ClassSession.class_id == class_session.class_id,
        ClassSession.id <= class_session.id,
        ClassSession.rounds.any(_counted(GROUP_MODES) & (Round.asked > 0)),
    )
    return db.session.scalars(query.order_by(ClassSession.id.desc()).limit(limit)).all()[::-1]


def load_rounds(class_sessions: Iterable[ClassSession]) -> None:
    """Fill in `rounds` for all of these with one query."""
    rounds: dict[ClassSession, list[Round]] = {
        class_session: [] for class_session in class_sessions
    }
    query = select(Round).where(
        Round.session_id.in_([class_session.id for class_session in rounds])
    )
    for round_ in db.session.scalars(query.order_by(Round.id).options(defer(Round.deck))):
        rounds[round_.class_session].append(round_)
    for class_session, its_rounds in rounds.items():
        set_committed_value(class_session, "rounds", its_rounds)


def answers_of(rounds: Iterable[Round]) -> dict[int, list[Answer]]:
    """By round id."""
    answers: dict[int, list[Answer]] = {round_.id: [] for round_ in rounds}
    query = select(*_ANSWER_COLUMNS, AnswerRow.round_id).where(AnswerRow.round_id.in_(answers))
    for row in db.session.execute(query.order_by(AnswerRow.round_id, AnswerRow.number)):
        answers[row[-1]].append(_answer(row))
    return answers


def counts_by_session(
    class_sessions: Iterable[ClassSession], modes: Collection[Mode] = GROUP_MODES
) -> dict[int, Counts]:
    return _counts(ClassSession.id, [class_session.id for class_session in class_sessions], modes)


def counts_by_class(school_classes: Iterable[SchoolClass]) -> dict[int, Counts]:
    return _counts(ClassSession.class_id, [each.id for each in school_classes], GROUP_MODES)


def latest_group_rounds(school_classes: Iterable[SchoolClass]) -> dict[int, Round]:
    """By class id."""
    latest = (
        select(func.max(Round.id))
        .join(ClassSession)
        .where(ClassSession.class_id.in_([each.id for each in school_classes]))
        .where(_counted(GROUP_MODES), Round.asked > 0)
        .group_by(ClassSession.class_id)
    )
    rounds = db.session.scalars(select(Round).where(Round.id.in_(latest)))
    return {round_.class_session.class_id: round_ for round_ in rounds}


def best_runs(class_sessions: Iterable[ClassSession], modes: Collection[Mode]) -> list[Round]:
    """The best run for each mode with like settings, the most recently set first."""
    runs = db.session.scalars(
        select(Round)
        .where(Round.session_id.in_([class_session.id for class_session in class_sessions]))
        .where(_counted([mode for mode in modes if mode.is_run]))
        .where(Round.ending.is_not(None), Round.won > 0, ~Round.assisted)
        .order_by(Round.won.desc(), Round.rescued, Round.id)
        .options(defer(Round.deck))
    )
    best: dict[object, Round] = {}
    for run in runs:
        best.setdefault(run.settings.run_kind, run)
    return sorted(best.values(), key=lambda run: -run.id)


def stream_sessions(scope: Scope) -> Iterator[tuple[ClassSession, int, Counts]]:
    """Each with its number of rounds. Oldest first, holding only a batch in memory."""
    rounds = (
        select(func.count(Round.id)).where(Round.session_id == ClassSession.id).scalar_subquery()
    )
    query = (
        select(ClassSession, rounds)
        .where(scope.condition)
        .order_by(ClassSession.started_at, ClassSession.id)
    )
    with streaming(query, _BATCH) as rows:
        for batch in rows.partitions():
            counts = counts_by_session(class_session for class_session, _rounds in batch)
            yield from (
                (class_session, played, counts[class_session.id]) for class_session, played in batch
            )


def stream_answers(scope: Scope) -> Iterator[tuple[Round, Answer]]:
    """In the order given, holding only a batch in memory."""
    query = (
        select(*_ANSWER_COLUMNS, Round)
        .select_from(AnswerRow)
        .join(Round)
        .join(ClassSession)
        .where(scope.condition)
        .order_by(AnswerRow.at, AnswerRow.round_id, AnswerRow.number)
        .options(defer(Round.deck))
    )
    with streaming(query, _BATCH) as rows:
        yield from ((row[-1], _answer(row)) for row in rows)


def _answer(row: Row[*tuple[Any, ...]]) -> Answer:
    position, asked_for, turn, attempt, seat, *rest, _round = row
    return Answer(turn, attempt, seat, Question(position, asked_for), *rest)


def _counted(modes: Collection[Mode]) -> ColumnElement[bool]:
    return Round.mode.in_(modes) & ~Round.practice


def _counts(
    key: QueryableAttribute[int], ids: Sequence[int], modes: Collection[Mode]
) -> dict[int, Counts]:
    right = func.count(case((AnswerRow.correct, 1)))
    symbols = func.count(case((AnswerRow.asked_for == Feature.SYMBOL, 1)))
    rows = db.session.execute(
        select(key, right, func.count(), symbols)
        .select_from(AnswerRow)
        .join(Round)
        .join(ClassSession)
        .where(key.in_(ids), _counted([mode for mode in modes if mode.is_group]))
        .group_by(key)
    )
    counted = {id_: (correct, asked, on_symbols) for id_, correct, asked, on_symbols in rows}
    return {id_: counted.get(id_, (0, 0, 0)) for id_ in ids}
