from hypothesis import given
from hypothesis import strategies as st

from glifos_web.journey.monuments import finished, lap_of, monuments, site_at
from glifos_web.journey.stones import Journey

COSTS = [15, 30, 45, 60, 80, 100, 120, 150, 180, 220, 260, 300]


def test_the_drawing_has_twelve_monuments_with_these_costs():
    assert [monument.cost for monument in monuments()] == COSTS
    assert all(len(set(monument.stones)) == monument.cost for monument in monuments())


@given(st.integers(0, 20_000))
def test_every_stone_is_in_one_monument(stones):
    site = site_at(stones)
    assert 0 <= site.laid < site.monument.cost
    assert sum(finished(number).laid for number in range(site.number)) + site.laid == stones
    assert sum(each.laid for each in lap_of(site) if each.lap == site.lap) == stones % sum(COSTS)


def test_after_the_twelfth_the_journey_goes_on_in_another_material():
    last, first = site_at(sum(COSTS) - 1), site_at(sum(COSTS))
    assert (last.monument.key, last.to_go, last.material) == ("great-pyramid", 1, "sandstone")
    assert (first.monument.key, first.to_go, first.material) == ("obelisk", 15, "marble")
    assert {(site.to_go, site.material) for site in lap_of(first)[1:]} == {(0, "sandstone")}


def test_a_monument_is_just_finished_only_by_the_round_that_laid_its_last_stone():
    assert Journey(1, stones=15, fresh=1).just_finished.monument.key == "obelisk"
    assert Journey(1, stones=50, fresh=40).just_finished.monument.key == "step-pyramid"
    assert Journey(1, stones=18, fresh=3).just_finished is None
    assert Journey(1, stones=14, fresh=14).just_finished is None


def test_only_the_twelfth_monument_finishes_a_lap():
    assert Journey(1, stones=sum(COSTS) + 2, fresh=3).just_finished_lap
    assert not Journey(1, stones=sum(COSTS) + 2, fresh=2).just_finished_lap
    assert not Journey(1, stones=sum(COSTS) + 15, fresh=1).just_finished_lap
