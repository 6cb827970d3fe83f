"""The teacher's screen on the laptop, while the stage is on the projector."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from glifos_web.db.models import Round
from glifos_web.pupils import attendance, roster, speakers
from glifos_web.rounds.forms import known_time_zone
from glifos_web.rounds.polling import is_on_screen
from glifos_web.stage import console_screen, screen, wall
from glifos_web.stage.presses import Presses
from glifos_web.votes import rooms, vote_actions
from glifos_web.web import clock
from glifos_web.web.access import MAX_ID, load_for_wall

blueprint = Blueprint("console", __name__, url_prefix="/console")

ROUND = "/rounds/<int:round_id>"

presses = Presses(console_screen.render, lambda round_: url_for("console.show", round=round_.id))
presses.add_to(blueprint, ROUND)


@blueprint.get("")
def show() -> str:
    """With `round`, the page's script takes the wall to that round."""
    round_id = request.args.get("round", type=int)
    if round_id is None and (current := wall.current_round()):
        round_id = current.id
    if round_id is None:
        return render_template("stage/console/no_round.html", newest=wall.newest_id())
    return console_screen.render(load_for_wall(round_id), rooms.find_room())


@blueprint.get("/changes")
def wait_for_round() -> ResponseReturnValue:
    return ("", {"HX-Refresh": "true"}) if _dealt_since() else ("", 204)


@blueprint.get(f"{ROUND}/changes")
def poll(round_id: int) -> ResponseReturnValue:
    """The screen, unless the page already shows it. A round that was started since comes first."""
    round_, room = load_for_wall(round_id), rooms.find_room()
    if dealt := _dealt_since():
        return presses.go_to(load_for_wall(dealt.id), room)
    if not is_on_screen(*screen.counters(round_, room, round_.moves)):
        return console_screen.render(round_, room)
    if room is None or request.args.get("activity", type=int) == room.activity:
        return "", 204
    return console_screen.render_counts(round_, room), {"HX-Reswap": "none"}


@blueprint.post(f"{ROUND}/hands")
def count_hands(round_id: int) -> ResponseReturnValue:
    """The first count switches hands on, so that the wall shows it."""
    round_, room = load_for_wall(round_id), rooms.get_or_create_room()
    return presses.answer(round_, room, vote_actions.count_hands(room, round_, switch_on=True))


@blueprint.post(f"{ROUND}/skip")
def skip_speaker(round_id: int) -> ResponseReturnValue:
    round_ = load_for_wall(round_id)
    speaker_id = request.form.get("speaker", 0, type=int)
    speakers.skip(round_.class_session.class_id, speaker_id, clock.now())
    return presses.answer(round_, rooms.find_room())


@blueprint.post(f"{ROUND}/absent")
def mark_absent(round_id: int) -> ResponseReturnValue:
    round_ = load_for_wall(round_id)
    school_class = round_.class_session.school_class
    marks = attendance.marks_in(request.form, school_class)
    time_zone = known_time_zone(request.form.get("time_zone")) or round_.class_session.time_zone
    roster.mark_absent(school_class, marks, clock.now(), time_zone)
    return presses.answer(round_, rooms.find_room())


def _dealt_since() -> Round | None:
    newest = request.args.get("newest", -1, type=int)
    return wall.dealt_after(newest) if 0 <= newest <= MAX_ID else None
