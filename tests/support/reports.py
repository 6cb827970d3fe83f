"""Reading reports and downloads."""

import csv
import io

from glifos_web import demo
from glifos_web.pages.common import clock
from tests.support.teacher import text


def rows_of(response, delimiter=","):
    assert response.status_code == 200
    file = io.StringIO(response.data.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(file, delimiter=delimiter))


def said(page, selector="main"):
    return " | ".join(map(text, page.select(selector)))


def add_simulated(app, classes=1, sessions=2):
    with app.app_context():
        for _ in range(classes):
            demo.add_class(sessions, clock.now())
