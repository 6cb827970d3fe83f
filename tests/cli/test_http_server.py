"""What Glifos needs of waitress, for both of a laptop's servers."""

import socket
import subprocess
import sys

import pytest

from glifos_web.web.http_server import HttpServer
from tests.support.http import HttpClient


@pytest.fixture
def browser(app):
    app.add_url_rule("/nothing-new", view_func=lambda: ("", 204))
    server = HttpServer(app, socket.create_server(("127.0.0.1", 0)))
    with HttpClient(server.port) as client:
        yield client
    server.stop()


def test_a_204_keeps_the_connection(browser):
    assert browser.get("/nothing-new").status_code == 204
    first = browser.connection.sock
    assert first is not None
    assert browser.get("/nothing-new").status_code == 204
    assert browser.get("/").status_code == 200
    assert browser.connection.sock is first


def test_a_204_closes_the_connection_if_asked(browser):
    assert browser.get("/nothing-new", {"Connection": "close"}).headers["Connection"] == "close"


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP"])
def test_a_request_through_a_proxy_is_refused(browser, header):
    assert browser.get("/backups").status_code == 200
    assert browser.get("/backups", {header: "192.0.2.7"}).status_code == 403


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_the_limit_on_open_files_is_raised():
    script = """
import resource, runpy, sys
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
allow = runpy.run_path(sys.argv[1])["allow_many_connections"]
print(allow(), resource.getrlimit(resource.RLIMIT_NOFILE)[0])
"""
    module = sys.modules["glifos_web.web.open_files"].__file__
    assert subprocess.check_output([sys.executable, "-c", script, module]).split() == [b"1000"] * 2
