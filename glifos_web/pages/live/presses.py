"""Turns what the teacher pressed, on the stage or on the remote, into a change of the records."""

from typing import NamedTuple

from flask import request
from flask_babel import gettext as _

from glifos_web.db.models import BallotStage, Room, Round
from glifos_web.game.cards import VALUES
from glifos_web.game.moves import Action, IllegalMove, Move
from glifos_web.records import rounds
from glifos_web.records.devices import votes
from glifos_web.web import clock


class Outcome(NamedTuple):
    """A refused press gets the current screen with a notice, and never an error page."""

    status: int = 200
    notice: str = ""
    replayed: rounds.Replayed | None = None


TAKEN = Outcome()
LATE_SECONDS = 0.5


def play(round_: Round) -> Outcome:
    seen, move = request.form.get("seen", -1, type=int), _posted_move()
    if move is None:
        return Outcome(422, _("That is not a move in this game."))
    if move.action is Action.PAUSE:
        move = move._replace(at=_when_pressed(round_, move.at))
    try:
        return Outcome(replayed=rounds.play(round_, seen, move))
    except (rounds.StaleMove, IllegalMove) as refusal:
        # A repeat has already had its effect, and so has a Next that the timer beat.
        if rounds.was_played(round_, seen, move) or move.action is Action.COVER:
            return TAKEN
        return moved_on() if isinstance(refusal, rounds.StaleMove) else not_possible()


def take_step(room: Room | None, round_: Round) -> Outcome:
    step = request.form.get("step", type=BallotStage)
    if step is None:
        return Outcome(422, _("That is not a step of a vote."))
    if room is None or not room.takes_votes:
        return not_possible()
    try:
        votes.take_step(room, round_, request.form.get("question", ""), step, clock.seconds())
    except votes.TooLate:
        return moved_on()
    return TAKEN


def count_hands(room: Room | None, round_: Round) -> Outcome:
    if room is None or not room.hands:
        return not_possible()
    raised = {value: _hands(word) for word, value in VALUES.items() if word in request.form}
    if not all(0 <= count <= votes.MAX_HANDS for count in raised.values()):
        return Outcome(
            422, _("Count hands in whole numbers from 0 to %(most)d.", most=votes.MAX_HANDS)
        )
    try:
        votes.count_hands(room, round_, request.form.get("question", ""), raised, clock.seconds())
    except votes.NotAnOption:
        return Outcome(422, _("That is not an answer to this question."))
    except votes.TooLate:
        return moved_on()
    return TAKEN


def moved_on() -> Outcome:
    return Outcome(409, _("The round had already moved on. This is where we are."))


def not_possible() -> Outcome:
    return Outcome(409, _("That move is not possible right now."))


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
    log = rounds.log_of(round_) if waited > LATE_SECONDS else []
    return min(now, max(now - waited, log[-1].at)) if log else now


def _hands(word: str) -> int:
    return request.form.get(word, -1, type=int) if request.form[word] else 0
