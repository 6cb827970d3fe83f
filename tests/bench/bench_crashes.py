"""Kills the server in mid-play 200 times, and counts the kills after which anything was wrong."""

from tests.bench.figures import Figure
from tests.support.crashes import crash_repeatedly

KILLS = 200


def measure(folder):
    outcome = crash_repeatedly(folder, KILLS)
    detail = f"{KILLS} kills, {outcome.acknowledged} answers"
    yield Figure("Kills that lost an acknowledged answer", outcome.lost, 0, "", detail)
    yield Figure("Kills that left an answer twice", outcome.extra, 0, "")
    yield Figure("Failed integrity checks", outcome.failed_checks, 0, "")
