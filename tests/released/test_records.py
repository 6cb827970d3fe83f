"""A database and a backup of the first release open, replay and export the same values."""

import json
import shutil

import pytest

from glifos_web import create_app
from glifos_web.game import rules
from glifos_web.game.cards import VALUES, Card, Face, Feature, Question
from glifos_web.game.moves import Action, Move
from glifos_web.game.score import score_of
from glifos_web.game.settings import Drawn, Mode, Settings
from tests.conftest import close
from tests.released import lesson
from tests.released.exports import RECORDS, exported, released
from tests.support.server import run_glifos
from tests.support.stored import sql

ROUNDS = json.loads((RECORDS / "rounds.json").read_text(encoding="utf-8"))
KEPT_TABLES = (
    *("classes", "pupils", "rotations", "sessions", "rounds", "moves", "answers"),
    *("votes", "hands", "ballot_steps"),
)


@pytest.fixture
def old_file(tmp_path):
    """A copy, since even reading a database can change its file."""
    return shutil.copy(RECORDS / "database.sqlite", tmp_path / "old.sqlite")


@pytest.fixture(params=[pytest.param("database", marks=pytest.mark.sqlite_only), "backup"])
def old_records(request, no_records_yet, tmp_path):
    if request.param == "database":
        no_records_yet.mkdir()
        shutil.copy(RECORDS / "database.sqlite", no_records_yet / "glifos.sqlite")
    else:
        backup = shutil.copy(RECORDS / "backup.sqlite", tmp_path)
        done = run_glifos("restore", backup, "--instance", no_records_yet)
        assert done.returncode == 0, done.stderr
    return no_records_yet


def test_they_keep_and_export_every_value(old_records, old_file, tmp_path):
    for table in ("sessions", "answers"):
        assert exported(table, old_records) == released(table)
    new_file = tmp_path / "new.sqlite"
    assert run_glifos("backup", new_file, "--instance", old_records).returncode == 0
    for table in KEPT_TABLES:
        names = sql(old_file, "SELECT name FROM pragma_table_info(?)", table)
        columns = ", ".join(f'"{name}"' for (name,) in names)
        query = f"SELECT {columns} FROM {table} ORDER BY {columns}"
        assert sql(new_file, query) == sql(old_file, query) != [], table


def test_their_rounds_look_the_same_and_the_unfinished_one_goes_on(old_records):
    app = create_app(old_records, {"TESTING": True})
    teacher = lesson.Visitor(app.test_client())
    for url, stage in ROUNDS["stages"].items():
        round_ = lesson.Round(teacher, url)
        assert [round_.phase, round_.cards] == stage, url
    round_.oracle.row = {int(position): face for position, face in ROUNDS["hidden"].items()}
    assert round_.play("resume right right next").phase == "over"
    for url in ROUNDS["stages"]:
        teacher.get(f"{url}/replay")
    for url in ("/sessions/1", "/sessions/2", "/sessions/3", "/classes/1", "/classes/2"):
        teacher.get(url)
    assert "Thảo" in teacher.get("/classes/1/pupils").text
    close(app)
    assert exported("sessions", old_records)[-1][4:6] == ["4", "4"]


def card_from(words):
    color, symbol, position, asked_for = words.split()
    return Card(Face(VALUES[color], VALUES[symbol]), Question(int(position), Feature(asked_for)))


def replayed(file, round_id):
    numbers = "memorize_seconds, refill_seconds, questions, row_size"
    query = f"SELECT deck, mode, drawn, players, {numbers} FROM rounds WHERE id = ?"
    [(deck, mode, drawn, players, *numbers)] = sql(file, query, round_id)
    settings = Settings(Mode(mode), *numbers, Drawn(drawn), players=tuple(json.loads(players)))
    query = "SELECT action, at, said FROM moves WHERE round_id = ? ORDER BY number"
    log = [Move(Action(do), at, VALUES.get(said)) for do, at, said in sql(file, query, round_id)]
    return rules.replay(settings, tuple(map(card_from, deck.split(","))), log)


@pytest.mark.parametrize("round_id", range(1, 7))
def test_a_log_means_what_it_meant(old_file, round_id):
    state = replayed(old_file, round_id)
    fields = ["turn", "attempt", "seat", "said", "correct", "card_age", "seconds", "corrected"]
    query = f"SELECT {', '.join(fields)} FROM answers WHERE round_id = ? ORDER BY number"
    answers = [tuple(getattr(answer, name) for name in fields) for answer in state.answers]
    assert answers == sql(old_file, query, round_id)
    score = score_of(state)
    query = "SELECT asked, won, ending, assisted FROM rounds WHERE id = ?"
    assert [(score.asked, score.won, score.ending, state.assisted)] == sql(
        old_file, query, round_id
    )
