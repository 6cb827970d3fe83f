from datetime import UTC, datetime

from glifos_web.web import clock


class Clock:
    def __init__(self, monkeypatch):
        self.set(datetime(2026, 3, 10, 10, 0, tzinfo=UTC))
        monkeypatch.setattr(clock, "time", lambda: self.seconds)

    def set(self, moment):
        self.seconds = moment.timestamp()

    def advance(self, seconds):
        self.seconds += seconds
