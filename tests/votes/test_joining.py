import pytest
from sqlalchemy import select

from glifos_web.db.engine import db, writing
from glifos_web.db.models import Failure, Room
from glifos_web.votes import code_entry, rooms
from tests.support.devices import path_of
from tests.support.teacher import text


def joined(desk):
    return text(desk.page.select_one(".joined"))


def other_than(code):
    return "222222" if code == "111111" else "111111"


def test_a_pupil_joins_by_keypad_short_address_or_qr_code(desk, link, new_phone):
    code = desk.code()
    phones = [new_phone().type(code), new_phone().scan(f"/{code}"), new_phone().scan(link)]
    assert [phone.heading for phone in phones] == ["You are in!"] * 3
    assert joined(desk) == "3 devices have joined"


def test_a_link_preview_joins_nobody(desk, link, new_phone):
    assert new_phone().open(path_of(link)).is_at_keypad
    assert joined(desk) == "No device has joined yet"


def test_joining_twice_is_one_device(desk, link, new_pupil):
    pupil = new_pupil().scan(link).open("/")
    assert pupil.heading == "You are in!"
    assert joined(desk) == "1 device has joined"


def test_pupils_get_no_text_box(stage, new_phone, new_pupil):
    for phone in (new_phone().open("/"), new_pupil()):
        assert phone.page.select("button")
        assert not phone.page.select("input:not([type=hidden]), textarea, [contenteditable]")


def test_35_devices_behind_one_address_get_in_though_each_mistypes(desk, link, new_phone):
    code = desk.code()
    for _pupil in range(35):
        phone = new_phone()
        assert [phone.type(other_than(code)).status for _try in range(2)] == [422, 422]
        assert phone.type(code).heading == "You are in!"
    assert joined(desk) == "35 devices have joined"


def test_a_guesser_waits_even_with_the_right_code_and_nobody_else(clock, desk, link, new_phone):
    code, guesser = desk.code(), new_phone()
    assert [guesser.type(other_than(code)).status for _try in range(7)] == [422] * 5 + [429] * 2
    clock.advance(20)
    assert guesser.type(code).response.headers["Retry-After"] == "40"
    assert "Try again in 40 seconds" in guesser.text
    assert new_phone().type(code).heading == "You are in!"
    clock.advance(40)
    assert guesser.type(code).heading == "You are in!"


def test_fresh_cookies_meet_the_address_limit_and_the_qr_code_still_works(
    monkeypatch, desk, link, new_phone
):
    monkeypatch.setattr(code_entry, "WRONG_CODES_PER_ADDRESS", 6)
    wrong = other_than(desk.code())
    assert [new_phone().type(wrong).status for _try in range(7)] == [422] * 6 + [429]
    disguised = new_phone()
    disguised.client.environ_base["HTTP_X_FORWARDED_FOR"] = "127.0.0.9"
    assert disguised.type(wrong).status == 429
    assert new_phone().scan(link).heading == "You are in!"


def test_wrong_codes_are_forgotten(app, clock, desk, link, new_phone):
    new_phone().type(other_than(desk.code()))
    clock.advance(61)
    desk.press("Close to all devices")
    with app.app_context():
        assert db.session.scalars(select(Failure)).all() == []


@pytest.mark.parametrize("code", ["", "12", "-123456", "9" * 40, "12345\0", "<b>x</b>"])
def test_what_is_no_code_is_refused_and_not_repeated(link, new_phone, code):
    phone = new_phone().type(code)
    assert (phone.status, phone.page.select_one("[name=code]")["value"]) == (422, "")
    assert "No room has that code" in phone.text


@pytest.mark.parametrize("key", ["guess", "%00", "%F0%9F%98%80", "%22%3E%3Cb%3E"])
def test_a_wrong_key_opens_nothing(desk, link, new_phone, key):
    assert new_phone().scan(f"/{other_than(desk.code())}?key={key}").status == 422


def test_without_cookies_the_page_says_so(desk, link, listener):
    response = listener.app.test_client().post("/", data={"code": desk.code()})
    assert response.status_code == 400
    assert "needs cookies" in response.text


def test_locking_keeps_new_devices_out_and_old_ones_in(desk, link, stage, new_pupil):
    early = new_pupil()
    desk.press("Lock the room")
    late = new_pupil()
    assert (late.status, "locked" in late.text) == (403, True)
    assert early.scan(link).vote(early.options[0]).chosen
    desk.press("Unlock the room")
    assert late.scan(link).options


def test_a_new_code_puts_everybody_out_once(desk, link, new_phone, new_pupil):
    pupil, old, form = new_pupil(), desk.code(), desk.form("Change the code")
    desk.send(form)
    new = desk.code()
    desk.send(form)
    assert desk.code() == new != old
    assert "not in a room now" in pupil.poll().text
    assert (pupil.type(old).status, new_phone().scan(link).status) == (422, 422)
    assert pupil.type(new).heading == "You are in!"


def test_a_full_room_says_so(monkeypatch, new_pupil):
    monkeypatch.setattr(rooms, "MAX_DEVICES", 2)
    pupils = [new_pupil() for _pupil in range(3)]
    assert [pupil.status for pupil in pupils] == [200, 200, 403]
    assert "it takes 2 devices" in pupils[2].text


def test_a_device_leaves_at_the_end_of_the_day(clock, desk, new_pupil):
    pupil = new_pupil()
    clock.advance(12 * 3600)
    assert pupil.poll().is_at_keypad
    assert joined(desk) == "No device has joined yet"


def test_a_wrong_date_keeps_nobody_in_or_out_for_a_year(app, clock, desk, new_phone, new_pupil):
    code, guesser, pupil = desk.code(), new_phone(), new_pupil()
    assert [guesser.type(other_than(code)).status for _try in range(6)][-1] == 429
    clock.jump(-10)
    assert guesser.type(code).status == 429
    clock.jump(-365 * 24 * 3600)
    assert guesser.type(other_than(code)).status == 422
    with app.app_context():
        rooms.suspend(rooms.find_room())
    assert desk.let_pupils_join().code() != code
    assert pupil.poll().is_at_keypad


def test_two_rooms_keep_their_devices_apart(app, desk, stage, new_phone, new_pupil):
    with app.app_context(), writing():
        db.session.add(Room(is_open=True, code=int(other_than(desk.code()))))
    ours, theirs = new_pupil(), new_phone().type(other_than(desk.code()))
    assert (ours.heading, theirs.heading) == (stage.heading, "You are in!")
    assert joined(desk) == "1 device has joined"
