"""Takes what the laptop's camera has read: the cards' numbers and letters, and never a picture."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from glifos_web.votes import rooms, vote_actions
from glifos_web.web.access import load_for_wall

blueprint = Blueprint("scanning", __name__)


@blueprint.post("/rounds/<int:round_id>/cards")
def count_cards(round_id: int) -> ResponseReturnValue:
    round_ = load_for_wall(round_id)
    return vote_actions.as_text(vote_actions.count_cards(rooms.find_room(), round_))
