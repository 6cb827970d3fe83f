"""The projector's page, and the moves that it posts."""

from dataclasses import replace

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import NotFound

from glifos_web.db.models import Room, Round
from glifos_web.game.settings import Mode, whole_deck
from glifos_web.journey import plan_actions
from glifos_web.journey.forms import PlanForm
from glifos_web.rounds import actions, move_log
from glifos_web.rounds.actions import ActionResult
from glifos_web.rounds.forms import TimingForm
from glifos_web.rounds.polling import is_on_screen
from glifos_web.stage import screen
from glifos_web.votes import rooms, vote_actions
from glifos_web.votes.round_view import round_view_of
from glifos_web.votes.vote_panel import vote_panel_of
from glifos_web.web import clock, languages
from glifos_web.web.access import load_playable_round
from glifos_web.web.htmx import is_swap

blueprint = Blueprint("stage", __name__, url_prefix="/rounds/<int:round_id>")

_INVITATIONS = {str(mode.invites_to): mode.invites_to for mode in Mode if mode.invites_to}


@blueprint.get("")
def show(round_id: int) -> str:
    return screen.render(_load(round_id), rooms.find_room())


@blueprint.get("/changes")
def poll(round_id: int) -> ResponseReturnValue:
    """The screen, unless the page already shows it."""
    round_, room = _load(round_id), rooms.find_room()
    if room and room.round_id and room.round_id != round_.id and "follows" in request.args:
        return _next_round(_load(room.round_id), room)
    newest = request.args.get("newest", type=int)
    if newest and (next_ := screen.newest_of_the_class(round_)).id > newest:
        return _next_round(next_, room)
    if not is_on_screen(*screen.counters(round_, room, round_.moves)):
        return screen.render(round_, room)
    if room is None or request.args.get("activity", type=int) == room.activity:
        return "", 204
    # Counts alone: a new #stage would take the highlight and the focus, and guard its buttons.
    vote_panel = vote_panel_of(room, round_view_of(round_, room))
    counts = render_template("votes/_counts.html", vote_panel=vote_panel, round_id=round_.id)
    return counts, {"HX-Reswap": "none"}


@blueprint.post("/moves")
def play(round_id: int) -> ResponseReturnValue:
    round_ = _load(round_id)
    outcome = actions.play(round_)
    room = rooms.move_to(round_) if outcome.replayed else rooms.find_room()
    return _answer(round_, room, outcome)


@blueprint.post("/ballot")
def take_step(round_id: int) -> ResponseReturnValue:
    round_, room = _load(round_id), rooms.find_room()
    return _answer(round_, room, vote_actions.take_step(room, round_))


@blueprint.post("/hands")
def count_hands(round_id: int) -> ResponseReturnValue:
    round_, room = _load(round_id), rooms.find_room()
    return _answer(round_, room, vote_actions.count_hands(room, round_))


@blueprint.post("/plan")
def pick_plan(round_id: int) -> ResponseReturnValue:
    round_, form = _load(round_id), PlanForm(request.form)
    outcome = plan_actions.pick(round_, form)
    if outcome.status != 200 or is_swap():
        return screen.render(round_, rooms.find_room(), outcome, plan_form=form), outcome.status
    return _reload(round_)


@blueprint.post("/again")
def play_again(round_id: int) -> ResponseReturnValue:
    """Start the next round inside the page: leaving it would end full screen."""
    last = _load(round_id)
    timing = TimingForm(request.form, obj=last.settings)
    if not timing.validate():
        return screen.render(last, rooms.find_room(), timing=timing), 422
    settings = replace(last.settings, **timing.data)
    if harder := _INVITATIONS.get(request.form.get("mode", "")):
        settings = replace(settings, mode=harder, players=())
    if request.form.get("level") == "up" and (level := screen.next_level(last)):
        questions = min(settings.questions, whole_deck(level.row_size))
        settings = replace(settings, **level._asdict(), questions=questions)
    class_session = last.class_session
    round_ = move_log.start_round(
        class_session.school_class, settings, clock.now(), class_session.time_zone
    )
    room = rooms.move_to(round_)
    return _next_round(round_, room) if is_swap() else _reload(round_)


@blueprint.errorhandler(CSRFError)
def renew_token(error: CSRFError) -> ResponseReturnValue:
    """Cookies can be cleared in mid-round. The same screen with a new token mends that."""
    try:
        round_ = _load((request.view_args or {})["round_id"])
    except NotFound as missing:
        # Flask would turn what an error handler raises into a 500.
        return current_app.handle_http_exception(missing)
    expired = ActionResult(notice=_("This page had expired. Please press that again."))
    return screen.render(round_, rooms.find_room(), expired), 409 if is_swap() else 400


def _load(round_id: int) -> Round:
    round_ = load_playable_round(round_id)
    languages.use_class_language(round_.class_session.school_class)
    return round_


def _answer(round_: Round, room: Room | None, outcome: ActionResult) -> ResponseReturnValue:
    if outcome.status != 200 or is_swap():
        return screen.render(round_, room, outcome), outcome.status
    return _reload(round_)


def _next_round(round_: Round, room: Room | None) -> ResponseReturnValue:
    return screen.render(round_, room), {"HX-Replace-Url": url_for(".show", round_id=round_.id)}


def _reload(round_: Round) -> ResponseReturnValue:
    return redirect(url_for(".show", round_id=round_.id), 303)
