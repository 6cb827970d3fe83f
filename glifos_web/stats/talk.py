"""Whether more of the class was right after talking than before."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from math import comb
from typing import NamedTuple

from glifos_web.game.cards import Value

FALSE_ALARMS = 0.05


class Count(NamedTuple):
    right: int
    total: int

    @property
    def share(self) -> float:
        return self.right / self.total


class Talked(NamedTuple):
    """One question's first vote, its second, and whether the group's answer was right."""

    first: Count | None
    later: Count | None
    correct: bool

    @property
    def gain(self) -> float | None:
        return self.later.share - self.first.share if self.first and self.later else None


class TalkVerdict(StrEnum):
    ROSE = "rose"
    FELL = "fell"
    TOO_EARLY = "too_early"


class Comparison(NamedTuple):
    first: Count | None
    later: Count | None
    group: Count | None
    pairs: int
    """The questions with both ballots. If there are any, the three counts are of those alone."""
    rose: int
    fell: int

    @property
    def verdict(self) -> TalkVerdict:
        """A sign test on questions. Votes are no sample: pupils who talk sway each other."""
        changed = self.rose + self.fell
        as_lopsided = sum(comb(changed, n) for n in range(min(self.rose, self.fell) + 1))
        if 2 * as_lopsided / 2**changed > FALSE_ALARMS:
            return TalkVerdict.TOO_EARLY
        return TalkVerdict.ROSE if self.rose > self.fell else TalkVerdict.FELL


def count(spread: Counter[Value], expected: Value) -> Count | None:
    return Count(spread[expected], spread.total()) if spread.total() else None


def compare(questions: Sequence[Talked]) -> Comparison:
    gains = [question.gain for question in questions if question.gain is not None]
    alike = [question for question in questions if question.gain is not None] or questions
    return Comparison(
        first=_pooled(question.first for question in alike),
        later=_pooled(question.later for question in alike),
        group=_pooled(Count(int(question.correct), 1) for question in alike),
        pairs=len(gains),
        rose=sum(gain > 0 for gain in gains),
        fell=sum(gain < 0 for gain in gains),
    )


def _pooled(counts: Iterable[Count | None]) -> Count | None:
    held = [count for count in counts if count]
    return Count(sum(c.right for c in held), sum(c.total for c in held)) if held else None
