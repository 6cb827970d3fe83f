"""How often simulated classes are given a finding: the table in docs/figures.md."""

from tests.bench.figures import Figure
from tests.stats.trials import FALSE_ALARM, PATTERNS, share_reported


def measure(_folder):
    yield figure(FALSE_ALARM, 2000, at_least=False)
    for trial in PATTERNS:
        yield figure(trial, 500, at_least=True)


def figure(trial, classes, at_least):
    percent = 100 * share_reported(trial, classes)
    return Figure(trial.name, percent, trial.percent, "%", f"of {classes} classes", at_least)
