"""Picks plans and plays experiments through the pages."""

from tests.support.forms import submit
from tests.support.teacher import text

EXPERIMENT = "/classes/1/experiment"


def picked(stage):
    return text(stage.page.select_one(".plan.picked"))


def start_experiment(teacher, one="story", other="act", pairs=6, **words):
    """For the first class. `a_words` and `b_words` are for plans of the class's own."""
    fields = {"a-plan": one, "b-plan": other, "pairs": pairs}
    fields |= {name.replace("_", "-"): value for name, value in words.items()}
    return submit(teacher, teacher.client.get(EXPERIMENT), "#new-experiment", **fields)


def play_rounds(stage, rounds, winner="Make a story"):
    """Rounds of one question, won only with that plan. Ends on the last one's end screen."""
    for _round in range(rounds):
        if stage.phase == "over":
            stage.again()
        # "We don't know" fits no card, so no deal can turn the misses into a finding.
        stage.play([True if picked(stage) == winner else None])
    return stage
