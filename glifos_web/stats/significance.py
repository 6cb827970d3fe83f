"""How often luck alone would give a result at least this striking. Each is a one-sided p-value."""

from collections.abc import Iterable, Sequence
from math import comb
from operator import mul
from random import Random

from glifos_web.stats.accuracy import Tally

SHUFFLES = 1999
# Once this many shuffles are as steep as the real order, the p-value cannot end up small enough.
_ENOUGH_RIVALS = 40


def cmh_p(strata: Iterable[tuple[Tally, Tally]]) -> float:
    """For a part of the questions against the rest, compared only within each stratum.

    This is the exact form of the Cochran-Mantel-Haenszel test.
    """
    pairs = [(part, rest) for part, rest in strata if part.asked and rest.asked]
    missed = sum(part.asked - part.correct for part, _rest in pairs)
    return _at_least(missed, [_misses_in(part, rest) for part, rest in pairs])


def fits_p(fitted: int, odds: Iterable[float]) -> float:
    return _at_least(fitted, [(1 - odd, odd) for odd in odds if odd])


def trend_p(tallies: Sequence[Tally]) -> float:
    """Whole sessions are shuffled, because a class has good days and bad days."""
    overall = sum(t.correct for t in tallies) / sum(t.asked for t in tallies)
    surpluses = [t.correct - overall * t.asked for t in tallies]
    steepness = _steepness(surpluses) - 1e-9
    # Seeded, so that the same records always give the same report.
    random, rivals = Random(0), 0
    for shuffles in range(1, SHUFFLES + 1):
        random.shuffle(surpluses)
        rivals += _steepness(surpluses) >= steepness
        if rivals == _ENOUGH_RIVALS:
            return rivals / shuffles
    return (rivals + 1) / (SHUFFLES + 1)


def _steepness(surpluses: Sequence[float]) -> float:
    return float(sum(map(mul, surpluses, range(len(surpluses)))))


def _misses_in(part: Tally, rest: Tally) -> list[float]:
    """How likely the part is to get 0, 1, 2… of the misses, if they fall anywhere."""
    asked, right = part.asked + rest.asked, part.correct + rest.correct
    missed, ways = asked - right, comb(asked, part.asked)
    return [
        comb(missed, count) * comb(right, part.asked - count) / ways
        for count in range(min(missed, part.asked) + 1)
    ]


def _at_least(count: int, distributions: Iterable[Sequence[float]]) -> float:
    """The probability that independent counts add up to `count` or more."""
    below = [1.0][:count]
    for distribution in distributions:
        sums = [0.0] * min(count, len(below) + len(distribution) - 1)
        for added, weight in enumerate(distribution):
            for total, before in zip(range(added, count), below, strict=False):
                sums[total] += before * weight
        below = sums
    return max(0.0, 1 - sum(below))
