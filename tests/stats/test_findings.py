"""A quick, seeded version of the trials. `python -m tests.bench findings` runs them in full."""

from math import comb

import pytest

from glifos_web.game.settings import Settings
from glifos_web.stats import significance
from glifos_web.stats.accuracy import Tally
from glifos_web.stats.findings import FALSE_ALARMS, WINDOW, are_plenty, earned
from glifos_web.stats.played import Played
from tests.stats.rounds import answer, scored
from tests.stats.trials import FALSE_ALARM, PATTERNS, share_reported


def subjects(sessions):
    return [found.subject for found in earned(sessions)]


@pytest.mark.parametrize("trial", PATTERNS, ids=lambda trial: trial.name)
def test_a_real_pattern_is_reported(trial):
    assert 100 * share_reported(trial, 20) >= trial.percent


def test_a_class_with_no_pattern_is_seldom_given_one():
    assert 100 * share_reported(FALSE_ALARM, 200) <= FALSE_ALARM.percent
    assert sum(FALSE_ALARMS.values()) < 0.05


def test_one_stratum_gives_fishers_exact_test():
    # The lady tasting tea: three of four cups, 17 chances in 70.
    assert significance.cmh_p([(Tally(1, 4), Tally(3, 4))]) == pytest.approx(17 / 70)
    assert significance.cmh_p([(Tally(0, 4), Tally(4, 4))] * 2) == pytest.approx(1 / 70**2)
    assert significance.cmh_p([(Tally(4, 4), Tally(0, 4))]) == 1


def test_equal_odds_give_the_binomial_tail():
    tail = sum(comb(10, k) * 0.2**k * 0.8 ** (10 - k) for k in range(5, 11))
    assert significance.fits_p(5, [0.2] * 10 + [0] * 3) == pytest.approx(tail)


def test_a_rise_and_a_fall_are_told_apart():
    rising = [[scored(correct, 36)] for correct in range(14, 34, 2)]
    assert (subjects(rising), subjects(rising[::-1])) == (["rise"], ["fall"])


def test_one_great_day_is_no_trend():
    assert subjects([[scored(18, 36)]] * 9 + [[scored(360, 360)]]) == []


def test_an_easier_level_is_no_rise():
    hard = [[scored(14 + day % 2, 36, row_size=8)] for day in range(8)]
    easy = [[scored(32 + day % 2, 36, row_size=3)] for day in range(8)]
    assert subjects(hard + easy) == []


def test_a_wide_row_is_not_blamed_on_its_last_position():
    halves = [answer(place, said=None)._replace(correct=c) for place in (2, 8) for c in (0, 1)]
    wide = Played(Settings(row_size=8), halves * 5)
    assert subjects([[scored(30, 30), wide]] * 10) == []


def test_a_weakness_long_past_is_forgotten():
    weak = [Played(Settings(), [answer(), answer(asked_for="symbol", said=None)] * 18)]
    assert "symbol" in subjects([weak] * 5)
    assert subjects([weak] * 5 + [[scored(18, 36)]] * WINDOW) == []


def test_little_or_nothing_gives_no_finding():
    assert subjects([]) == subjects([[]]) == subjects([[scored(0, 1)]]) == []


def test_finding_nothing_means_something_only_after_many_answers_on_many_days():
    assert are_plenty([[scored(16, 24).result]] * 10)
    assert not are_plenty([[scored(1, 1).result]] * 20)
    assert not are_plenty([[scored(100, 200).result]] * 3)
