"""The two tables that can be taken away. Scripts rely on their columns: add only at the end."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from typing import Protocol

from glifos_web.game.settings import Mode
from glifos_web.game.state import Answer
from glifos_web.reports.spreadsheets import Cell, Sheet
from glifos_web.stats.accuracy import Tally

# fmt: off
SESSION_COLUMNS = (
    "session", "class", "started", "rounds", "asked", "correct", "accuracy", "low", "high",
    "chance", "simulated", "note", "date", "time",
)
ANSWER_COLUMNS = (
    "session", "class", "round", "mode", "turn", "attempt", "player", "answered_at", "position",
    "asked_for", "expected", "answer", "correct", "card_age", "seconds", "corrected", "assisted",
    "simulated", "practice", "date", "time",
)
# fmt: on


class ClassRecord(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def simulated(self) -> bool: ...


class SessionRecord(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def school_class(self) -> ClassRecord: ...
    @property
    def started_at(self) -> datetime: ...
    @property
    def note(self) -> str: ...
    def local(self, moment: datetime) -> datetime: ...


class RoundRecord(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def class_session(self) -> SessionRecord: ...
    @property
    def mode(self) -> Mode: ...
    @property
    def players(self) -> Sequence[str]: ...
    @property
    def assisted(self) -> bool: ...
    @property
    def practice(self) -> bool: ...
    @property
    def asked(self) -> int: ...
    @property
    def over(self) -> bool: ...


def sessions_sheet(sessions: Iterable[tuple[SessionRecord, int, tuple[int, int, int]]]) -> Sheet:
    rows = (
        _session_row(class_session, rounds, Tally(*counts))
        for class_session, rounds, counts in sessions
    )
    return Sheet("sessions", SESSION_COLUMNS, rows)


def answers_sheet(
    answers: Iterable[tuple[RoundRecord, Answer]], *, keep_secrets: bool = False
) -> Sheet:
    """`keep_secrets` leaves out the right answer to a question that other players may still try."""
    return Sheet("answers", ANSWER_COLUMNS, (_answer_row(*pair, keep_secrets) for pair in answers))


def _session_row(class_session: SessionRecord, rounds: int, tally: Tally) -> list[Cell]:
    started = class_session.local(class_session.started_at).replace(microsecond=0)
    return [
        class_session.id,
        class_session.school_class.name,
        started,
        rounds,
        tally.asked,
        tally.correct,
        *_shares(tally),
        int(class_session.school_class.simulated),
        class_session.note or None,
        # Excel takes a time with an offset for text, but reads these two in every language.
        started.date(),
        started.time(),
    ]


def _shares(tally: Tally) -> list[Cell]:
    if not tally.asked:
        return [None] * 4
    return [Decimal(f"{share:.4f}") for share in (tally.share, *tally.interval, tally.chance)]


def _answer_row(round_: RoundRecord, answer: Answer, keep_secrets: bool) -> list[Cell]:
    is_secret = keep_secrets and not round_.over and answer.turn > round_.asked
    class_session = round_.class_session
    answered = class_session.local(datetime.fromtimestamp(int(answer.at), UTC))
    return [
        class_session.id,
        class_session.school_class.name,
        round_.id,
        round_.mode,
        answer.turn,
        answer.attempt,
        None if answer.seat is None else round_.players[answer.seat],
        answered,
        *answer.question,
        None if is_secret else answer.expected,
        answer.said,
        int(answer.correct),
        answer.card_age,
        Decimal(f"{answer.seconds:.2f}"),
        int(answer.corrected),
        int(round_.assisted),
        int(class_session.school_class.simulated),
        int(round_.practice),
        answered.date(),
        answered.time(),
    ]
