"""Tells a failure of the disk or the database, which can pass, from a mistake in Glifos."""

import errno
import sqlite3
from enum import Enum, auto

from sqlalchemy import exc

from glifos_web.db.engine import Busy
from glifos_web.db.records_file import RecordsGone
from glifos_web.db.restore_mark import RestoredMeanwhile


class Damaged(Exception):
    """The database cannot be trusted. Its message is a whole sentence."""


ERRORS = (
    exc.DBAPIError,
    exc.TimeoutError,
    sqlite3.Error,
    OSError,
    Busy,
    Damaged,
    RecordsGone,
    RestoredMeanwhile,
)


class Cause(Enum):
    DISK = auto()
    LOCKED = auto()
    UNREACHABLE = auto()
    DAMAGED = auto()
    GONE = auto()
    RESTORED = auto()


_SQLITE = {
    sqlite3.SQLITE_FULL: Cause.DISK,
    sqlite3.SQLITE_IOERR: Cause.DISK,
    sqlite3.SQLITE_READONLY: Cause.DISK,
    sqlite3.SQLITE_CANTOPEN: Cause.DISK,
    sqlite3.SQLITE_BUSY: Cause.LOCKED,
    sqlite3.SQLITE_LOCKED: Cause.LOCKED,
    sqlite3.SQLITE_PROTOCOL: Cause.LOCKED,
    sqlite3.SQLITE_CORRUPT: Cause.DAMAGED,
    sqlite3.SQLITE_NOTADB: Cause.DAMAGED,
}
_POSTGRESQL = {
    "53100": Cause.DISK,  # disk_full
    "58030": Cause.DISK,  # io_error
    "25006": Cause.DISK,  # read_only_sql_transaction
    "55P03": Cause.LOCKED,  # lock_not_available
    "40P01": Cause.LOCKED,  # deadlock_detected
}
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EIO)


def cause_of(error: BaseException) -> Cause | None:
    match _original(error):
        case sqlite3.Error(sqlite_errorcode=code):
            # The low byte is the kind of error, and the rest is its detail.
            return _SQLITE.get(code & 0xFF)
        case sqlite3.Error():
            return None
        case OSError(errno=number):
            return Cause.DISK if number in _DISK_ERRORS else None
        case Busy() | exc.TimeoutError():
            return Cause.LOCKED
        case Damaged():
            return Cause.DAMAGED
        case RecordsGone():
            return Cause.GONE
        case RestoredMeanwhile():
            return Cause.RESTORED
        case original:
            otherwise = Cause.UNREACHABLE if isinstance(error, exc.OperationalError) else None
            return _POSTGRESQL.get(getattr(original, "sqlstate", ""), otherwise)


def reason(error: BaseException) -> str:
    """The system's own words, on one line and without the statement."""
    original = _original(error)
    words = getattr(original, "strerror", None) or str(original) or type(original).__name__
    return " ".join(words.splitlines()[0].split()).rstrip(".")


def _original(error: BaseException) -> BaseException:
    return error.orig if isinstance(error, exc.DBAPIError) and error.orig else error
