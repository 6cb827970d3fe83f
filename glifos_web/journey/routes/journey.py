"""Our journey: a page for the wall, which prints as a certificate."""

from flask import Blueprint, render_template, request

from glifos_web.journey import monuments, stones
from glifos_web.rounds import history
from glifos_web.web import default_names, languages
from glifos_web.web.access import load_class, load_playable_round
from glifos_web.web.htmx import is_swap

blueprint = Blueprint("journey", __name__)


@blueprint.get("/classes/<int:class_id>/journey")
def show(class_id: int) -> str:
    """With `round`, Back leads to that round's stage."""
    school_class = load_class(class_id)
    languages.use_class_language(school_class)
    round_id = request.args.get("round", type=int)
    journey, trend = stones.journey_of(class_id), history.trend_for(school_class)
    return render_template(
        "journey/_page.html" if is_swap() else "journey/show.html",
        class_name=default_names.translated(school_class.name),
        is_simulated=school_class.simulated,
        journey=journey,
        sites=monuments.lap_of(journey.site),
        rise=trend if trend and trend.is_rise else None,
        round_id=load_playable_round(round_id).id if round_id else None,
    )
