"""Proves that a file is a whole backup, on a copy, before anything is replaced by it."""

import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    Integer,
    func,
    inspect,
    or_,
    select,
)
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from glifos_web.game import rules
from glifos_web.game.moves import Move
from glifos_web.records import backup_file, schema, shelf, trouble
from glifos_web.records.backup_file import BadBackup, Fault
from glifos_web.records.database import db
from glifos_web.records.models import MoveRow, Round, Sitting

_IN_EVERY_VERSION = {"alembic_version", "classes", "sessions", "rounds", "moves", "answers"}
_LARGEST_INTEGER = 2**31 - 1
# What reading a garbled value, or replaying a garbled round, can raise.
_UNREADABLE = (
    SQLAlchemyError,
    sqlite3.Error,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
)


@contextmanager
def vetted(source: Path | IO[bytes]) -> Iterator[Path]:
    """A sound copy in today's version, or BadBackup. The source is only read."""
    with shelf.scratch_file() as copy:
        _copy(source, copy)
        try:
            _check_file(copy)
            schema.migrate(backup_file.engine_for(copy))
            with backup_file.engine_for(copy).connect() as connection:
                _check_tables(connection)
                _check_rounds(connection)
        except _UNREADABLE as error:
            if trouble.cause_of(error) is trouble.Cause.DISK:
                raise
            raise BadBackup(Fault.DAMAGED) from error
        yield copy


def _copy(source: Path | IO[bytes], copy: Path) -> None:
    if isinstance(source, Path):
        shutil.copyfile(source, copy)
        # In a records folder copied by hand, the latest answers are in the log beside the file.
        if (log := Path(f"{source}-wal")).is_file():
            shutil.copyfile(log, f"{copy}-wal")
    else:
        with copy.open("wb") as file:
            shutil.copyfileobj(source, file)


def _check_file(copy: Path) -> None:
    backup_file.check_header(copy)
    with closing(sqlite3.connect(copy)) as connection:
        if not backup_file.is_intact(connection):
            raise BadBackup(Fault.DAMAGED)
        kinds = dict(connection.execute("SELECT name, type FROM sqlite_master").fetchall())
        if not kinds.keys() >= _IN_EVERY_VERSION:
            raise BadBackup(Fault.FOREIGN)
        versions = connection.execute("SELECT version_num FROM alembic_version").fetchall()
        _check_version(" ".join(str(version) for (version,) in versions))
        # A trigger or a view would be somebody else's code, run by the upgrade.
        if not set(kinds.values()) <= {"table", "index"}:
            raise BadBackup(Fault.FOREIGN)
        if connection.execute("PRAGMA journal_mode = DELETE").fetchone() != ("delete",):
            raise BadBackup(Fault.DAMAGED)


def _check_version(version: str) -> None:
    known = schema.known_versions()
    if version not in known:
        is_newer = re.fullmatch(r"[0-9]{4}", version) and version > known[-1]
        raise BadBackup(Fault.NEWER if is_newer else Fault.FOREIGN)


def _check_tables(connection: Connection) -> None:
    """SQLite's own check passes a value that Glifos cannot read, so read them all."""
    found = inspect(connection)
    if set(found.get_table_names()) != {"alembic_version", *db.metadata.tables}:
        raise BadBackup(Fault.DAMAGED)
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise BadBackup(Fault.DAMAGED)
    for table in db.metadata.sorted_tables:
        if {column["name"] for column in found.get_columns(table.name)} != set(table.c.keys()):
            raise BadBackup(Fault.DAMAGED)
        if connection.execute(select(1).where(or_(*map(_is_misfit, table.c))).limit(1)).first():
            raise BadBackup(Fault.DAMAGED)
        for _row in connection.execute(table.select()):
            pass


def _is_misfit(column: Column[Any]) -> ColumnElement[bool]:
    """SQLite lets any column hold anything, and PostgreSQL's integers are smaller."""
    stored_as = func.typeof(column)
    if isinstance(column.type, Integer):
        return stored_as.not_in(["integer", "null"]) | (func.abs(column) > _LARGEST_INTEGER)
    if isinstance(column.type, Double):
        return stored_as.not_in(["real", "null"])
    return stored_as == "blob"


def _check_rounds(connection: Connection) -> None:
    with Session(connection) as session:
        for sitting in session.scalars(select(Sitting)):
            sitting.local(sitting.started_at)
        dealt = {
            round_.id: (round_.settings, round_.deck) for round_ in session.scalars(select(Round))
        }
    moves = select(MoveRow.round_id, MoveRow.action, MoveRow.at, MoveRow.said)
    rows = connection.execute(moves.order_by(MoveRow.round_id, MoveRow.number))
    for round_id, logged in groupby(rows, key=lambda row: row.round_id):
        rules.replay(*dealt[round_id], (Move._make(row[1:]) for row in logged))
