"""Which other card a missed answer fits."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from glifos_web.game.cards import Face, Value
from glifos_web.game.settings import Drawn
from glifos_web.game.state import Answer
from glifos_web.stats.played import Played


class Mistake(StrEnum):
    PREVIOUS = "previous"
    NEIGHBOR = "neighbor"
    DRAWN = "drawn"


class Fit(NamedTuple):
    fitted: int
    odds: tuple[float, ...]
    """For each miss with an answer, how likely a blind miss was to fit."""

    @property
    def misses(self) -> int:
        return len(self.odds)

    @property
    def by_luck(self) -> float:
        return sum(self.odds)


def fits(rounds: Iterable[Played]) -> dict[Mistake, Fit]:
    """Rounds under way are left out: "it fits a neighbor" gives away a face-down card."""
    misses = [
        (answer, played.settings.drawn)
        for played in rounds
        if played.over
        for answer in misses_in(played)
    ]
    return {kind: _fit(kind, misses) for kind in Mistake}


def misses_in(played: Played) -> list[Answer]:
    """Without "we don't know", which fits no card."""
    return [answer for answer in played.answers if answer.said and not answer.correct]


def explained(kind: Mistake, answer: Answer, drawn: Drawn) -> set[Value]:
    """The wrong answers that this kind of mistake would lead to."""
    asked_for = answer.question.asked_for
    return {face.value(asked_for) for face in _lures(kind, answer, drawn)} - {answer.expected}


def _lures(kind: Mistake, answer: Answer, drawn: Drawn) -> list[Face]:
    if kind is Mistake.PREVIOUS:
        return [answer.replaced] if answer.replaced else []
    if kind is Mistake.DRAWN:
        # A face that nobody saw cannot have misled anybody.
        return [answer.drawn] if drawn is Drawn.WHOLE else []
    asked = answer.question.position
    return [face for place, face in enumerate(answer.row, start=1) if abs(place - asked) == 1]


def _fit(kind: Mistake, misses: Iterable[tuple[Answer, Drawn]]) -> Fit:
    fitted, odds = 0, []
    for answer, drawn in misses:
        values = explained(kind, answer, drawn)
        fitted += answer.said in values
        odds.append(len(values) / (len(answer.question.asked_for.options) - 1))
    return Fit(fitted, tuple(odds))
