"""Making sure that what was deleted is gone from the disk too."""

import logging

from sqlalchemy.exc import OperationalError

from glifos_web.db.engine import db, is_sqlite, sqlite_writer

_log = logging.getLogger(__name__)


def erase_traces() -> None:
    """Rewrite the SQLite file and empty its write-ahead log. Call it outside `writing()`.

    `secure_delete` is not enough: it misses the copies that earlier changes left in free space.
    """
    if not is_sqlite():
        return
    with db.engine.connect() as connection, sqlite_writer:
        try:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
        except OperationalError as error:
            # The records themselves are deleted, and a full disk must not make it look otherwise.
            _log.warning("Deleted records could not be wiped from the disk: %s", error.orig)
