"""How the pages and exports cope with ten times a usual year of 6 classes × 40 sessions."""

import tracemalloc
from contextlib import ExitStack
from statistics import median
from time import process_time

from glifos_web import create_app
from tests.bench.figures import Figure, ratio, timed
from tests.support.http import HttpClient
from tests.support.server import Server, run_glifos
from tests.support.teacher import Teacher

REPEATS = 40


def measure(folder):
    usual, wide, long = (folder / name for name in ("usual", "wide", "long"))
    yield Figure("glifos demo --classes 6 --sessions 40", demo(usual, 6, 40), 30, "s")
    demo(wide, 60, 40)
    demo(long, 6, 400)
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(each)) for each in (usual, wide, long)]
        clients = [stack.enter_context(HttpClient(server.port)) for server in servers]
        stages = [Teacher(client).start().answer().url for client in clients[:2]]
        for name, urls in (
            ("The dashboard", ("/", "/")),
            ("The stage", stages),
            ("A session's report", ("/sessions/40", "/sessions/40")),
        ):
            base, large = in_turns(zip(clients[:2], urls, strict=True))
            yield ratio(f"{name}, with ten times the classes", large, base, 1.5)
        base, large = in_turns((client, "/classes/1") for client in clients[::2])
        yield ratio("A class's history, with ten times the sessions", large, base, 10)
    for table in ("sessions", "answers"):
        base, large = (peak_bytes(each, f"/downloads/{table}.csv") for each in (usual, wide))
        name = f"Memory to export {table}, with ten times the classes"
        yield Figure(name, large / base, 2, detail=f"{large // 1024} kB against {base // 1024} kB")
    workbook, csv = processor_seconds(usual, "/downloads/glifos.xlsx", "/downloads/answers.csv")
    yield ratio("Processor time of the Excel download, against the CSV", workbook, csv, 2.5)


def demo(folder, classes, sessions):
    """Seconds taken. In parts, because a test gives a command two minutes at most."""
    seconds = 0
    at_once = max(1, 240 // sessions)
    for _ in range(classes // at_once):
        sizes = ("--classes", at_once, "--sessions", sessions)
        taken, done = timed(run_glifos, "demo", "--instance", folder, *sizes)
        assert done.returncode == 0, done.stderr
        seconds += taken
    return seconds


def in_turns(requests):
    """The median of each, asked alternately so that a busy moment slows them alike."""
    requests = list(requests)
    samples = [[client.get(url) for client, url in requests] for _ in range(REPEATS)]
    assert {response.status_code for sample in samples for response in sample} == {200}
    return [median(response.seconds for response in each) for each in zip(*samples, strict=True)]


def processor_seconds(folder, *urls):
    """The median of five downloads of each, taken in turns."""
    client = create_app(folder).test_client()

    def download(url):
        start = process_time()
        assert client.get(url, buffered=True).status_code == 200
        return process_time() - start

    samples = [[download(url) for url in urls] for _ in range(5)]
    return [median(each) for each in zip(*samples, strict=True)]


def peak_bytes(folder, url):
    """Python's own allocations during a second download, when the caches are warm."""
    client = create_app(folder).test_client()
    assert client.get(url).data
    tracemalloc.start()
    with client.get(url) as response:
        assert sum(map(len, response.response)) > 0
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
