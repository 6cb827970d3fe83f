import pytest
from hypothesis import given
from hypothesis import strategies as st

from glifos_web.game.settings import Settings
from glifos_web.stats.accuracy import Tally, difference, pooled, tally
from glifos_web.stats.breakdowns import breakdowns
from glifos_web.stats.played import Played
from tests.stats.rounds import answer


# Reference values from the tests of the R packages ratesci, DescTools and propint.
@pytest.mark.parametrize(
    ("counts", "expected"),
    [((81, 263), (0.2553, 0.3662)), ((15, 148), (0.0624, 0.1605)), ((1, 29), (0.0061, 0.1718))],
)
def test_the_likely_range_is_wilsons(counts, expected):
    assert Tally(*counts).interval == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((56, 70), (48, 80), (0.0524, 0.3339)),
        ((9, 10), (3, 10), (0.1705, 0.8090)),
        ((5, 56), (0, 29), (-0.0381, 0.1926)),
    ],
)
def test_a_difference_is_newcombes(first, second, expected):
    assert difference(Tally(*first), Tally(*second)) == pytest.approx(expected, abs=5e-5)


@given(st.integers(0, 500), st.integers(1, 500))
def test_the_range_holds_the_share_and_stays_possible(some, others):
    for counts in (Tally(some, some + others), Tally(others, some + others)):
        low, high = counts.interval
        assert 0 <= low <= counts.share <= high + 1e-12
        assert high <= 1


def test_chance_is_the_mean_over_the_questions():
    counts = tally([answer(asked_for="symbol", said="eye"), answer(), answer(said=None)])
    assert counts == (2, 3, 1)
    assert counts.chance == pytest.approx((1 / 6 + 1 / 4 + 1 / 4) / 3)


def test_counts_are_pooled_and_shares_never_averaged():
    assert pooled([Tally(1, 1), Tally(1, 9)]).share == 0.2
    assert pooled([]).asked == 0


def test_each_breakdown_files_an_answer_in_its_place():
    answers = [
        answer(1, "symbol", "bird", card_age=1, seconds=4.9),
        answer(2, "color", "red", card_age=2, seconds=5),
        answer(2, "color", "blue", card_age=4, seconds=7),
        answer(3, "symbol", None, card_age=5, seconds=100),
    ]
    detail = breakdowns([Played(Settings(row_size=4), answers)])

    def counts(tallies):
        return {key: each[:2] for key, each in tallies.items() if each.asked}

    assert counts(detail.features) == {"symbol": (1, 2), "color": (1, 2)}
    assert counts(detail.positions) == {1: (1, 1), 2: (1, 2), 3: (0, 1)}
    assert list(detail.positions) == [1, 2, 3, 4]
    assert counts(detail.ages) == {"new": (1, 1), "middle": (1, 2), "old": (0, 1)}
    assert counts(detail.paces) == {"quick": (1, 1), "steady": (1, 2), "long": (0, 1)}
    assert counts(detail.symbols) == {"bird": (1, 1), "boat": (0, 1)}
    assert counts(detail.colors) == {"blue": (1, 2)}
    assert (detail.median_seconds, detail.unanswered) == (6, 1)


def test_no_answers_give_no_figures():
    assert breakdowns([Played(Settings(), [])]) is None


@pytest.mark.parametrize(
    ("correct", "asked", "beats"),
    [(1, 1, False), (2, 3, False), (3, 3, True), (9, 9, True), (4, 12, False), (7, 12, True)],
)
def test_beating_guessing_takes_more_than_a_lucky_answer_or_two(correct, asked, beats):
    assert Tally(correct, asked).beats_guessing is beats
