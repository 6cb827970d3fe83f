"""The Windows downloads under Wine: the time from a double click to the dashboard."""

import os
from statistics import median

from tests.bench.figures import Figure, ratio, timed
from tests.support.http import HttpClient
from tests.support.teacher import Teacher
from tests.windows.laptop import Laptop, download

STARTS = 9


def measure(folder):
    if "GLIFOS_TEST_DOWNLOADS" not in os.environ:
        print("  Left out. Run .release/build, and set GLIFOS_TEST_DOWNLOADS=dist.")
        return
    for name, kind in [("The installer", "setup.exe"), ("The portable zip", "portable.zip")]:
        yield Figure(name, download(kind).stat().st_size / 1_000_000, 30, "MB")
    with Laptop(folder) as laptop:
        assert laptop.install() == 0
        yield start_up(laptop, laptop.program)


def start_up(laptop, program):
    def import_framework():
        python = program / "python" / "pythonw.exe"
        assert laptop.start(python, "-c", "import flask, flask_sqlalchemy").wait() == 0

    def stop(glifos):
        laptop.command(program, "quit")
        glifos.wait()

    glifos = laptop.open_glifos(program)
    with HttpClient(glifos.port) as client:
        Teacher(client).play([True] * 12)
    stop(glifos)

    starts, imports = [], []
    for _start in range(STARTS):
        seconds, glifos = timed(laptop.open_glifos, program)
        starts.append(seconds)
        stop(glifos)
        imports.append(timed(import_framework)[0])
    name = "Double click to dashboard, against importing the framework"
    return ratio(name, median(starts), median(imports), 2)
