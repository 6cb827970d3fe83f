"""The remote's Begin and Play again keep plans and experiments true."""

from tests.support.plans import picked, start_experiment
from tests.support.teacher import Stage


def test_the_remote_keeps_the_plan_that_the_wall_picked(teacher, remote):
    stage = teacher.start(questions=1).send("#plans", plan="guard")
    remote.poll().press("Begin")
    assert "Table 3" in stage.reload().text
    stage.play([True])
    remote.poll().press("Play again")
    assert picked(Stage(teacher.client, "/rounds/2")) == "Guard a position"


def test_the_remote_deals_the_second_round_of_a_pair(teacher, remote):
    stage = teacher.start(questions=1)
    start_experiment(teacher)
    first = picked(stage.reload())
    stage.play([True])
    remote.poll().press("Play again")
    second = Stage(teacher.client, "/rounds/2")
    assert {first, picked(second)} == {"Make a story", "Act it out"}
    assert "Round 2 of 12" in second.text
