"""Wipes what was deleted from the disk too."""

import logging

from flask import current_app
from sqlalchemy.exc import OperationalError

from glifos_web.db import scratch
from glifos_web.db.engine import db, is_sqlite, sqlite_writer

_log = logging.getLogger(__name__)


def erase_traces() -> None:
    """Rewrite the SQLite file and empty its write-ahead log. Call it outside `writing()`.

    `secure_delete` is not enough: it misses the copies that earlier changes left in free space.
    """
    scratch.sweep_records_folder(current_app.instance_path)
    if not is_sqlite():
        return
    with db.engine.connect() as connection, sqlite_writer:
        try:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
        except OperationalError as error:
            # The records themselves are deleted, and a full disk must not make it look otherwise.
            _log.warning("Deleted records could not be wiped from the disk: %s", error.orig)
