"""Signing in, as a teacher meets it."""

import pytest
from playwright.sync_api import expect

from glifos_web.db.engine import db, writing
from glifos_web.db.models import SignIn
from tests.support.school import PASSWORD, SchoolServer, add_account
from tests.support.stored import all_rows
from tests.support.wall import POLLS, accessibility_faults


@pytest.fixture
def server(instance, app):
    add_account(app, "Ana")
    with SchoolServer(instance, "--workers", "1") as server:
        yield server


def sign_in(page, password=PASSWORD):
    page.get_by_label("User name").fill("Ana")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_load_state()


@pytest.mark.parametrize("lapse", ["on the server", "in the browser"])
def test_a_sign_in_lapses_in_mid_round(wall, page, app, lapse):
    page.goto("/")
    sign_in(page)
    wall.start()
    answer = wall.to_question().choose()
    question, url = page.locator("h1").inner_text(), page.url
    # Otherwise a poll would notice before the answer does.
    page.route(POLLS, lambda route: route.fulfill(status=204))
    # Polls take turns, so none is left on its way to the server after this one.
    page.wait_for_event("request", lambda request: POLLS.search(request.url))
    if lapse == "in the browser":
        page.context.clear_cookies()
    else:
        with app.app_context(), writing():
            db.session.execute(db.delete(SignIn))
    wall.button(answer).click()

    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(page.get_by_text("The round is saved.")).to_be_visible()
    expect(page.locator("#stage")).to_have_count(0)
    sign_in(page)
    wall.wait_for("question")
    assert (page.locator("h1").inner_text(), page.url) == (question, url)
    wall.button(answer).click()
    wall.wait_for("result")
    assert [row.correct for row in all_rows(app)["answers"]] == [True]


def test_the_sign_in_and_account_pages_are_for_everybody(page):
    def check():
        assert accessibility_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 320

    page.set_viewport_size({"width": 320, "height": 640})
    page.goto("/account")
    sign_in(page, "not this one")
    expect(page.get_by_role("alert")).to_contain_text("don’t match")
    expect(page.get_by_label("Password")).to_be_focused()
    check()
    sign_in(page)
    expect(page.get_by_role("heading", name="Change your password")).to_be_visible()
    check()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Enter the code").click()
    expect(page.get_by_role("button", name="Join")).to_be_visible()
