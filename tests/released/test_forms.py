"""Each released form still has its effect when it is sent by the released names of its fields."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from glifos_web import create_app
from tests.conftest import close
from tests.released import lesson
from tests.released.exports import RECORDS, columns, exported, released
from tests.released.lesson import Round, Visitor
from tests.support.school import PASSWORD, add_account
from tests.support.stored import sql

WHATEVER_THE_DECK = {
    "sessions": ("session", "class", "rounds", "asked", "correct", "accuracy", "note"),
    "answers": (
        *("session", "class", "round", "mode", "turn", "attempt", "player", "correct"),
        *("corrected", "assisted", "practice"),
    ),
}


@pytest.fixture
def visitor(client):
    return Visitor(client).get("/")


def stored(teacher, tmp_path, query):
    """Asks a downloaded backup, which is an SQLite file on either database."""
    file = tmp_path / "downloaded.sqlite"
    response = teacher.client.get("/backups/download")
    file.write_bytes(response.data)
    if hasattr(response, "close"):
        response.close()
    return sql(file, query)


def old_backup():
    return BytesIO((RECORDS / "backup.sqlite").read_bytes()), "backup.sqlite"


def test_the_lesson_leaves_the_same_records(instance, tmp_path):
    with lesson.laptop(instance) as laptop:
        lesson.give(laptop.teacher, laptop.new_phone)
        for query, rows in {
            "SELECT ballot, count(*) FROM votes GROUP BY ballot": [(1, 2), (2, 2)],
            "SELECT raised FROM hands": [(17,)],
            "SELECT id FROM pupils WHERE absent_until IS NOT NULL": [(4,)],
            "SELECT max(team) FROM pupils": [(2,)],
            "SELECT class_id FROM rotations": [(1,)],
            "SELECT id FROM classes WHERE archived": [(2,)],
            "SELECT DISTINCT time_zone FROM sessions": [(lesson.ZONE,)],
            "SELECT id FROM rounds WHERE drawn = 'strip'": [(2,)],
        }.items():
            assert stored(laptop.teacher, tmp_path, query) == rows
    for table, names in WHATEVER_THE_DECK.items():
        assert columns(exported(table, instance), *names) == columns(released(table), *names)


def test_settings_and_playing_again(visitor, tmp_path):
    timers = {"memorize_seconds": 21, "refill_seconds": 7, "talk_seconds": 33}
    Round.start(visitor, row_size=5, questions=9, language="es", **timers).move(action="end")
    longer = {name: seconds + 1 for name, seconds in timers.items()}
    visitor.post("/rounds/1/again", mode="challenge", **longer)
    query = f"SELECT mode, row_size, questions, {', '.join(timers)} FROM rounds"
    assert stored(visitor, tmp_path, query) == [
        ("cooperative", 5, 9, 21, 7, 33),
        ("challenge", 5, 9, 22, 8, 34),
    ]
    assert stored(visitor, tmp_path, "SELECT language FROM classes") == [("es",)]


def test_a_bookmark_fills_in_the_dashboard(visitor):
    chosen = {"memorize_seconds": "21", "refill_seconds": "7", "questions": "9", "row_size": "5"}
    query = "&".join(f"{name}={value}" for name, value in chosen.items())
    page = visitor.get(f"/?class=4B&mode=competitive&player=Owls&player=Bees&{query}").page
    assert {name: visitor.value(name) for name in chosen} == chosen
    assert page.select_one("[name=mode][checked]")["value"] == "competitive"
    assert [field["value"] for field in page.select("[name=player]")[:2]] == ["Owls", "Bees"]


def test_class_lists(visitor):
    visitor.post("/classes/new/pupils", **{"class": "4B"})
    preview = "/classes/1/pupils/preview"
    assert "Ana" in visitor.post(preview, pasted="Ana Invented\nBo Invented").value("pupil")
    book, file = Workbook(), BytesIO()
    book.active.append(["Ana", "Bo"])
    book.create_sheet().append(["Cy", "Di"])
    book.worksheets[1].append(["Ed", "Flo"])
    book.save(file)
    visitor.post(preview, file=(BytesIO(file.getvalue()), "a.xlsx"), sheet=2, column=2)
    assert [box["value"].strip() for box in visitor.page.select("[name=pupil]")] == ["Di", "Flo"]
    visitor.post("/classes/1/pupils", pupil=["Ana\tInvented"])
    assert (
        "Anna Imagined" in visitor.post("/classes/1/pupils/1", given="Anna", family="Imagined").text
    )


@pytest.mark.sqlite_only
def test_restoring_renaming_and_deleting(visitor, instance):
    Round.start(visitor, "4B")
    visitor.post("/backups/restore", file=old_backup(), replace="on")
    assert exported("sessions", instance) == released("sessions")
    assert "Renamed" in visitor.get("/").post("/classes/1/name", name="Renamed").text
    visitor.post("/backups/restore", file=old_backup(), replace="on")
    visitor.get("/").post("/classes/2/delete", from_backups="on")
    kept = list(instance.glob("backups/*.sqlite"))
    assert kept
    assert not any(sql(file, "SELECT 1 FROM classes WHERE id = 2") for file in kept)


def test_the_room_and_the_remote(instance):
    with lesson.laptop(instance) as laptop:
        teacher, pupil, remote = laptop.teacher, laptop.new_phone(), laptop.new_phone()
        round_ = Round.start(teacher, questions=1)
        assert teacher.post("/devices/open", host="127.0.0.1", round=1).url.startswith(round_.url)
        old_code = lesson.code_for(teacher.post("/devices/voting", switch="on"), "voting")
        code = lesson.code_for(teacher.post("/devices/code", code=old_code), "voting")
        assert code != old_code
        teacher.post("/devices/lock", switch="on")
        fields = {"csrf_token": pupil.get("/").token, "code": code}
        assert pupil.client.post("/", data=fields).status_code == 403
        teacher.post("/devices/lock", switch="off")
        assert pupil.post("/", code=code).url == "/vote"

        code = lesson.code_for(teacher.post("/devices/remote", host="127.0.0.1"), "remote")
        remote.get("/remote").post("/remote", code=code)
        teacher.post("/devices/remote/confirm", remote=teacher.get("/devices").value("remote"))
        round_.to_question()
        question = remote.get("/remote/buttons").value("question")
        remote.post("/remote/ballot", round=1, question=question, step="first_shown")
        assert teacher.get(round_.url).value("step") == "second"
        remote.post("/remote/moves", round=1, seen=remote.value("seen"), answer="")
        remote.post("/remote/moves", round=1, seen=remote.value("seen"), action="next")
        assert remote.post("/remote/again", round=1).value("round") == "2"


def test_signing_in_and_the_account(instance):
    school = create_app(instance, {"TESTING": True, "SCHOOL": True})
    add_account(school, "Ana")
    ana, new = Visitor(school.test_client()), "another invented password"
    ana.get("/sign-in").post("/sign-in?next=/account", username="Ana", password=PASSWORD)
    assert ana.url == "/account"
    ana.post("/account/password", current=PASSWORD, new=new, again=new).post("/sign-out")
    ana.get("/sign-in").post("/sign-in", username="Ana", password=new)
    assert lesson.CLASS in ana.post("/account/classes", file=old_backup()).get("/classes").text
    close(school)
