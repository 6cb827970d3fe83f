"""What Glifos costs before the first card: time to start, memory and bytes to load."""

import subprocess
import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.figures import Figure, ratio, timed
from tests.support.browsers import launch_chromium
from tests.support.http import HttpClient
from tests.support.server import Server
from tests.support.teacher import Teacher
from tests.support.wall import Wall

STARTS = 9


def measure(folder):
    with Server(folder) as server, HttpClient(server.port) as client:
        Teacher(client).play([True] * 12)
    yield from start_up(folder)
    with Server(folder) as server:
        yield from memory(server)
        yield from transfer(server)


def start_up(folder):
    def first_page():
        server.start()
        with HttpClient(server.port) as client:
            assert client.get("/").status_code == 200

    server, starts, imports = Server(folder), [], []
    for _start in range(STARTS):
        starts.append(timed(first_page)[0])
        server.kill()
        command = [sys.executable, "-c", "import flask, flask_sqlalchemy"]
        imports.append(timed(subprocess.run, command, check=True)[0])
    name = "Start to first page, against importing the framework"
    yield ratio(name, median(starts), median(imports), 2)


def memory(server):
    with HttpClient(server.port) as client:
        Teacher(client).play([True] * 12)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    kibibytes = int(status.partition("VmRSS:")[2].split()[0])
    yield Figure("Idle memory after a round", kibibytes / 1024, 85, "MiB")


def transfer(server):
    with HttpClient(server.port) as client:
        url = Teacher(client).start(memorize_seconds=180).go_on().url
    with sync_playwright() as playwright:
        page, requests = launch_chromium(playwright).new_page(), []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(server.url + url)
        Wall(page).wait_for("memorize").settle()
        sizes = {request: request.sizes() for request in list(requests)}
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes.values())
    scripts = sum(s["responseBodySize"] for r, s in sizes.items() if r.resource_type == "script")
    strangers = [request for request in sizes if not request.url.startswith(server.url)]
    yield Figure("A cold load of the stage", total / 1000, 150, "kB", f"{len(sizes)} requests")
    yield Figure("All JavaScript on the stage, compressed", scripts / 1000, 40, "kB")
    yield Figure("Requests to other hosts", len(strangers), 0, "")
