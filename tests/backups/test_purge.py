"""Which class in an automatic backup is the one that was deleted."""

from datetime import UTC, datetime

import pytest

from glifos_web.backups import purge, store
from glifos_web.pupils import roster
from glifos_web.pupils.reader.names import Name
from glifos_web.reports import edit
from glifos_web.rounds import classes
from tests.db.test_schema import FIXTURES
from tests.support.stored import run_script, sql

NOW = datetime(2026, 3, 2, tzinfo=UTC)
ALL_HAVE_SPOKEN = "UPDATE pupils SET ticket = id;"
OTHER_NAMES = "UPDATE pupils SET given = 'Other' WHERE given != 'Ana';"


@pytest.fixture
def renamed(records):
    """A class that had not played yet when the backup was made."""
    school_class = classes.find_or_add("4B")
    roster.add(school_class, [Name(given, "") for given in ("Ana", "Liam", "Noor")], NOW)
    store.add(store.Kind.DAILY, NOW)
    edit.rename(school_class, "5B")
    return school_class


@pytest.fixture
def file(renamed):
    return store.listed()[0].path


def erase(school_class):
    return purge.erase_from_backups(purge.traces_of(school_class))


@pytest.mark.parametrize("difference", ["", ALL_HAVE_SPOKEN, OTHER_NAMES])
def test_a_renamed_class_is_known_by_its_list(renamed, file, difference):
    run_script(file, difference)
    assert erase(renamed)
    assert sql(file, "SELECT * FROM classes") == []
    assert b"Ana" not in file.read_bytes()
    assert erase(renamed)


def test_one_namesake_is_no_proof_and_the_doubt_is_owned_up_to(renamed, file):
    before = run_script(file, ALL_HAVE_SPOKEN + OTHER_NAMES).read_bytes()
    assert not erase(renamed)
    assert file.read_bytes() == before


def test_a_backup_from_before_class_lists_is_cleaned(renamed, file):
    file.unlink()
    run_script(file, FIXTURES["0001"].read_text(encoding="utf-8"))
    sql(file, "UPDATE classes SET name_key = '5b' WHERE id = 1")
    assert erase(renamed)
    assert sql(file, "SELECT * FROM sessions WHERE class_id = 1") == []
