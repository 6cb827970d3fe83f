"""Which of two plans did better, from pairs of rounds with like settings.

A lot decides which plan goes first in each pair. If the plans are alike, each pair's difference is
therefore as likely to have had the other sign, however much the class improves meanwhile.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from glifos_web.stats.accuracy import Tally

SIGNIFICANCE = 0.05
USUAL_PAIRS = 12
PAIRS = range(6, 31)
"""With five pairs, even a plan that wins them all cannot be told from luck."""


class Verdict(NamedTuple):
    totals: tuple[Tally, Tally]
    p: float

    @property
    def winner(self) -> int | None:
        """0 or 1, or None when luck could explain the gap."""
        if self.p > SIGNIFICANCE:
            return None
        return 0 if self.totals[0].correct > self.totals[1].correct else 1


def verdict_on(pairs: Sequence[tuple[Tally, Tally]]) -> Verdict:
    """The two rounds of a pair have as many questions. Ask only once: peeking finds false gaps."""
    first, second = (
        Tally(sum(each.correct for each in plan), sum(each.asked for each in plan))
        for plan in zip(*pairs, strict=True)
    )
    return Verdict((first, second), sign_flip_p([a.correct - b.correct for a, b in pairs]))


def sign_flip_p(differences: Sequence[int]) -> float:
    """The share of all ways to sign the differences whose sum is at least as far from zero."""
    ways = Counter({0: 1})
    for difference in differences:
        before, ways = ways, Counter()
        for total, count in before.items():
            ways[total + difference] += count
            ways[total - difference] += count
    gap = abs(sum(differences))
    return sum(count for total, count in ways.items() if abs(total) >= gap) / ways.total()
