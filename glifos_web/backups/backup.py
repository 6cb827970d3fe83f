"""Writes all the records, as they are at one moment, to one file."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from glifos_web.backups import backup_file, copying
from glifos_web.backups.backup_file import Contents
from glifos_web.db import schema
from glifos_web.db.engine import db, is_sqlite
from glifos_web.db.errors import Damaged

UNFINISHED = ".glifos-unfinished-"


def write(path: Path) -> Contents:
    """Play can go on meanwhile. The file gets its name only when it is whole and on disk."""
    with TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as folder:
        draft = Path(folder, "backup.sqlite")
        draft.touch(mode=0o600)
        if is_sqlite():
            _from_sqlite(draft)
        else:
            _from_postgresql(draft)
        with backup_file.read_only(draft) as written:
            if not backup_file.is_intact(written):
                raise Damaged("The records are damaged.")
        contents = backup_file.contents_of(draft)
        put_in_place(draft, path)
    return contents


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def _from_sqlite(draft: Path) -> None:
    # Unlike a copy of the pages, this leaves out the traces of whatever was deleted.
    with db.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))


def _from_postgresql(draft: Path) -> None:
    engine = backup_file.engine_for(draft)
    with db.engine.connect().execution_options(isolation_level="REPEATABLE READ") as snapshot:
        schema.migrate(engine, schema.version_in(snapshot) or "head")
        with engine.begin() as target:
            copying.replace_rows(copying.tables_in(target), snapshot, target)
