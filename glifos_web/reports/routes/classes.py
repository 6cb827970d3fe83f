"""Classes side by side, one class's history, and renaming, archiving and deleting."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from glifos_web.backups import purge
from glifos_web.db.models import SchoolClass
from glifos_web.game.settings import Mode
from glifos_web.reports import demo, edit, figures, queries
from glifos_web.reports.forms import FilterForm, NameForm, yes_or_no
from glifos_web.stats import breakdowns, findings, levels
from glifos_web.stats.accuracy import Tally, pooled
from glifos_web.stats.played import history_of
from glifos_web.web import clock
from glifos_web.web.access import load_class
from glifos_web.web.paging import asked_page

blueprint = Blueprint("classes", __name__, url_prefix="/classes")

CLASSES_A_PAGE = 25
SESSIONS_A_PAGE = 40
BEST_RUNS = 8


@blueprint.get("")
def index() -> str:
    archived = request.args.get("archived") == "1"
    listed = queries.classes(archived)
    page = asked_page(len(listed), CLASSES_A_PAGE)
    shown = page.of(listed)
    return render_template(
        "reports/classes/index.html",
        archived=archived,
        page=page,
        classes=shown,
        tallies={id_: Tally(*counts) for id_, counts in queries.counts_by_class(shown).items()},
        latest=queries.latest_group_rounds(shown),
        others=len(queries.classes(not archived)),
        simulated=queries.simulated_classes(),
    )


@blueprint.get("/<int:class_id>")
def show(class_id: int) -> str:
    school_class = load_class(class_id)
    return _history(school_class, NameForm(name=school_class.name))


@blueprint.post("/<int:class_id>/name")
def rename(class_id: int) -> ResponseReturnValue:
    school_class = load_class(class_id)
    if school_class.simulated:
        abort(404)
    form = NameForm(request.form)
    try:
        if form.validate():
            edit.rename(school_class, form.name.data or "")
            return _back_to(school_class, _("The class is renamed."))
    except edit.NameTaken:
        form.name.errors = [_("Another class has this name. It may be among the archived ones.")]
    return _history(school_class, form), 422


@blueprint.post("/<int:class_id>/archive")
def archive(class_id: int) -> ResponseReturnValue:
    school_class = load_class(class_id)
    edit.archive(school_class, yes_or_no("archived"))
    if school_class.archived:
        return _back_to(school_class, _("The class is archived. All its records are kept."))
    return _back_to(school_class, _("The class is back."))


@blueprint.get("/<int:class_id>/delete")
def confirm_delete(class_id: int) -> str:
    school_class = load_class(class_id)
    scope = queries.Scope(class_id=school_class.id)
    return render_template(
        "reports/classes/delete.html",
        school_class=school_class,
        sessions=queries.count_sessions(scope),
        answers=queries.count_answers(scope),
        pupils=edit.count_pupils(school_class),
    )


@blueprint.post("/<int:class_id>/delete")
def delete(class_id: int) -> ResponseReturnValue:
    school_class = load_class(class_id)
    traces = purge.traces_of(school_class)
    edit.delete_classes([school_class])
    # Without its name, which the message would carry into a cookie.
    flash(_("The class is deleted."))
    if "from_backups" in request.form and not purge.erase_from_backups(traces):
        flash(_("An automatic backup could not be changed, and may still hold the class."))
    return redirect(url_for(".index"), 303)


@blueprint.post("/simulated")
def add_simulated() -> ResponseReturnValue:
    demo.add_cast(clock.now())
    return redirect(url_for(".index"), 303)


@blueprint.post("/simulated/delete")
def delete_simulated() -> ResponseReturnValue:
    edit.delete_classes(queries.simulated_classes())
    flash(_("The simulated classes are removed."))
    return redirect(url_for(".index"), 303)


def _history(school_class: SchoolClass, name_form: NameForm) -> str:
    filters = FilterForm(request.args)
    filters.validate()
    modes = [filters.chosen_mode] if filters.chosen_mode else list(Mode)
    in_mode = queries.sessions_of(school_class, filters.chosen_mode)
    class_sessions = list(filter(filters.admits, in_mode))
    is_up_to_date = bool(class_sessions) and class_sessions[-1] is in_mode[-1]
    tallies = {
        id_: Tally(*n) for id_, n in queries.counts_by_session(class_sessions, modes).items()
    }
    recent = [class_session for class_session in class_sessions if tallies[class_session.id].asked][
        -findings.WINDOW :
    ]
    page = asked_page(len(class_sessions), SESSIONS_A_PAGE)
    shown = page.of(class_sessions[::-1])
    queries.load_rounds([*recent, *shown])
    sessions = figures.group_sessions(recent, modes)
    return render_template(
        "reports/classes/show.html",
        school_class=school_class,
        name_form=name_form,
        filters=filters,
        page=page,
        count=len(class_sessions),
        total=pooled(tallies.values()),
        lines=figures.session_lines(shown, modes),
        scored=figures.scored_rounds(shown, filters.chosen_mode),
        detail=breakdowns.breakdowns([played for session in sessions for played in session]),
        so_far=figures.conclusions(sessions),
        suggestion=levels.suggestion(history_of(sessions)) if is_up_to_date else None,
        best_runs=queries.best_runs(class_sessions, modes)[:BEST_RUNS],
    )


def _back_to(school_class: SchoolClass, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".show", class_id=school_class.id), 303)
