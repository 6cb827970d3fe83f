"""A class's list: importing it, who is absent, and the speakers."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import ngettext

from glifos_web.db.models import SchoolClass
from glifos_web.pupils import list_upload, roster, speakers
from glifos_web.pupils.reader import (
    MAX_BYTES,
    MAX_NAME_LENGTH,
    MAX_NAMES,
    BadList,
    Reading,
    short_names,
)
from glifos_web.pupils.reader.faults import MEGABYTE, Fault
from glifos_web.rounds import classes
from glifos_web.rounds.forms import known_time_zone
from glifos_web.web import clock
from glifos_web.web.access import load_class, load_pupil
from glifos_web.web.htmx import is_swap

blueprint = Blueprint("pupils", __name__, url_prefix="/classes")

LIST = "/<int:class_id>/pupils"
PUPIL = f"{LIST}/<int:pupil_id>"
# 500 long names outgrow the usual limit too.
TAKE_A_LIST = ("pupils.preview", "pupils.add")

blueprint.add_app_template_filter(roster.name_of, "pupil_name")


@blueprint.url_value_preprocessor
def make_room_for_a_list(endpoint: str | None, _values: dict[str, Any] | None) -> None:
    if endpoint in TAKE_A_LIST:
        list_upload.make_room()


@blueprint.app_template_global()
def speaker_of(school_class: SchoolClass) -> str | None:
    return roster.speaker_name(school_class, clock.now())


@blueprint.get("/new/pupils")
def new_class() -> str:
    name = classes.tidy_name(request.args.get("class", ""))
    return render_template("pupils/new_class.html", name=name)


@blueprint.post("/new/pupils")
def add_class() -> ResponseReturnValue:
    name = classes.tidy_name(request.form.get("class", ""))
    if not 0 < len(name) <= classes.MAX_NAME_LENGTH:
        error = _("Give the class a name of 1 to %(max)d characters.", max=classes.MAX_NAME_LENGTH)
        return render_template("pupils/new_class.html", name=name, error=error), 422
    return _to_list(classes.find_or_add(name).id)


@blueprint.get(LIST)
def show(class_id: int) -> str:
    return _page(load_class(class_id))


@blueprint.post(f"{LIST}/preview")
def preview(class_id: int) -> ResponseReturnValue:
    school_class, reading = load_class(class_id), list_upload.read_sent()
    return _preview(school_class, reading), 422 if reading.refusal else 200


@blueprint.errorhandler(413)
def too_large(error: Exception) -> ResponseReturnValue:
    advice = _("Nothing was changed. Go back, reload the page and try again.")
    if request.endpoint in TAKE_A_LIST:
        advice = list_upload.translated(BadList(Fault.TOO_LARGE, max=MAX_BYTES // MEGABYTE))
    return render_template(
        "web/error.html", title=_("That was too much to send"), advice=advice
    ), 413


@blueprint.post(LIST)
def add(class_id: int) -> ResponseReturnValue:
    school_class, sent = load_class(class_id), list_upload.confirmed_names()
    names = [name for name in sent if name]
    if len(names) < len(sent):
        return _page(school_class, error=_bad_name()), 422
    try:
        added = roster.add(school_class, names, clock.now())
    except roster.ClassFull:
        error = _("Nobody was added: a class can have at most %(max)d pupils.", max=MAX_NAMES)
        return _page(school_class, error=error), 422
    done = ngettext("%(num)d pupil was added.", "%(num)d pupils were added.", added)
    flash(done if added else _("Nobody new was added."))
    return _to_list(class_id)


@blueprint.post(f"{LIST}/absent")
def mark_absent(class_id: int) -> ResponseReturnValue:
    school_class, absent = load_class(class_id), set(request.form.getlist("absent", type=int))
    time_zone = known_time_zone(request.form.get("time_zone"))
    roster.mark_absent(school_class, absent, clock.now(), time_zone)
    return _page(school_class, "pupils/_attendance.html") if is_swap() else _to_list(class_id)


@blueprint.post(f"{LIST}/speakers")
def switch_speakers(class_id: int) -> ResponseReturnValue:
    speakers.switch(load_class(class_id), request.form.get("speakers") == "on", clock.now())
    return _to_list(class_id)


@blueprint.post(f"{LIST}/remove")
def remove_all(class_id: int) -> ResponseReturnValue:
    roster.remove_all(load_class(class_id), clock.now())
    flash(_("All names were removed."))
    return _to_list(class_id)


@blueprint.get(PUPIL)
def edit(class_id: int, pupil_id: int) -> str:
    pupil = load_pupil(class_id, pupil_id)
    return render_template("pupils/edit.html", pupil=pupil, typed=pupil)


@blueprint.post(PUPIL)
def rename(class_id: int, pupil_id: int) -> ResponseReturnValue:
    pupil, typed = load_pupil(class_id, pupil_id), request.form
    name = list_upload.checked_name(typed.get("given", ""), typed.get("family", ""))
    if name is None:
        return render_template("pupils/edit.html", pupil=pupil, typed=typed, error=_bad_name()), 422
    roster.rename(pupil, name, clock.now())
    return _to_list(class_id)


@blueprint.post(f"{PUPIL}/remove")
def remove(class_id: int, pupil_id: int) -> ResponseReturnValue:
    roster.remove(load_pupil(class_id, pupil_id), clock.now())
    # Without the name, because a flashed message travels in the cookie.
    flash(_("The pupil was removed."))
    return _to_list(class_id)


def _page(school_class: SchoolClass, template: str = "pupils/show.html", **more: object) -> str:
    listed, now = roster.of(school_class), clock.now()
    return render_template(
        template,
        school_class=school_class,
        pupils=listed,
        absent={pupil.id for pupil in listed if not pupil.is_present(now)},
        on_the_wall=short_names([roster.name_of(pupil) for pupil in listed]),
        has_speakers=speakers.are_on(school_class),
        max_names=MAX_NAMES,
        max_megabytes=MAX_BYTES // MEGABYTE,
        **more,
    )


def _preview(school_class: SchoolClass, reading: Reading) -> str:
    names = reading.names + reading.left_out
    rows = list(zip(names, roster.are_new(school_class, names), strict=True))
    return _page(
        school_class,
        "pupils/_preview.html" if is_swap() else "pupils/show.html",
        is_swap=is_swap(),
        reading=reading,
        found=rows[: len(reading.names)],
        left_out=[name for name, is_new in rows[len(reading.names) :] if is_new],
        translated=list_upload.translated,
        as_value=list_upload.as_value,
    )


def _bad_name() -> str:
    message = _(
        "A pupil needs a given name. Use at most %(max)d characters in all, and no e-mail address.",
        max=MAX_NAME_LENGTH,
    )
    return str(message)


def _to_list(class_id: int) -> ResponseReturnValue:
    return redirect(url_for(".show", class_id=class_id), 303)
