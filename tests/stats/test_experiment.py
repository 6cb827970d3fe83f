"""The verdict on two plans."""

from itertools import product
from operator import mul

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glifos_web.stats.accuracy import Tally
from glifos_web.stats.experiment import PAIRS, sign_flip_p, verdict_on
from tests.stats.experiment_trials import TRIALS, percent_named


@given(st.lists(st.integers(-45, 45), min_size=1, max_size=8))
def test_the_p_value_is_that_of_trying_every_sign(differences):
    sums = [
        sum(map(mul, signs, differences)) for signs in product((1, -1), repeat=len(differences))
    ]
    as_far = sum(abs(total) >= abs(sum(differences)) for total in sums)
    assert sign_flip_p(differences) == as_far / len(sums)


def test_the_fewest_pairs_allowed_are_the_fewest_that_can_name_a_winner():
    pair = (Tally(5, 12), Tally(9, 12))
    assert verdict_on([pair] * (PAIRS[0] - 1)).winner is None
    verdict = verdict_on([pair] * PAIRS[0])
    assert (verdict.winner, verdict.totals) == (1, (Tally(30, 72), Tally(54, 72)))
    assert verdict_on([pair[::-1]] * PAIRS[0]).winner == 0


def test_one_huge_gap_names_no_winner():
    level = [(Tally(8, 12), Tally(8, 12))] * 11
    assert verdict_on([*level, (Tally(12, 12), Tally(0, 12))]).winner is None


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.name)
def test_simulated_classes_get_a_winner_as_often_as_they_should(trial):
    percent = percent_named(trial, 600)
    assert 0 < percent <= trial.percent if trial.better is None else percent >= trial.percent
