"""A class dealt into even teams, for a competitive round."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug.datastructures import MultiDict

from glifos_web.db.models import SchoolClass
from glifos_web.game.settings import COMPETITORS, Mode, Settings
from glifos_web.pupils import roster
from glifos_web.rounds import queries
from glifos_web.rounds.forms import CARRIED_SETTINGS, SettingsForm
from glifos_web.web import clock
from glifos_web.web.access import load_class

blueprint = Blueprint("teams", __name__, url_prefix="/classes/<int:class_id>/teams")


@blueprint.post("")
def deal(class_id: int) -> ResponseReturnValue:
    school_class, count = load_class(class_id), request.form.get("teams", 0, type=int)
    if count not in COMPETITORS:
        return _refuse(_("Choose 2 to 8 teams."))
    try:
        roster.deal(school_class, count, clock.now())
    except roster.TooFewPupils:
        return _refuse(_("Too few pupils are here for that many teams."))
    return redirect(url_for(".show", class_id=class_id, **_chosen_settings()), 303)


@blueprint.get("")
def show(class_id: int) -> ResponseReturnValue:
    school_class = load_class(class_id)
    dealt = roster.teams_of(school_class, clock.now())
    if len(dealt.members) not in COMPETITORS:
        flash(_("Deal the class into teams first."))
        return redirect(url_for("pupils.show", class_id=class_id), 303)
    players = tuple(_("Team %(number)d", number=number) for number in dealt.members)
    match = _match(school_class, players)
    return render_template(
        "pupils/teams.html",
        school_class=school_class,
        teams=dealt,
        match=match,
        settings={name: getattr(match, name) for name in CARRIED_SETTINGS},
        chosen_settings=_chosen_settings(),
    )


def _chosen_settings() -> dict[str, Any]:
    """What the teacher had set on the dashboard before dealing."""
    return {name: request.values[name] for name in CARRIED_SETTINGS if name in request.values}


def _match(school_class: SchoolClass, players: tuple[str, ...]) -> Settings:
    last = queries.last_round(school_class)
    usual = replace(last.settings if last else Settings(), mode=Mode.COMPETITIVE, players=players)
    form = SettingsForm(MultiDict(_chosen_settings()), usual, players)
    match = form.settings if form.validate() else usual
    return replace(match, questions=match.fair_questions)


def _refuse(advice: str) -> ResponseReturnValue:
    return render_template("web/error.html", title=_("No teams were dealt"), advice=advice), 422
