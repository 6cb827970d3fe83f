"""Runs the migrations in one transaction, so that a failed upgrade changes nothing."""

from typing import Any, Literal

from alembic import context
from flask import current_app
from sqlalchemy import Connection, Enum, TypeDecorator

from glifos_web.db.engine import db


def plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Write new migrations with the database's own types, so they never import today's code."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    if kind == "type" and isinstance(item, Enum):
        return f"sa.String({item.length})"
    return False


def migrate(connection: Connection, **options: Any) -> None:
    if connection.dialect.name == "sqlite":
        # Altering a table drops and recreates it, and foreign keys would cascade that drop.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("BEGIN")
        connection.exec_driver_sql("SET LOCAL lock_timeout = '60s'")
    context.configure(
        connection=connection, target_metadata=db.metadata, render_item=plain_type, **options
    )
    context.run_migrations()
    connection.commit()


# Glifos names an engine, which may be a backup's. `flask db` means the app's own.
engine = context.config.attributes.get("engine")
options = {} if engine else current_app.extensions["migrate"].configure_args

with (engine or db.engine).connect() as connection:
    try:
        migrate(connection, **options)
    finally:
        # Never back into the pool with its foreign keys off.
        connection.invalidate()
