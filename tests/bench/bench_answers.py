"""How long an answer takes, from sending it to having the next screen."""

from collections import defaultdict
from statistics import median

from tests.bench.figures import ratio
from tests.bench.with_bare_views import COMMAND
from tests.support.http import HttpClient
from tests.support.server import Server
from tests.support.teacher import Teacher

ROUNDS = 25


def measure(folder):
    bare, by_turn = [], defaultdict(list)
    with Server(folder, command=COMMAND) as server, HttpClient(server.port) as client:
        Teacher(client).play([True, False] * 3)
        for _round in range(ROUNDS):
            stage = Teacher(client).start(questions=42)
            for turn in range(1, 43):
                by_turn[turn].append(stage.answer(right=turn % 4 != 0).response.seconds)
                assert stage.phase == "result"
                bare.append(client.post("/bare/insert").seconds)
    answers = [seconds for turn in by_turn.values() for seconds in turn]
    yield ratio("An answer, against one durable insert", median(answers), median(bare), 3)
    yield ratio("Turn 42, against turn 1", median(by_turn[42]), median(by_turn[1]), 1.5)
