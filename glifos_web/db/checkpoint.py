"""Moves SQLite's write-ahead log into the main file, so that this one file holds everything."""

import logging
from time import monotonic

from glifos_web.db import errors
from glifos_web.db.engine import db, is_in_place, is_sqlite, last_commit, write_lock

IDLE_SECONDS = 20

_log = logging.getLogger(__name__)


class IdleCheckpoint:
    """Covers the stops that give no notice, such as a flat battery after the lesson."""

    def __init__(self) -> None:
        self._covered: float | None = None

    def run_if_due(self) -> None:
        committed = last_commit()
        # Asking also notices a USB stick that is out for a moment between two requests.
        if not is_in_place():
            return
        if committed != self._covered and monotonic() - committed >= IDLE_SECONDS:
            self._covered = committed
            # PASSIVE waits for no reader, so a long download cannot make it hold up an answer.
            _checkpoint("PASSIVE")


def close_records() -> None:
    """For an orderly stop. SQLite deletes the emptied log when the last connection closes."""
    db.session.close()
    _checkpoint("TRUNCATE")
    db.engine.dispose()


def _checkpoint(mode: str) -> None:
    if not is_sqlite():
        return
    try:
        with db.engine.connect() as connection, write_lock():
            connection.exec_driver_sql(f"PRAGMA wal_checkpoint({mode})").close()
    except errors.ERRORS as error:
        # Nothing is lost: the next start reads the log.
        _log.warning("The write-ahead log was left as it is (%s).", errors.reason(error))
