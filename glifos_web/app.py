"""The application factory."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Flask
from flask_babel import Babel
from sqlalchemy import URL
from sqlalchemy.exc import DatabaseError

from glifos_web import folders
from glifos_web.pages import (
    assets,
    backups,
    classes,
    dashboard,
    devices,
    downloads,
    errors,
    paper_deck,
    pupils,
    reports,
    safety,
    stage,
    tutorial,
    words,
)
from glifos_web.records import database, schema

_BLUEPRINTS = (
    dashboard,
    stage,
    tutorial,
    paper_deck,
    reports,
    classes,
    downloads,
    pupils,
    devices,
    backups,
)


class CannotStart(Exception):
    """Its message is one line that names the cause."""


def create_app(
    instance: str | Path | None = None, config: Mapping[str, Any] | None = None
) -> Flask:
    """Glifos as a WSGI application, with its records created or upgraded."""
    folder = folders.instance_folder(instance)
    app = Flask(
        "glifos_web",
        instance_path=str(folder),
        template_folder=folders.ASSETS / "templates",
        static_folder=folders.ASSETS / "static",
        static_url_path=assets.url_path(folders.ASSETS / "static"),
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.config.update(safety.DEFAULTS | assets.DEFAULTS | _storage(folder))
    app.config.update(config or {})

    Babel(app)
    for part in (database, safety, assets, errors, words):
        part.init_app(app)
    for page in _BLUEPRINTS:
        app.register_blueprint(page.blueprint)
    _open_records(app)
    return app


def _storage(folder: Path) -> dict[str, Any]:
    try:
        folders.prepare(folder)
        secret_key = folders.secret_key(folder)
    except OSError as error:
        raise CannotStart(
            f"Cannot write to the folder {folder} ({error.strerror}). "
            "Choose another with --instance."
        ) from error
    url = URL.create("sqlite", database=str(folder / "glifos.sqlite"))
    return {"SECRET_KEY": secret_key, "SQLALCHEMY_DATABASE_URI": url}


def _open_records(app: Flask) -> None:
    if os.environ.get("FLASK_RUN_FROM_CLI"):
        schema.attach_migrations(app)
    with app.app_context():
        try:
            schema.upgrade()
        except schema.NewerRecords as error:
            raise CannotStart(
                f"The records in {app.instance_path} come from a newer Glifos. Update Glifos."
            ) from error
        except DatabaseError as error:
            raise CannotStart(
                f"Cannot open the records in {app.instance_path} ({error.orig})."
            ) from error
