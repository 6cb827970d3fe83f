"""What the Backups page and the recovery page share: restoring a backup, and refusing one."""

from collections.abc import Callable
from pathlib import Path
from typing import IO

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from glifos_web.backups import validate
from glifos_web.backups.backup_file import BadBackup
from glifos_web.backups.messages import explained


def restore(
    source: Path | IO[bytes], replace: Callable[[Path], str | None], next_endpoint: str
) -> ResponseReturnValue:
    """`replace` puts the checked copy in place, and gives the notice for the next page."""
    with validate.validated(source) as validated:
        if notice := replace(validated):
            flash(notice)
    return redirect(url_for(next_endpoint), 303)


def refuse_bad_backups(blueprint: Blueprint, page: Callable[[str], str]) -> None:
    """Answer a bad backup in any of the blueprint's views with `page(cause)`."""
    blueprint.register_error_handler(BadBackup, lambda error: (page(explained(error)), 422))
