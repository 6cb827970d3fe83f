"""Several server processes on the same records."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Barrier

from tests.support import worker
from tests.support.http import HttpClient
from tests.support.server import Server
from tests.support.stored import all_rows
from tests.support.teacher import HTMX, UNTIMED, Teacher, hidden_fields


def at_once(action, items):
    barrier = Barrier(len(items))

    def when_all_are_ready(item):
        barrier.wait()
        return action(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(when_all_are_ready, items))


@contextmanager
def workers(instance, count):
    """A client for each, with the same cookies: one browser behind a proxy."""
    with ExitStack() as stack:
        servers = [Server(instance, command=worker.COMMAND) for _ in range(count)]
        at_once(stack.enter_context, servers)
        clients = [stack.enter_context(HttpClient(server.port)) for server in servers]
        for client in clients:
            client.cookies = clients[0].cookies
        yield clients


def test_two_processes_race_on_the_same_round(instance, app):
    with workers(instance, 2) as clients:
        stage, winners = Teacher(clients[0]).start(questions=15), []
        for _turn in range(15):
            form = stage.to_question().page.select_one("#move")
            answers = [stage.oracle.answer(stage.heading, right) for right in (True, False)]
            posts = [
                (client, form["action"], hidden_fields(form) | {"answer": answer})
                for client, answer in zip(clients, answers, strict=True)
            ]
            statuses = at_once(lambda p: p[0].post(p[1], p[2], HTMX).status_code, posts)
            assert sorted(statuses) == [200, 409]
            winners.append(answers[statuses.index(200)])
            stage.reload()
    rows = all_rows(app)
    assert [answer.said for answer in rows["answers"]] == winners
    assert [move.number for move in rows["moves"]] == list(range(1, rows["rounds"][0].moves + 1))


def test_two_processes_start_one_class_one_session_and_one_round(instance, app):
    with workers(instance, 2) as clients:
        token = Teacher(clients[0]).page("/").select_one("[name=csrf_token]")["value"]
        for number in range(10):
            form = {"csrf_token": token, "class": f"Class {number}"} | UNTIMED
            first, second = at_once(lambda client, form=form: client.post("/", form), clients)
            assert (first.status_code, second.status_code) == (303, 303)
            assert first.headers["Location"] == second.headers["Location"]
    rows = all_rows(app)
    assert [len(rows[table]) for table in ("classes", "sessions", "rounds")] == [10, 10, 10]


def test_workers_that_start_together_create_the_tables_and_one_secret(no_records_yet):
    with workers(no_records_yet, 3) as clients:
        token = Teacher(clients[0]).page("/").select_one("[name=csrf_token]")["value"]
        form = {"csrf_token": token, "class": "4B"}
        assert [client.post("/", form).status_code for client in clients] == [303] * 3
