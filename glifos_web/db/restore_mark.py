"""A mark that changes with each restore, after which an id may mean another class or round."""

import secrets
from pathlib import Path

from flask import current_app, g


class RestoredMeanwhile(Exception):
    """This request began on records that a restore has since replaced."""


def remember() -> str:
    """Note the mark at the start of a request, for `check()`. Empty before any restore."""
    g.restore_mark = mark = _read()
    return mark


def check() -> None:
    if "restore_mark" in g and g.restore_mark != _read():
        raise RestoredMeanwhile


def renew() -> None:
    g.pop("restore_mark", None)
    _path().write_text(secrets.token_hex(8))


def _read() -> str:
    try:
        return _path().read_text(errors="replace")
    except OSError:
        return ""


def _path() -> Path:
    return Path(current_app.instance_path, "restore_mark")
