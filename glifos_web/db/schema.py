"""The versions of the tables, and the way from one to the next."""

from threading import Lock

from flask import Flask
from sqlalchemy import Connection, Engine, inspect, text

from glifos_web import folders

# So that the metadata is whole wherever it is compared or copied.
from glifos_web.db import models  # noqa: F401
from glifos_web.db.engine import db

MIGRATIONS = folders.PACKAGE / "db" / "migrations"

# Alembic keeps the running migration in globals.
_alembic = Lock()


class NewerRecords(Exception):
    """A later version of Glifos wrote these records."""


def known_versions() -> list[str]:
    """Oldest first. Read from the file names, because importing Alembic slows every start."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def stored_version() -> str | None:
    with db.engine.connect() as connection:
        return version_in(connection)


def version_in(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return version


def attach_migrations(app: Flask) -> None:
    """For `flask db`, which writes new migrations."""
    from flask_migrate import Migrate

    Migrate(app, db, directory=str(MIGRATIONS), render_as_batch=True)


def migrate(engine: Engine, version: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"engine": engine})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _alembic:
        command.upgrade(config, version)
