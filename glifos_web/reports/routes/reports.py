"""A session's report, its replay, and what a teacher can change about it afterwards."""

from datetime import datetime

from babel.dates import format_skeleton
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale
from flask_babel import gettext as _

from glifos_web.db.models import ClassSession
from glifos_web.reports import edit, figures, queries
from glifos_web.reports.forms import NoteForm, yes_or_no
from glifos_web.rounds import class_sessions
from glifos_web.stats import breakdowns, findings, levels
from glifos_web.stats.played import history_of
from glifos_web.web import clock, languages
from glifos_web.web.access import load_round, load_session
from glifos_web.web.paging import asked_page

blueprint = Blueprint("reports", __name__)

SESSIONS_A_PAGE = 25
ROUNDS_A_PAGE = 8

blueprint.add_app_template_filter(figures.with_new_settings)


@blueprint.app_template_filter()
def short_day(moment: datetime) -> str:
    return format_skeleton("MMMd", moment, locale=get_locale())


@blueprint.get("/sessions")
def index() -> str:
    page = asked_page(queries.count_sessions(queries.Scope()), SESSIONS_A_PAGE)
    latest = queries.latest_sessions(queries.Scope(), page.skip, page.size)
    return render_template("reports/index.html", page=page, lines=figures.session_lines(latest))


@blueprint.get("/sessions/<int:session_id>")
def session(session_id: int) -> str:
    class_session = load_session(session_id)
    return _report(class_session, NoteForm(note=class_session.note))


@blueprint.get("/rounds/<int:round_id>/replay")
def replay(round_id: int) -> str:
    round_ = load_round(round_id)
    languages.use_class_language(round_.class_session.school_class)
    lines = figures.round_lines(round_.class_session)
    line = next(line for line in lines if line.round is round_)
    turns = line.turns or abort(404)
    page = asked_page(len(turns), 1, "turn")
    return render_template("reports/replay.html", line=line, page=page, turn=turns[page.skip])


@blueprint.get("/figures")
def definitions() -> str:
    return render_template("reports/definitions.html", ladder=levels.LADDER, window=findings.WINDOW)


@blueprint.post("/sessions/<int:session_id>/note")
def write_note(session_id: int) -> ResponseReturnValue:
    class_session = load_session(session_id)
    form = NoteForm(request.form)
    if not form.validate():
        return _report(class_session, form), 422
    edit.write_note(class_session, form.note.data or "")
    return _back_to(class_session, _("The note is saved."))


@blueprint.post("/sessions/<int:session_id>/end")
def end(session_id: int) -> ResponseReturnValue:
    class_session = load_session(session_id)
    class_sessions.end(class_session)
    return _back_to(class_session, _("This session has ended. The next round begins a new one."))


@blueprint.post("/rounds/<int:round_id>/practice")
def mark_practice(round_id: int) -> ResponseReturnValue:
    round_ = load_round(round_id)
    edit.mark_practice(round_, yes_or_no("practice"))
    left_out = _("The round is left out of the figures as practice.")
    message = left_out if round_.practice else _("The round counts again.")
    page = request.args.get("page", type=int)
    return _back_to(round_.class_session, message, page)


@blueprint.get("/sessions/<int:session_id>/delete")
def confirm_delete(session_id: int) -> str:
    class_session = load_session(session_id)
    answers = queries.count_answers(queries.Scope(session_id=class_session.id))
    return render_template("reports/delete.html", class_session=class_session, answers=answers)


@blueprint.post("/sessions/<int:session_id>/delete")
def delete(session_id: int) -> ResponseReturnValue:
    class_session = load_session(session_id)
    class_page = url_for("classes.show", class_id=class_session.class_id)
    edit.delete_session(class_session)
    flash(_("The session is deleted."))
    return redirect(class_page, 303)


def _report(class_session: ClassSession, form: NoteForm) -> str:
    so_far = queries.answered_sessions_until(class_session, findings.WINDOW)
    queries.load_rounds([*so_far, class_session])
    rounds = figures.round_lines(class_session)
    counted = [line.played for line in rounds if line.round in class_session.group_rounds]
    sessions = figures.group_sessions(so_far)
    [latest] = queries.latest_sessions(queries.Scope(class_id=class_session.class_id), 0, 1)
    return render_template(
        "reports/session.html",
        class_session=class_session,
        is_open=class_session.is_open(clock.now()),
        form=form,
        rounds=rounds,
        page=asked_page(len(rounds), ROUNDS_A_PAGE),
        detail=breakdowns.breakdowns(counted),
        ballots=figures.ballots_of(class_session),
        today=figures.conclusions([counted] if counted else []),
        so_far=figures.conclusions(sessions),
        # An old report's advice has been overtaken by the sessions since.
        suggestion=levels.suggestion(history_of(sessions)) if class_session is latest else None,
        lines=figures.session_lines(so_far),
    )


def _back_to(
    class_session: ClassSession, message: str, page: int | None = None
) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for("reports.session", session_id=class_session.id, page=page), 303)
