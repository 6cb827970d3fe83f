"""Renders the console. Like the stage's, its templates get plain values and never the state."""

from typing import Any

from flask import render_template

from glifos_web.db.models import Room, Round
from glifos_web.game.state import Phase
from glifos_web.journey.forms import PlanForm
from glifos_web.journey.plan_view import plan_view_of
from glifos_web.pupils.attendance import attendance_of
from glifos_web.rounds import notes
from glifos_web.rounds.actions import TAKEN, ActionResult
from glifos_web.rounds.forms import TimingForm
from glifos_web.rounds.polling import version
from glifos_web.stage import screen, wall
from glifos_web.stats import levels
from glifos_web.votes import controls
from glifos_web.votes.round_view import round_view_of
from glifos_web.votes.vote_panel import vote_panel_of
from glifos_web.web import clock
from glifos_web.web.htmx import is_swap


def render(
    round_: Round,
    room: Room | None,
    outcome: ActionResult = TAKEN,
    timing: TimingForm | None = None,
    plan_form: PlanForm | None = None,
) -> str:
    """The arguments are those of the stage's `screen.render`."""
    values, class_session = _values(round_, room, outcome), round_.class_session
    phase, moves = values["table"].phase, values["round_view"].moves
    return render_template(
        "stage/console/_update.html" if is_swap() else "stage/console/show.html",
        **values,
        version=version(*screen.counters(round_, room, moves)),
        newest=wall.newest_id(),
        notice=outcome.notice,
        class_id=class_session.class_id,
        session_id=class_session.id,
        deck_name=round_.deck_name,
        level_number=levels.number_of(round_.settings.level),
        plan_view=plan_view_of(round_, phase) if phase is Phase.READY else None,
        plan_form=plan_form,
        timing=timing or TimingForm(obj=round_.settings) if phase is Phase.OVER else None,
        attendance=attendance_of(class_session.school_class, clock.now()),
        note=class_session.note,
        longest_note=notes.MAX_LENGTH,
    )


def render_counts(round_: Round, room: Room) -> str:
    """Only what a vote changes."""
    return render_template("stage/console/_counts.html", **_values(round_, room))


def _values(round_: Round, room: Room | None, outcome: ActionResult = TAKEN) -> dict[str, Any]:
    # A teacher has no room until she first counts votes, and a GET must not store one.
    room = room or Room(revision=0, activity=0)
    round_view = round_view_of(round_, room, outcome.replayed, with_ballot=True)
    return controls.values_for(round_, room, round_view) | {
        "round_id": round_.id,
        "vote_panel": vote_panel_of(room, round_view),
        "activity": room.activity,
    }
