import pytest

from glifos_web.game.settings import Drawn, Settings
from glifos_web.stats.mistakes import fits
from glifos_web.stats.played import Played
from tests.stats.rounds import answer


def counted(*answers, over=True, **settings):
    found = fits([Played(Settings(**settings), answers, over)])
    return {kind: (fit.fitted, pytest.approx(fit.by_luck)) for kind, fit in found.items()}


def test_one_miss_can_fit_several_kinds():
    miss = answer(2, "color", "red", replaced="red vase", drawn="yellow eye")
    assert counted(miss) == {"previous": (1, 1 / 3), "neighbor": (1, 2 / 3), "drawn": (0, 1 / 3)}


def test_a_card_with_the_right_value_explains_nothing():
    miss = answer(6, "color", "green", replaced="red vase", drawn="red eye")
    assert counted(miss) == {"previous": (0, 0), "neighbor": (0, 0), "drawn": (0, 0)}


def test_neighbors_that_agree_count_once():
    assert counted(answer(3, "color", "blue"))["neighbor"] == (1, 1 / 3)


def test_the_row_does_not_wrap_around():
    assert counted(answer(6, "symbol", "bird"))["neighbor"] == (0, 1 / 5)
    assert counted(answer(1, "symbol", "eye"))["neighbor"] == (1, 1 / 5)


def test_right_answers_and_not_knowing_are_no_mistakes():
    assert fits([Played(Settings(), [answer(), answer(said=None)])])["neighbor"].misses == 0


def test_a_drawn_card_that_showed_only_its_strip_explains_nothing():
    miss = answer(said="yellow", drawn="yellow eye")
    assert counted(miss)["drawn"] == (1, 1 / 3)
    assert counted(miss, drawn=Drawn.STRIP)["drawn"] == (0, 0)


def test_a_round_under_way_says_nothing_about_its_neighbors():
    assert counted(answer(said="red"), over=False)["neighbor"] == (0, 0)
