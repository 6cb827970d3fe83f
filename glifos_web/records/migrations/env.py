"""Runs the migrations in one transaction, so that a failed upgrade changes nothing."""

from typing import Literal

from alembic import context
from flask import current_app
from sqlalchemy import Connection, Enum, TypeDecorator

from glifos_web.records.database import db, is_sqlite


def plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Write new migrations with the database's own types, so they never import today's code."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    if kind == "type" and isinstance(item, Enum):
        return f"sa.String({item.length})"
    return False


def migrate(connection: Connection) -> None:
    options = current_app.extensions["migrate"].configure_args
    context.configure(
        connection=connection, target_metadata=db.metadata, render_item=plain_type, **options
    )
    context.run_migrations()


with db.engine.connect() as connection:
    if is_sqlite():
        # Altering a table drops and recreates it, and foreign keys would cascade that drop.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    try:
        migrate(connection)
        connection.commit()
    finally:
        # Never back into the pool with its foreign keys off.
        connection.invalidate()
