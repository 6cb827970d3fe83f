"""Every orderly stop leaves the whole lesson in the one file."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.http import HttpClient
from tests.support.server import GLIFOS, run_glifos
from tests.support.stored import sql
from tests.support.teacher import Teacher, hidden_fields, soup, text

pytestmark = pytest.mark.sqlite_only
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Needs signals and modes")


@pytest.fixture
def lesson(server):
    with HttpClient(server.port) as client:
        Teacher(client).play([True, False, True])
        yield client


def assert_ends_whole(server, tmp_path):
    server.process.communicate(timeout=30)
    assert server.process.returncode == 0
    alone = shutil.copy(server.instance / "glifos.sqlite", tmp_path / "alone.sqlite")
    assert sql(alone, "SELECT count(*) FROM answers") == [(3,)]


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal(server, lesson, tmp_path, name):
    os.kill(server.process.pid, getattr(signal, name))
    assert_ends_whole(server, tmp_path)
    assert not (server.instance / "glifos.sqlite-wal").exists()


@posix_only
def test_ctrl_c_when_the_folder_cannot_be_changed(server, lesson, tmp_path):
    # A mode would not stop root, but nobody can unlink a folder.
    (server.instance / "running.url").unlink()
    (server.instance / "running.url").mkdir()
    os.kill(server.process.pid, signal.SIGINT)
    assert_ends_whole(server, tmp_path)


def test_the_quit_button(server, lesson, tmp_path):
    dashboard = Teacher(lesson).page("/")
    form = dashboard.select_one("form#quit[action='/quit']")
    assert text(dashboard.select_one("button[form=quit]")) == "Quit Glifos"
    assert lesson.post("/quit").status_code == 400
    assert lesson.get("/quit").status_code == 302
    assert soup(lesson.post("/quit", hidden_fields(form))).h1.string == "Glifos has stopped"
    assert_ends_whole(server, tmp_path)


def test_the_end_of_a_command(instance):
    demo = ["demo", "--classes", "1", "--sessions", "1", "--instance", instance]
    subprocess.run([*GLIFOS, *demo], check=True, capture_output=True)
    assert [path.name for path in instance.glob("glifos.sqlite*")] == ["glifos.sqlite"]


def test_no_quit_button_under_another_server(teacher):
    assert "Quit Glifos" not in text(teacher.page("/"))
    assert teacher.post("/quit").status_code == 404


def test_the_quit_command(server, lesson, tmp_path):
    result = run_glifos("quit", "--instance", server.instance)
    assert (result.returncode, result.stdout) == (0, "Glifos has stopped.\n")
    assert not (server.instance / "glifos.sqlite-wal").exists()
    assert_ends_whole(server, tmp_path)


def test_the_quit_command_with_nothing_running(tmp_path):
    result = run_glifos("quit", "--instance", tmp_path / "none")
    assert result.returncode == 0
    assert result.stdout.startswith("Glifos is not running")
    assert not (tmp_path / "none").exists()


@pytest.mark.skipif(sys.platform != "win32", reason="Windows' messages")
@pytest.mark.parametrize(("message", "wparam"), [(0x16, 1), (0x10, 0)], ids=["shutdown", "close"])
def test_a_message_from_windows(server, lesson, tmp_path, message, wparam):
    import ctypes

    user32 = ctypes.WinDLL("user32")
    user32.FindWindowExW.restype = ctypes.c_void_p
    window, owner = ctypes.c_void_p(), ctypes.c_ulong()
    while owner.value != server.process.pid:
        window = ctypes.c_void_p(user32.FindWindowExW(None, window, "Glifos", None))
        assert window
        user32.GetWindowThreadProcessId(window, ctypes.byref(owner))
    user32.SendMessageW(window, message, wparam, 0)
    # Windows may end the process as soon as it has answered.
    assert not (server.instance / "glifos.sqlite-wal").exists()
    assert_ends_whole(server, tmp_path)
