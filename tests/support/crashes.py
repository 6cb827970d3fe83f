"""Kills the real server at random moments of play, and checks what it had acknowledged."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Timer

from tests.support.http import HttpClient
from tests.support.server import Server
from tests.support.stored import sql
from tests.support.teacher import HTMX, Stage, Teacher, hidden_fields

QUESTIONS = 42


@dataclass
class Outcome:
    acknowledged: int = 0
    lost: int = 0
    extra: int = 0
    failed_checks: int = 0


class Player:
    """Plays without a break, and after a crash sends its last move again, as the stage does."""

    def __init__(self, random):
        self.random = random
        self.cookies = self.stage = self.unanswered = None
        self.acknowledged = []

    def reconnect(self, client):
        client.cookies = self.cookies = self.cookies or client.cookies
        if self.unanswered:
            self._send(client)
        self.stage = Stage(client, self.stage.url) if self.stage else None

    def move(self, client):
        if self.stage is None or self.stage.phase == "over":
            self.stage = Teacher(client).start(questions=QUESTIONS)
        page = self.stage.page
        if self.stage.phase == "question":
            said = self.random.choice([button["value"] for button in page.select("[name=answer]")])
            fields = {"answer": said}
        else:
            fields = {"action": page.select_one("[data-main][name=action]")["value"]}
        form = page.select_one("#move")
        self.unanswered = form["action"], hidden_fields(form) | fields
        self.stage._show(self._send(client))

    def _send(self, client):
        url, fields = self.unanswered
        response = client.post(url, fields, HTMX)
        assert response.status_code == 200, response.text
        self.unanswered = None
        if "answer" in fields:
            self.acknowledged.append((int(url.split("/")[2]), fields["answer"] or None))
        return response


def crash_repeatedly(instance, kills, seed=6):
    random, outcome = Random(seed), Outcome()
    player, server = Player(random), Server(instance, env={"GLIFOS_DATABASE_URL": ""})
    for _kill in range(kills):
        with server, HttpClient(server.port) as client:
            player.reconnect(client)
            player.move(client)
            killer = Timer(random.uniform(0, 0.4), server.process.kill)
            killer.start()
            with suppress(OSError, HTTPException):
                while True:
                    player.move(client)
            killer.join()
        _examine(instance, player, outcome)
    outcome.acknowledged = len(player.acknowledged)
    return outcome


def _examine(instance, player, outcome):
    # On a copy, so that recovering from the crash is left to the next server.
    with TemporaryDirectory() as folder:
        for part in instance.glob("glifos.sqlite*"):
            shutil.copy(part, folder)
        copy = Path(folder, "glifos.sqlite")
        outcome.failed_checks += sql(copy, "PRAGMA integrity_check") != [("ok",)]
        answers = sql(copy, "SELECT round_id, said FROM answers ORDER BY round_id, number")
        logged = sql(
            copy, "SELECT round_id, said FROM moves WHERE action = 'answer' ORDER BY 1, number"
        )
    outcome.failed_checks += answers != logged
    expected = player.acknowledged
    outcome.lost += answers[: len(expected)] != expected
    # The answer that was on its way may have been saved without being acknowledged.
    on_its_way = bool(player.unanswered and "answer" in player.unanswered[1])
    outcome.extra += len(answers) > len(expected) + on_its_way
