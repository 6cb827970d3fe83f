"""Turns a form posted by the stage or the remote into a move."""

from typing import NamedTuple

from flask import request
from flask_babel import gettext as _

from glifos_web.db.models import Round
from glifos_web.game.cards import VALUES
from glifos_web.game.moves import Action, IllegalMove, Move
from glifos_web.rounds import move_log
from glifos_web.web import clock


class ActionResult(NamedTuple):
    """A refused press gets the current screen with a notice, and never an error page."""

    status: int = 200
    notice: str = ""
    replayed: move_log.Replayed | None = None


TAKEN = ActionResult()
LATE_SECONDS = 0.5


def play(round_: Round) -> ActionResult:
    seen, move = request.form.get("seen", -1, type=int), _posted_move()
    if move is None:
        return ActionResult(422, _("That is not a move in this game."))
    if move.action is Action.PAUSE:
        move = move._replace(at=_when_pressed(round_, move.at))
    try:
        return ActionResult(replayed=move_log.play(round_, seen, move))
    except (move_log.StaleMove, IllegalMove) as refusal:
        # A repeat has already had its effect, and so has a Next that the timer beat.
        if move_log.was_played(round_, seen, move) or move.action is Action.COVER:
            return TAKEN
        return moved_on() if isinstance(refusal, move_log.StaleMove) else not_possible()


def moved_on() -> ActionResult:
    return ActionResult(409, _("The round had already moved on. This is where we are."))


def not_possible() -> ActionResult:
    return ActionResult(409, _("That move is not possible right now."))


def _posted_move() -> Move | None:
    said = request.form.get("answer")
    try:
        if said is None:
            action = Action(request.form.get("action", ""))
            return None if action is Action.ANSWER else Move(action, clock.seconds())
        return Move(Action.ANSWER, clock.seconds(), VALUES[said] if said else None)
    except (KeyError, ValueError):
        return None


def _when_pressed(round_: Round, now: float) -> float:
    """A page that cannot reach the server covers the cards itself, and says how long ago."""
    waited = request.form.get("waited", 0.0, type=float)
    log = move_log.log_of(round_) if waited > LATE_SECONDS else []
    return min(now, max(now - waited, log[-1].at)) if log else now
