"""Replaces the records with a vetted backup, and keeps what was there."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import Connection, delete, exists, select, update
from sqlalchemy.exc import DataError, IntegrityError

from glifos_web.backups import backup, backup_file, copying, store
from glifos_web.backups.backup_file import BackupFault, BadBackup, Contents
from glifos_web.db import restore_mark
from glifos_web.db.engine import db, sqlite_path, writing
from glifos_web.db.models import Device, Failure, Remote, Room, SignIn

# Opening a room fills these before anything has been played.
_FLEETING = {model.__tablename__ for model in (Room, Device, Remote, Failure)}


def has_records() -> bool:
    lasting = (table for table in db.metadata.sorted_tables if table.name not in _FLEETING)
    return any(db.session.scalar(select(exists(table.select()))) for table in lasting)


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
    # The file goes first: without it nothing starts, but without its log it would lack answers.
    parts = [Path(f"{live}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    if found := [part for part in parts if part.exists()]:
        prefix = f"set-aside-{now.astimezone(UTC):{store.STAMP}}-"
        aside = Path(mkdtemp(prefix=prefix, dir=live.parent))
        for part in found:
            part.rename(aside / part.name)
    backup.put_in_place(validated, live)
    return aside


def _end_sign_ins(connection: Connection) -> None:
    """A sign-in, remote or device that was put out after the backup must not come back with it."""
    for admitted in (SignIn, Remote, Device):
        connection.execute(delete(admitted))
    # Nor may the old code let it in again. The room gets a new one when pupils are next let in.
    connection.execute(update(Room).values(code=None, key=None, locked=False))
