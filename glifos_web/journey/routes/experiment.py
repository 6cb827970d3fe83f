"""The teacher's page that starts, follows and stops a class's experiments."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug.datastructures import MultiDict

from glifos_web.db.engine import writing
from glifos_web.db.models import SchoolClass
from glifos_web.game.plans import Plan, PlanKind
from glifos_web.game.settings import Mode
from glifos_web.journey import experiments, plans
from glifos_web.journey.forms import ExperimentForm
from glifos_web.journey.plan_view import experiments_of
from glifos_web.rounds.class_form import class_fields
from glifos_web.web import clock
from glifos_web.web.access import load_class

blueprint = Blueprint("experiment", __name__, url_prefix="/classes/<int:class_id>/experiment")

_MODE = next(filter(experiments.takes_part, Mode))
_SUGGESTED = (Plan(PlanKind.ALOUD), Plan(PlanKind.GUARD))


@blueprint.get("")
def show(class_id: int) -> str:
    school_class = _load(class_id)
    return _page(school_class, _form(school_class, MultiDict()))


@blueprint.post("")
def start(class_id: int) -> ResponseReturnValue:
    school_class = _load(class_id)
    form = _form(school_class, request.form)
    if not form.is_valid():
        return _page(school_class, form), 422
    try:
        with writing():
            experiments.start(class_id, form.plans, form.pairs.data, clock.now())
            plans.reassign_waiting(class_id)
    except experiments.ExperimentUnderWay:
        flash(_("This experiment is already running. Stop it before you start another."))
    return redirect(url_for(".show", class_id=class_id), 303)


@blueprint.post("/stop")
def stop(class_id: int) -> ResponseReturnValue:
    _load(class_id)
    with writing():
        experiments.stop(class_id, request.form.get("experiment", type=int))
        plans.reassign_waiting(class_id)
    return redirect(url_for(".show", class_id=class_id), 303)


def _load(class_id: int) -> SchoolClass:
    school_class = load_class(class_id)
    return abort(404) if school_class.simulated else school_class


def _form(school_class: SchoolClass, sent: MultiDict[str, str]) -> ExperimentForm:
    return ExperimentForm(sent, _SUGGESTED, school_class.own_plan.words)


def _page(school_class: SchoolClass, form: ExperimentForm) -> str:
    return render_template(
        "journey/experiment/show.html",
        school_class=school_class,
        play_fields=class_fields(school_class) | {"mode": _MODE},
        listed=experiments_of(school_class.id),
        form=form,
    )
