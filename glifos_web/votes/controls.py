"""What the teacher's own screens, the console and the remote, draw their buttons from."""

from typing import Any

from glifos_web.db.models import Room, Round
from glifos_web.game.state import Phase
from glifos_web.rounds import next_round
from glifos_web.votes.live_votes import live_votes_of
from glifos_web.votes.round_view import RoundView


def values_for(round_: Round, room: Room, round_view: RoundView) -> dict[str, Any]:
    """The values of the templates in votes/controls/."""
    is_over = round_view.table.phase is Phase.OVER
    return {
        "round_view": round_view,
        "table": round_view.table,
        "live": live_votes_of(room, round_view.ballot) if round_view.ballot else None,
        "can_level_up": is_over and next_round.next_level(round_) is not None,
        "invited_to": next_round.invitation(round_) if is_over else None,
    }
