"""Replaces the records with a validated backup, and keeps what was there."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, Table, delete, exists, select, update
from sqlalchemy.exc import DataError, IntegrityError

from glifos_web import folders
from glifos_web.backups import backup, backup_file, copying, store
from glifos_web.backups.backup_file import BackupFault, BadBackup, Contents
from glifos_web.db import restore_mark
from glifos_web.db.engine import db, sqlite_path, writing
from glifos_web.db.models import Device, Failure, Remote, Room, SignIn

SET_ASIDE = "set-aside-"

# Opening a room fills these before anything has been played.
_FLEETING = {model.__tablename__ for model in (Room, Device, Remote, Failure)}


def lasting_tables() -> list[Table]:
    return [table for table in db.metadata.sorted_tables if table.name not in _FLEETING]


def has_records() -> bool:
    return any(db.session.scalar(select(exists(table.select()))) for table in lasting_tables())


def contents() -> Contents:
    return backup_file.contents(db.session.connection())


def replace(validated: Path, now: datetime) -> Path | None:
    """In one transaction, so that a server may be running. Gives the copy of the old records."""
    try:
        with backup_file.engine_for(validated).connect() as source, writing():
            # Under the write lock, so that no answer falls between the copy and the restore.
            kept = store.add(store.Kind.BEFORE_RESTORE, now) if has_records() else None
            copying.replace_rows(copying.tables_in(source), source, db.session.connection())
            _end_sign_ins(db.session.connection())
            restore_mark.renew()
    except (DataError, IntegrityError) as error:
        raise BadBackup(BackupFault.DAMAGED) from error
    # Again, for any page that was drawn from the old records during the commit.
    with suppress(OSError):
        restore_mark.renew()
    store.supersede_all()
    db.session.expunge_all()
    return kept


def replace_file(validated: Path, now: datetime) -> Path | None:
    """For a database that cannot be opened, with no server on it. Gives the folder it went to."""
    db.session.close()
    db.engine.dispose()
    restore_mark.renew()
    with backup_file.engine_for(validated).begin() as connection:
        _end_sign_ins(connection)
    live, aside = sqlite_path(), None
    # The main file moves first. If the log did and the power failed, the next start would
    # open a file that lacks the latest answers.
    parts = [Path(f"{live}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    if found := [part for part in parts if part.exists()]:
        stamp = f"{now.astimezone(UTC):{store.STAMP}}"
        aside = live.with_name(f"{SET_ASIDE}{stamp}-{secrets.token_hex(4)}")
        aside.mkdir(folders.PRIVATE)
        for part in found:
            part.rename(aside / part.name)
    backup.put_in_place(validated, live)
    store.supersede_all()
    return aside


def _end_sign_ins(connection: Connection) -> None:
    """A restore must not readmit a sign-in, remote or device that was revoked since the backup."""
    for admitted in (SignIn, Remote, Device):
        connection.execute(delete(admitted))
    # The old join code goes too. The room gets a new one when it is next opened.
    connection.execute(update(Room).values(code=None, key=None, locked=False))
