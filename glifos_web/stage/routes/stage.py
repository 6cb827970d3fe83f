"""The projector's page, and the moves that it posts."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from glifos_web.rounds.polling import is_on_screen
from glifos_web.stage import screen, wall
from glifos_web.stage.presses import Presses
from glifos_web.votes import rooms, vote_actions
from glifos_web.votes.round_view import round_view_of
from glifos_web.votes.vote_panel import vote_panel_of
from glifos_web.web.access import load_for_wall
from glifos_web.web.htmx import is_swap

blueprint = Blueprint("stage", __name__, url_prefix="/rounds/<int:round_id>")

presses = Presses(screen.render, lambda round_: url_for("stage.show", round_id=round_.id))
presses.add_to(blueprint)


@blueprint.get("")
def show(round_id: int) -> ResponseReturnValue:
    """While there is a wall, the laptop gets the console, which takes the wall to this round."""
    round_ = load_for_wall(round_id)
    if wall.is_open() and not is_swap():
        # An old address must not put a finished round's result in front of another class.
        return redirect(url_for("console.show", round=None if round_.over else round_.id), 303)
    return screen.render(round_, rooms.find_room())


@blueprint.get("/changes")
def poll(round_id: int) -> ResponseReturnValue:
    """The screen, unless the page already shows it."""
    round_, room = load_for_wall(round_id), rooms.find_room()
    if room and room.round_id and room.round_id != round_.id and "follows" in request.args:
        followed = load_for_wall(room.round_id)
        if followed.mode.is_solo == round_.mode.is_solo:
            return presses.go_to(followed, room)
    newest = request.args.get("newest", type=int)
    if newest and (next_ := screen.newest_of_the_class(round_)).id > newest:
        return presses.go_to(next_, room)
    if not is_on_screen(*screen.counters(round_, room, round_.moves)):
        return screen.render(round_, room)
    if room is None or request.args.get("activity", type=int) == room.activity:
        return "", 204
    # Counts alone: a new #stage would take the highlight and the focus, and guard its buttons.
    vote_panel = vote_panel_of(room, round_view_of(round_, room))
    counts = render_template("votes/_counts.html", vote_panel=vote_panel, round_id=round_.id)
    return counts, {"HX-Reswap": "none"}


@blueprint.post("/hands")
def count_hands(round_id: int) -> ResponseReturnValue:
    round_, room = load_for_wall(round_id), rooms.find_room()
    return presses.answer(round_, room, vote_actions.count_hands(room, round_))
