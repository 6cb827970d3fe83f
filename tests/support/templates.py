"""Lets the applications of a test run share compiled templates.

Each would otherwise compile them anew, which takes longer than most tests.
"""

import os
from contextlib import suppress

from flask import Flask
from jinja2 import FileSystemBytecodeCache

FOLDER_VARIABLE = "GLIFOS_TEST_TEMPLATE_CACHE"

_create_environment = Flask.create_jinja_environment


class _Cache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        # Some tests give the server a full disk.
        with suppress(OSError):
            super().dump_bytecode(bucket)


def use_shared_cache():
    cache = _Cache(os.environ[FOLDER_VARIABLE])

    def create_environment(app):
        environment = _create_environment(app)
        environment.bytecode_cache = cache
        return environment

    Flask.create_jinja_environment = create_environment
