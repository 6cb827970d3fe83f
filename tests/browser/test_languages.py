"""The longest words still fit. An English client plays, and the browser looks on in its own."""

import pytest

from tests.browser.test_every_child import CROWDED, LONG_CLASS, LONG_TEAMS
from tests.browser.test_paper_deck import printed_pages
from tests.support.http import HttpClient
from tests.support.teacher import Teacher
from tests.support.wall import Wall


def screens(teacher):
    """The address of each kind of screen, while it is on the wall."""
    stage = teacher.start(LONG_CLASS, **CROWDED, mode="cooperative", questions=12)
    teacher.post("/classes/1/pupils", pupil=["Maria Fernanda Guadalupe"])
    teacher.post("/classes/1/pupils/speakers", speakers="on")
    yield stage.url
    yield stage.go_on().url
    asked = set()
    for turn in range(12):
        if (kind := stage.to_question().heading.split()[1]) not in asked:
            asked.add(kind)
            yield stage.url
        stage.answer(right=turn != 0)
        if turn in (0, 10):
            yield stage.url
    yield stage.go_on().url

    stage = teacher.start(LONG_CLASS, mode="competitive", player=LONG_TEAMS)
    yield stage.url
    yield stage.answer(right=False).url
    yield stage.answer().url
    yield stage.go_on().url
    yield stage.send(action="pause").url
    yield stage.send(action="end").url

    for mode in ("challenge", "solitaire"):
        run = {"mode": mode, "questions": 12, "soloist": LONG_TEAMS[0]}
        teacher.start(LONG_CLASS, **run).answer(False).send(action="undo").play([True, False])
        stage = teacher.start(LONG_CLASS, **run)
        yield stage.url
        yield stage.to_question().url
        yield stage.send(action="show_again").answer().send(action="end").url
    yield from (f"/how-to-play?step={step}" for step in range(1, 6))


@pytest.mark.parametrize("locale", ["pt-BR", "es-MX"])
def test_every_screen_of_the_stage_fits(new_page, server, locale):
    wall, faults = Wall(new_page(locale=locale, reduced_motion="reduce")), []
    with HttpClient(server.port) as client:
        for url in screens(Teacher(client)):
            wall.page.goto(url)
            faults += [(wall.heading, fault) for fault in wall.layout_faults([(1280, 720, 20)])]
    assert wall.page.locator("html").get_attribute("lang").startswith(locale[:2])
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("locale", ["pt-BR", "es-MX"])
def test_the_paper_deck_keeps_its_nine_pages(new_page, locale):
    assert len(printed_pages(new_page(locale=locale), "/paper-deck", "Letter")) == 9
