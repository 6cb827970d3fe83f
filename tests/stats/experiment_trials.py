"""Simulated classes that compare two plans, and how often each must be given a winner."""

from collections.abc import Callable
from math import exp, log
from random import Random
from typing import NamedTuple

from glifos_web.stats.accuracy import Tally
from glifos_web.stats.experiment import USUAL_PAIRS, verdict_on

QUESTIONS = 12
NOISE = 0.3
"""The standard deviation of each round's form, on the logit scale."""


class Trial(NamedTuple):
    name: str
    skill: Callable[[int, float], float]
    """How likely a right answer is with plan 0 or 1, at a point of the experiment from 0 to 1."""
    percent: float
    better: int | None = None
    """The plan that must be named. Without one, any winner is a false alarm."""


TRIALS = [
    Trial("A winner, with both plans at 70%", lambda _plan, _progress: 0.7, 5),
    Trial("A winner, with both rising from 50% to 85%", lambda _plan, at: 0.5 + 0.35 * at, 5),
    Trial("The better plan, at 60% against 80%", lambda plan, _: (0.6, 0.8)[plan], 75, better=1),
    Trial("The better plan, at 55% against 85%", lambda plan, _: (0.55, 0.85)[plan], 95, better=1),
]


def percent_named(trial, classes):
    random = Random(trial.name)
    winners = [verdict_on(pairs_of(trial, random)).winner for _class in range(classes)]
    wanted = (0, 1) if trial.better is None else (trial.better,)
    return 100 * sum(winner in wanted for winner in winners) / classes


def pairs_of(trial, random):
    pairs = []
    for pair in range(USUAL_PAIRS):
        tallies = {
            plan: play(trial.skill(plan, (2 * pair + turn) / (2 * USUAL_PAIRS - 1)), random)
            for turn, plan in enumerate(random.sample([0, 1], 2))
        }
        pairs.append((tallies[0], tallies[1]))
    return pairs


def play(skill, random):
    right = 1 / (1 + exp(-log(skill / (1 - skill)) - random.gauss(0, NOISE)))
    return Tally(sum(random.random() < right for _question in range(QUESTIONS)), QUESTIONS)
