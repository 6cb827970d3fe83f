"""What speakers add to a question, and how long the worst lists take."""

from statistics import median

from glifos_web.pupils.reader import MAX_BYTES, read
from tests.bench.figures import ratio, timed
from tests.pupils.reader.test_files import with_far_cells
from tests.support.http import HttpClient
from tests.support.server import Server
from tests.support.teacher import Teacher

ROUNDS = 5
ROW = b"Okafor,Maya,Room 4B,01/03/2017\n"


def measure(folder):
    seconds = {"Plain": [], "Speakers": []}
    with Server(folder) as server, HttpClient(server.port) as client:
        teacher = Teacher(client)
        url = teacher.post("/classes/new/pupils", **{"class": "Speakers"}).headers["Location"]
        teacher.post(url, pupil=[f"Pupil {number}" for number in range(30)])
        teacher.post(f"{url}/speakers", speakers="on")
        for name in [*seconds] * ROUNDS:
            stage = teacher.start(name, questions=42)
            for _turn in range(42):
                asking = stage.to_question().response.seconds
                assert ("speaks for us" in stage.text) == (name == "Speakers")
                seconds[name].append(asking + stage.answer().response.seconds)
    plain, named = map(median, seconds.values())
    yield ratio("A question and its answer with speakers, against none", named, plain, 2)

    largest, accepted = _reading(500)
    too_long, refused = _reading(MAX_BYTES // len(ROW) - 1)
    assert accepted.names
    assert refused.refusal
    yield ratio("Refusing 2 MB of names, against reading 500", too_long, largest, 5)

    far_cells, reading = _fastest(with_far_cells(50))
    assert reading.names
    yield ratio(
        "50 sheets with an empty cell in the last row, against 500 names", far_cells, largest, 5
    )


def _reading(rows):
    return _fastest(b"Surname,Forename,Class,Born\n" + ROW * rows)


def _fastest(data):
    return min((timed(read, data) for _try in range(5)), key=lambda result: result[0])
