"""Lets the applications of a test run share their compiled templates.

Each test has an application of its own, and compiling them anew takes longer than most tests.
"""

import os
from contextlib import suppress

from flask import Flask
from jinja2 import FileSystemBytecodeCache

FOLDER_VARIABLE = "GLIFOS_TEST_TEMPLATE_CACHE"


class _Templates(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        # Some tests give the server a full disk.
        with suppress(OSError):
            super().dump_bytecode(bucket)


def share():
    """Call it once in a process."""
    templates = _Templates(os.environ[FOLDER_VARIABLE])
    create_environment = Flask.create_jinja_environment

    def create_sharing_environment(app):
        environment = create_environment(app)
        environment.bytecode_cache = templates
        return environment

    Flask.create_jinja_environment = create_sharing_environment
