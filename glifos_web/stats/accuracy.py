"""Right answers out of questions answered, and how far such a count can be trusted."""

from collections.abc import Iterable
from math import comb, hypot, sqrt
from typing import NamedTuple

from glifos_web.game.cards import Color, Feature, Symbol
from glifos_web.game.state import Answer

Z = 1.959964
FEW_ANSWERS = 10
"""With fewer than this, a share says too little to be shown in a breakdown."""


class Range(NamedTuple):
    low: float
    high: float


class Tally(NamedTuple):
    """Counts that can be pooled. With nothing asked there is no share, so check `asked` first."""

    correct: int = 0
    asked: int = 0
    symbols: int = 0
    """How many of the questions asked for a symbol."""

    @property
    def share(self) -> float:
        return self.correct / self.asked

    @property
    def guessed(self) -> float:
        """How many answers guessing would get right, on average."""
        return self.symbols / len(Symbol) + (self.asked - self.symbols) / len(Color)

    @property
    def chance(self) -> float:
        return self.guessed / self.asked

    @property
    def interval(self) -> Range:
        """Wilson's 95% interval."""
        middle = self.correct + Z**2 / 2
        reach = Z * sqrt(self.correct * (1 - self.share) + Z**2 / 4)
        whole = self.asked + Z**2
        return Range(max(0.0, (middle - reach) / whole), min(1.0, (middle + reach) / whole))

    @property
    def has_few_answers(self) -> bool:
        return self.asked < FEW_ANSWERS

    @property
    def trails_guessing(self) -> bool:
        return self.interval.high < self.chance

    @property
    def beats_guessing(self) -> bool:
        if not self.has_few_answers:
            return self.interval.low > self.chance
        # With so few answers Wilson's interval is too narrow, so use the exact binomial tail.
        luck = sum(
            comb(self.asked, right) * self.chance**right * (1 - self.chance) ** (self.asked - right)
            for right in range(self.correct, self.asked + 1)
        )
        return luck < 0.025


def tally(answers: Iterable[Answer]) -> Tally:
    correct = asked = symbols = 0
    for answer in answers:
        correct += answer.correct
        asked += 1
        symbols += answer.question.asked_for is Feature.SYMBOL
    return Tally(correct, asked, symbols)


def pooled(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def difference(first: Tally, second: Tally) -> Range:
    """The likely range of the first share minus the second: Newcombe's hybrid score interval."""
    gap = first.share - second.share
    return Range(
        gap - hypot(first.share - first.interval.low, second.interval.high - second.share),
        gap + hypot(first.interval.high - first.share, second.share - second.interval.low),
    )
