"""Every mode is played through the pages, with expectations that follow from its traits alone."""

import io

import openpyxl
import pytest

from glifos_web.game.settings import Mode
from glifos_web.web.mode_words import MODE_WORDS
from tests.support.forms import submit
from tests.support.reports import rows_of
from tests.support.teacher import UNTIMED, Stage, text

TEAMS = ["Owls", "Bees"]
every_mode = pytest.mark.parametrize("mode", Mode)


def name_of(app, mode):
    with app.test_request_context():
        return str(MODE_WORDS[mode].name)


def start(teacher, mode):
    """With names for every kind of mode, as the dashboard sends them."""
    fields = {"new_class": "4B", "mode": mode, "questions": 4, "player": TEAMS, "soloist": "Ana"}
    response = submit(teacher, teacher.client.get("/"), "#settings", **fields, **UNTIMED)
    assert response.status_code == 303
    return Stage(teacher.client, response.location)


def scoreboard(stage):
    return [text(line) for line in stage.page.select(".scoreboard li")]


def finish(stage):
    """Three cards are won, and every try at the fourth is a miss."""
    stage.answer().answer().answer().answer(False)
    while stage.phase == "question":
        stage.answer(False)
    return stage.go_on()


@every_mode
def test_the_dashboard_and_the_rule_sheet_offer_it(app, teacher, mode):
    page = teacher.page(f"/?mode={mode}")
    tile = page.select_one("[name=mode][checked]").parent
    assert (tile.input["value"], text(tile.b)) == (mode, name_of(app, mode))
    assert page.select(f"symbol{tile.use['href']}"), "The mode has no picture in glyphs.svg"
    assert bool(page.select("[data-names-of]:not([hidden]) [name=player]")) == mode.has_teams
    assert bool(page.select("[data-names-of]:not([hidden]) [name=soloist]")) == mode.is_solo
    assert name_of(app, mode) in text(teacher.page("/paper-deck").select_one(".ways"))


@every_mode
def test_the_stage_plays_it(app, teacher, mode):
    stage = start(teacher, mode)
    assert name_of(app, mode) in stage.text
    assert ("Ana" in stage.text) == mode.is_solo

    stage.answer()
    assert scoreboard(stage) == (["Owls 1", "Bees 0"] if mode.has_teams else [])
    assert ("Pass" in stage.to_question().buttons) == mode.has_teams
    assert name_of(app, mode) in text(teacher.page("/").select_one(".unfinished"))

    stage.answer(False)
    while stage.phase == "question":
        stage.answer(False)
    assert (stage.go_on().phase == "over") == mode.is_run
    if not mode.is_run:
        stage.send(action="end")
    assert ("The win goes to Owls" in stage.heading) == mode.has_teams
    assert name_of(app, mode) in stage.again().text


@every_mode
def test_reports_and_downloads_show_it(app, teacher, mode):
    finish(start(teacher, mode))
    name = name_of(app, mode)

    report = teacher.page("/sessions/1").main
    assert name in text(report)
    assert [text(winner) for winner in report.select(".winner .player")] == (
        ["Owls"] if mode.has_teams else []
    )
    assert teacher.page("/rounds/1/replay").select(".card")
    for url in ("/", "/sessions", f"/classes/1?mode={mode}"):
        assert ("3 of 4" in text(teacher.page(url).main)) == mode.is_group, url
    assert ("Owls" in text(teacher.page(f"/classes/1?mode={mode}").main)) == mode.has_teams

    answers = rows_of(teacher.client.get("/classes/1/answers.csv"))
    assert {row["mode"] for row in answers} == {mode}
    assert answers[0]["player"] == ("Owls" if mode.has_teams else "Ana" if mode.is_solo else "")
    (session,) = rows_of(teacher.client.get("/downloads/sessions.csv"))
    assert session["asked"] == ("4" if mode.is_group else "0")
    workbook = openpyxl.load_workbook(io.BytesIO(teacher.client.get("/downloads/glifos.xlsx").data))
    assert any(mode in row for sheet in workbook for row in sheet.values)


@pytest.mark.parametrize("mode", [mode for mode in Mode if mode.has_teams])
def test_dealt_teams_play_it(app, teacher, mode):
    teacher.post("/classes/new/pupils", **{"class": "4B"})
    teacher.post("/classes/1/pupils", pupil=["Ana", "Bo"])
    teams = teacher.client.get(teacher.post("/classes/1/teams", teams=2, mode=mode).location)
    stage = Stage(teacher.client, submit(teacher, teams, ".teams-foot form").location)
    assert name_of(app, mode) in stage.text
    assert scoreboard(stage) == ["Team 1 0", "Team 2 0"]
