"""How long the server takes over an answer, from sending it to having the next screen."""

from collections import defaultdict
from statistics import median
from time import sleep

from tests.bench.figures import ratio
from tests.bench.with_bare_views import COMMAND
from tests.support.http import HttpClient
from tests.support.server import Server
from tests.support.teacher import Teacher

# After a second's rest the processor's caches are cold, as they are for each answer of a class.
REST_SECONDS = 1
ROUNDS = 12


def measure(folder):
    with Server(folder, command=COMMAND) as server, HttpClient(server.port) as client:
        Teacher(client).play([True, False] * 3)
        yield at_a_class_pace(client)
        yield last_turn_against_first(client)


def at_a_class_pace(client):
    answers, bare = [], []
    for _round in range(3):
        stage = Teacher(client).start(questions=12)
        for turn in range(12):
            stage.to_question()
            sleep(REST_SECONDS)
            answers.append(stage.answer(right=turn % 4 != 0).response.seconds)
            assert stage.phase == "result"
            sleep(REST_SECONDS)
            bare.append(client.post("/bare/insert").seconds)
    name = "An answer at a class's pace, against one durable insert"
    return ratio(name, median(answers), median(bare), 4)


def last_turn_against_first(client):
    by_turn = defaultdict(list)
    for _round in range(ROUNDS):
        stage = Teacher(client).start(questions=42)
        for turn in range(1, 43):
            by_turn[turn].append(stage.answer(right=turn % 4 != 0).response.seconds)
    return ratio("Turn 42, against turn 1", median(by_turn[42]), median(by_turn[1]), 1.5)
