from flask import request_started

from tests.support.devices import Desk, Phone, poll


def test_only_a_poll_with_nothing_new_takes_the_short_way(clock, school, ana, stranger):
    pupil = Phone(school.test_client()).scan(Desk(ana).let_pupils_join().link())
    stage = ana.start(memorize_seconds=10).go_on()
    assert pupil.poll().status == 200
    usual = []
    with request_started.connected_to(lambda app: usual.append(app), school):
        assert (pupil.poll().status, usual) == (204, [])
    assert pupil.response.headers["Cache-Control"] == "no-store"
    assert "HX-Redirect" in poll(stranger, pupil.page).headers
    clock.advance(10)
    assert pupil.poll().options
    stage.reload().answer()
    assert not pupil.poll().options
    Desk(ana).press("Change the code")
    assert pupil.poll().is_at_keypad
