"""Which round is on the wall, for the console.

While a window is the wall, it names its round in a short-lived cookie (`static/js/stage/wall.js`).
That is all the server knows of a browser's windows, and no record depends on it.
"""

from contextlib import suppress

from flask import request
from sqlalchemy import Select, func, select
from werkzeug.exceptions import NotFound

from glifos_web.db.engine import db
from glifos_web.db.models import ClassSession, MoveRow, Round, SchoolClass
from glifos_web.rounds.classes import are_own
from glifos_web.web import clock
from glifos_web.web.access import load_playable_round

COOKIE = "glifos_wall"


def is_open() -> bool:
    """Whether another window of this browser is the wall. With `alone`, it is just closing."""
    return COOKIE in request.cookies and not {"wall", "alone"} & request.args.keys()


def current_round() -> Round | None:
    """The round on this browser's wall, or else the one that the teacher is playing."""
    # The cookie may name a deleted round, or one of the teacher who was signed in before.
    with suppress(NotFound):
        return load_playable_round(request.cookies.get(COOKIE, 0, type=int))
    return _last_played()


def newest_id() -> int:
    """What a page passes to `dealt_after`, to hear of the rounds that are started later."""
    return db.session.scalar(select(func.max(Round.id))) or 0


def dealt_after(round_id: int) -> Round | None:
    """The teacher's newest round since that one. Solitaire players have screens of their own."""
    for_a_class = Round.in_modes(lambda mode: not mode.is_solo)
    return db.session.scalar(_own().where(Round.id > round_id, ~Round.over, for_a_class).limit(1))


def _last_played() -> Round | None:
    """An older round counts if it was resumed since, and a finished one while its session lasts."""
    newest = db.session.scalars(_own().limit(1)).all()
    unfinished = db.session.scalars(_own().where(~Round.over)).all()
    last = max([*newest, *unfinished], key=_last_active, default=None)
    is_past = last and last.over and not last.class_session.is_open(clock.now())
    return None if is_past else last


def _last_active(round_: Round) -> float:
    last_move = db.session.get(MoveRow, (round_.id, round_.moves)) if round_.moves else None
    return last_move.at if last_move else round_.started_at.timestamp()


def _own() -> Select[Round]:
    return (
        select(Round)
        .join(ClassSession)
        .join(SchoolClass)
        .where(are_own(), ~SchoolClass.archived, ~SchoolClass.simulated)
        .order_by(Round.id.desc())
    )
