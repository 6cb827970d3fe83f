"""The ladder of levels, and which rung a class might try next."""

from collections.abc import Sequence
from enum import StrEnum
from math import inf
from typing import NamedTuple

from glifos_web.stats.accuracy import Tally, tally
from glifos_web.stats.played import Level, Session, answers_in, like_the_latest

LADDER = (
    Level(3, 20, 6),
    Level(4, 20, 6),
    Level(5, 20, 5),
    Level(6, 20, 5),
    Level(6, 15, 4),
    Level(7, 15, 4),
    Level(7, 10, 3),
    Level(8, 10, 3),
)

RECENT_SESSIONS = 3
ENOUGH_ANSWERS = 24
# A step is suggested only when the whole likely range lies beyond one of these.
EASY_ABOVE, HARD_BELOW = 0.7, 0.6


class LevelAdvice(StrEnum):
    TOO_EARLY = "too_early"
    UP = "up"
    STAY = "stay"
    DOWN = "down"
    TOP = "top"
    BOTTOM = "bottom"


class Suggestion(NamedTuple):
    step: LevelAdvice
    level: Level
    played_at: Level
    evidence: Tally


def suggestion(sessions: Sequence[Session]) -> Suggestion | None:
    """From the latest sessions at the level last played. A second look says nothing about it."""
    if not sessions:
        return None
    level = sessions[-1][-1].level
    recent = like_the_latest(sessions)[-RECENT_SESSIONS:]
    evidence = tally(answers_in(p for session in recent for p in session if not p.assisted))
    step, rung = _step(level, evidence)
    return Suggestion(step, rung._replace(drawn=level.drawn), level, evidence)


def _step(level: Level, evidence: Tally) -> tuple[LevelAdvice, Level]:
    if evidence.asked < ENOUGH_ANSWERS:
        return LevelAdvice.TOO_EARLY, level
    if evidence.interval.low >= EASY_ABOVE:
        harder = [rung for rung in LADDER if _difficulty(rung) > _difficulty(level)]
        return (LevelAdvice.UP, harder[0]) if harder else (LevelAdvice.TOP, level)
    if evidence.interval.high <= HARD_BELOW:
        easier = [rung for rung in LADDER if _difficulty(rung) < _difficulty(level)]
        return (
            (LevelAdvice.DOWN, _unhurried(easier[-1], level))
            if easier
            else (LevelAdvice.BOTTOM, level)
        )
    return LevelAdvice.STAY, level


def _unhurried(rung: Level, level: Level) -> Level:
    """A class that plays slowly, or without timers, must not be hurried by an easier step."""
    return rung._replace(
        memorize_seconds=max(rung.memorize_seconds, level.memorize_seconds, key=_length),
        refill_seconds=max(rung.refill_seconds, level.refill_seconds, key=_length),
    )


def _length(seconds: int) -> float:
    return seconds or inf


def _difficulty(level: Level) -> tuple[int, float]:
    return level.row_size, -_length(level.memorize_seconds)
