"""The projector's page. Its templates get the table, and never the state or the deck."""

from dataclasses import replace

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import NotFound

from glifos_web.db.models import Room, Round
from glifos_web.game.settings import Mode
from glifos_web.game.state import Phase
from glifos_web.game.table import Table
from glifos_web.rounds import actions, move_log, queries
from glifos_web.rounds.actions import ActionResult
from glifos_web.rounds.forms import TimingForm
from glifos_web.rounds.polling import is_on_screen, version
from glifos_web.votes import rooms, vote_actions
from glifos_web.votes.round_view import round_view_of
from glifos_web.votes.vote_panel import vote_panel_of
from glifos_web.web import clock, languages
from glifos_web.web.access import load_playable_round
from glifos_web.web.htmx import is_swap

blueprint = Blueprint("stage", __name__, url_prefix="/rounds/<int:round_id>")

BEST_RUNS = 3


@blueprint.get("")
def show(round_id: int) -> str:
    round_ = _load(round_id)
    # Looking at an old round's last screen must not take the devices away from today's.
    return _screen(round_, rooms.find_room() if round_.over else _room_at(round_))


@blueprint.get("/changes")
def poll(round_id: int) -> ResponseReturnValue:
    """The screen, unless the page already shows it."""
    round_, room = _load(round_id), rooms.find_room()
    if room and room.round_id and room.round_id != round_.id and "follows" in request.args:
        return _next_round(_load(room.round_id), room)
    newest = request.args.get("newest", type=int)
    if newest and (next_ := _newest_of_the_class(round_)).id > newest:
        return _next_round(next_, room)
    if not is_on_screen(room.revision if room else 0, round_.moves):
        return _screen(round_, room)
    if room is None or request.args.get("activity", type=int) == room.activity:
        return "", 204
    # Counts alone: a new #stage would take the highlight and the focus, and guard its buttons.
    vote_panel = vote_panel_of(room, round_view_of(round_, room))
    counts = render_template("votes/_counts.html", vote_panel=vote_panel, round_id=round_.id)
    return counts, {"HX-Reswap": "none"}


@blueprint.post("/moves")
def play(round_id: int) -> ResponseReturnValue:
    round_ = _load(round_id)
    return _answer(round_, _room_at(round_), actions.play(round_))


@blueprint.post("/ballot")
def take_step(round_id: int) -> ResponseReturnValue:
    round_, room = _load(round_id), rooms.find_room()
    return _answer(round_, room, vote_actions.take_step(room, round_))


@blueprint.post("/hands")
def count_hands(round_id: int) -> ResponseReturnValue:
    round_, room = _load(round_id), rooms.find_room()
    return _answer(round_, room, vote_actions.count_hands(room, round_))


@blueprint.post("/again")
def play_again(round_id: int) -> ResponseReturnValue:
    """Start the next round inside the page: leaving it would end full screen."""
    last = _load(round_id)
    timing = TimingForm(request.form, obj=last.settings)
    if not timing.validate():
        return _screen(last, rooms.find_room(), timing=timing), 422
    settings = replace(last.settings, **timing.data)
    if request.form.get("mode") == Mode.CHALLENGE:
        settings = replace(settings, mode=Mode.CHALLENGE, players=())
    class_session = last.class_session
    round_ = move_log.start_round(
        class_session.school_class, settings, clock.now(), class_session.time_zone
    )
    return _next_round(round_, _room_at(round_)) if is_swap() else _reload(round_)


@blueprint.errorhandler(CSRFError)
def renew_token(error: CSRFError) -> ResponseReturnValue:
    """Cookies can be cleared in mid-round. The same screen with a new token mends that."""
    try:
        round_ = _load((request.view_args or {})["round_id"])
    except NotFound as missing:
        # Flask would turn what an error handler raises into a 500.
        return current_app.handle_http_exception(missing)
    expired = ActionResult(notice=_("This page had expired. Please press that again."))
    return _screen(round_, rooms.find_room(), expired), 409 if is_swap() else 400


def _load(round_id: int) -> Round:
    round_ = load_playable_round(round_id)
    languages.use_class_language(round_.class_session.school_class)
    return round_


def _room_at(round_: Round) -> Room | None:
    """The teacher's room, which follows them to the round that they are playing."""
    room = rooms.find_room()
    if room:
        rooms.set_current_round(room, round_)
    return room


def _answer(round_: Round, room: Room | None, outcome: ActionResult) -> ResponseReturnValue:
    if outcome.notice or is_swap():
        return _screen(round_, room, outcome), outcome.status
    return _reload(round_)


def _next_round(round_: Round, room: Room | None) -> ResponseReturnValue:
    return _screen(round_, room), {"HX-Replace-Url": url_for(".show", round_id=round_.id)}


def _screen(
    round_: Round,
    room: Room | None,
    outcome: ActionResult = actions.TAKEN,
    timing: TimingForm | None = None,
) -> str:
    round_view = round_view_of(round_, room, outcome.replayed)
    table = round_view.table
    if timing is None and table.phase is Phase.OVER:
        timing = TimingForm(obj=table.settings)
    return render_template(
        f"stage/_{table.phase}.html" if is_swap() else "stage/show.html",
        table=table,
        seen=round_view.moves,
        version=version(room.revision if room else 0, round_view.moves),
        until=round_view.until,
        vote_panel=vote_panel_of(room, round_view) if room else None,
        notice=outcome.notice,
        round_id=round_.id,
        session_id=round_.session_id,
        school_class=round_.class_session.school_class,
        best_runs=_best_runs(round_, table),
        invited=_is_invited(round_, table),
        timing=timing,
        newest=_newest_of_the_class(round_).id if _waits_for_another(table) else None,
    )


def _waits_for_another(table: Table) -> bool:
    """Play again may be pressed in another window. Solitaire players each have their own."""
    return table.phase is Phase.OVER and table.settings.mode is not Mode.SOLITAIRE


def _newest_of_the_class(round_: Round) -> Round:
    newest = queries.last_round(round_.class_session.school_class)
    return newest if newest and newest.mode is not Mode.SOLITAIRE else round_


def _best_runs(round_: Round, table: Table) -> list[queries.Run]:
    return queries.best_runs(round_, BEST_RUNS) if table.settings.mode.is_run else []


def _is_invited(round_: Round, table: Table) -> bool:
    return (
        table.phase is Phase.OVER
        and table.settings.mode is Mode.COOPERATIVE
        and table.score.won > 0
        and queries.is_ready_for_challenge(round_.class_session.school_class)
    )


def _reload(round_: Round) -> ResponseReturnValue:
    return redirect(url_for(".show", round_id=round_.id), 303)
