import pytest

from glifos_web.game.settings import Drawn, Level
from glifos_web.stats.levels import LADDER, number_of, suggestion
from tests.stats import rounds


def scored(correct, asked, **settings):
    return rounds.scored(correct, asked, **settings).result


@pytest.mark.parametrize(
    ("correct", "asked", "step", "level"),
    [
        (12, 12, "too_early", Level(6, 15, 4)),
        (33, 36, "up", Level(7, 15, 4)),
        (26, 36, "stay", Level(6, 15, 4)),
        (12, 36, "down", Level(6, 20, 5)),
    ],
)
def test_the_step_follows_the_likely_range(correct, asked, step, level):
    assert suggestion([[scored(correct, asked)]])[:2] == (step, level)


def test_a_strong_class_climbs_every_rung_and_a_weak_one_comes_down():
    up = [suggestion([[scored(36, 36, **rung._asdict())]]) for rung in LADDER]
    down = [suggestion([[scored(5, 36, **rung._asdict())]]) for rung in LADDER]
    assert [each.level for each in up] == [*LADDER[1:], LADDER[-1]]
    assert [each.level for each in down] == [LADDER[0], *LADDER[:-1]]
    assert (up[-1].step, down[0].step) == ("top", "bottom")


def test_no_timer_is_easier_than_any_timer_and_the_drawn_card_is_kept():
    played = scored(36, 36, memorize_seconds=0, drawn=Drawn.STRIP)
    assert suggestion([[played]]).level == Level(6, 20, 5, Drawn.STRIP)


@pytest.mark.parametrize("times", [(0, 0), (60, 10)])
def test_an_easier_step_never_takes_time_away(times):
    played = scored(8, 36, **Level(4, *times)._asdict())
    assert suggestion([[played]])[:2] == ("down", Level(3, *times))


def test_other_levels_and_second_looks_are_no_evidence():
    helped = scored(36, 36)._replace(assisted=True)
    assert suggestion([[scored(36, 36, row_size=3)], [helped]]).step == "too_early"
    assert suggestion([]) is None


def test_only_a_step_of_the_ladder_has_a_number():
    assert number_of(Level(6, 15, 4)) == number_of(Level(6, 15, 4, Drawn.STRIP)) == 5
    assert number_of(Level(6, 0, 0)) is None
