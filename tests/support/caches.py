"""Lets the applications of a test run share what each would otherwise compile for itself.

Each test has an application of its own, and compiling its templates, routes and SQL anew takes
longer than most tests. No records, and nothing that a request changes, are shared.
"""

import os
from contextlib import suppress
from pathlib import Path

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from sqlalchemy.engine.default import DefaultDialect
from werkzeug.routing import Rule

from glifos_web import folders
from glifos_web.db import engine, schema
from glifos_web.web import assets

FOLDER_VARIABLE = "GLIFOS_TEST_TEMPLATE_CACHE"


def share():
    """Call it once in a process."""
    _share_templates()
    _share_statements()
    _share_static_path()
    _share_rules()
    _share_empty_tables()


class _Templates(FileSystemBytecodeCache):
    """In memory for this process, and in a folder for the others."""

    def __init__(self, folder):
        super().__init__(folder)
        self.codes = {}

    def load_bytecode(self, bucket):
        bucket.code = self.codes.get((bucket.key, bucket.checksum))
        if bucket.code is None:
            super().load_bytecode(bucket)
            self.codes[bucket.key, bucket.checksum] = bucket.code

    def dump_bytecode(self, bucket):
        self.codes[bucket.key, bucket.checksum] = bucket.code
        # Some tests give the server a full disk.
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _share_templates():
    templates = _Templates(os.environ[FOLDER_VARIABLE])
    create_environment = Flask.create_jinja_environment

    def create_sharing_environment(app):
        environment = create_environment(app)
        environment.bytecode_cache = templates
        return environment

    Flask.create_jinja_environment = create_sharing_environment


def _share_statements():
    statements = {}
    # SQLAlchemy keeps a statement for each dialect object, and each engine has its own.
    DefaultDialect.__eq__ = lambda dialect, other: type(dialect) is type(other)
    DefaultDialect.__hash__ = lambda dialect: hash(type(dialect))
    init_app = engine.init_app

    def init_sharing_app(app):
        init_app(app)
        with app.app_context():
            engine.db.engine.update_execution_options(compiled_cache=statements)

    engine.init_app = init_sharing_app


def _share_static_path():
    static, url_path = folders.ASSETS / "static", assets.url_path
    known = url_path(static)
    assets.url_path = lambda folder: known if folder == static else url_path(folder)


class _SharedRule(Rule):
    def bind(self, url_map, rebind=False):
        """Binding compiles it. Every application's map has the settings of the first."""
        if self.map is None:
            super().bind(url_map)


def _share_rules():
    rules = {}

    def shared_rule(path, **options):
        return rules.setdefault((path, repr(options)), _SharedRule(path, **options))

    Flask.url_rule_class = staticmethod(shared_rule)


def _share_empty_tables():
    """Checking a backup, or making one of PostgreSQL, runs every migration on a new file."""
    migrate, migrated = schema.migrate, {}

    def migrate_or_copy(target, version="head"):
        file = _file_of_draft(target)
        if file is None or file.stat().st_size:
            migrate(target, version)
        elif version in migrated:
            file.write_bytes(migrated[version])
        else:
            migrate(target, version)
            migrated[version] = file.read_bytes()

    schema.migrate = migrate_or_copy


def _file_of_draft(target):
    """None for the records themselves, whose engine has their name in its URL."""
    if target.url.database or target.dialect.name != "sqlite":
        return None
    with target.connect() as connection:
        return Path(connection.exec_driver_sql("PRAGMA database_list").first().file)
