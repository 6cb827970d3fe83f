import socket

import pytest
from flask import render_template_string
from jinja2 import UndefinedError

from tests.support.http import HttpClient
from tests.support.server import run_glifos
from tests.support.teacher import Stage, Teacher


def the_one_line(result):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_line(instance):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run_glifos("--port", port, "--no-browser", "--instance", instance)
    assert the_one_line(result).startswith(f"Port {port} is in use.")


def test_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "records"
    result = run_glifos("serve", "--port", 0, env={"GLIFOS_INSTANCE": str(folder)})
    assert the_one_line(result).startswith(f"Cannot write to the folder {folder}")


@pytest.mark.parametrize("args", [["--port", "many"], ["--loud"], ["dance"]])
def test_a_mistyped_command_gets_one_line(args):
    assert args[-1] in the_one_line(run_glifos(*args))


def test_a_kill_after_every_move_loses_nothing(server):
    with HttpClient(server.port) as client:
        stage = Teacher(client).start(questions=2)
        for step in [
            Stage.go_on,
            Stage.go_on,
            Stage.answer,
            Stage.go_on,
            Stage.answer,
            Stage.go_on,
        ]:
            shown = (step(stage).phase, stage.labels, stage.text)
            server.kill()
            client.connection.close()
            server.start()
            assert (stage.reload().phase, stage.labels, stage.text) == shown
    assert "2 of 2 cards won" in stage.text


def test_an_undefined_name_in_a_template_is_an_error(app):
    with app.test_request_context(), pytest.raises(UndefinedError):
        render_template_string("{% if mistyped %}{% endif %}")
