"""Has an installed Glifos use its libraries, as a laptop and as a school.

CI runs it on their lowest versions: `python -m tests.support.libraries PATH/TO/glifos`. The school
uses PostgreSQL if GLIFOS_TEST_POSTGRESQL is set.
"""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import postgresql
from tests.support.http import HttpClient
from tests.support.school import PASSWORD, SchoolServer, signed_in
from tests.support.server import Server
from tests.support.teacher import Teacher

SAMPLES = Path(__file__).parents[1] / "pupils" / "reader" / "samples"


def read_class_lists(glifos):
    """One of each kind of file, since each kind has a library of its own."""
    lists = [path for path in SAMPLES.iterdir() if path.suffix != ".expected"]
    lists = [path for path in sorted(lists) if path.with_suffix(".expected").exists()]
    assert lists
    for path in {path.suffix: path for path in lists}.values():
        names = subprocess.check_output([glifos, "names", path], encoding="utf-8")
        assert names == path.with_suffix(".expected").read_text(encoding="utf-8"), path


def give_a_lesson(teacher):
    assert teacher.play([True, False, True]).phase == "over"
    assert "67%" in teacher.page("/sessions/1").text
    assert teacher.post("/devices/voting", switch="on", host="127.0.0.1").status_code == 303
    for url in ("/devices", "/devices/pupils.svg", "/downloads/glifos.xlsx", "/?lang=es"):
        assert teacher.client.get(url, {"Accept-Encoding": "br, gzip"}).status_code == 200, url


def serve_a_laptop(glifos, folder):
    with (
        Server(folder, "--join-address", "127.0.0.1:0", command=[glifos]) as server,
        HttpClient(server.port) as client,
    ):
        give_a_lesson(Teacher(client))


def serve_a_school(glifos, folder):
    with ExitStack() as stack:
        if postgresql.SERVER:
            os.environ["GLIFOS_DATABASE_URL"] = stack.enter_context(postgresql.new_database())
        add_ana = [glifos, "teacher", "add", "Ana", "--instance", folder]
        subprocess.run(add_ana, input=PASSWORD, text=True, check=True)
        server = stack.enter_context(SchoolServer(folder, command=[glifos]))
        give_a_lesson(signed_in(stack.enter_context(HttpClient(server.port)), "Ana"))


if __name__ == "__main__":
    os.environ.pop("GLIFOS_DATABASE_URL", None)
    read_class_lists(sys.argv[1])
    for serve in (serve_a_laptop, serve_a_school):
        with TemporaryDirectory() as folder:
            serve(sys.argv[1], folder)
    print(f"{sys.argv[1]} served a laptop and a school")
