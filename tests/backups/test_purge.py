"""Which class in an automatic backup is the one that was deleted."""

import shutil
from datetime import UTC, datetime

import pytest

from glifos_web.backups import purge, restoring, startup, store, validate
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


CHILDREN = ("Zuleica", "Bartholomew", "Xiomara")


def add_class(name, children=CHILDREN):
    school_class = classes.find_or_add(name)
    roster.add(school_class, [Name(given, "Quill") for given in children], NOW)
    return school_class


def delete(name):
    school_class = classes.find_or_add(name)
    traces = purge.traces_of(school_class)
    edit.delete_classes([school_class])
    return purge.erase_from_backups(traces)


def files_with(folder, name):
    files = (path for path in folder.rglob("*.sqlite*") if path.is_file())
    return [path for path in files if name.encode() in path.read_bytes()]


@pytest.fixture
def before_restore(records):
    """This laptop had 5A and 4B. The other one's records have 4B and 6C under the same ids."""
    add_class("4B")
    add_class("6C", ["Ingrid", "Otto"])
    other = store.add(store.Kind.DAILY, NOW)
    with validate.validated(other) as validated:
        other.unlink()
        kept = restoring.replace(validated, NOW)
    return run_script(
        kept,
        """
        UPDATE classes SET name = '5A', name_key = '5a' WHERE id = 1;
        UPDATE classes SET name = '4B', name_key = '4b' WHERE id = 2;
        UPDATE pupils SET given = 'Other' || id WHERE class_id = 2;
        UPDATE pupils SET class_id = 3 - class_id, ticket = id;
        """,
    )


def test_a_class_is_found_under_another_id(before_restore, instance):
    assert delete("4B")
    assert files_with(instance, "Zuleica") == []
    assert sql(before_restore, "SELECT name FROM classes") == [("5A",)]


def test_a_class_that_was_never_in_a_backup_gets_no_warning(before_restore):
    before = before_restore.read_bytes()
    assert delete("6C")
    assert before_restore.read_bytes() == before


def test_the_same_children_under_another_name_get_a_warning(before_restore):
    before = run_script(before_restore, "UPDATE classes SET name_key = 'x' || id").read_bytes()
    assert not delete("4B")
    assert before_restore.read_bytes() == before


def test_another_class_of_the_same_children_stays(records):
    add_class("4B Math")
    file = store.add(store.Kind.DAILY, NOW)
    add_class("4B Reading")
    assert delete("4B Reading")
    assert sql(file, "SELECT name FROM classes") == [("4B Math",)]


def test_a_class_that_once_had_the_name_stays(records):
    last_years = add_class("4B")
    file = store.add(store.Kind.DAILY, NOW)
    edit.rename(last_years, "5B")
    add_class("4B")
    assert delete("4B")
    assert sql(file, "SELECT count(*) FROM pupils") == [(3,)]


@pytest.mark.parametrize("place", ["backups/mine.sqlite", "set-aside-x/glifos.sqlite"])
def test_a_copy_that_glifos_leaves_alone_gets_a_warning_if_it_has_the_class(
    records, instance, place
):
    add_class("4B")
    (instance / place).parent.mkdir()
    store.add(store.Kind.DAILY, NOW).rename(instance / place)
    add_class("6C", ["Ingrid", "Otto"])
    assert (delete("6C"), delete("4B")) == (True, False)


@pytest.fixture
def leftovers(records, instance):
    """What a crash in the middle of a backup or a restore leaves."""
    add_class("4B")
    file = store.add(store.Kind.DAILY, NOW)
    for parent in (instance, instance / "backups"):
        (parent / ".glifos-unfinished-x").mkdir()
        shutil.copy(file, parent / ".glifos-unfinished-x" / "suspect.sqlite")
    file.unlink()


def test_deleting_a_class_removes_leftovers(leftovers, instance):
    edit.delete_classes([classes.find_or_add("4B")])
    assert files_with(instance, "Zuleica") == []


def test_a_start_removes_leftovers_but_no_work_in_progress(leftovers, instance):
    with store.scratch_file() as in_progress:
        startup.open_records()
        found = [path for path in instance.rglob(".glifos-*") if path.is_dir()]
        assert found == [in_progress.parent]
    assert list(instance.rglob(".glifos-*")) == []
