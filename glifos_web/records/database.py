"""The connection to the records, and the one way to write to them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import MetaData, event
from sqlalchemy.orm import DeclarativeBase


class Base(DeclarativeBase):
    # SQLite can alter a constraint only if it has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})

# Up to SQLite 3.51.2, simultaneous writers can on rare occasions corrupt a write-ahead log.
_sqlite_writer = Lock()


def init_app(app: Flask) -> None:
    db.init_app(app)
    with app.app_context():
        if is_sqlite():
            event.listen(db.engine, "connect", _make_durable)


def is_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that is on disk when the block ends. An inner block joins the outer one.

    On SQLite it takes the write lock first, so what the block reads cannot change under it.
    """
    session = db.session()
    if session.info.get("writing"):
        yield
        return
    sqlite = is_sqlite()
    # Connect before locking: whoever holds the lock must never have to wait for the pool.
    connection = session.connection()
    with _sqlite_writer if sqlite else nullcontext():
        session.info["writing"] = True
        try:
            if sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            del session.info["writing"]


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
