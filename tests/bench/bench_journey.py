"""What the ready and end screens cost after a year of rounds, and after ten times as many.

A year is a warm-up of one round on each of 180 days.
"""

from contextlib import ExitStack
from datetime import timedelta
from random import Random

from glifos_web import create_app
from glifos_web.db.engine import db, writing
from glifos_web.game.settings import Settings
from glifos_web.rounds import classes, move_log
from glifos_web.stats.simulation import EVEN, Day
from glifos_web.web import clock
from tests.bench.bench_reports import in_turns
from tests.bench.figures import ratio
from tests.support.http import HttpClient
from tests.support.server import Server
from tests.support.teacher import Teacher

DAYS = 180


def measure(folder):
    with ExitStack() as stack:
        screens = []
        for days in (DAYS, DAYS * 10):
            play_daily(folder / str(days), days)
            server = stack.enter_context(Server(folder / str(days)))
            client = stack.enter_context(HttpClient(server.port))
            stage = Teacher(client).play([True] * 12, memorize_seconds=15, refill_seconds=4)
            urls = (stage.url, stage.again().url, "/classes/1/journey")
            screens.append([(client, url) for url in urls])
        names = ("The end screen", "The ready screen", "Our journey")
        for name, *requests in zip(names, *screens, strict=True):
            base, large = in_turns(requests)
            yield ratio(f"{name}, with ten times a year's rounds", large, base, 1.5)


def play_daily(folder, days):
    random = Random(0)
    with create_app(folder).app_context():
        with writing():
            school_class = classes.find_or_add("4B")
            for ago in range(days, 0, -1):
                then = clock.now() - timedelta(days=ago)
                deck, moves, _played = Day(EVEN, 0, 1, random).play(Settings(), then.timestamp())
                round_ = move_log.start_round(school_class, Settings(), then, deck=deck)
                move_log.play(round_, 0, *moves)
        db.engine.dispose()
