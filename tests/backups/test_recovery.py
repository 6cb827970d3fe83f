"""The page for damaged or missing records. tests/cli/test_desktop.py presses its main button."""

import io
from datetime import UTC, datetime

import pytest

from glifos_web import create_app
from glifos_web.app import unopened_app
from glifos_web.backups import recovery, store
from tests.conftest import close
from tests.support.teacher import HTMX, Teacher, hidden_fields, soup, text

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def backups(app, teacher):
    """Of one answer and of two, oldest first."""
    made = []
    for day in (1, 2):
        teacher.play([True])
        with app.app_context():
            made.append(store.add(store.Kind.DAILY, datetime(2026, 3, day, tzinfo=UTC)))
    close(app)
    return made


@pytest.fixture
def browser(backups, instance):
    (instance / "glifos.sqlite").unlink()
    app = unopened_app(instance, {"TESTING": True})
    recovery.init_app(app, on_open=lambda: None)
    yield app.test_client()
    close(app)


def press(browser, url, **fields):
    return browser.post(url, data=hidden_fields(soup(browser.get("/")).main.form) | fields)


def test_it_offers_the_newest_backup_that_is_good(browser, backups, instance):
    backups[1].write_bytes(b"damaged" * 100)
    page = soup(browser.get("/sessions"))
    assert page.h1.string == "The records are missing"
    assert backups[0].name in page.main.form["action"]
    assert "glifos restore" not in text(page)
    assert not (instance / "glifos.sqlite").exists()


def test_a_stage_that_was_left_open_is_sent_to_it(browser):
    assert browser.get("/rounds/1", headers=HTMX).headers["HX-Redirect"] == "/"


def test_with_no_good_backup_it_takes_a_file(browser, backups):
    downloaded = backups[1].read_bytes()
    for file in backups:
        file.write_bytes(b"")
    assert "There is no good automatic backup" in text(soup(browser.get("/")))
    refused = press(browser, "/recovery/upload", file=(io.BytesIO(b"a letter"), "letter"))
    assert (refused.status_code, "not a Glifos backup" in refused.text) == (422, True)
    assert press(browser, "/recovery/upload", file=(io.BytesIO(downloaded), "b")).status_code == 303
    assert "2 answers" in text(Teacher(browser).page("/backups"))


def test_she_can_start_with_empty_records_and_is_not_asked_again(browser, backups, instance):
    assert press(browser, "/recovery/empty").status_code == 303
    again = create_app(instance, {"TESTING": True})
    page = Teacher(again.test_client()).page("/backups")
    close(again)
    assert "0 answers" in text(page)
    assert not page.select(".records-warning")
    assert all(file.exists() for file in backups)


def test_a_second_tab_cannot_replace_the_restored_records(browser, backups):
    press(browser, f"/recovery/kept/{backups[1].name}")
    assert Teacher(browser).post("/recovery/empty").status_code == 303
    assert "2 answers" in text(Teacher(browser).page("/backups"))
