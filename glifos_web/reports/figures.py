"""Records, turned into the review's values. The reports and the classes' pages share these."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from glifos_web.db.models import ClassSession, Round
from glifos_web.game.settings import Level, Mode
from glifos_web.reports import queries
from glifos_web.stats import findings, replay, talk
from glifos_web.stats.accuracy import Tally, tally
from glifos_web.stats.played import Played, Session, at_latest_level, history_of
from glifos_web.votes import ballots


class SessionLine(NamedTuple):
    """A session in a list or on a chart."""

    class_session: ClassSession
    tally: Tally
    levels: list[Level]


class RoundLine(NamedTuple):
    number: int
    round: Round
    played: Played

    @property
    def tally(self) -> Tally:
        return tally(self.played.answers)

    @property
    def turns(self) -> list[replay.Turn]:
        return replay.turns(self.played)

    @property
    def scoreboard(self) -> list[replay.Standing]:
        return replay.scoreboard(self.played)


class Conclusions(NamedTuple):
    """What some sessions show beyond luck."""

    sessions: int
    earned: list[findings.Finding]
    has_plenty: bool
    has_plenty_alike: bool
    """With the settings last played, which are all that a trend is looked for in."""

    @property
    def to_act_on(self) -> list[findings.Finding]:
        return self.earned[: findings.MAX_FINDINGS]


class Ballots(NamedTuple):
    questions: list[ballots.Voted]
    comparison: talk.Comparison


def session_lines(
    class_sessions: Sequence[ClassSession], modes: Collection[Mode] = queries.GROUP_MODES
) -> list[SessionLine]:
    counts = queries.counts_by_session(class_sessions, modes)
    return [
        SessionLine(
            class_session,
            Tally(*counts[class_session.id]),
            list(dict.fromkeys(round_.settings.level for round_ in _counted(class_session, modes))),
        )
        for class_session in class_sessions
    ]


def with_new_settings(lines: Sequence[SessionLine]) -> list[SessionLine]:
    return [line for before, line in pairwise(lines) if set(line.levels) != set(before.levels)]


def round_lines(class_session: ClassSession) -> list[RoundLine]:
    played = played_of(class_session.rounds)
    return [
        RoundLine(n, round_, played[round_]) for n, round_ in enumerate(class_session.rounds, 1)
    ]


def scored_rounds(
    class_sessions: Sequence[ClassSession], mode: Mode | None
) -> dict[int, list[RoundLine]]:
    """By session id, the rounds of a mode that has scoreboards in place of group accuracy."""
    if mode is None or mode.is_group:
        return {}
    rounds = [round_ for class_session in class_sessions for round_ in class_session.rounds]
    played = played_of([round_ for round_ in rounds if round_.mode is mode and not round_.practice])
    return {
        class_session.id: [
            RoundLine(number, round_, played[round_])
            for number, round_ in enumerate(class_session.rounds, 1)
            if round_ in played and played[round_].answers
        ]
        for class_session in class_sessions
    }


def group_sessions(
    class_sessions: Sequence[ClassSession], modes: Collection[Mode] = queries.GROUP_MODES
) -> list[Session]:
    """Sessions with no group answer are left out."""
    counted = [_counted(class_session, modes) for class_session in class_sessions]
    played = played_of([round_ for rounds in counted for round_ in rounds])
    return [[played[round_] for round_ in rounds] for rounds in counted if rounds]


def played_of(rounds: Collection[Round]) -> dict[Round, Played]:
    answers = queries.answers_of(rounds)
    return {r: Played(r.settings, answers[r.id], r.over, r.assisted) for r in rounds}


def conclusions(sessions: Sequence[Session]) -> Conclusions:
    return Conclusions(
        sessions=len(sessions),
        earned=findings.earned(sessions),
        has_plenty=findings.are_plenty(history_of(sessions)),
        has_plenty_alike=findings.are_plenty(at_latest_level(history_of(sessions))),
    )


def ballots_of(class_session: ClassSession) -> Ballots | None:
    questions = ballots.voted_in(class_session)
    return Ballots(questions, talk.compare([*map(_talked, questions)])) if questions else None


def _counted(class_session: ClassSession, modes: Iterable[Mode]) -> list[Round]:
    return [
        round_ for round_ in class_session.group_rounds if round_.mode in modes and round_.asked
    ]


def _talked(voted: ballots.Voted) -> talk.Talked:
    answer, later = voted.answer, voted.second or voted.hands
    first = talk.count(voted.first, answer.expected)
    return talk.Talked(first, talk.count(later, answer.expected), answer.correct)
