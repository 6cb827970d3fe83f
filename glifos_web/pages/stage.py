"""The projector's page. Its templates get the table, and never the state or the deck."""

from dataclasses import replace

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError

from glifos_web.game.cards import VALUES
from glifos_web.game.moves import Action, IllegalMove, Move
from glifos_web.game.settings import Mode
from glifos_web.game.state import Phase
from glifos_web.game.table import Table, table_of
from glifos_web.pages import clock
from glifos_web.pages.access import load_playable_round
from glifos_web.pages.settings_form import TimingForm
from glifos_web.records import recent, rounds
from glifos_web.records.models import Round

blueprint = Blueprint("stage", __name__, url_prefix="/rounds/<int:round_id>")

BEST_RUNS = 3


@blueprint.get("")
def show(round_id: int) -> str:
    return _screen(load_playable_round(round_id))


@blueprint.get("/changes")
def poll(round_id: int) -> ResponseReturnValue:
    """The screen, unless the page already shows it."""
    round_ = load_playable_round(round_id)
    replayed = rounds.replay(round_)
    phase = table_of(replayed.state, clock.seconds()).phase
    if (request.args.get("seen", type=int), request.args.get("phase")) == (replayed.moves, phase):
        return "", 204
    return _screen(round_, replayed)


@blueprint.post("/moves")
def play(round_id: int) -> ResponseReturnValue:
    round_ = load_playable_round(round_id)
    seen, move = request.form.get("seen", -1, type=int), _posted_move()
    if move is None:
        return _screen(round_, notice=_("That is not a move in this game.")), 422
    try:
        replayed = rounds.play(round_, seen, move)
    except (rounds.StaleMove, IllegalMove) as refusal:
        return _refused(round_, seen, move, refusal)
    return _screen(round_, replayed) if _is_swap() else _reload(round_)


@blueprint.post("/again")
def play_again(round_id: int) -> ResponseReturnValue:
    """Start the next round inside the page: leaving it would end full screen."""
    last = load_playable_round(round_id)
    timing = TimingForm(request.form, obj=last.settings)
    if not timing.validate():
        return _screen(last, timing=timing), 422
    settings = replace(last.settings, **timing.data)
    if request.form.get("mode") == Mode.CHALLENGE:
        settings = replace(settings, mode=Mode.CHALLENGE, players=())
    sitting = last.sitting
    round_ = rounds.start(sitting.school_class, settings, clock.now(), sitting.time_zone)
    if not _is_swap():
        return _reload(round_)
    response = make_response(_screen(round_))
    response.headers["HX-Replace-Url"] = url_for(".show", round_id=round_.id)
    return response


@blueprint.errorhandler(CSRFError)
def renew_token(error: CSRFError) -> ResponseReturnValue:
    """Cookies can be cleared in mid-round. The same screen with a new token mends that."""
    round_ = load_playable_round((request.view_args or {})["round_id"])
    notice = _("This page had expired. Please press that again.")
    return _screen(round_, notice=notice), 409 if _is_swap() else 400


def _posted_move() -> Move | None:
    said = request.form.get("answer")
    try:
        if said is None:
            action = Action(request.form.get("action", ""))
            return None if action is Action.ANSWER else Move(action, clock.seconds())
        return Move(Action.ANSWER, clock.seconds(), VALUES[said] if said else None)
    except (KeyError, ValueError):
        return None


def _refused(round_: Round, seen: int, move: Move, refusal: Exception) -> ResponseReturnValue:
    # A repeat has already had its effect, and so has a Next that the timer beat.
    if rounds.was_played(round_, seen, move) or move.action is Action.COVER:
        return _screen(round_) if _is_swap() else _reload(round_)
    if isinstance(refusal, rounds.StaleMove):
        notice = _("The round had already moved on. This is where we are.")
    else:
        notice = _("That move is not possible right now.")
    return _screen(round_, notice=notice), 409


def _screen(
    round_: Round,
    replayed: rounds.Replayed | None = None,
    notice: str = "",
    timing: TimingForm | None = None,
) -> str:
    state, seen = replayed or rounds.replay(round_)
    table = table_of(state, clock.seconds())
    if timing is None and table.phase is Phase.OVER:
        timing = TimingForm(obj=table.settings)
    return render_template(
        f"stage/_{table.phase}.html" if _is_swap() else "stage/show.html",
        table=table,
        seen=seen,
        notice=notice,
        round_id=round_.id,
        session_id=round_.session_id,
        school_class=round_.sitting.school_class,
        best_runs=_best_runs(round_, table),
        invited=_is_invited(round_, table),
        timing=timing,
    )


def _best_runs(round_: Round, table: Table) -> list[recent.Run]:
    return recent.best_runs(round_, BEST_RUNS) if table.settings.mode.is_run else []


def _is_invited(round_: Round, table: Table) -> bool:
    return (
        table.phase is Phase.OVER
        and table.settings.mode is Mode.COOPERATIVE
        and table.score.won > 0
        and recent.is_ready_for_challenge(round_.sitting.school_class)
    )


def _is_swap() -> bool:
    return "HX-Request" in request.headers


def _reload(round_: Round) -> ResponseReturnValue:
    return redirect(url_for(".show", round_id=round_.id), 303)
