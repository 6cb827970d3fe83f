"""How much a backup of 300 sessions slows the answers that are given while it runs."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median

from glifos_web.backups.backup_file import HEADER
from tests.bench.figures import p95, ratio
from tests.support.http import HttpClient
from tests.support.server import Server, run_glifos
from tests.support.teacher import Teacher

PAIRS = 10


def answer_times(teacher):
    while True:
        stage = teacher.start(questions=42)
        for _turn in range(42):
            yield stage.answer().response.seconds


def download(port):
    """The same work as an automatic backup, and likewise in a thread of the server's."""
    with HttpClient(port) as client:
        assert client.get("/backups/download").data.startswith(HEADER)


def measure(folder):
    run_glifos("demo", "--classes", 10, "--sessions", 30, "--instance", folder).check_returncode()
    quiet, during = [], []
    with Server(folder) as server, HttpClient(server.port) as client, ThreadPoolExecutor() as pool:
        times = answer_times(Teacher(client))
        for _pair in range(PAIRS):
            backup = pool.submit(download, server.port)
            while not backup.done():
                during.append(next(times))
            backup.result()
            quiet += [next(times) for _answer in range(20)]
    yield ratio("An answer during a backup, against one without", median(during), median(quiet), 2)
    yield ratio("The same, at the 95th percentile", p95(during), p95(quiet), 5)
