"""No figure that compares rounds pools unlike decks."""

from dataclasses import replace
from random import Random

import pytest

from glifos_web.game.settings import Settings
from glifos_web.stats import findings, simulation
from glifos_web.stats.accuracy import Tally
from glifos_web.stats.played import Result

ANIMALS = Settings(deck_key="animals")


@pytest.mark.parametrize(("later", "is_a_rise"), [(Settings(), True), (ANIMALS, False)])
def test_an_easier_deck_is_no_rise(later, is_a_rise):
    hard, easy = [Result(Settings().level, Tally(8, 24))], [Result(later.level, Tally(22, 24))]
    assert bool(findings.trend([hard] * 8 + [easy] * 8)) == is_a_rise


def test_a_weak_spot_with_one_deck_is_not_said_of_another():
    random = Random(1)
    days = [simulation.Day(simulation.WEAK_ON_SYMBOLS, day, 20, random) for day in range(20)]
    sessions = [[day.play(Settings(), 0).played for _round in range(2)] for day in days]
    assert findings.Topic.FEATURE in [found.topic for found in findings.earned(sessions)]
    sessions[-1] = [p._replace(settings=replace(p.settings, deck_key="x")) for p in sessions[-1]]
    assert findings.earned(sessions) == []


@pytest.mark.parametrize("settings", [Settings(), ANIMALS])
def test_a_finding_knows_whether_it_is_about_a_decks_items(settings):
    random = Random(1)
    days = [simulation.Day(simulation.WEAK_ON_SYMBOLS, day, 20, random) for day in range(20)]
    earned = findings.earned([[day.play(settings, 0).played for _ in range(2)] for day in days])
    assert {found.with_items for found in earned} == {settings is ANIMALS}
