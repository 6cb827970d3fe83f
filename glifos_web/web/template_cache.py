"""Keeps compiled templates between starts. Compiling the dashboard's is a sixth of a start."""

from contextlib import suppress

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket

from glifos_web.version import VERSION


class _BestEffortCache(FileSystemBytecodeCache):
    """A garbled file or a full disk only means that a template is compiled again."""

    def load_bytecode(self, bucket: Bucket) -> None:
        # Unpickling a garbled file can raise nearly anything.
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def init_app(app: Flask) -> None:
    """In the user's own temporary folder: code is never loaded from a shared records folder."""
    # Jinja raises RuntimeError where it finds no folder that is private.
    with suppress(OSError, RuntimeError):
        cache = _BestEffortCache(pattern=f"glifos-{VERSION}-%s.cache")
        app.jinja_env.bytecode_cache = app.jinja_env.bytecode_cache or cache
