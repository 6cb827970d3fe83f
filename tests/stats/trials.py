"""Simulated classes, each with what must be said about it and how often."""

from random import Random
from typing import NamedTuple

from glifos_web.game.cards import Feature
from glifos_web.stats import simulation as classes
from glifos_web.stats.breakdowns import OLD_AGE
from glifos_web.stats.findings import MAX_FINDINGS, Topic, Trend, earned
from glifos_web.stats.mistakes import Mistake


class Trial(NamedTuple):
    name: str
    habits: classes.Habits
    finding: tuple | None
    """A topic and its subject. None stands for any finding at all."""
    percent: int
    sessions: int = 10


FALSE_ALARM = Trial("70% on everything: any finding", classes.EVEN, None, 5)
PATTERNS = (
    Trial("Symbols 55%, colors 80%", classes.WEAK_ON_SYMBOLS, (Topic.FEATURE, Feature.SYMBOL), 90),
    Trial(
        "One position 40%, the rest 75%",
        classes.WEAK_POSITION,
        (Topic.POSITION, classes.HARD_POSITION),
        90,
    ),
    Trial("Old cards 50%, newer ones 80%", classes.FORGETFUL, (Topic.AGE, OLD_AGE), 90),
    Trial(
        "60% of misses name the card that was there before",
        classes.EVEN._replace(lure=Mistake.PREVIOUS),
        (Topic.MISTAKE, Mistake.PREVIOUS),
        90,
    ),
    Trial("A rise from 50% to 85%", classes.RISING, (Topic.TREND, Trend.RISE), 80, sessions=20),
)


def share_reported(trial, count):
    return sum(is_reported(trial, seed) for seed in range(count)) / count


def is_reported(trial, seed):
    shown = earned(classes.sessions_of(trial.habits, trial.sessions, Random(seed)))[:MAX_FINDINGS]
    return any(trial.finding in (None, (found.topic, found.subject)) for found in shown)
