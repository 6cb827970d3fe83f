"""Lets the applications of a test run share their compiled templates and SQL.

Each test has an application of its own, and compiling both anew takes longer than most tests.
"""

import os
from contextlib import suppress

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import Dialect, Engine, event

FOLDER_VARIABLE = "GLIFOS_TEST_TEMPLATE_CACHE"


class _Templates(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        # Some tests give the server a full disk.
        with suppress(OSError):
            super().dump_bytecode(bucket)


class _Statements(dict):
    """SQLAlchemy's keys name one engine's dialect. These name its kind, so that engines share."""

    def get(self, key, default=None):
        return super().get(self._shared(key), default)

    def __setitem__(self, key, compiled):
        super().__setitem__(self._shared(key), compiled)

    @staticmethod
    def _shared(key):
        return tuple(type(part) if isinstance(part, Dialect) else part for part in key)


def share():
    """Call it once in a process."""
    templates, statements = _Templates(os.environ[FOLDER_VARIABLE]), _Statements()
    create_environment = Flask.create_jinja_environment

    def create_sharing_environment(app):
        environment = create_environment(app)
        environment.bytecode_cache = templates
        return environment

    Flask.create_jinja_environment = create_sharing_environment

    @event.listens_for(Engine, "engine_connect")
    def share_statements(connection):
        # Only SQLite's compiled statements hold nothing of their connection.
        if connection.dialect.name == "sqlite":
            connection.execution_options(compiled_cache=statements)
