"""Creating and upgrading the tables at start."""

from pathlib import Path

from flask import Flask, current_app
from sqlalchemy import inspect, text

from glifos_web.records.database import db

MIGRATIONS = Path(__file__).with_name("migrations")


class NewerRecords(Exception):
    """A later version of Glifos wrote these records."""


def known_versions() -> list[str]:
    """Oldest first. Read from the file names, because importing Alembic slows every start."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def stored_version() -> str | None:
    with db.engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        return version


def attach_migrations(app: Flask) -> None:
    from flask_migrate import Migrate

    Migrate(app, db, directory=str(MIGRATIONS), render_as_batch=True)


def upgrade() -> None:
    stored, known = stored_version(), known_versions()
    if stored == known[-1]:
        return
    if stored is not None and stored not in known:
        raise NewerRecords(stored)

    from alembic import command

    attach_migrations(current_app)
    # flask_migrate.upgrade() would turn a failure into an exit with no message.
    command.upgrade(current_app.extensions["migrate"].migrate.get_config(), "head")
