from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest

from glifos_web.db.engine import db
from glifos_web.db.models import Round
from glifos_web.game.moves import Action, Move
from glifos_web.game.settings import Settings
from glifos_web.rounds import class_sessions, classes, move_log

MONDAY = datetime(2026, 3, 9, 10, tzinfo=UTC)
pytestmark = pytest.mark.usefixtures("records")


def begin(name="4B", **later):
    now = MONDAY + timedelta(**later)
    round_ = move_log.start_round(classes.find_or_add(name), Settings(), now)
    move_log.play(round_, 0, Move(Action.BEGIN, now.timestamp()))
    return round_


def pause(round_, **later):
    move_log.play(round_, 1, Move(Action.PAUSE, (MONDAY + timedelta(**later)).timestamp()))


@pytest.mark.parametrize(
    ("first", "second"), [("4B", " 4 b "), ("3º Ano – AÇÃO", "3º ano – ac\u0327a\u0303o")]
)
def test_class_names_match_whatever_their_case_and_spacing(first, second):
    assert classes.find_or_add(first).id == classes.find_or_add(second).id
    assert [school_class.name for school_class in classes.current()] == [first]


def test_a_session_lasts_until_two_hours_pass_without_a_move():
    first = begin()
    pause(first, minutes=90)
    assert begin(minutes=209).session_id == first.session_id
    assert begin(minutes=329).session_id != first.session_id


def test_another_class_or_an_ended_session_begins_a_new_one():
    first = begin()
    assert begin("5C").session_id != first.session_id
    class_sessions.end(first.class_session)
    assert begin().session_id != first.session_id


def test_a_round_resumed_on_another_day_does_not_reopen_its_session():
    old = begin()
    pause(old, days=1)
    assert begin(days=1).session_id != old.session_id


def test_starting_twice_deals_once_until_the_round_begins():
    waiting = move_log.start_round(classes.find_or_add("4B"), Settings(), MONDAY)
    assert begin().id == waiting.id
    assert begin().id != waiting.id


def test_of_eight_simultaneous_moves_one_is_taken(app):
    round_id, together = begin().id, Barrier(8)

    def try_to_pause(_window):
        with app.app_context():
            round_ = db.session.get(Round, round_id)
            together.wait()
            try:
                pause(round_)
            except move_log.StaleMove:
                return False
            return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(try_to_pause, range(8))) == 1
    assert len(move_log.log_of(db.session.get(Round, round_id))) == 2
