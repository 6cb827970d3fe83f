"""Backups, and trouble with the records, as a teacher meets them."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.stored import all_rows, locked
from tests.support.wall import accessibility_faults


@contextmanager
def full_disk(server):
    """The system refuses every write of the server's to a file."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process")
    _soft, hard = usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, hard))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.sqlite_only
def test_an_answer_waits_out_a_full_disk_and_a_lock(wall, server, instance, app):
    notice = wall.page.locator("#trouble")
    wall.start()
    for saved, (trouble, words) in enumerate(
        [(full_disk(server), "The disk is full"), (locked(instance), "The records are busy")]
    ):
        answer = wall.button(wall.to_question().choose())
        with trouble:
            answer.click()
            expect(notice).to_contain_text(words)
            expect(notice).to_be_visible()
            assert (wall.phase, len(all_rows(app)["answers"])) == ("question", saved)
        wall.wait_for("result")
        expect(notice).to_be_empty()
    assert [answer.correct for answer in all_rows(app)["answers"]] == [True, True]


def test_download_restore_and_change_your_mind(wall, page, tmp_path):
    wall.start("4B")
    page.goto("/backups")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    download.value.save_as(tmp_path / "whole")
    (tmp_path / "cut").write_bytes((tmp_path / "whole").read_bytes()[:9000])
    wall.start("5C")

    page.goto("/backups")
    for name, outcome in [("cut", "That backup is incomplete"), ("whole", "is restored")]:
        page.get_by_label("Backup file").set_input_files(tmp_path / name)
        page.get_by_label("Replace all the current records").check()
        wall.button("Restore").click()
        expect(page.get_by_text(outcome)).to_be_visible()
        assert accessibility_faults(page) == []
    expect(page.locator(".counts")).to_contain_text("1 class")

    page.get_by_role("listitem").filter(has_text="Before a restore").get_by_role(
        "link", name="Restore"
    ).click()
    expect(page.get_by_role("heading", name="Restore this backup?")).to_be_visible()
    assert accessibility_faults(page) == []
    wall.button("Restore this backup").click()
    expect(page.locator(".safekeeping .counts")).to_contain_text("2 classes")
