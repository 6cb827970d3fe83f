"""Renders a round's screen. Its templates get plain values, and never a record or the state."""

from typing import Any
from zlib import crc32

from flask import render_template

from glifos_web.db.models import Room, Round
from glifos_web.game.state import Phase
from glifos_web.game.table import Table
from glifos_web.journey import stones
from glifos_web.journey.forms import PlanForm
from glifos_web.journey.plan_view import plan_view_of
from glifos_web.pupils import roster
from glifos_web.rounds import classes, next_round, queries
from glifos_web.rounds.actions import TAKEN, ActionResult
from glifos_web.rounds.forms import TimingForm
from glifos_web.rounds.polling import version
from glifos_web.stage.finale import finale_of
from glifos_web.stats import levels
from glifos_web.votes.round_view import round_view_of
from glifos_web.votes.vote_panel import vote_panel_of
from glifos_web.web import clock
from glifos_web.web.htmx import is_swap

BEST_RUNS = 3


def render(
    round_: Round,
    room: Room | None,
    outcome: ActionResult = TAKEN,
    timing: TimingForm | None = None,
    plan_form: PlanForm | None = None,
) -> str:
    """`timing` is a refused form for the next round, and `plan_form` a plan picked just now."""
    round_view = round_view_of(round_, room, outcome.replayed)
    table = round_view.table
    return render_template(
        f"stage/_{table.phase}.html" if is_swap() else "stage/show.html",
        table=table,
        seen=round_view.moves,
        version=version(*counters(round_, room, round_view.moves)),
        until=round_view.until,
        vote_panel=vote_panel_of(room, round_view) if room else None,
        notice=outcome.notice,
        round_id=round_.id,
        class_id=round_.class_session.class_id,
        class_name=round_view.class_name,
        deck_name=round_.deck_name,
        newest=newest_of_the_class(round_).id if _waits_for_another(table) else None,
        journey=_journey(round_, table.phase, just_moved=outcome.replayed is not None),
        plan_view=plan_view_of(round_, table.phase),
        plan_form=plan_form,
        **_for_phase(round_, table, timing),
    )


def counters(round_: Round, room: Room | None, moves: int) -> tuple[int, ...]:
    """What a screen's version is made of. A plan changes without a move."""
    plan = [crc32(str(round_.plan).encode())] if round_.plan else []
    return (room.revision if room else 0, moves, *plan)


def newest_of_the_class(round_: Round) -> Round:
    newest = queries.last_round(round_.class_session.school_class)
    return newest if newest and not newest.mode.is_solo else round_


def _journey(round_: Round, phase: Phase, just_moved: bool) -> stones.Journey | None:
    if not round_.mode.is_group:
        return None
    if phase is Phase.READY:
        return stones.journey_of(round_.class_session.class_id)
    return stones.journey_after(round_, just_moved) if phase is Phase.OVER else None


def _waits_for_another(table: Table) -> bool:
    """Play again may be pressed in another window. Solitaire players each have their own."""
    return table.phase is Phase.OVER and not table.settings.mode.is_solo


def _for_phase(round_: Round, table: Table, timing: TimingForm | None) -> dict[str, Any]:
    match table.phase:
        case Phase.READY:
            return _ready(round_)
        case Phase.QUESTION:
            return _question(round_)
        case Phase.RESULT:
            return {"earns_stones": stones.earns_stones(round_)}
        case Phase.OVER:
            return _over(round_, table, timing or TimingForm(obj=table.settings))
    return {}


def _ready(round_: Round) -> dict[str, Any]:
    return {
        "best_runs": _best_runs(round_),
        "level_number": levels.number_of(round_.settings.level),
    }


def _question(round_: Round) -> dict[str, Any]:
    school_class, mode = round_.class_session.school_class, round_.mode
    return {
        "speaker": roster.speaker_name(school_class, clock.now()) if mode.is_group else None,
        "best_runs": _best_runs(round_) if mode.is_run else [],
    }


def _over(round_: Round, table: Table, timing: TimingForm) -> dict[str, Any]:
    best_runs = _best_runs(round_)
    return {
        "finale": finale_of(table.settings, table.score, best_runs, round_.practice),
        "best_runs": best_runs,
        "level_number": levels.number_of(table.settings.level),
        "can_level_up": next_round.next_level(round_) is not None,
        "is_practice": round_.practice,
        "invited_to": next_round.invitation(round_),
        "is_unnamed": classes.is_unnamed(round_.class_session.school_class),
        "session_id": round_.session_id,
        "timing": timing,
    }


def _best_runs(round_: Round) -> list[queries.Run]:
    return [] if round_.mode.has_teams else queries.best_runs(round_, BEST_RUNS)
