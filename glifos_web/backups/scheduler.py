"""Automatic backups. They run in a thread, and take no write lock."""

from datetime import date, datetime, timedelta
from threading import Lock, Thread

from filelock import Timeout
from flask import Flask

from glifos_web.backups import restoring, store
from glifos_web.backups.store import Kind
from glifos_web.db import errors
from glifos_web.db.engine import is_sqlite

INTERVAL = timedelta(minutes=10)


class BackupScheduler:
    """Makes one backup as each day's use begins, and a recent one now and then during play.

    It keeps only the time of its last check. Which backups exist is read from the folder, since
    other processes make them too.
    """

    def __init__(self, app: Flask) -> None:
        self.app = app
        self.thread: Thread | None = None
        self.failure: str | None = None
        self._starting = Lock()
        self._day: date | None = None
        self._looked_at: datetime | None = None

    def notice_use(self, now: datetime, changed: bool) -> None:
        with self._starting:
            is_running = self.thread is not None and self.thread.is_alive()
            if not is_running and self._is_due(now, changed):
                self._day, self._looked_at = _day_of(now), now
                self.thread = Thread(target=self._run, args=[now, changed], daemon=True)
                self.thread.start()

    def _is_due(self, now: datetime, changed: bool) -> bool:
        if _day_of(now) != self._day:
            return True
        return changed and (self._looked_at is None or not _is_fresh(self._looked_at, now))

    def _run(self, now: datetime, changed: bool) -> None:
        try:
            with self.app.app_context():
                # Before the lock, which would make the records folder again if it is gone.
                if not restoring.has_records():
                    self._looked_at = None
                    return
                with store.lock(0):
                    if kind := _kind_needed(now, changed):
                        store.add(kind, now)
                        self.failure = None
        except Timeout:
            pass  # Another worker is making it.
        except errors.ERRORS as error:
            self.failure = errors.reason(error)
            self.app.logger.warning("The automatic backup failed (%s).", self.failure)


def _kind_needed(now: datetime, changed: bool) -> Kind | None:
    if all(_day_of(kept.made_at) != _day_of(now) for kept in store.listed(Kind.DAILY)):
        return Kind.DAILY
    # A school's database is too large to copy so often.
    if changed and is_sqlite() and not any(_is_fresh(k.made_at, now) for k in store.listed()):
        return Kind.RECENT
    return None


def _is_fresh(moment: datetime, now: datetime) -> bool:
    # The laptop's clock can be set back.
    return abs(now - moment) < INTERVAL


def _day_of(moment: datetime) -> date:
    return moment.astimezone().date()
