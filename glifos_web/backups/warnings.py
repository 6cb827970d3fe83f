"""What the teacher should know about her records before a lesson."""

from pathlib import Path
from typing import NamedTuple

from flask import current_app

from glifos_web import drives
from glifos_web.backups import shortfall, store
from glifos_web.db.engine import is_sqlite


class Warnings(NamedTuple):
    fuller_backup: store.BackupFile | None
    cloud_service: str | None
    folder: Path


def current() -> Warnings:
    folder = Path(current_app.instance_path)
    cloud_service = drives.cloud_service(folder) if is_sqlite() else None
    return Warnings(shortfall.fuller_backup(), cloud_service, folder)


def for_the_terminal() -> list[str]:
    fuller, cloud_service, folder = current()
    lines = []
    if fuller:
        lines.append(
            f"Warning: there are fewer records than the backup {fuller.path} holds. "
            "Restore it, unless you put older records here yourself."
        )
    if cloud_service:
        lines.append(
            f"Warning: {folder} is in {cloud_service}, which uploads pupils' names and can damage "
            "records that are in use. Stop Glifos, and move the folder out of it."
        )
    return lines
