"""The teacher's first page: settings, Start round, unfinished rounds and recent sessions."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug.datastructures import MultiDict

from glifos_web.db.engine import writing
from glifos_web.db.models import SchoolClass
from glifos_web.game.settings import Mode, Settings
from glifos_web.pupils import roster, speakers
from glifos_web.rounds import classes, move_log, queries
from glifos_web.rounds.forms import SEATS, SettingsForm, known_time_zone
from glifos_web.web import clock
from glifos_web.web.languages import LANGUAGES

blueprint = Blueprint("dashboard", __name__)

RECENT_SESSIONS = 5


@blueprint.get("/")
def show() -> str:
    form, school_class = _filled_in(request.args)
    form.validate()
    return _page(form, school_class)


@blueprint.post("/")
def start_round() -> ResponseReturnValue:
    form, school_class = _filled_in(request.form)
    if not form.validate():
        return _page(form, school_class), 422
    time_zone = known_time_zone(request.form.get("time_zone"))
    with writing():
        school_class = classes.find_or_add(form.class_name or _("My class"))
        school_class.language = form.language.data or None
        round_ = move_log.start_round(school_class, form.settings, clock.now(), time_zone)
    return redirect(url_for("stage.show", round_id=round_.id), 303)


@blueprint.get("/estimate")
def estimate() -> str:
    form = SettingsForm(request.args, Settings(), teams=())
    form.validate()
    return render_template("stage/dashboard/_estimate.html", form=form)


def _filled_in(sent: MultiDict[str, str]) -> tuple[SettingsForm, SchoolClass | None]:
    """What was sent, then the class's last settings, then the defaults."""
    name = classes.tidy_name(sent.get("new_class", "")) or classes.tidy_name(sent.get("class", ""))
    school_class = classes.find(name) if name else queries.last_class()
    last = school_class and queries.last_round(school_class)
    match = school_class and queries.last_round(school_class, Mode.COMPETITIVE)
    teams = match.players if match else [_("Team %(number)d", number=n) for n in (1, 2)]
    form = SettingsForm(sent, last.settings if last else Settings(), teams)
    if school_class and not name:
        form.chosen_class.data = school_class.name
    if school_class and "language" not in sent and school_class.language in LANGUAGES:
        form.language.data = school_class.language
    return form, school_class


def _page(form: SettingsForm, school_class: SchoolClass | None) -> str:
    chosen = school_class if school_class and not school_class.archived else None
    listed, now = roster.of(chosen) if chosen else (), clock.now()
    return render_template(
        "stage/dashboard/show.html",
        form=form,
        seats=SEATS,
        chosen=chosen,
        listed=len(listed),
        present=sum(pupil.is_present(now) for pupil in listed),
        has_speakers=bool(chosen and listed and speakers.are_on(chosen)),
        classes=classes.current(),
        invited=school_class and queries.is_ready_for_challenge(school_class),
        unfinished=queries.unfinished_rounds(),
        sessions=queries.sessions(RECENT_SESSIONS),
    )
