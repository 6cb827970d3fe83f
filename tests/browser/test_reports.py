import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from glifos_web.game.settings import Settings
from tests.support.reports import add_simulated, play_session
from tests.support.wall import Wall, accessibility_faults

TEAMS = [f"{number} The Wonderful Wombats of Wollongong W" for number in range(8)]
OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


@pytest.fixture
def crowded(teacher):
    """Session 1: as much as a report has to hold."""
    name = "3º Ano – Ação, the class at the end of the long corridor, B"
    teacher.play([True, False, None, False] * 3, name, row_size=8)
    teacher.start(name, row_size=8, mode="challenge").answer(True).send(action="end")
    for _ in range(7):
        teacher.play([False] * 8, name, mode="competitive", player=TEAMS, questions=1, row_size=8)
    teacher.post("/sessions/1/note", note="We tried gestures today. " * 20)


def test_every_page_is_accessible_and_fits_a_phone(app, teacher, page):
    add_simulated(app, sessions=10)
    teacher.start(mode="competitive", player=TEAMS).answer(False)
    for url in (
        "/sessions",
        "/sessions/10",
        "/sessions/11",
        "/sessions/1/delete",
        "/classes",
        "/classes/1",
        "/classes/1/delete",
        "/figures",
        "/rounds/1/replay?turn=9",
    ):
        page.set_viewport_size({"width": 1280, "height": 720})
        page.goto(url)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert accessibility_faults(page) == [], url
        page.set_viewport_size({"width": 360, "height": 720})
        assert not page.evaluate(OVERFLOWS), url


def test_reports_print_on_one_page(app, crowded, page):
    add_simulated(app, sessions=10)
    for url in ("/sessions/1", "/sessions/11", "/classes/2"):
        page.goto(url)
        for paper in ("A4", "Letter"):
            sheets = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
            assert len(sheets) == 1, (url, paper)
            assert "Kinds of mistake" in sheets[0].extract_text()


def test_a_class_that_keeps_changing_its_settings_prints_on_one_page(app, page):
    with app.app_context():
        for seconds in range(100, 120):
            play_session(*(Settings(row_size=size, memorize_seconds=seconds) for size in (8, 7, 6)))
    for language in ("es", "pt_BR", "en"):
        page.goto(f"/classes/1?lang={language}")
        for paper in ("A4", "Letter"):
            sheets = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
            assert len(sheets) == 1, (language, paper)
    assert page.locator(".change-key:visible").all_inner_texts() == ["17", "18", "19"]
    page.get_by_text("Earlier changes of settings").click()
    assert page.locator(".change-key:visible").all_inner_texts() == [str(n) for n in range(1, 20)]


def test_a_clicker_steps_through_a_replay_that_fits_the_wall(crowded, new_page):
    page = new_page(viewport={"width": 800, "height": 600})
    page.goto("/sessions/1")
    page.locator(".tile").first.click()
    for key, turn in (("PageDown", 2), ("Space", 3), ("PageUp", 2)):
        page.wait_for_load_state()
        page.keyboard.press(key)
        page.get_by_role("navigation").get_by_text(f"Turn {turn} of 12").wait_for()
        assert Wall(page).layout_faults() == [], turn


def test_the_replay_stays_in_full_screen_and_reloads_at_its_turn(teacher, page):
    teacher.play([True] * 3)
    page.goto("/rounds/1/replay")
    page.keyboard.press("f")
    page.get_by_role("button", name="Full screen", pressed=True).wait_for()
    page.get_by_role("button", name="Light theme").click()
    page.keyboard.press("Space")
    expect(page.get_by_role("status")).to_contain_text("Turn 2 of 3 What")
    assert page.evaluate("document.fullscreenElement !== null")
    page.reload()
    expect(page.get_by_role("navigation")).to_contain_text("Turn 2 of 3")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_a_replay_that_was_deleted_meanwhile_says_so(teacher, page):
    teacher.play([True] * 2)
    page.goto("/rounds/1/replay")
    teacher.post("/sessions/1/delete")
    with page.expect_navigation() as next_page:
        page.keyboard.press("PageDown")
    assert next_page.value.status == 404


def test_the_replay_keeps_the_light_theme_of_the_stage(wall):
    wall.start(questions=1).answer(False).page.keyboard.press("l")
    wall.page.goto("/rounds/1/replay")
    expect(wall.page.get_by_role("heading", level=1)).to_have_css("color", "rgb(36, 16, 46)")
    assert accessibility_faults(wall.page) == []


@pytest.mark.parametrize("language", ["en", "es", "pt_BR"])
def test_a_replay_of_eight_teams_fits_the_wall(teacher, page, language):
    tries = [None] * 6 + [False] * 2
    teacher.play(tries, mode="competitive", player=TEAMS, questions=1)
    page.goto(f"/rounds/1/replay?lang={language}")
    for width, height in ((800, 600), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        for part in page.locator(".card, .replay-story, .replay-bar a, .tool").all():
            box = part.bounding_box()
            assert 0 <= box["x"] <= width - box["width"]
            assert 0 <= box["y"] <= height - box["height"]
        row = page.locator(".replay-row").bounding_box()
        assert row["y"] + row["height"] <= page.locator(".replay-story").bounding_box()["y"]


@pytest.mark.parametrize("language", ["en", "es", "pt_BR"])
def test_the_top_bar_is_one_line_on_a_tablet(new_page, language):
    page = new_page(viewport={"width": 768, "height": 1024})
    page.goto(f"/?lang={language}")
    page.evaluate("document.fonts.ready")
    assert page.locator(".top").bounding_box()["height"] < 70
