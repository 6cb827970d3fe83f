"""What a report suggests about ways of remembering, given the class's plan and its experiment."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from glifos_web.db.models import ClassSession, SchoolClass
from glifos_web.game.plans import Plan
from glifos_web.journey import experiments
from glifos_web.stats.accuracy import Tally
from glifos_web.stats.played import History

# An experiment's winner is put to the teacher for this many sessions, with that of its verdict.
WINNER_SESSIONS = 5


class Idea(StrEnum):
    """Something to try while there is no finding. All but TALK have a plan of the same word."""

    ALOUD = "aloud"
    GUARD = "guard"
    TALK = "talk"
    STORY = "story"
    ACT = "act"


class Winner(NamedTuple):
    plan: Plan
    tally: Tally
    other_plan: Plan
    other_tally: Tally


class PlanAdvice(NamedTuple):
    idea: Idea
    winner: Winner | None


def advice_for(
    school_class: SchoolClass, sessions: Sequence[ClassSession], history: History
) -> PlanAdvice:
    """`sessions` are those of `history`, oldest first."""
    progress = experiments.latest_of(school_class.id)
    if progress and progress.is_running:
        # The experiment sets the plans.
        return PlanAdvice(Idea.TALK, None)
    untried = [idea for idea in Idea if idea.value != school_class.plan.kind]
    # The idea goes by this count, so that it varies between sessions but not between reloads.
    won = sum(result.tally.correct for session in history for result in session)
    winner = _winner(progress, sessions[-WINNER_SESSIONS:]) if progress else None
    is_news = winner is not None and winner.plan != school_class.plan
    return PlanAdvice(untried[won % len(untried)], winner if is_news else None)


def _winner(progress: experiments.Progress, sessions: Sequence[ClassSession]) -> Winner | None:
    """Only if the verdict came in one of these sessions."""
    if not progress.deciding or progress.deciding.session_id not in [s.id for s in sessions]:
        return None
    verdict, plans = progress.verdict, progress.experiment.plans
    if verdict is None or verdict.winner is None:
        return None
    best, other = verdict.winner, 1 - verdict.winner
    return Winner(plans[best], verdict.totals[best], plans[other], verdict.totals[other])
