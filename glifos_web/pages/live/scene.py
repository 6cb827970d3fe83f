"""What the wall, the remote and the pupils' devices draw from, and how their polls stay cheap.

A page polls with the stamp of what it shows. A timed phase ends without a move, so the page also
hands back the server's deadline. While both hold, a poll needs no replay.
"""

from typing import NamedTuple

from flask import request
from werkzeug import Request

from glifos_web.db.models import Room, Round
from glifos_web.game.state import Phase
from glifos_web.game.table import Table, table_of
from glifos_web.records import rounds
from glifos_web.records.devices import votes
from glifos_web.web import clock


class Scene(NamedTuple):
    round_id: int
    class_name: str
    table: Table
    moves: int
    ballot: votes.Ballot | None
    until: float | None


def scene_of(round_: Round, room: Room | None, replayed: rounds.Replayed | None = None) -> Scene:
    state, moves = replayed or rounds.replay(round_)
    now = clock.seconds()
    table = table_of(state, now)
    has_ballots = room and (room.hands or room.takes_votes)
    ballot = votes.ballot_at(round_, state, now) if has_ballots else None
    # A talk timer runs out too, but changes nothing.
    timer = table.countdown if table.phase is not Phase.QUESTION else None
    until = now + timer.left if timer else None
    return Scene(round_.id, round_.class_session.school_class.name, table, moves, ballot, until)


def stamp(*counters: int) -> str:
    return ".".join(map(str, counters))


def is_on_screen(*counters: int) -> bool:
    return shows(request, *counters)


def shows(poll: Request, *counters: int) -> bool:
    """Whether the polling page has this stamp, and its time is not up."""
    until = poll.args.get("until", type=float)
    in_time = until is None or clock.seconds() < until
    return in_time and poll.args.get("stamp") == stamp(*counters)
